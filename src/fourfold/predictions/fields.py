"""The chosen columns, kept compactly as they are read: labels as codes, and numbers in arrays.

Each takes its cells in three ways, from the quickest to the most careful. `from_arrow` and `from_texts` convert many
at once, and raise ValueError if any needs a closer look. `from_text` converts one, and knows its place.
"""

from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import nan
from typing import Any

lazy import numpy as np

from fourfold.metrics.cases import FEW_ROWS, packed
from fourfold.metrics.exact import MOST_COUNT
from fourfold.predictions import numerals
from fourfold.predictions.ids import Ids
from fourfold.predictions.label_checks import is_missing
from fourfold.problems import Mistake, Place, Problem
lazy from fourfold.predictions.arrow import encoded, floats

# Codes take two bytes each.
MOST_SPELLINGS = 60_000
MOST_PROBLEMS = 10  # reported for one file

# Gives the place of a row by its position in a batch.
PlaceOf = Callable[[int], Place]


@dataclass
class Labels:
    """`values` holds each row's code, which is its spelling's position in `spellings`."""

    name: str
    values: array[int] = field(default_factory=lambda: array("H"))
    spellings: dict[str, Place] = field(default_factory=dict)  # with where each is first seen
    codes: dict[str, int] = field(default_factory=dict, repr=False)

    @property
    def overflowing(self) -> bool:
        return len(self.codes) >= MOST_SPELLINGS

    def from_arrow(self, column: Any, place_of: PlaceOf) -> array[int]:
        spellings, positions = encoded(column)
        if new := [at for at, spelling in enumerate(spellings) if spelling not in self.codes]:
            if len(self.codes) + len(new) > MOST_SPELLINGS:
                raise ValueError("too many")
            rows = np.flatnonzero(np.isin(positions, new))
            for row in np.sort(rows[np.unique(positions[rows], return_index=True)[1]]).tolist():
                self.from_text(spellings[positions[row]], place_of(row))
        return packed(np.array([self.codes.get(spelling, 0) for spelling in spellings], np.uint16)[positions])

    def from_texts(self, cells: Sequence[str]) -> array[int]:
        try:
            return array("H", map(self.codes.__getitem__, cells))
        except KeyError:
            raise ValueError("a new spelling") from None

    def from_text(self, cell: str, place: Place) -> int:
        if cell not in self.codes and not self.overflowing:
            self.codes[cell] = len(self.codes)
            self.spellings[cell] = place
        return self.codes.get(cell, 0)

    def recoded(self, code_of: Callable[[str], int]) -> array[int]:
        """The column with another code for each spelling."""
        table = [code_of(spelling) for spelling in self.spellings]
        if table == list(range(len(table))):
            return self.values
        if len(self.values) <= FEW_ROWS:
            return array("H", map(table.__getitem__, self.values))
        return packed(np.array(table, np.uint16)[np.asarray(self.values)])

    def keep(self, rows: Any) -> None:
        """Keeps the rows that NumPy's index picks, and the spellings that they have."""
        values = np.asarray(self.values)[rows]
        present = np.bincount(values, minlength=len(self.codes)) > 0
        self.values = packed((np.cumsum(present) - 1).astype(np.uint16)[values])
        self.spellings = {
            spelling: place for spelling, place in self.spellings.items() if present[self.codes[spelling]]
        }
        self.codes = {spelling: code for code, spelling in enumerate(self.spellings)}


@dataclass
class Numbers:
    """A column of numbers. `marks` says how it uses points and commas."""

    name: str
    marks: numerals.NumberMarks = field(default_factory=lambda: {".": "."})
    values: array[Any] = field(default_factory=lambda: array("d"))

    def from_arrow(self, column: Any, place_of: PlaceOf) -> array[Any]:
        return self.from_floats(floats(column, self.marks))

    def from_floats(self, values: Any) -> array[Any]:
        if not np.isfinite(values).all():
            raise ValueError("a gap")
        return packed(values)

    def from_texts(self, cells: Sequence[str]) -> array[Any]:
        return array("d", numerals.plain_scores(cells, self.marks))

    def keep(self, rows: Any) -> None:
        self.values = packed(np.asarray(self.values)[rows])


@dataclass
class Scores(Numbers):
    """A cell that holds no number is kept as NaN and noted, since the column may turn out not to be needed."""

    first_gap: Place | None = None
    faults: list[Problem] = field(default_factory=list)

    def from_text(self, cell: str, place: Place) -> float:
        try:
            return numerals.score(cell, self.marks)
        except Mistake as mistake:
            if is_missing(cell.strip().casefold()):
                self.first_gap = self.first_gap or place
            elif len(self.faults) < MOST_PROBLEMS:
                self.faults.append(mistake.at(place))
        return nan


@dataclass
class Weights(Numbers):
    """Sample weights."""

    def from_floats(self, values: Any) -> array[Any]:
        if (values < 0).any():
            raise ValueError("a negative weight")
        return super().from_floats(values)

    def from_texts(self, cells: Sequence[str]) -> array[Any]:
        if min(values := super().from_texts(cells), default=0) < 0:
            raise ValueError("a negative weight")
        return values

    def from_text(self, cell: str, place: Place) -> float:
        with suppress(Mistake):
            if (weight := numerals.score(cell, self.marks)) >= 0:
                return weight
        message = f"the weight '{cell.strip()[:60]}' in '{self.name}' is not a number of 0 or more"
        raise Mistake(message, "write a number such as 1.5")


@dataclass
class RowCounts(Numbers):
    """How many cases each row stands for."""

    values: array[Any] = field(default_factory=lambda: array("q"))

    def from_floats(self, values: Any) -> array[Any]:
        if not ((values >= 0) & (values <= MOST_COUNT) & (values == values.round())).all():
            raise ValueError("not a count")
        return array("q", values.astype("q").tobytes())

    def from_texts(self, cells: Sequence[str]) -> array[Any]:
        return array("q", numerals.plain_counts(cells))

    def from_text(self, cell: str, place: Place) -> int:
        return numerals.count(cell, self.marks)


Field = Labels | Scores | Weights | RowCounts | Ids
