"""A model's cases as columns, in the order of their source, so that two models pair by position."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

lazy import numpy as np
lazy from numpy.typing import NDArray

from fourfold.metrics.exact import amount
from fourfold.metrics.labels import rest_of
from fourfold.metrics.matrix import ClassSizes, Matrix

# Up to this many rows, counting in Python is quicker than importing NumPy.
FEW_ROWS = 20_000
SLAB_ROWS = 500_000


@dataclass(frozen=True)
class Grouping:
    """A column that sorts the cases into groups. Each row's code is its group's position in `names`."""

    names: tuple[str, ...]
    codes: Sequence[int]


@dataclass(frozen=True)
class Cases:
    """Parallel columns. Each is an `array.array`, which unpickles without NumPy and which `np.asarray` does not copy.

    `actual` and `predicted` hold positions in `labels`. `scores` are for the positive class, and `probabilities` has
    a column for each label, or none. A row stands for `counts` cases, each of which weighs `weights`; None means 1.
    """

    labels: tuple[str, ...]
    positive: int | None
    actual: Sequence[int]
    predicted: Sequence[int] | None
    scores: Sequence[float] | None = None
    probabilities: tuple[Sequence[float], ...] = ()
    counts: Sequence[int] | None = None
    weights: Sequence[float] | None = None
    groups: Mapping[str, Grouping] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """How many cases there are, whatever they weigh."""
        return len(self.actual) if self.counts is None else sum(self.counts)

    def amounts(self, power: int = 1) -> NDArray[Any]:
        """What each row adds to its cell: its count times its weight, the weight raised to `power`."""
        counts = np.ones(len(self.actual), np.int64) if self.counts is None else np.asarray(self.counts)
        return counts if self.weights is None else counts * np.asarray(self.weights) ** power

    def matrix(self, power: int = 1) -> Matrix:
        """The confusion matrix; with a `power` of 2, the sums of squared weights in its cells."""
        size = len(self.labels)
        predicted = self.actual if self.predicted is None else self.predicted
        plain = self.counts is None and self.weights is None
        if plain and len(self.actual) <= FEW_ROWS:
            found = Counter(zip(self.actual, predicted, strict=True))
            cells: list[list[float]] = [[found.get((row, column), 0) for column in range(size)] for row in range(size)]
        else:
            pairs = np.asarray(self.actual).astype(np.min_scalar_type(size * size))
            pairs *= size
            np.add(pairs, np.asarray(predicted), out=pairs, casting="unsafe")
            amounts = None if plain else self.amounts(power)
            # bincount copies its input as 64-bit integers, so it gets a slab at a time.
            sums = np.zeros(size * size)
            for start in range(0, len(pairs), SLAB_ROWS):
                rows = slice(start, start + SLAB_ROWS)
                sums += np.bincount(pairs[rows], None if amounts is None else amounts[rows], size * size)
            cells = sums.reshape(size, size).tolist()
        matrix = Matrix(self.labels, tuple(tuple([amount(cell) if cell else 0 for cell in row]) for row in cells))
        return ClassSizes(self.labels, matrix.actual) if self.predicted is None else matrix

    def take(self, rows: NDArray[Any]) -> Cases:
        """The rows at these positions, or those where this mask is true."""

        def part(column: Any) -> Any:
            return None if column is None else packed(np.asarray(column)[rows])

        return replace(
            self,
            actual=part(self.actual),
            predicted=part(self.predicted),
            scores=part(self.scores),
            probabilities=tuple(map(part, self.probabilities)),
            counts=part(self.counts),
            weights=part(self.weights),
            groups={name: Grouping(group.names, part(group.codes)) for name, group in self.groups.items()},
        )

    def answering(self, index: int) -> Cases:
        """The same cases, judged by a model that always gives one answer."""
        return replace(self, predicted=array("H", [index]) * len(self.actual), scores=None, probabilities=())

    def swapped(self) -> Cases:
        assert self.predicted is not None
        return replace(self, actual=self.predicted, predicted=self.actual, scores=None, probabilities=())

    def at(self, threshold: float) -> Cases:
        """The same cases, predicted positive where their score is at or above the threshold."""
        alarmed = np.asarray(self.scores) >= threshold
        return replace(self, predicted=packed((alarmed if self.positive else ~alarmed).astype(np.uint16)))

    def for_class(self, index: int) -> Cases:
        """One class against the rest. Its column of probabilities, if it has one, becomes the scores."""

        def is_rest(column: Sequence[int]) -> Sequence[int]:
            return packed((np.asarray(column) != index).astype(np.uint16))

        scores = self.probabilities[index] if self.probabilities else None
        if len(self.labels) == 2:
            return self if index == self.positive else replace(self, positive=index, scores=scores)
        return replace(
            self,
            labels=(self.labels[index], rest_of(self.labels[index])),
            positive=0,
            actual=is_rest(self.actual),
            predicted=None if self.predicted is None else is_rest(self.predicted),
            scores=scores,
            probabilities=(),
        )


def packed(values: NDArray[Any]) -> array[Any]:
    """A NumPy column as an `array.array` of the same type."""
    column = array(values.dtype.char)
    column.frombytes(values.ravel().view("B").data)
    return column
