"""What a model's scores are: the positive class's, a confidence in the answer, or of no use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.metrics.cases import Cases, packed
from fourfold.metrics.labels import DEFAULT_THRESHOLD, match_label
from fourfold.metrics.scenario import Note
from fourfold.predictions.alignment import BEYOND_CHANCE, association
from fourfold.predictions.dataset import Dataset, Model
from fourfold.predictions.names import Strength, option_hint, role_of, subjects_of, words
from fourfold.problems import fail, listing

MOST_EXAMINED = 100_000  # rows, evenly spread, that are enough to tell what kind of number a score is


def unused(name: str, why: str, way: str = f"to use it, name it with {option_hint('score')}") -> Note:
    return Note("unused_score", name, f"The column '{name}' is left out: {why}; {way}.")


def with_scores(cases: Cases, model: Model, data: Dataset, notes: list[Note]) -> Cases:
    """The cases with the model's scores, as far as they are of use. Three classes are not yet made two."""
    if model.score_found and model.pred and _is_another_models(cases, model, model.pred.name):
        why = f"its name and its values do not go with '{model.pred.name}', so it may be another model's"
        notes.append(unused(model.score_columns[0].name, why))
        return cases
    if model.probabilities:
        return _with_probabilities(cases, model, data, notes)
    assert model.score is not None
    name, scores = model.score.name, np.asarray(model.score.values)
    if cases.positive is None:
        return cases
    if cases.predicted is None:
        if model.score_found and data.threshold is None and 0.5 <= scores.min() <= scores.max() <= 1:
            _ask_if_confidence(cases, name, data)
        return replace(cases, scores=model.score.values)
    alarmed = np.asarray(cases.predicted) == cases.positive
    alarms = int(alarmed.sum())
    top = 1 if scores.max() <= 1 else 100  # a confidence may be a percentage
    if top / 2 <= scores.min() <= scores.max() <= top and alarms < len(scores):
        # One threshold may still account for the predictions, and then these can be the positive class's scores.
        separable = not alarms or scores[alarmed].min() > scores[~alarmed].max()
        seen = f"is never under {top / 2:g}"
        if not separable or {"confidence", "conf"} & set(words(name)):
            if len(cases.labels) > 2:
                message = f"'{name}' {seen}, so it is the confidence in each prediction, and no one class's score"
                raise fail(data.place, message, "give a probability for each class, or go without: --score none")
            text = f"'{name}' {seen}, so it is read as the confidence in each prediction"
            notes.append(Note("confidence", name, f"{text}, and turned into the positive class's score."))
            return replace(cases, scores=packed(np.where(alarmed, scores, (top - scores).round(13))))
        if model.score_found:
            notes.append(unused(name, f"it {seen}, so it may be the confidence in each prediction"))
            return cases
    if 0 < alarms < len(scores) and _rises_with_being_right(cases, scores, alarmed):
        why = "is low for the positives that were missed, as a confidence is, so it is not the positive class's score"
        if not model.score_found:
            hint = "give the positive class's probability, or go without a score"
            raise fail(data.place, f"'{name}' {why}", hint)
        notes.append(unused(name, f"it {why}", "give the positive class's probability"))
        return cases
    if model.score_found and 0 < alarms < len(scores):
        # A comparison of means, in a form that needs no copy of the column.
        high = scores.sum(where=alarmed) / alarms
        if high < scores.mean() and not np.isclose(high, scores.mean(), rtol=1e-9, atol=0):
            notes.append(unused(name, "it runs against the predictions, so it is not the positive class's score"))
            return cases
        # A longer name may be a feature's, as sentiment_score is, so the predictions must follow from it.
        if role_of(name)[1] != Strength.EXPLICIT and np.quantile(scores[alarmed], 0.1) < np.median(scores[~alarmed]):
            notes.append(unused(name, "the predictions do not follow from it, so it may be a feature"))
            return cases
    return replace(cases, scores=model.score.values)


def _is_another_models(cases: Cases, model: Model, pred: str) -> bool:
    """Beside old_pred, new_proba is the same model's only if the predictions follow from it exactly."""
    ours, *each = subjects_of([pred, *(one.name for one in model.score_columns)], cases.labels).values()
    if not ours or set.intersection(*each) in (set(), ours):
        return False
    predicted = np.asarray(cases.predicted)
    columns = [np.asarray(column.values) for column in model.score_columns]
    if len(columns) > 2:
        positions = [
            cases.labels.index(found) if (found := match_label(one, cases.labels)) else -1
            for one in model.probabilities
        ]
        return bool(np.mean(np.take(positions, _likeliest(columns)) == predicted) < 0.99)
    if len(cases.labels) > 2:
        return False
    one, other = columns[0][predicted == predicted[0]], columns[0][predicted != predicted[0]]
    is_confidence = columns[0].min() >= DEFAULT_THRESHOLD
    return len(other) > 0 and not is_confidence and one.min() < other.max() and other.min() < one.max()


def _rises_with_being_right(cases: Cases, scores: NDArray[np.float64], alarmed: NDArray[np.bool_]) -> bool:
    """Whether it is a confidence on any scale, such as a margin, or a mark for a right answer.

    Among the cases predicted negative such a number is lower for the positives, and among the others it is not.
    """
    some = slice(None, None, -(-len(scores) // MOST_EXAMINED))
    is_positive, scores, alarmed = np.asarray(cases.actual)[some] == cases.positive, scores[some], alarmed[some]
    if association(is_positive[~alarmed], scores[~alarmed]) > -BEYOND_CHANCE:
        return False
    # A true score can mislead in part of its range, but then the predictions still follow from it.
    overlapping = alarmed.any() and np.quantile(scores[alarmed], 0.1) <= np.quantile(scores[~alarmed], 0.9)
    return bool(overlapping) and association(is_positive[alarmed], scores[alarmed]) > 0


def _ask_if_confidence(cases: Cases, name: str, data: Dataset) -> None:
    if len(np.unique(np.asarray(cases.actual))) > 1:
        raise fail(
            data.place,
            f"no score in '{name}' is under {DEFAULT_THRESHOLD}, so it may be the confidence in a prediction",
            f"if so, name the truth with --true COL and the predictions with {option_hint('pred')}; "
            "if it is the positive class's score, name it with --score COL, or give --threshold",
        )


def _with_probabilities(cases: Cases, model: Model, data: Dataset, notes: list[Note]) -> Cases:
    given = {match_label(label, cases.labels): column for label, column in model.probabilities.items()}
    first = next(iter(model.probabilities.values())).name
    columns: dict[str | None, Sequence[float]] = {label: column.values for label, column in given.items()}
    if len(given) == 1 and None not in given and len(cases.labels) == 2:
        (values,) = columns.values()
        columns = {label: packed((1 - np.asarray(values)).round(15)) for label in cases.labels} | columns
    if cases.positive is not None and list(columns) == [cases.labels[cases.positive]]:
        return replace(cases, scores=columns[cases.labels[cases.positive]])
    if lacking := [label for label in cases.labels if label not in columns]:
        why = f"there is no column of probabilities like it for {listing(lacking, 5)}"
        if cases.predicted is None:
            raise fail(
                data.place, f"'{first}' is for one class, but {why}", f"name the predictions with {option_hint('pred')}"
            )
        notes.append(unused(first, why))
        return cases
    probabilities = tuple(columns[label] for label in cases.labels)
    likeliest = _likeliest(probabilities)
    agreeing = 1 if cases.predicted is None else np.mean(likeliest == np.asarray(cases.predicted))
    # With two classes, a moved threshold makes them disagree.
    if model.score_found and agreeing < 0.5 and len(probabilities) > 2:
        notes.append(unused(first, "it and its like mostly disagree with the predictions"))
        return cases
    if cases.predicted is None and (cases.positive is None or (len(probabilities) > 2 and data.threshold is None)):
        cases = replace(cases, predicted=packed(likeliest))
    scores = None if cases.positive is None else probabilities[cases.positive]
    return replace(cases, scores=scores, probabilities=probabilities)


def _likeliest(probabilities: Sequence[Any]) -> NDArray[np.uint16]:
    """The first class with the highest probability in each row."""
    highest = np.array(probabilities[0])
    likeliest = np.zeros(len(highest), np.uint16)
    for index, column in enumerate(map(np.asarray, probabilities)):
        likeliest[column > highest] = index
        np.maximum(highest, column, out=highest)
    return likeliest


def default_threshold(cases: Cases, model: Model) -> float:
    """Between two columns of probabilities, a tie goes to the first, as in scikit-learn."""
    scores, labels = np.asarray(cases.scores), [match_label(label, cases.labels) for label in model.probabilities]
    is_positive_second = len(labels) == 2 and labels[1] == cases.labels[cases.positive or 0]
    if is_positive_second and (scores == DEFAULT_THRESHOLD).any():
        return float(scores.min(where=scores > DEFAULT_THRESHOLD, initial=1))
    return DEFAULT_THRESHOLD
