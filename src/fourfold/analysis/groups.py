"""A model's results in each group of its cases, and the groups that stand out beyond chance."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, partial
from math import sqrt
from typing import NamedTuple

from fourfold.analysis.comparison import Comparison, Disagreement, smallest_class
from fourfold.analysis.costs import Costs
from fourfold.analysis.memo import Memo, Remember
from fourfold.metrics.exact import Exact, square_root
from fourfold.metrics.matrix import Matrix
from fourfold.metrics.measures import MEASURES
from fourfold.metrics.ratios import RATIOS
from fourfold.metrics.scenario import Scenario
from fourfold.metrics.significance import LEVEL, effective_counts, fisher_lower, holm, normal_tail
lazy from fourfold.predictions.tallying import split

# A smaller group is neither tested nor named in a report, where its results would be those of single cases.
LEAST_CASES = 5


class WeakGroup(NamedTuple):
    """A test of whether a group does worse than the others in one metric."""

    name: str
    key: str
    value: Fraction
    elsewhere: Fraction  # the metric in all the other groups
    p: float  # one-sided, before allowing for the number of tests


class ChangedGroup(NamedTuple):
    """A test of whether two models differ in one group and metric."""

    name: str
    key: str
    p: float  # one-sided, before allowing for the number of tests


class Groups:
    """Raises Mistake for a column that does not hold groups."""

    def __init__(
        self, overall: Scenario, column: str, remember: Remember | None = None, costs: Costs | None = None
    ) -> None:
        """With `costs`, they alone decide where one model beats the other, as they do overall."""
        self.overall, self.column, self._costs = overall, column, costs
        self.scenarios = Memo(remember, overall)(f"by {column}", partial(_split, overall, column))
        self._values: dict[str, dict[str, Fraction]] = {}
        # With a second model there are two ways to be singled out, and they share the level.
        self._level = LEVEL if overall.against is None else LEVEL / 2

    @property
    def tested(self) -> tuple[str, ...]:
        """The metrics on which a group can be singled out."""
        if not self.overall.has_predictions:
            return ("roc_auc",)
        return ("accuracy",) if self.overall.positive is None else ("accuracy", "recall", "specificity")

    @cached_property
    def large_enough(self) -> list[str]:
        return [name for name, scenario in self.scenarios.items() if scenario.size >= LEAST_CASES]

    def values(self, key: str) -> dict[str, Fraction]:
        """A metric in each group where it is defined."""
        if key not in self._values:
            found = {name: MEASURES[key](scenario).value for name, scenario in self.scenarios.items()}
            self._values[key] = {name: value for name, value in found.items() if value is not None}
        return self._values[key]

    def mean(self, key: str) -> Exact:
        """Every group counts the same."""
        values = self.values(key).values()
        return sum(values, Fraction(0)) / len(values) if values else None

    def standard_deviation(self, key: str) -> Exact:
        """The sample standard deviation, which divides by one less than the number of groups."""
        values, mean = self.values(key).values(), self.mean(key)
        if mean is None or len(values) < 2:
            return None
        return square_root(sum(((value - mean) ** 2 for value in values), Fraction(0)) / (len(values) - 1))

    @cached_property
    def weak(self) -> list[WeakGroup]:
        """Where a group does worse than the other groups together, beyond chance. The widest gap comes first."""
        named = set(self.large_enough)
        tests = [test for key in self.tested for test in self._against_the_rest(key) if test.name in named]
        found = [test for test, p in zip(tests, holm([test.p for test in tests]), strict=True) if p < self._level]
        return sorted(found, key=lambda test: test.value - test.elsewhere)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        """Of the two models in each group. Empty with only one model."""
        return {name: Comparison(one, one.against) for name, one in self.scenarios.items() if one.against}

    def changed(self, direction: int) -> list[ChangedGroup]:
        """Where the new model beats the old one (1) or loses to it (−1), beyond chance. The surest comes first."""
        tests = [
            ChangedGroup(name, key, p / 2 if lead * direction > 0 else 1.0)
            for name, comparison in self.comparisons.items()
            if comparison.new.size >= LEAST_CASES
            for key, p, lead in _paired_tests(comparison, self._costs)
        ]
        found = [test for test, p in zip(tests, holm([test.p for test in tests]), strict=True) if p < self._level]
        return sorted(found, key=lambda test: test.p)

    def hidden(self, direction: int, overall: Comparison) -> list[ChangedGroup]:
        """Those of `changed` whose metric does not clearly move the same way overall."""
        known = {key for key, p, lead in _paired_tests(overall, self._costs) if p < LEVEL and lead * direction > 0}
        if known and self._costs:
            return []
        return [change for change in self.changed(direction) if change.key not in known]

    def reversed_by_groups(self, key: str) -> bool:
        """Simpson's paradox: the model that is ahead overall in this metric is behind in every group."""
        if self.overall.against is None or len(self.comparisons) < 2:
            return False
        new, old = (MEASURES[key](model).value for model in (self.overall, self.overall.against))
        differences = [comparison.exact_difference(key) for comparison in self.comparisons.values()]
        return new is not None and old is not None and all(one and one * (new - old) < 0 for one in differences)

    def _against_the_rest(self, key: str) -> Iterator[WeakGroup]:
        if key == "roc_auc":
            yield from self._auc_against_the_rest()
            return
        positive = self.overall.positive
        all_hits, all_trials = _hits_and_trials(key, self.overall.matrix, positive)
        _, all_squares = _hits_and_trials(key, self.overall.squares, positive)
        for name, scenario in self.scenarios.items():
            hits, trials = _hits_and_trials(key, scenario.matrix, positive)
            _, squares = _hits_and_trials(key, scenario.squares, positive)
            # Sums of weights are rounded, so the groups may come to a little more than the whole.
            other_hits = max(all_hits - hits, 0)
            other_trials = max(all_trials - trials, other_hits)
            if trials and other_trials:
                p = fisher_lower(
                    *effective_counts([float(hits), float(trials - hits)], float(squares)),
                    *effective_counts(
                        [float(other_hits), float(other_trials - other_hits)], float(all_squares - squares)
                    ),
                )
                yield WeakGroup(name, key, Fraction(hits, trials), Fraction(other_hits, other_trials), p)

    def _auc_against_the_rest(self) -> Iterator[WeakGroup]:
        """A cautious test: it takes the most that an AUC can vary, as a proportion of the smaller class does."""
        values = self.values("roc_auc")
        sizes = {name: smallest_class(self.scenarios[name]) for name in values}
        all_size, all_sum = sum(sizes.values()), sum(sizes[name] * float(value) for name, value in values.items())
        pooled = all_sum / all_size if values else 0
        for name, value in values.items():
            if len(values) > 1 and 0 < pooled < 1:
                rest = all_size - sizes[name]
                elsewhere = (all_sum - sizes[name] * float(value)) / rest
                error = sqrt(pooled * (1 - pooled) * (1 / sizes[name] + 1 / rest))
                p = normal_tail((float(value) - elsewhere + 0.5 / sizes[name]) / error)
                yield WeakGroup(name, "roc_auc", value, Fraction(elsewhere), p)


def _split(overall: Scenario, column: str) -> dict[str, Scenario]:
    return split(overall, column)


def _hits_and_trials(key: str, matrix: Matrix, positive: int | None) -> tuple[int | Fraction, int | Fraction]:
    return (matrix.correct, matrix.total) if positive is None else RATIOS[key].sides(matrix.counts(positive))


def _paired_tests(comparison: Comparison, costs: Costs | None) -> Iterator[tuple[str, float, float]]:
    """Each metric that is tested, with its two-sided p-value and the new model's lead."""
    if not comparison.has_predictions:
        if test := comparison.ranking_test:
            yield "roc_auc", *test
        return
    if costs is not None:
        yield _cost_test(comparison, costs)
        return
    tests: dict[str, Disagreement] = {"accuracy": comparison.overall}
    if (positive := comparison.new.positive) is not None:
        tests |= {"recall" if at == positive else "specificity": one for at, one in comparison.by_class.items()}
    for key, disagreement in tests.items():
        yield key, disagreement.p, disagreement.lead


def _cost_test(comparison: Comparison, costs: Costs) -> tuple[str, float, float]:
    """The test of the difference in cost, under the name of the metric whose mistakes explain most of it."""
    extra, error, _ = comparison.cost_difference(costs)
    from_misses = float(costs.fn * (Fraction(comparison.new.counts.fn) - Fraction(comparison.old.counts.fn)))
    key = "recall" if extra and from_misses / extra >= 0.5 else "specificity"
    return key, 2 * normal_tail(-abs(extra) / error) if error else 1.0, -extra
