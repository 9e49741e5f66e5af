"""Metrics of scores and probabilities, with their intervals and their paired differences."""

from collections.abc import Iterator
from functools import cached_property
from math import exp, inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

from fourfold.metrics.cases import Cases
from fourfold.metrics.estimates import LOSSES, RANK_METRICS, Bin, Difference, Estimate, ScoreSummary
from fourfold.metrics.interval import Spread, Z, wilson_of_share
from fourfold.metrics.ranking import Ranking
from fourfold.metrics.score_levels import SLAB, Floats, ScoreLevels, add_spreads, spread_of

# DeLong's interval is symmetric, which fails with few cases or near 0 and 1. There it is made on the logit scale.
LEAST_CASES_FOR_SYMMETRY = 40  # of each class
LEAST_FAILURES_FOR_SYMMETRY = 15  # in a proportion of the same value and variance

MOST_BINS = 10
LEAST_BIN_CASES = 20
SMALLEST_PROBABILITY = float(np.finfo(np.float64).eps)  # in a logarithm, as in scikit-learn


def summarise(cases: Cases, ranking: Ranking | None = None) -> ScoreSummary:
    """`ranking` is that of `cases.scores`. It saves sorting them again."""
    scores = ScoreStatistics(cases, ranking)
    return ScoreSummary({key: scores.estimate(key) for key in scores.keys}, scores.calibration())


class ScoreStatistics:
    """One model's scores: those of its positive class, or else a probability for each class."""

    def __init__(self, cases: Cases, ranking: Ranking | None = None) -> None:
        self._cases, self._ranking = cases, ranking
        self._actual = np.asarray(cases.actual)
        if cases.scores is None:
            self._columns = dict(enumerate(map(np.asarray, cases.probabilities)))
            self.keys: tuple[str, ...] = ("roc_auc", *LOSSES)
        else:
            assert cases.positive is not None
            scores = np.asarray(cases.scores)
            self._columns = {cases.positive: scores}
            self.keys = RANK_METRICS + LOSSES if 0 <= scores.min() <= scores.max() <= 1 else RANK_METRICS

    def estimate(self, key: str) -> Estimate | None:
        """None where the metric is undefined."""
        if key in LOSSES:
            return self._mean_loss(key)
        if self._cases.scores is None:
            found = self.influences(key)
            if found is None:
                return None
            fewest = min(min(levels.effective_sizes()) for levels, _ in self._ranked_classes)
            return _ranking_estimate(key, found[0], self.spread(found[1]), fewest)
        levels = self._steps
        if not levels.tps[-1] or not levels.fps[-1]:
            return None
        value = levels.value(key)
        return _ranking_estimate(key, value, levels.spread(key, value), min(levels.effective_sizes()))

    def influences(self, key: str) -> tuple[float, Floats] | None:
        """The metric, and how far a unit of weight on each row moves it."""
        if key in LOSSES:
            losses, total = self._losses(key, slice(None)), self._weights.sum()
            mean = float((self._weights * losses).sum() / total)
            return mean, (losses - mean) / total
        if not (ranked := self._ranked_classes):
            return None
        values = [levels.value(key) for levels, _ in ranked]
        influences = np.zeros(len(self._actual))
        for (levels, places), value in zip(ranked, values, strict=True):
            influences += levels.influence_of_rows(key, value, places)
        return sum(values) / len(values), influences / len(values)

    def spread(self, influences: Floats) -> Spread:
        return spread_of(influences, self._weights, self._squares)

    def difference(self, other: ScoreStatistics, key: str) -> Difference | None:
        """This model's metric less the other's, on the same rows. For ROC AUC it is DeLong's."""
        first, second = self.influences(key), other.influences(key)
        if first is None or second is None:
            return None
        value, spread = first[0] - second[0], self.spread(first[1] - second[1])
        error = sqrt(spread.variance)
        classes = [] if key in LOSSES else [size for one, _ in self._ranked_classes for size in one.effective_sizes()]
        if min(classes, default=self._cases.size) < 2 or (value and not error):
            return Difference(value, 0, None)
        reach = float(Z) * error if key == "roc_auc" else spread.margin
        most = inf if key in LOSSES else 1.0
        return Difference(value, error, (max(value - reach, -most), min(value + reach, most)))

    def calibration(self) -> tuple[Bin, ...]:
        """Bins of about equal weight, from the lowest probabilities up. Equal probabilities share a bin."""
        if "brier" not in self.keys:
            return ()
        levels = self._confidences() if self._cases.scores is None else self._levels
        count = min(max(self._cases.size // LEAST_BIN_CASES, 2), MOST_BINS)
        edges = levels.equal_parts(count)
        bins = (_bin(levels, start, stop) for start, stop in zip(edges[-2::-1], edges[:0:-1], strict=True))
        return tuple(one for one in bins if one)

    @cached_property
    def _weights(self) -> Floats:
        return np.asarray(self._cases.amounts(), dtype=np.float64)

    @cached_property
    def _squares(self) -> Floats:
        return self._weights if self._cases.weights is None else self._cases.amounts(2)

    @cached_property
    def _levels(self) -> ScoreLevels:
        if self._ranking is not None and self._cases.weights is None:
            return ScoreLevels.of_ranking(self._ranking)
        return self._each_class[0][0]

    @cached_property
    def _steps(self) -> ScoreLevels:
        return self._levels.around_positives()

    @cached_property
    def _each_class(self) -> list[tuple[ScoreLevels, NDArray[np.intp]]]:
        return [
            ScoreLevels.of_rows(self._actual == index, column, self._weights, self._squares)
            for index, column in self._columns.items()
        ]

    @cached_property
    def _ranked_classes(self) -> list[tuple[ScoreLevels, NDArray[np.intp]]]:
        """The classes that have an AUC against the rest: those with cases, if others have cases too."""
        return [(levels, places) for levels, places in self._each_class if levels.tps[-1] and levels.fps[-1]]

    def _confidences(self) -> ScoreLevels:
        """The highest probability of each row, counted as a positive where its class is the actual one."""
        table = np.stack(list(self._columns.values()))
        return ScoreLevels.of_rows(table.argmax(0) == self._actual, table.max(0), self._weights, self._squares)[0]

    def _losses(self, key: str, rows: slice) -> Floats:
        actual = self._actual[rows]
        if self._cases.scores is not None:
            ((positive, column),) = self._columns.items()
            errors: Floats = column[rows] - (actual == positive)
            if key == "brier":
                return errors * errors
            of_truth = np.where(actual == positive, column[rows], 1 - column[rows])
        else:
            table = np.stack([column[rows] for column in self._columns.values()])
            of_truth = table[actual, np.arange(len(actual))]
            if key == "brier":
                table[actual, np.arange(len(actual))] -= 1
                squares: Floats = (table * table).sum(axis=0)
                return squares / 2 if len(table) == 2 else squares  # with two classes, scikit-learn counts one
        losses: Floats = -np.log(np.clip(of_truth, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))
        return losses

    def _mean_loss(self, key: str) -> Estimate:
        """The interval is made on the log scale, since a few large losses skew the mean."""
        slabs = list(self._slabs(key))
        total = sum(float(weights.sum()) for _, weights, _ in slabs)
        mean = sum(float((losses * weights).sum()) for losses, weights, _ in slabs) / total
        spread = add_spreads(spread_of((losses - mean) / total, weights, squares) for losses, weights, squares in slabs)
        if spread.margin <= mean * 1e-12:
            return Estimate(mean, 0, None, "delta_log")
        factor = exp(min(spread.margin / mean, 20))
        worst_brier = 2 if len(self._columns) > 2 else 1
        highest = -log(SMALLEST_PROBABILITY) if key == "log_loss" else worst_brier
        return Estimate(mean, spread.variance, (mean / factor, min(mean * factor, highest)), "delta_log")

    def _slabs(self, key: str) -> Iterator[tuple[Floats, Floats, Floats]]:
        """The losses of some rows at a time, with their weights and squared weights."""
        ones = np.ones(min(SLAB, len(self._actual)))
        for start in range(0, len(self._actual), SLAB):
            rows = slice(start, start + SLAB)
            losses = self._losses(key, rows)
            if self._cases.weights is not None:
                yield losses, self._weights[rows], self._squares[rows]
            else:
                counts = ones[: len(losses)] if self._cases.counts is None else self._weights[rows]
                yield losses, counts, counts


def _ranking_estimate(key: str, value: float, spread: Spread, fewest: float) -> Estimate:
    """`fewest` is the effective size of the smallest class."""
    value = min(max(value, 0.0), 1.0)
    room = value * (1 - value)
    if fewest < 2 or room < 1e-12 or spread.variance < 1e-30:
        # The cases show no spread. A proportion of the smallest class varies at least as much as an AUC can.
        return Estimate(value, spread.variance, wilson_of_share(value, fewest), "wilson")
    failures = min(value, 1 - value) * room / spread.variance
    if key == "roc_auc" and fewest >= LEAST_CASES_FOR_SYMMETRY and failures >= LEAST_FAILURES_FOR_SYMMETRY:
        reach = float(Z) * sqrt(spread.variance)
        return Estimate(value, spread.variance, (value - reach, value + reach), "delong")
    odds, factor = value / (1 - value), exp(min(spread.margin / room, 20))
    ends = odds / (odds + factor), odds * factor / (odds * factor + 1)
    return Estimate(value, spread.variance, ends, "delong_logit" if key == "roc_auc" else "delta_logit")


def _bin(levels: ScoreLevels, start: int, stop: int) -> Bin | None:
    weight = positives = squares = predicted = 0.0
    for slab in levels.slabs(start, stop):
        both = slab.positives + slab.negatives
        weight += float(both.sum())
        positives += float(slab.positives.sum())
        squares += float(slab.positive_squares.sum() + slab.negative_squares.sum())
        predicted += float((both * levels.scores[slab.span]).sum())
    if weight <= 0 or not squares:
        return None
    observed, effective = min(positives / weight, 1.0), weight**2 / squares
    return Bin(predicted / weight, observed, weight, *wilson_of_share(observed, effective), effective)
