"""The first rows of a table by column, against which a guess from a name is checked."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from fourfold.metrics.labels import canonical
from fourfold.predictions import numerals
from fourfold.predictions.label_checks import is_missing
from fourfold.problems import Mistake


class Sample:
    """`whole` says that these are all the table's rows."""

    def __init__(self, header: Sequence[str], rows: Sequence[Sequence[str]], *, whole: bool) -> None:
        self.header, self.whole = header, whole
        self.rows = [row for row in rows if len(row) >= len(header) or any(row[len(header) // 2 :])]
        self._labels: dict[str, list[str]] = {}
        self._values: dict[str, list[float]] = {}
        self._numbers: dict[str, list[float | None]] = {}

    def cells(self, name: str) -> list[str]:
        at = self.header.index(name)
        return [row[at] if at < len(row) else "" for row in self.rows]

    def labels(self, name: str) -> list[str]:
        """Each cell as a label, in lower case."""
        if name not in self._labels:
            cells = self.cells(name)
            label = {cell: canonical(cell[:200]).casefold() for cell in set(cells)}
            self._labels[name] = [label[cell] for cell in cells]
        return self._labels[name]

    def classes(self, name: str) -> set[str]:
        return set(self.labels(name)) - {""}

    def numbers(self, name: str) -> list[float | None]:
        """Each cell as a number, or None where it is not one."""
        if name not in self._numbers:
            cells, found = self.cells(name), {}
            marks = numerals.score_marks(cells, semicolons=True)
            for cell in set(cells):
                with suppress(Mistake):
                    found[cell] = numerals.score(cell, marks)
            self._numbers[name] = [found.get(cell) for cell in cells]
        return self._numbers[name]

    def values(self, name: str) -> list[float]:
        """The numbers of a column that is mostly numbers; otherwise none."""
        if name not in self._values:
            found = [number for number in self.numbers(name) if number is not None]
            filled = sum(count for label, count in Counter(self.labels(name)).items() if not is_missing(label))
            self._values[name] = found if 2 * len(found) >= filled else []
        return self._values[name]

    def amounts(self, name: str) -> list[float]:
        """The numbers of a column as counts are typed: with thousands marks, or with one unit, as in 4,300 and 43건."""
        cells = [numerals.split_unit(cell) for cell in self.cells(name) if not is_missing(cell.strip().casefold())]
        units = {unit for _, unit in cells} - {"", *numerals.COUNTERS}
        if len(units) > 1 or (units and self.repeats(name)):
            return []  # codes or grades, such as 12B and 3학년
        marks = {",": "", ".": "." if all("." in numeral for numeral, _ in cells) else ""}
        found = [float(value) for numeral, _ in cells if (value := numerals.number(numeral, marks)) is not None]
        return found if 2 * len(found) >= len(cells) else []

    def has_fractions(self, name: str) -> bool:
        return any(not value.is_integer() for value in self.values(name))

    def in_unit_range(self, name: str) -> bool:
        return bool(values := self.values(name)) and 0 <= min(values) <= max(values) <= 1

    def repeats(self, name: str) -> bool:
        """Whether its values come again, as those of classes and groups do."""
        return 2 * len(self.classes(name)) <= len(self.rows)

    def same(self, first: str, second: str) -> bool:
        """Whether two columns are known to be copies, so that it does not matter which is read."""
        return self.whole and first != second and self.labels(first) == self.labels(second)
