"""The cells as an exercise gives them: unrounded, since a learner's answer is worked out from them."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from fourfold.metrics.exact import MOST_DIGITS, Weight, rounded
from fourfold.metrics.matrix import CELLS, Matrix
from fourfold.vocabulary.view import ScenarioView


class UnroundedWeight(Weight):
    """A sum of weights that prints all its decimals, as do the sums and products that it is part of."""

    __slots__ = ()

    def __add__(self, other: Any) -> Any:
        return _unrounded(super().__add__(other))

    def __sub__(self, other: Any) -> Any:
        return _unrounded(super().__sub__(other))

    def __rsub__(self, other: Any) -> Any:
        return _unrounded(super().__rsub__(other))

    def __mul__(self, other: Any) -> Any:
        return _unrounded(super().__mul__(other))

    __radd__ = __add__
    __rmul__ = __mul__

    @property
    def digits(self) -> int:
        return len(rounded(self, MOST_DIGITS).rstrip("0").partition(".")[2])


def unrounded(view: ScenarioView) -> ScenarioView:
    """The same scenario, whose cells print in full."""
    scenario = view.scenario
    if not (scenario.weighted and scenario.has_predictions):
        return view
    cells = tuple(tuple(map(_unrounded, row)) for row in scenario.matrix.cells)
    return ScenarioView(replace(scenario, matrix=Matrix(scenario.matrix.labels, cells)), view.locale)


def named_cells(view: ScenarioView) -> list[str]:
    """Each of the four cells after its name, as in "TP 2"."""
    return [f"{cell.upper()} {count:,}" for cell, count in zip(CELLS, view.scenario.counts, strict=True)]


def _unrounded(number: Any) -> Any:
    return UnroundedWeight(number) if isinstance(number, Fraction) else number
