"""A scenario from columns in memory: lists, or those of NumPy, pandas and Polars."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import batched
from math import isfinite
from typing import Any

from fourfold.metrics.labels import LabelRules, canonical
from fourfold.metrics.scenario import LocalizedText, Scenario
from fourfold.predictions.dataset import Dataset, Model
from fourfold.predictions.fields import Labels, RowCounts, Scores, Weights
from fourfold.predictions.in_memory import as_array, check_indexes, fill_field, probabilities_of, text_of
from fourfold.predictions.interpreting import interpret
from fourfold.problems import Failure, Mistake, Place
from fourfold.scenarios.spec import with_rows

MOST_LISTED_ROWS = 5000  # that a page can go through one by one
_NOWHERE = Place("", 0)


def scenario_from(
    y_true: Any,
    y_pred: Any = None,
    *,
    name: str = "s",
    languages: Sequence[str] = (),
    y_score: Any = None,
    threshold: Any = None,
    labels: Any = None,
    positive: Any = None,
    title: Any = None,
    case: str | None = None,
    count: Any = None,
    weight: Any = None,
    skip_missing: bool = False,
    against: Any = None,
    against_score: Any = None,
    by: Any = None,
) -> Scenario:
    """Takes the keys of a scenario file, and raises Mistake where the file would be refused.

    `y_score` may have a column for each class, as `predict_proba` gives. `by` is a column, or columns by name.
    """
    _check_keys(y_pred, y_score, threshold, case)
    declared = [canonical(text_of(label)) for label in ([] if labels is None else labels)]
    if labels is not None and (isinstance(labels, str) or len(set(declared)) != len(declared) or len(declared) < 2):
        raise Mistake("'labels' must list two classes or more, each of them once", "write labels=['spam', 'ham']")
    rules = LabelRules(_NOWHERE, tuple(declared), None if positive is None else text_of(positive), case)
    if by is not None and not isinstance(by, Mapping):
        by = {one: by[one] for one in by.columns} if hasattr(by, "columns") else {getattr(by, "name", "") or "by": by}
    try:
        true = fill_field(Labels("y_true"), y_true)
        if not (size := len(true.values)):
            raise Mistake("there are no rows: 'y_true' is empty", "give it at least one case")
        data = Dataset(_NOWHERE, rules, true, _model(("y_pred", y_pred), ("y_score", y_score), true, rules))
        if against is not None or against_score is not None:
            data.against = _model(("against", against), ("against_score", against_score), true, rules)
        data.count = None if count is None else fill_field(RowCounts("count"), count, size)
        data.weight = None if weight is None else fill_field(Weights("weight"), weight, size)
        data.groups = [fill_field(Labels(str(key)), column, size) for key, column in (by or {}).items()]
        data.by = data.groups[0].name if data.groups else None
        data.threshold, data.skip_missing = None if threshold is None else float(threshold), bool(skip_missing)
        outputs = {"y_pred": y_pred, "y_score": y_score, "against": against, "against_score": against_score}
        alone: dict[str, Model] = {}
        for model, (of_labels, of_scores) in zip(data.models, batched(outputs, 2, strict=True), strict=False):
            alone |= {of_labels: Model(model.pred), of_scores: replace(model, pred=None)}
        check_indexes({"y_true": y_true, **outputs, "count": count, "weight": weight, **(by or {})}, true, alone)
        scenario = interpret(data)
    except Failure as failure:
        place, message, hint = (getattr(failure.problems[0], part) for part in ("place", "message", "hint"))
        where = "" if place == _NOWHERE else f"{place.path}[{place.line}]: "
        raise Mistake(where + message, _as_keywords(hint)) from None
    if size <= MOST_LISTED_ROWS:
        scenario = with_rows(scenario)
    names = labels.items() if isinstance(labels, Mapping) else ()
    class_names = {canonical(text_of(label)): _text(text, languages) for label, text in names if text}
    return scenario.named(name, _text(title, languages) if title else {}, class_names)


def _check_keys(y_pred: Any, y_score: Any, threshold: Any, case: Any) -> None:
    if y_pred is None and y_score is None:
        raise Mistake("'y_true' has nothing to be compared with", "add 'y_pred' or 'y_score'")
    if threshold is not None and y_pred is not None:
        raise Mistake("'threshold' does not go with 'y_pred'", "keep one: each decides the predictions")
    if threshold is not None and not (hasattr(threshold, "__float__") and isfinite(threshold)):
        raise Mistake(f"'threshold' must be a number, not {threshold!r}", "write it as in threshold=0.5")
    if case not in (None, "keep", "ignore"):
        raise Mistake(f"'case' cannot be {case!r}", "choose from 'keep', 'ignore'")


def _model(pred: tuple[str, Any], score: tuple[str, Any], true: Labels, rules: LabelRules) -> Model:
    """Each of `pred` and `score` is a key with its column, or with None."""
    size, model = len(true.values), Model()
    if pred[1] is not None:
        model.pred = fill_field(Labels(pred[0]), pred[1], size)
    if score[1] is not None and (table := as_array(score[1], score[0])).ndim == 2:
        known = [true, *filter(None, [model.pred])]
        model.probabilities = probabilities_of(score[0], table, getattr(score[1], "columns", ()), known, rules)
    elif score[1] is not None:
        model.score = fill_field(Scores(score[0]), table, size)
    return model


def _text(given: Any, languages: Sequence[str]) -> LocalizedText:
    """One string for all languages, or a string for each; the first stands in for any that is lacking."""
    written = {str(key): str(text) for key, text in given.items()} if isinstance(given, Mapping) else {"": str(given)}
    return {language: written.get(language) or next(iter(written.values())) for language in languages}


def _as_keywords(hint: str) -> str:
    """A hint that names an option and a key, as it applies in Python."""
    hint = re.sub(r"--[a-z-]+ \(([a-z_]+): true in a scenario\)", r"\1=True", hint)
    hint = hint.replace("--case keep (case: in a scenario)", 'case="keep"')
    return re.sub(r"--[a-z-]+ \S+ \(([a-z_]+): in a scenario\)", r"\1=", hint)
