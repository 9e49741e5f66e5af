"""The confusion matrix, and its four cells for one class against the rest."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fourfold.metrics.exact import Amount
from fourfold.problems import Mistake

MOST_CLASSES = 1000
NO_THRESHOLD = (
    "the scores are not on a scale of 0 to 1, so there are no predictions until a threshold is given",
    "add 'threshold:' to the scenario, or choose one on the page with .at(...)",
)


class Counts(NamedTuple):
    """The four cells, for one class against the rest."""

    tp: Amount
    fn: Amount
    fp: Amount
    tn: Amount


CELLS = Counts._fields
# Each of these counts is the sum of these cells.
SUMS = {
    **{cell: (cell,) for cell in CELLS},
    "actual_positive": ("tp", "fn"),
    "actual_negative": ("fp", "tn"),
    "predicted_positive": ("tp", "fp"),
    "predicted_negative": ("fn", "tn"),
}


@dataclass(frozen=True)
class Matrix:
    """Rows are actual classes and columns predicted ones, both in the order of `labels`."""

    labels: tuple[str, ...]
    cells: tuple[tuple[Amount, ...], ...]

    @classmethod
    def of_counts(cls, counts: Counts, labels: tuple[str, ...], positive: int) -> Matrix:
        tp, fn, fp, tn = counts
        return cls(labels, ((tp, fn), (fp, tn)) if positive == 0 else ((tn, fp), (fn, tp)))

    @cached_property
    def actual(self) -> tuple[Amount, ...]:
        return tuple(map(sum, self.cells))

    @cached_property
    def predicted(self) -> tuple[Amount, ...]:
        return tuple(map(sum, zip(*self.cells, strict=True)))

    @cached_property
    def total(self) -> Amount:
        return sum(self.actual)

    @property
    def correct(self) -> Amount:
        return sum(row[index] for index, row in enumerate(self.cells))

    def counts(self, index: int) -> Counts:
        if len(cells := self.cells) == 2:  # nothing need be added up, which is slow with weights
            other = 1 - index
            return Counts(cells[index][index], cells[index][other], cells[other][index], cells[other][other])
        tp = cells[index][index]
        fn, fp = self.actual[index] - tp, self.predicted[index] - tp
        return Counts(tp, fn, fp, self.total - tp - fn - fp)

    def transposed(self) -> Matrix:
        return Matrix(self.labels, tuple(zip(*self.cells, strict=True)))

    def answering(self, index: int) -> Matrix:
        """The matrix of a model that always gives one answer."""
        after = len(self.labels) - index - 1
        return Matrix(self.labels, tuple((0,) * index + (count,) + (0,) * after for count in self.actual))

    def confusions(self, most: int) -> list[tuple[int, int, Amount]]:
        """The commonest mistakes, as (actual, predicted, count)."""
        wrong = [
            (actual, predicted, count)
            for actual, row in enumerate(self.cells)
            for predicted, count in enumerate(row)
            if count and actual != predicted
        ]
        return sorted(wrong, key=lambda cell: -cell[2])[:most]


class ClassSizes(Matrix):
    """Stands in for the matrix of scores that have no threshold: the actual classes are known, the cells are not."""

    def __init__(self, labels: tuple[str, ...], actual: tuple[Amount, ...]) -> None:
        vars(self).update(labels=labels, actual=actual)

    @property
    def cells(self) -> tuple[tuple[Amount, ...], ...]:
        raise Mistake(*NO_THRESHOLD)

    def __repr__(self) -> str:
        return f"ClassSizes({self.labels!r}, {self.actual!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ClassSizes) and (self.labels, self.actual) == (other.labels, other.actual)

    def __hash__(self) -> int:
        return hash((self.labels, self.actual))
