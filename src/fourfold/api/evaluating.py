"""`fourfold.evaluate`."""

import warnings
from collections.abc import Collection, Mapping
from math import isfinite
from numbers import Real
from typing import Any, Literal, Protocol

from fourfold.analysis.costs import Costs
from fourfold.analysis.evaluation import Evaluation
from fourfold.api.errors import as_input_error
from fourfold.api.result import Result
from fourfold.metrics.direction import ranks_backwards
from fourfold.metrics.exact import exactly
from fourfold.metrics.scenario import Scenario
from fourfold.problems import Mistake
from fourfold.scenarios.memory import scenario_from


class _Array(Protocol):
    def __array__(self) -> Any: ...


# A list, a NumPy array, or a Series or DataFrame of pandas or Polars.
Column = Collection[Any] | _Array


def evaluate(
    y_true: Column,
    y_pred: Column | None = None,
    *,
    y_score: Column | None = None,
    positive: object = None,
    threshold: float | None = None,
    labels: Column | None = None,
    sample_weight: Column | None = None,
    against: Column | None = None,
    against_score: Column | None = None,
    by: Column | None = None,
    cost: Mapping[str, float] | None = None,
    skip_missing: bool = False,
    case: Literal["keep", "ignore"] | None = None,
) -> Result:
    """Evaluates a classifier's predictions. The columns are matched by position, and none is changed.

    Args:
        y_true: The actual class of each case.
        y_pred: The predicted class. Without it, `y_score` and `threshold` make the predictions.
        y_score: The positive class's score, or a column of probabilities for each class, as `predict_proba` gives.
        positive: The positive class. It is implied only for 0/1 and False/True.
        threshold: A score at or above it is positive. The default is 0.5, for scores from 0 to 1.
        labels: The classes, in order.
        sample_weight: The weight of each case, as in scikit-learn.
        against: Another model's predictions for the same cases.
        against_score: Another model's scores for the same cases.
        by: The group of each case, such as its region or fold.
        cost: What a miss and a false alarm each cost, as in `{"fn": 300, "fp": 20}`.
        skip_missing: Leave out the cases that have no actual class or no prediction.
        case: Whether "Spam" and "spam" are two classes ("keep") or one ("ignore").

    Raises:
        InputError: The input cannot be evaluated as given.
    """
    with as_input_error():
        costs = None if cost is None else _costs(cost)
        scenario = scenario_from(
            y_true,
            y_pred,
            name="the model",
            y_score=y_score,
            threshold=threshold,
            labels=labels,
            positive=positive,
            case=case,
            weight=sample_weight,
            skip_missing=skip_missing,
            against=against,
            against_score=against_score,
            by=by,
        )
        if scenario.source and len(scenario.source.groups) > 1:
            raise Mistake("'by' has several columns", "give one, or join them into one")
        _check_lone_scores(scenario, has_cut=y_pred is not None or threshold is not None)
        for note in scenario.notes:
            if note.kind in ("confidence", "reversed"):
                warnings.warn(note.text, stacklevel=2)
        return Result(Evaluation(scenario, costs))


def _check_lone_scores(scenario: Scenario, *, has_cut: bool) -> None:
    """Raises Mistake for the two usual slips in picking one column out of `predict_proba`."""
    if scenario.ranking is None or scenario.cases.probabilities:
        return
    is_cut_by_default = not has_cut and scenario.threshold is not None
    if is_cut_by_default and all(scenario.matrix.actual) and not scenario.matrix.predicted[1 - scenario.positive_index]:
        raise Mistake(
            "no score in 'y_score' is under 0.5, so it may be the confidence in a prediction",
            "if so, give the predictions as y_pred too; if it is the positive class's score, give threshold=0.5",
        )
    positive = scenario.matrix.labels[scenario.positive_index]
    is_usual = positive == "1" and set(scenario.matrix.labels) <= {"1", "0", "-1"}
    if not is_usual and ranks_backwards(scenario):
        raise Mistake(
            f"whose score is it? 'y_score' runs against the positive class '{positive}': its rows tend to score lower",
            "give that class's own column of predict_proba; or all its columns, with labels=model.classes_",
        )


def _costs(cost: object) -> Costs:
    is_whole = isinstance(cost, Mapping) and set(cost) == {"fn", "fp"}
    if not (is_whole and isinstance(cost, Mapping) and all(isinstance(x, Real) and isfinite(x) for x in cost.values())):
        raise Mistake("'cost' needs a number for a miss and one for a false alarm", 'write cost={"fn": 300, "fp": 20}')
    return Costs(exactly(float(cost["fn"])), exactly(float(cost["fp"])))
