"""From columns with roles to a scenario, by the same rules wherever the columns came from.

Labels alone need no heavy library, so NumPy and scikit-learn are imported only for scores, weights and many rows.
"""

from dataclasses import replace

lazy import numpy as np

from fourfold.metrics.cases import Cases, Grouping
from fourfold.metrics.direction import ranks_backwards
from fourfold.metrics.labels import Classes, canonical, find_classes, match_label
from fourfold.metrics.matrix import MOST_CLASSES
from fourfold.metrics.scenario import Note, Scenario
from fourfold.predictions.dataset import Dataset, Model
from fourfold.predictions.fields import Labels
from fourfold.predictions.groups import grouping, why_no_groups
from fourfold.predictions.label_checks import (
    check_labels,
    missing_spellings,
    refuse_renamed_classes,
    refuse_shared_mark,
    refuse_subtotals,
)
from fourfold.predictions.missing import drop_missing
from fourfold.predictions.names import Strength, option_hint, role_of
from fourfold.predictions.tallying import tally
from fourfold.predictions.totals import refuse_row_of_sums
from fourfold.problems import fail, listing
lazy from fourfold.predictions.scores import default_threshold, unused, with_scores

# scikit-learn adds counts as floats, which are exact up to a little over this.
MOST_TOTAL = 9 * 10**15


def interpret(data: Dataset) -> Scenario:
    """The scenario has no name or title yet. `data` is left as it was used: without scores that were left out."""
    notes: list[Note] = []
    _check_columns(data)
    for model in data.models:
        _drop_unusable_scores(model, data, notes)
    skipped = drop_missing(data, notes)
    refuse_row_of_sums(data)
    _check_amounts(data)
    _check_one_scale(data)
    classes = _classes(data)
    shared = Cases(
        classes.labels,
        classes.positive,
        data.true.recoded(classes.index.__getitem__),
        None,
        counts=None if data.count is None else data.count.values,
        weights=None if data.weight is None else data.weight.values,
    )
    shared = replace(shared, groups=_groups(data, shared.size))
    if classes.positive is not None and len(classes.labels) > 2:
        positive, others = classes.labels[classes.positive], classes.labels[: classes.positive]
        others += classes.labels[classes.positive + 1 :]
        notes.append(Note("one_against_rest", data.true.name, f"'{positive}' is set against {listing(others)}."))
    spellings = _truth_values(data, classes)
    first, *other = (replace(_scenario(shared, one, classes, data, notes), spellings=spellings) for one in data.models)
    return replace(first, against=other[0] if other else None, by=data.by, skipped=skipped, notes=tuple(notes))


def _check_columns(data: Dataset) -> None:
    for labels in data.label_columns:
        for spelling, place in labels.spellings.items():
            if "\ufffd" in spelling or "\0" in spelling:
                message = f"the label in '{labels.name}' is damaged, or not in the encoding of the rows above"
                raise fail(place, message, "save the whole file as UTF-8")
    if any(labels.overflowing for labels in data.label_columns):
        _classes(data)  # which refuses them, with the cause
    if not data.true.values:
        raise fail(data.place, "there is a header, but no rows", "add a row for each prediction")


def _drop_unusable_scores(model: Model, data: Dataset, notes: list[Note]) -> None:
    """Scores that nobody asked for, beside predictions, must not stand in the way of a result that needs none."""
    names = list(model.rival_scores) or [column.name for column in model.score_columns]
    if model.pred is None or not model.score_found or not names:
        return
    columns = [labels.spellings for labels in data.label_columns]
    missing = missing_spellings(columns, data.rules)
    labels = {canonical(spelling).casefold() for column in columns for spelling in column.keys() - missing}
    labels = set(data.rules.labels) or labels
    if len(model.probabilities) < 2 and len(labels) > 2 and not (model.probabilities and data.rules.positive):
        way = f"for one class against the rest, give --positive LABEL and {option_hint('score')}"
        why = f"one score cannot serve {len(labels):,} classes"
        if len(names) == len(labels):
            why += f", and {listing(names, 3)} are not probabilities, named after the classes, that add up to 1"
        notes.append(unused(names[0], why, way))
    elif not model.probabilities and data.rules.positive is None and not labels <= {"0", "1"}:
        way = "name that with --positive LABEL (positive: in a scenario)"
        notes.append(unused(names[0], "it is not known which class it is for", way))
    elif model.rival_scores:
        if model.pred_found:
            message = f"{len(names)} columns could hold the scores: {listing(names)}"
            raise fail(data.place, message, f"name one with {option_hint('score')}, or go without: --score none")
        notes.append(unused(names[0], f"{listing(names[1:])} could be the scores as well"))
    elif not (model.pred_found or data.skip_missing) and any(c.faults or c.first_gap for c in model.score_columns):
        notes.append(unused(names[0], "some of its cells hold no number"))
    else:
        return
    model.drop_scores()


def _check_amounts(data: Dataset) -> None:
    if data.count is None and data.weight is None:
        return
    if data.count is not None and not 0 < (total := sum(data.count.values)) <= MOST_TOTAL:
        message = f"the counts in '{data.count.name}' add up to {total:,}"
        raise fail(data.place, message, "their total must be at least 1, and within the limit of 9 × 10^15")
    if data.weight is not None:
        weights = np.asarray(data.weight.values) * (1 if data.count is None else np.asarray(data.count.values))
        if not 0 < weights.sum() <= MOST_TOTAL:
            message = f"the weights in '{data.weight.name}' add up to {weights.sum():g}"
            raise fail(data.place, message, "their total must be over 0, and within the limit of 9 × 10^15")
    if data.count is None:
        return
    for labels in data.label_columns:
        refuse_subtotals(labels.spellings, _cases_of(labels, data), data.rules)


def _cases_of(labels: Labels, data: Dataset) -> dict[str, float]:
    """How many cases have each spelling."""
    sums = np.bincount(np.asarray(labels.values), None if data.count is None else np.asarray(data.count.values))
    return dict(zip(labels.spellings, sums.tolist(), strict=True))


def _differ_both_ways(true: Labels, pred: Labels) -> bool:
    ours, theirs = ({canonical(spelling).casefold() for spelling in one.spellings} for one in (true, pred))
    return bool(ours - theirs and theirs - ours)


def _classes(data: Dataset) -> Classes:
    for model in data.models:
        pred = model.pred
        spellings, name = (pred.spellings, pred.name) if pred else (None, "")
        check_labels(data.true.spellings, spellings, name, data.rules, model.probabilities)
    for labels in data.label_columns:
        seen = set()
        for spelling, place in labels.spellings.items():
            seen.add(canonical(spelling).casefold())
            if len(seen) > MOST_CLASSES or (labels.overflowing and labels.codes[spelling] == len(labels.codes) - 1):
                raise fail(
                    place,
                    f"by this row the column '{labels.name}' is over the limit of {MOST_CLASSES:,} classes",
                    "check that it holds classes, and not identifiers, scores or the values of a regression",
                )
    columns = [labels.spellings for labels in data.label_columns]
    known = list(data.rules.labels) or [canonical(spelling) for column in columns for spelling in column]
    for model in data.models:
        # A class that has a probability can be predicted, though no row has it. Beside predictions, it adds nothing.
        if model.pred is None and len(model.probabilities) > 1:
            columns.append(
                {label: data.place for label in model.probabilities if not match_label(label, list(set(known)))}
            )
    cut = data.threshold is not None and data.model.pred is None
    classes = find_classes(columns, data.rules, scored=cut or any(model.score is not None for model in data.models))
    for pred in data.label_columns[1:]:
        if not data.rules.labels and _differ_both_ways(data.true, pred):
            refuse_renamed_classes(_cases_of(data.true, data), _cases_of(pred, data), pred.spellings)
    return classes


def _groups(data: Dataset, cases: int) -> dict[str, Grouping]:
    groups = {}
    for column in data.groups:
        why = why_no_groups(column.spellings, cases)
        if why is None:
            groups[column.name] = grouping(column)
        elif column.name == data.by:
            hint = "choose a column with a few values, such as a region or a fold; results never single out a row"
            raise fail(data.place, f"results cannot be given by '{column.name}': {why}", hint)
    return groups


def _truth_values(data: Dataset, classes: Classes) -> dict[str, str]:
    """True and False as they were typed, for the labels 1 and 0."""
    typed: dict[str, str] = {}
    for labels in data.label_columns:
        for spelling in labels.spellings:
            typed.setdefault(classes.labels[classes.index[spelling]], spelling.strip())
    return {label: spelling for label, spelling in typed.items() if spelling.lower() in ("true", "false")}


def _scenario(shared: Cases, model: Model, classes: Classes, data: Dataset, notes: list[Note]) -> Scenario:
    cases, threshold = shared, None
    if model.pred is not None:
        cases = replace(cases, predicted=model.pred.recoded(classes.index.__getitem__))
        if set(cases.labels) == {"-1", "0", "1"} and not data.rules.labels:
            refuse_shared_mark(replace(cases, weights=None).matrix(), data.place)
    if model.score_columns:
        cases = with_scores(cases, model, data, notes)
        if cases.scores is None and not cases.probabilities:
            model.drop_scores()
    if cases.positive is not None and len(cases.labels) > 2:
        cases = replace(cases.for_class(cases.positive), scores=cases.scores)
    if cases.predicted is None:
        scores = np.asarray(cases.scores)
        threshold = data.threshold
        if threshold is None and 0 <= scores.min() <= scores.max() <= 1:
            threshold = default_threshold(cases, model)
        if threshold is not None:
            cases = cases.at(threshold)
    scenario = replace(tally(cases), threshold=threshold)
    if model.score_columns and scenario.ranking is not None:
        _check_direction(scenario, model, data, notes)
    return scenario


def _check_direction(scenario: Scenario, model: Model, data: Dataset, notes: list[Note]) -> None:
    auc, labels = scenario.ranked.roc_auc, scenario.matrix.labels
    if auc is None or auc >= 0.5:
        return
    positive = labels[scenario.positive_index]
    name = model.probabilities.get(positive, model.score_columns[0]).name
    seen = f"scores in '{name}' run against the positive class '{positive}': its rows tend to score lower"
    is_usual = positive == "1" and set(labels) <= {"1", "0", "-1"}
    # A longer name, such as prob_normal, may say that the scores are the other class's.
    is_doubtful = not is_usual or (role_of(name)[1] != Strength.EXPLICIT and ranks_backwards(scenario))
    if model.score_found and model.score and model.pred is None and is_doubtful:
        option = option_hint("score")
        hint = f"if they are another class's, make that one positive; if they are this one's, say so: {option}"
        raise fail(data.rules.place, f"whose score is it? The {seen}", hint)
    if ranks_backwards(scenario):
        notes.append(Note("reversed", name, f"The {seen}. Check which class they are for."))


def _check_one_scale(data: Dataset) -> None:
    """One threshold cannot serve a model that scores from 0 to 1 and another that does not."""
    columns = [model.score for model in data.models if model.pred is None and model.score is not None]
    if data.threshold is None or len(columns) < 2:
        return
    inside = [column.name for column in columns if 0 <= np.min(column.values) <= np.max(column.values) <= 1]
    if len(inside) == 1:
        message = f"only '{inside[0]}' runs from 0 to 1, so one threshold cannot serve both models"
        hint = f"give the other model's predictions with {option_hint('against')}, or leave out the threshold"
        raise fail(data.place, message, hint)
