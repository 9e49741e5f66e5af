"""A scenario as its file states it. Light to import, so that a remembered one loads no YAML reader."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from fourfold.metrics.scenario import Scenario
from fourfold.predictions.requests import PredictionsFile
from fourfold.problems import Place, Problem

if TYPE_CHECKING:
    from fourfold.predictions.dataset import Dataset


@dataclass(frozen=True)
class ScenarioSpec:
    """`request` is the work that will complete the scenario."""

    scenario: Scenario
    place: Place
    request: PredictionsFile | Dataset | None = None
    warnings: tuple[Problem, ...] = ()


def with_rows(scenario: Scenario) -> Scenario:
    """The scenario with its cases listed for a page, as they are when they were typed."""
    cases = scenario.cases
    if cases.counts is not None:
        return scenario
    # With no threshold, the truth holds the predictions' place; `check_predictions` keeps it from being read.
    rows, scores = tuple(zip(cases.actual, cases.predicted or cases.actual, strict=True)), tuple(cases.scores or ())
    return replace(scenario, rows=rows, scores=scores, keeps_order=bool(scores))
