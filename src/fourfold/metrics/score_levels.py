"""Cases grouped by their score, and how each case moves ROC AUC and average precision."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fourfold.metrics.interval import Spread
from fourfold.metrics.ranking import Ranking

Floats = NDArray[np.float64]

SLAB = 32_768  # worked on at a time, so that millions of rows need no more memory and stay in the processor's cache


class Slab(NamedTuple):
    """Some neighbouring scores, from the highest down."""

    span: slice
    tps: Floats  # positives with this score or a higher one
    fps: Floats
    positives: Floats  # with just this score
    negatives: Floats
    positive_squares: Floats  # the sum of their squared weights
    negative_squares: Floats


@dataclass(frozen=True)
class ScoreLevels:
    """Each distinct score from the highest down, with the weight of each class that scores that or more."""

    scores: Floats
    tps: Floats
    fps: Floats
    squares: tuple[Floats, Floats] | None = None  # of the positives' and the negatives' weights, at each score

    @classmethod
    def of_ranking(cls, ranking: Ranking) -> Self:
        """For cases without weights. Nothing is copied."""
        return cls(np.asarray(ranking.scores), np.asarray(ranking.tps), np.asarray(ranking.fps))

    @classmethod
    def of_rows(
        cls, is_positive: NDArray[np.bool_], scores: Floats, weights: Floats, squares: Floats
    ) -> tuple[Self, NDArray[np.intp]]:
        """Also returns each row's place in a list of two entries a score: its negatives, then its positives."""
        distinct, level = np.unique(-scores, return_inverse=True)
        places = 2 * level + is_positive
        sums, squared = (np.asarray(np.bincount(places, one, 2 * len(distinct)), float) for one in (weights, squares))
        return cls(-distinct, np.cumsum(sums[1::2]), np.cumsum(sums[::2]), (squared[1::2], squared[::2])), places

    def around_positives(self) -> ScoreLevels:
        """With each run of scores that no positive has merged into one. No metric of the ranking changes."""
        if self.squares is not None:
            return self
        has_positive = np.append(self.tps[0] > 0, self.tps[1:] != self.tps[:-1])
        kept = np.flatnonzero(has_positive | np.append(has_positive[1:], True))
        return ScoreLevels(self.scores[kept], self.tps[kept], self.fps[kept])

    def slabs(self, start: int = 0, stop: int | None = None) -> Iterator[Slab]:
        """From the lowest scores to the highest."""
        for end in range(len(self.scores) if stop is None else stop, start, -SLAB):
            span = slice(max(end - SLAB, start), end)
            tps, fps = (np.asarray(column[span], dtype=np.float64) for column in (self.tps, self.fps))
            positives, negatives = (_rises(column, span) for column in (self.tps, self.fps))
            squares = (self.squares[0][span], self.squares[1][span]) if self.squares else (positives, negatives)
            yield Slab(span, tps, fps, positives, negatives, *squares)

    def equal_parts(self, count: int) -> list[int]:
        """The positions, from 0 to the end, that cut the scores into at most `count` runs of about equal weight."""
        size = len(self.scores)

        def weight_to(level: int) -> float:
            return float(self.tps[level]) + float(self.fps[level])

        shares = (weight_to(size - 1) * part / count for part in range(1, count))
        return sorted({0, size, *(bisect_left(range(size), share, key=weight_to) + 1 for share in shares)})

    def effective_sizes(self) -> tuple[float, float]:
        """How many unweighted positives, and negatives, would be as informative as these (Kish's sizes)."""
        totals = float(self.tps[-1]), float(self.fps[-1])
        if self.squares is None:
            return totals
        positives, negatives = (
            total**2 / float(squares.sum()) if total else 0.0
            for total, squares in zip(totals, self.squares, strict=True)
        )
        return positives, negatives

    def value(self, key: str) -> float:
        """ROC AUC or average precision. It needs cases of both classes."""
        if key == "roc_auc":
            wins = sum((slab.negatives * (slab.tps - slab.positives / 2)).sum() for slab in self.slabs())
            return float(wins / self.tps[-1] / self.fps[-1])
        return float(sum((slab.positives * slab.tps / _called(slab)).sum() for slab in self.slabs()) / self.tps[-1])

    def influences(self, key: str, value: float) -> Iterator[tuple[Slab, Floats, Floats]]:
        """How far a unit of weight moves the metric, on a positive and on a negative of each score.

        For ROC AUC these are DeLong's components, scaled so that their squares add up to his variance.
        """
        positives, negatives = float(self.tps[-1]), float(self.fps[-1])
        of_positive, of_negative = (sqrt(size / (size - 1)) if size > 1 else 0 for size in self.effective_sizes())
        gain_below = loss_below = 0.0
        for slab in self.slabs():
            if key == "roc_auc":
                on_positive = (1 - value - (slab.fps - slab.negatives / 2) / negatives) * (of_positive / positives)
                on_negative = ((slab.tps - slab.positives / 2) / positives - value) * (of_negative / negatives)
            else:
                # A case changes the precision at its own score, and at every lower one.
                called = _called(slab)
                pull = slab.positives / called**2
                gain = np.cumsum((pull * slab.fps)[::-1])[::-1] + gain_below
                loss = np.cumsum((pull * slab.tps)[::-1])[::-1] + loss_below
                gain_below, loss_below = gain[0], loss[0]
                on_positive = (slab.tps / called - value + gain) * (of_positive / positives)
                on_negative = loss * (-of_negative / positives)
            yield slab, on_positive, on_negative

    def spread(self, key: str, value: float) -> Spread:
        return add_spreads(
            spread_of(*one_class)
            for slab, on_positive, on_negative in self.influences(key, value)
            for one_class in (
                (on_positive, slab.positives, slab.positive_squares),
                (on_negative, slab.negatives, slab.negative_squares),
            )
        )

    def influence_of_rows(self, key: str, value: float, places: NDArray[np.intp]) -> Floats:
        """`places` are those that `of_rows` returned."""
        table = np.empty((len(self.scores), 2))
        for slab, on_positive, on_negative in self.influences(key, value):
            table[slab.span, 1], table[slab.span, 0] = on_positive, on_negative
        return table.ravel()[places]


def spread_of(influences: Floats, weights: Floats, squares: Floats) -> Spread:
    """Each entry stands for cases with one influence: `weights` sums their weights, and `squares` the squares."""
    squared = influences * influences
    parts = squares * squared
    if squares is not weights:
        squared *= np.divide(squares, weights, out=np.zeros(len(weights)), where=weights > 0) ** 2
    return Spread(float(parts.sum()), float(np.einsum("i,i", parts, squared)))


def add_spreads(spreads: Iterable[Spread]) -> Spread:
    return Spread(*map(sum, zip(*spreads, strict=True)))


def _rises(totals: Floats, span: slice) -> Floats:
    """What each entry of a running total adds to the one before it."""
    rises = totals[span].astype(np.float64)
    rises[1:] -= totals[span][:-1]
    rises[0] -= totals[span.start - 1] if span.start else 0
    return rises


def _called(slab: Slab) -> Floats:
    """The cases at each score or above. Rows of no weight can leave none, and then the quotient does not matter."""
    called: Floats = slab.tps + slab.fps
    called[called == 0] = 1
    return called
