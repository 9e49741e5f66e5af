"""The confusion matrix, and its four cells for one class against the rest."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

MOST_CLASSES = 1000


class Counts(NamedTuple):
    tp: int
    fn: int
    fp: int
    tn: int


CELLS = Counts._fields


@dataclass(frozen=True)
class Matrix:
    """Rows are actual classes and columns predicted ones, both in the order of `labels`."""

    labels: tuple[str, ...]
    cells: tuple[tuple[int, ...], ...]

    @classmethod
    def of_counts(cls, counts: Counts, labels: tuple[str, ...], positive: int) -> "Matrix":
        tp, fn, fp, tn = counts
        return cls(labels, ((tp, fn), (fp, tn)) if positive == 0 else ((tn, fp), (fn, tp)))

    @cached_property
    def actual(self) -> tuple[int, ...]:
        return tuple(map(sum, self.cells))

    @cached_property
    def predicted(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.cells, strict=True)))

    @cached_property
    def total(self) -> int:
        return sum(self.actual)

    @property
    def correct(self) -> int:
        return sum(row[index] for index, row in enumerate(self.cells))

    def counts(self, index: int) -> Counts:
        tp = self.cells[index][index]
        fn, fp = self.actual[index] - tp, self.predicted[index] - tp
        return Counts(tp, fn, fp, self.total - tp - fn - fp)

    def transposed(self) -> "Matrix":
        return Matrix(self.labels, tuple(zip(*self.cells, strict=True)))

    def answering(self, index: int) -> "Matrix":
        """The matrix of a model that always gives one answer."""
        after = len(self.labels) - index - 1
        return Matrix(self.labels, tuple((0,) * index + (count,) + (0,) * after for count in self.actual))

    def confusions(self, most: int) -> list[tuple[int, int, int]]:
        """The commonest mistakes, as (actual, predicted, count)."""
        wrong = [
            (actual, predicted, count)
            for actual, row in enumerate(self.cells)
            for predicted, count in enumerate(row)
            if count and actual != predicted
        ]
        return sorted(wrong, key=lambda cell: -cell[2])[:most]
