"""Two models on the same cases: where they differ, by how much, and whether that is beyond chance."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

lazy import numpy as np

from fourfold.analysis.costs import Costs
from fourfold.analysis.memo import Memo, Remember
from fourfold.metrics.cases import Cases
from fourfold.metrics.delta_method import JointCell, TwoModels
from fourfold.metrics.estimates import SCORE_METRICS, Difference
from fourfold.metrics.exact import Amount, Exact, amount
from fourfold.metrics.gradients import LIKELIHOOD_RATIOS
from fourfold.metrics.measures import MEASURES
from fourfold.metrics.scenario import Scenario
from fourfold.metrics.significance import effective_counts, mcnemar, normal_tail
from fourfold.problems import Mistake
lazy from fourfold.metrics.score_statistics import ScoreStatistics
lazy from fourfold.predictions.tallying import paired

# Prevalence is the same for both models, and ratios are not compared by subtracting.
NOT_COMPARED = ("prevalence", *LIKELIHOOD_RATIOS)

# With fewer cases of a class, DeLong's test raises too many false alarms.
LEAST_CASES_FOR_DELONG = 10


@dataclass(frozen=True)
class Disagreement:
    """The cases that only one of two models got right."""

    won: Amount  # by the first model alone
    lost: Amount
    squares: float  # the sum of their squared weights

    @cached_property
    def p(self) -> float:
        """Of the exact, two-sided McNemar test."""
        return mcnemar(*effective_counts([float(self.won), float(self.lost)], self.squares))

    @property
    def lead(self) -> int:
        """1 when the first model is ahead, −1 when it is behind, and 0 for a tie."""
        return (self.won > self.lost) - (self.won < self.lost)


class Comparison:
    """Raises Mistake unless the two scenarios hold the same cases, in the same order."""

    def __init__(self, new: Scenario, old: Scenario, remember: Remember | None = None) -> None:
        self.new, self.old = new, old
        self._memo = Memo(remember, new, old)
        self._classes = self._memo("classes", lambda: len(self._cases[0].labels))  # this checks the pairing
        self._exact_differences: dict[str, Exact] = {}
        self._differences: dict[str, Difference | None] = {}

    @property
    def has_predictions(self) -> bool:
        return self.new.has_predictions and self.old.has_predictions

    @property
    def has_scores(self) -> bool:
        return self.new.has_scores and self.old.has_scores

    @cached_property
    def keys(self) -> list[str]:
        """The metrics that both models have."""
        keys = []
        for key in MEASURES:
            with suppress(Mistake):
                self.exact_difference(key)
                keys.append(key)
        return keys

    @cached_property
    def overall(self) -> Disagreement:
        return _disagreement(self._cells)

    @cached_property
    def by_class(self) -> dict[int, Disagreement]:
        """Among the actual cases of each class that has any. With two classes, the misses and the false alarms."""
        cells = defaultdict(list)
        for cell in self._cells:
            cells[cell.actual].append(cell)
        return {index: _disagreement(cells[index]) for index in sorted(cells)}

    @property
    def delong_p(self) -> float | None:
        """Of DeLong's two-sided test of equal ROC AUCs. None where the cases are too few."""
        difference = self.difference("roc_auc")
        if difference is None or difference.interval is None:
            return None
        return 2 * normal_tail(-abs(difference.value) / difference.standard_error) if difference.standard_error else 1.0

    @property
    def ranking_test(self) -> tuple[float, float] | None:
        """DeLong's p-value and the difference in AUC, where there are cases enough to decide anything by them."""
        if not self.has_scores or smallest_class(self.new) < LEAST_CASES_FOR_DELONG:
            return None
        p, difference = self.delong_p, self.difference("roc_auc")
        return None if p is None or difference is None else (p, difference.value)

    def exact_difference(self, key: str) -> Exact:
        """The new model's metric less the old one's. Raises Mistake for a metric that either lacks."""
        if key in NOT_COMPARED:
            raise Mistake(f"{key} has no difference between two models", "ask each model for its own")
        if key not in self._exact_differences:
            new, old = (MEASURES[key](model).value for model in (self.new, self.old))
            self._exact_differences[key] = None if new is None or old is None else new - old
        return self._exact_differences[key]

    def difference(self, key: str) -> Difference | None:
        """With its paired interval. None where either model's metric is undefined."""
        if key not in self._differences:
            self._differences[key] = self._difference(key)
        return self._differences[key]

    def cost_difference(self, costs: Costs) -> Difference:
        """Over all the cases."""
        size = float(self.new.matrix.total)
        extra = float(costs.total(self.new.counts) - costs.total(self.old.counts))
        each = self._models.difference(costs.per_case, extra / size)
        ends = each.interval and (each.interval[0] * size, each.interval[1] * size)
        return Difference(extra, each.standard_error * size, ends)

    def _difference(self, key: str) -> Difference | None:
        if (value := self.exact_difference(key)) is None:
            return None
        if key in SCORE_METRICS:
            found = self._memo(key, lambda: self._scores[0].difference(self._scores[1], key))
            return found._replace(value=float(value)) if found else Difference(float(value), 0, None)
        try:
            return self._models.difference(key, float(value))
        except ZeroDivisionError, ValueError:  # it has no gradient, as when only one class has cases
            return Difference(float(value), 0, None)

    @cached_property
    def _cases(self) -> tuple[Cases, Cases]:
        return paired(self.new, self.old)

    @cached_property
    def _scores(self) -> tuple[ScoreStatistics, ScoreStatistics]:
        return ScoreStatistics(self._cases[0]), ScoreStatistics(self._cases[1])

    @cached_property
    def _models(self) -> TwoModels:
        return TwoModels(self._cells, self._classes, self.new.positive)

    @cached_property
    def _cells(self) -> list[JointCell]:
        return self._memo("cells", lambda: _joint_cells(*self._cases))


def smallest_class(scenario: Scenario) -> float:
    """The effective number of cases of the smallest class that has any."""
    sizes = zip(scenario.matrix.actual, scenario.squares.actual, strict=True)
    return min(float(weight) ** 2 / float(squares) for weight, squares in sizes if weight)


def _joint_cells(new: Cases, old: Cases) -> list[JointCell]:
    """The cases, grouped by their actual class and both predictions."""
    if new.predicted is None or old.predicted is None:
        raise Mistake("one of these models has scores but no predictions", "give it a threshold")
    shape = (len(new.labels),) * 3
    codes = np.ravel_multi_index(tuple(map(np.asarray, (new.actual, new.predicted, old.predicted))), shape)
    distinct = np.unique(codes)
    places = np.searchsorted(distinct, codes)
    weights, squares = (np.bincount(places, new.amounts(power)).tolist() for power in (1, 2))
    classes = (column.tolist() for column in np.unravel_index(distinct, shape))
    return [
        JointCell(actual, (first, second), weight, squared)
        for actual, first, second, weight, squared in zip(*classes, weights, squares, strict=True)
        if weight
    ]


def _disagreement(cells: Iterable[JointCell]) -> Disagreement:
    won = lost = squares = 0.0
    for actual, (new, old), weight, squared in cells:
        if new == actual != old:
            won += weight
        elif old == actual != new:
            lost += weight
        else:
            continue
        squares += squared
    return Disagreement(amount(won), amount(lost), squares)
