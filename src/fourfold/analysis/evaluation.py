"""Everything that was asked about one model. The report, the JSON, the text and the Python API all read this."""

from contextlib import suppress
from functools import cached_property

from fourfold.analysis.comparison import Comparison
from fourfold.analysis.costs import Costs
from fourfold.analysis.groups import Groups
from fourfold.analysis.verdict import Verdict, judge
from fourfold.metrics.measures import MEASURES, Measure
from fourfold.metrics.scenario import Scenario
from fourfold.metrics.uncertainty import Bounds, Uncertainty
from fourfold.problems import Mistake, listing


class Evaluation:
    """Raises Mistake for a question that the data cannot answer."""

    def __init__(self, scenario: Scenario, costs: Costs | None = None, comparison: Comparison | None = None) -> None:
        """`comparison` is that with `scenario.against`, if it has been made already."""
        if costs and scenario.positive is None:
            raise Mistake(
                f"the costs of mistakes need a positive class, one of {listing(scenario.matrix.labels)}",
                "name it with --positive LABEL (positive=)",
            )
        self.scenario, self.costs = scenario, costs
        self.comparison = comparison or (Comparison(scenario, scenario.against) if scenario.against else None)
        if self.comparison and not (self.comparison.has_predictions or self.comparison.has_scores):
            raise Mistake(
                "one model has only predictions and the other only scores, so they cannot be compared",
                "give a threshold with --threshold (threshold=), or the scores of both",
            )
        self.groups = Groups(scenario, scenario.by, costs=costs) if scenario.by else None
        self._uncertainty = Uncertainty(scenario)
        self._intervals: dict[str, Bounds | None] = {}

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """Every metric that applies."""
        measures = {}
        for key, measure in MEASURES.items():
            with suppress(Mistake):  # it needs scores, predictions or a positive class
                measures[key] = measure(self.scenario)
        return measures

    def interval(self, key: str) -> Bounds | None:
        if key not in self._intervals:
            self._intervals[key] = self._uncertainty.interval(key, self.measures[key])
        return self._intervals[key]

    @cached_property
    def verdict(self) -> Verdict | None:
        return judge(self.comparison, self.costs) if self.comparison else None

    @cached_property
    def of_groups(self) -> dict[str, Evaluation]:
        groups = self.groups
        if groups is None:
            return {}
        return {
            name: Evaluation(scenario, self.costs, groups.comparisons.get(name))
            for name, scenario in groups.scenarios.items()
        }
