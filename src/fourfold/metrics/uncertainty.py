"""The 95% interval of any metric of a scenario, and the method that made it."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from fourfold.metrics.delta_method import JointCell, OneModel
from fourfold.metrics.estimates import SCORE_METRICS, Method
from fourfold.metrics.gradients import LIKELIHOOD_RATIOS, Definition
from fourfold.metrics.interval import Ends, wilson
from fourfold.metrics.measures import Measure
from fourfold.metrics.scenario import Scenario


class Bounds(NamedTuple):
    """A 95% interval, and the method that made it."""

    low: Fraction
    high: Fraction
    method: Method


class Uncertainty:
    """Chooses the method for each interval of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario

    def interval(self, definition: Definition, measure: Measure) -> Bounds | None:
        """None where the metric is undefined, or the cases are too few to show any spread."""
        if measure.value is None:
            return None
        if definition in SCORE_METRICS:
            estimate = self._scenario.score_summary.estimates[str(definition)]
            return _bounds(estimate.interval, estimate.method) if estimate and estimate.interval else None
        if isinstance(definition, str) and (definition.endswith("_micro") or definition == "recall_weighted"):
            # Each of these is accuracy by another name.
            matrix = self._scenario.matrix
            return self.interval("accuracy", Measure(measure.value, proportion=(matrix.correct, matrix.total)))
        if measure.proportion is None:
            method: Method = "delta_log" if definition in tuple(LIKELIHOOD_RATIOS) else "delta"
            try:
                return _bounds(self._model.interval(definition, float(measure.value)), method)
            except ZeroDivisionError, ValueError:  # it has no gradient, as when only one class has cases
                return None
        if self._scenario.weighted:
            ends = self._model.weighted_proportion(str(definition), *map(float, measure.proportion))
            return _bounds(ends, "wilson_weighted")
        exact = wilson(*measure.proportion)
        return exact and Bounds(*exact, "wilson")

    @cached_property
    def _model(self) -> OneModel:
        scenario = self._scenario if self._scenario.has_predictions else self._scenario.baseline()
        cells = [
            JointCell(actual, (predicted,), float(weight), float(squares[predicted]))
            for actual, (row, squares) in enumerate(zip(scenario.matrix.cells, scenario.squares.cells, strict=True))
            for predicted, weight in enumerate(row)
            if weight
        ]
        return OneModel(cells, len(scenario.matrix.labels), scenario.positive)


def _bounds(ends: Ends, method: Method) -> Bounds:
    return Bounds(Fraction(ends[0]), Fraction(ends[1]), method)
