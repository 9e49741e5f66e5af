"""ROC AUC and average precision, by scikit-learn."""

from collections.abc import Callable
from contextvars import ContextVar
from fractions import Fraction
from math import isclose
from typing import Any, NamedTuple

lazy import numpy as np
lazy from sklearn.metrics import auc, average_precision_score

from fourfold.metrics.exact import Exact, divide

# scikit-learn needs some 100 bytes a row, so it is given the steps of the curve a slab at a time.
SLAB_STEPS = 50_000
EXACT_IN_FLOATS = 2**53


class Steps(NamedTuple):
    """The scores that a positive has, from the highest down. Both areas change only at those."""

    tps: Any  # NumPy arrays, of the cases that score this or more
    fps: Any
    fps_before: Any  # the negatives that score more
    positives: float
    negatives: float


def areas(steps: Steps) -> tuple[Exact, Exact]:
    """ROC AUC and average precision."""
    tps, fps, fps_before, positives, negatives = steps
    if not positives:
        return None, None
    is_whole = isinstance(positives, int)
    tp, fp, twice_area, precisions = 0.0, 0.0, Fraction(0), 0.0
    for start in range(0, len(tps), SLAB_STEPS):
        slab = slice(start, start + SLAB_STEPS)
        # Each slab carries on from the last: its first point stands for all the higher scores.
        ys, xs = np.append(tp, tps[slab]), np.append(fp, fps[slab])
        corner_xs = np.column_stack([xs[:-1], fps_before[slab]])
        curve = np.append(corner_xs, xs[-1]), np.append(ys[:-1].repeat(2), ys[-1])
        if is_whole and 2 * xs[-1] * ys[-1] >= EXACT_IN_FLOATS:
            x, y = (counts.astype(np.int64).astype(object) for counts in curve)
            twice_area += np.dot(np.diff(x), y[1:] + y[:-1])
        else:
            twice_area += 2 * Fraction(float(auc(*curve)))
        weights = np.column_stack([np.diff(ys, prepend=0), np.diff(xs, prepend=0)]).ravel()
        groups = np.flatnonzero(weights)
        leading = tp * tp / (tp + fp) if tp else 0
        found = average_precision_score(groups % 2 == 0, -(groups // 2), sample_weight=weights[groups])
        precisions += found * ys[-1] - leading
        tp, fp = ys[-1], xs[-1]
    twice_area += 2 * Fraction(positives) * (Fraction(negatives) - Fraction(fp))
    roc_auc = divide(twice_area, 2 * Fraction(positives) * Fraction(negatives))
    if roc_auc is not None and not is_whole:
        roc_auc = _simplest(float(roc_auc))
    return roc_auc, _simplest(float(precisions / positives))


def _simplest(value: float) -> Fraction:
    """The fraction that a float stands for, so that 0.625 less a rounding error still rounds up."""
    candidates = (Fraction(value).limit_denominator(10**digits) for digits in range(1, 330))
    return next(fraction for fraction in candidates if isclose(fraction, value, rel_tol=4e-15))


class AreaFinder(NamedTuple):
    """Where `areas` runs. `prepare` is called as soon as a file is known to hold scores."""

    find: Callable[[Steps], tuple[Exact, Exact]] = areas
    prepare: Callable[[], object] = lambda: None


# Importing scikit-learn takes longer than reading a million rows, so a report leaves it to another process.
area_finder = ContextVar("area_finder", default=AreaFinder())  # noqa: B039
