"""Whether two lists of the same cases are in the same order, going by how well the predictions fit the truth.

Rows that are paired wrongly fit only as well as chance. So do a weak model's, so a poor fit alone proves nothing: it
takes another pairing that fits plainly better.
"""

from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.metrics.labels import canonical
from fourfold.predictions.dataset import Model
from fourfold.predictions.fields import Labels

BEYOND_CHANCE = 3  # standard errors
IN_ORDER = slice(None)
LEAST_SORTED_SCORES = 10  # different ones, before their order is taken to be no accident


def fit(true: Labels, model: Model, true_rows: Any = IN_ORDER, model_rows: Any = IN_ORDER) -> float:
    """By how many standard errors the model follows the truth better than chance, with the rows in these orders."""
    classes: dict[str, int] = {}
    actual = class_codes(true, classes)[true_rows]
    if model.pred is not None:
        predicted = class_codes(model.pred, classes)[model_rows]
        ours, theirs = (np.bincount(side, minlength=len(classes)) / len(side) for side in (actual, predicted))
        by_chance = float(ours @ theirs)
        # The variance of the share that agrees, as in the test of Cohen's kappa against 0.
        variance = (by_chance + by_chance**2 - (ours * theirs) @ (ours + theirs)) / len(actual)
        return (float(np.mean(actual == predicted)) - by_chance) / sqrt(variance) if variance > 1e-15 else 0
    is_commonest = actual == np.bincount(actual).argmax()
    columns = (np.asarray(column.values)[model_rows] for column in model.score_columns)
    return max(abs(association(is_commonest, scores)) for scores in columns)


def is_plainly_better(one: float, other: float) -> bool:
    """Compares two values of `fit`."""
    return one > max(other, 0) + BEYOND_CHANCE


def association(flags: NDArray[np.bool_], scores: NDArray[Any]) -> float:
    """The correlation of the two, in standard errors. Rows with no score are left out."""
    known = ~np.isnan(scores)
    flags, scores = flags[known], scores[known]
    if not 0 < flags.sum() < len(flags) or scores.min() == scores.max():
        return 0
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(np.corrcoef(flags, scores)[0, 1])) * sqrt(len(flags))


def sorted_scores(model: Model) -> str | None:
    """The name of a column of scores that the rows are sorted by."""
    for column in model.score_columns:
        scores = np.asarray(column.values)
        rises, falls = int((scores[1:] > scores[:-1]).sum()), int((scores[1:] < scores[:-1]).sum())
        if rises + falls >= LEAST_SORTED_SCORES and not (rises and falls):
            return column.name
    return None


def class_codes(labels: Labels, classes: dict[str, int]) -> NDArray[np.intp]:
    """Each row's class as a number. `classes` gains those that it lacks, so that columns can share the numbers."""
    codes = [classes.setdefault(canonical(spelling).casefold(), len(classes)) for spelling in labels.spellings]
    return np.array(codes, np.intp).take(np.asarray(labels.values, np.uint16))
