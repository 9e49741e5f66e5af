"""The chosen columns, kept compactly as they are read: labels as codes, numbers in arrays."""

from array import array
from collections.abc import Sequence

from fourfold.metrics.labels import canonical
from fourfold.metrics.matrix import MOST_CLASSES
from fourfold.predictions import numerals
from fourfold.problems import Mistake, Place

# Codes take two bytes each.
MOST_SPELLINGS = 60_000


class Labels:
    """`values` holds each row's code, which is its spelling's position in `spellings`."""

    def __init__(self, name: str, at: int) -> None:
        self.name, self.at = name, at
        self.values = array("H")
        self.spellings: dict[str, Place] = {}
        self._codes: dict[str, int] = {}
        self._classes: set[str] = set()

    @property
    def overflowing(self) -> bool:
        return len(self._classes) > MOST_CLASSES or len(self._codes) > MOST_SPELLINGS

    def read_plain(self, cells: Sequence[str]) -> list[int]:
        return list(map(self._codes.__getitem__, cells))

    def read(self, cell: str, place: Place) -> int:
        if cell not in self._codes:
            if "\ufffd" in cell or "\0" in cell:
                message = f"the label in '{self.name}' is damaged, or not in the encoding of the rows above"
                raise Mistake(message, "save the whole file as UTF-8")
            self._codes[cell] = len(self._codes)
            self.spellings[cell] = place
            self._classes.add(canonical(cell).casefold())
        return self._codes[cell]


class Scores:
    def __init__(self, name: str, at: int, marks: numerals.Marks) -> None:
        self.name, self.at, self._marks = name, at, marks
        self.values = array("d")

    def read_plain(self, cells: Sequence[str]) -> list[float]:
        return numerals.plain_scores(cells, self._marks)

    def read(self, cell: str, place: Place) -> float:
        return numerals.score(cell, self._marks)


class RowCounts:
    def __init__(self, name: str, at: int, marks: numerals.Marks) -> None:
        self.name, self.at, self._marks = name, at, marks
        self.values = array("q")

    def read_plain(self, cells: Sequence[str]) -> list[int]:
        return numerals.plain_counts(cells)

    def read(self, cell: str, place: Place) -> int:
        return numerals.count(cell, self._marks)


Field = Labels | Scores | RowCounts
