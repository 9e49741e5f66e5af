"""Matrices, curves and areas equal scikit-learn's on the ungrouped rows."""

import pickle
from collections import Counter
from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from fourfold.scenarios.memory import scenario_from

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
scores = st.sampled_from([0.0, 0.3, 0.5, 1.0]) | st.floats(-1e6, 1e6)
scored_rows = st.lists(st.tuples(st.integers(0, 1), scores), max_size=25).map(
    lambda rows: [*rows, *rows[::3], (1, 0.5), (0, 0.3)]
)


def as_csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def grouped(rows):
    return [(*row, count) for row, count in Counter(rows).items()]


@seeded
@given(scored_rows, st.sampled_from([2, 7, 1000]))
def test_curves_equal_scikit_learns_however_the_rows_are_cut(rows, slab_rows):
    truth, values = zip(*rows, strict=True)
    with patch("fourfold.predictions.areas.SLAB_STEPS", slab_rows):
        ranking = scenario_from(truth, y_score=values).ranking
    fpr, tpr, thresholds = metrics.roc_curve(truth, values, drop_intermediate=False)
    assert list(ranking.scores) == list(thresholds[1:])
    assert [tp / ranking.tps[-1] for tp in ranking.tps] == list(tpr[1:])
    assert [fp / ranking.fps[-1] for fp in ranking.fps] == list(fpr[1:])
    assert float(ranking.roc_auc) == pytest.approx(metrics.roc_auc_score(truth, values), abs=1e-12)
    expected = metrics.average_precision_score(truth, values)
    assert float(ranking.average_precision) == pytest.approx(expected, abs=1e-12)


@seeded
@given(scored_rows, scores)
def test_scored_files_equal_scikit_learn_grouped_or_not(read, rows, threshold):
    truth, values = zip(*rows, strict=True)
    scenario = read(as_csv("y_true,y_score", rows), threshold=threshold).scenario
    expected = metrics.confusion_matrix(truth, [int(value >= threshold) for value in values], labels=[1, 0])
    assert list(map(list, scenario.matrix.cells)) == expected.tolist()
    assert scenario.ranking == scenario_from(truth, y_score=values).ranking
    groups = [*grouped(rows), (1, 2e6, 0)]
    assert read(as_csv("y_true,y_score,count", groups), threshold=threshold, count="count").scenario == scenario


@seeded
@given(
    st.lists(st.tuples(*[st.sampled_from(["NA", "cat", "개", "10", "2"])] * 2), min_size=5),
    st.integers(1, 150),
)
def test_matrices_equal_scikit_learns_grouped_or_not(read, rows, repeats):
    # Whatever is drawn, the two columns then have a class in common and three classes each.
    rows = [*rows * repeats, ("cat", "개"), ("개", "cat"), ("fox", "fox")]
    # Unless they are listed, a class that only the truth has and one that only the predictions have raise a question.
    true, pred = map(set, zip(*rows, strict=True))
    labels = tuple(sorted(true | pred)) if true - pred and pred - true else ()
    matrix = read(as_csv("y_true,y_pred", rows), labels=labels).scenario.matrix
    expected = metrics.confusion_matrix(*zip(*rows, strict=True), labels=matrix.labels)
    assert list(map(list, matrix.cells)) == expected.tolist()
    assert read(as_csv("y_true,y_pred,count", grouped(rows)), labels=labels).scenario.matrix == matrix


@pytest.mark.parametrize(
    ("truth", "values", "auc", "average_precision"),
    [
        ("1100", (0.9, 0.8, 0.2, 0.1), 1, 1),
        ("1010", (0.9, 0.8, 0.2, 0.1), Fraction(3, 4), Fraction(5, 6)),
        ("1000000000", (0.5,) * 10, Fraction(1, 2), Fraction(1, 10)),
        ("11", (0.9, 0.1), None, 1),
        ("00", (0.9, 0.1), None, None),
    ],
)
def test_areas_are_exact_or_undefined(truth, values, auc, average_precision):
    ranking = scenario_from(list(truth), y_score=values).ranking
    assert (ranking.roc_auc, ranking.average_precision) == (auc, average_precision)


def test_the_positive_class_need_not_sort_last(read):
    text = "실제,점수\n불량,.9\n불량,.8\n정상,.2\n정상,.1\n"
    assert read(text, positive="불량").scenario.ranking.roc_auc == 1


def test_auc_is_exact_at_the_largest_counts(read):
    many = 10**15
    rows = [(0, 0.9, 1), (1, 0.8, many - 1), (0, 0.1, many)]
    ranking = read(as_csv("y_true,y_score,count", rows), count="count").scenario.ranking
    assert ranking.roc_auc == Fraction(many, many + 1)
    assert list(ranking.fps) == [1, 1, many + 1]


def test_a_result_unpickles_without_numpy(read):
    assert b"numpy" not in pickle.dumps(read("y_true,y_pred,y_score,count\n1,1,0.9,2\n0,0,0.1,3\n", count="count"))
