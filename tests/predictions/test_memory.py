"""Scenarios from columns in memory, their groups, and two of them side by side."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from fourfold.metrics.measures import MEASURES
from fourfold.predictions.tallying import paired, split
from fourfold.problems import Mistake
from fourfold.scenarios.memory import scenario_from

TRUE, PRED, SCORES = [1, 1, 0, 0, 0], [1, 0, 0, 0, 1], [0.9, 0.3, 0.1, 0.2, 0.7]


@pytest.mark.parametrize(
    "column",
    [list, tuple, iter, np.array, pd.Series, pd.DataFrame, lambda values: np.array(values, np.float32)],
)
def test_any_kind_of_column(read, column):
    from_file = read(
        "y_true,y_score\n" + "".join(map("{},{}\n".format, TRUE, SCORES, strict=True)), threshold=0.7
    ).scenario
    scenario = scenario_from(column(TRUE), y_score=column(SCORES), threshold=0.7)
    assert (scenario.cases, scenario.ranking) == (from_file.cases, from_file.ranking)


def test_a_probability_for_each_class_goes_by_headers_or_by_scikit_learns_order():
    table = np.array([[0.1, 0.2, 0.7], [0.6, 0.3, 0.1], [0.5, 0.4, 0.1]])
    true = ["fox", "cat", "dog"]
    expected = ((1, 0, 0), (1, 0, 0), (0, 0, 1))
    assert scenario_from(true, y_score=table).matrix.cells == expected
    assert (
        scenario_from(true, y_score=pd.DataFrame(table[:, ::-1], columns=["fox", "dog", "cat"])).matrix.cells
        == expected
    )
    assert scenario_from([10, 2], y_score=[[0.1, 0.9], [0.8, 0.2]]).matrix.correct == 2


@pytest.mark.parametrize(
    ("arguments", "keys", "words"),
    [
        ((TRUE,), {}, "nothing to be compared with"),
        ((TRUE, PRED[1:]), {}, "'y_true' has 5 values but 'y_pred' has 4"),
        (([], []), {}, "no rows"),
        (("y", "p"), {}, "must be a list"),
        ((TRUE, SCORES), {}, "y_score="),
        (([1, None, 0], [1, 1, 0]), {}, "y_true[1]: the cell in 'y_true' is empty; 1 of 3"),
        ((pd.Series(["a", None, "b"]), ["a", "a", "b"]), {}, "skip_missing=True"),
        ((pd.Series([1, None, 0], dtype="Int64"), [1, 1, 0]), {}, "skip_missing=True"),
        ((TRUE, PRED), {"weight": [1, 1, -1, 1, 1]}, "weight[2]"),
        ((TRUE, PRED), {"by": list("abcde")}, "as ids do"),
        ((TRUE,), {"y_score": [[2.0, -1.0]] * 5}, "add up to 1"),
        ((["a", "b"],), {"y_score": [0.9, 0.1]}, "positive="),
    ],
)
def test_a_mistake(arguments, keys, words):
    with pytest.raises(Mistake) as mistake:
        scenario_from(*arguments, **keys)
    assert words in f"{mistake.value.message} {mistake.value.hint}"


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 10), st.integers(0, 500)), max_size=20))
def test_weighted_results_equal_scikit_learns(rows):
    true, tenths, hundredths = zip(*rows, (1, 7, 33), (0, 2, 150), strict=True)
    scores, weights = np.array(tenths) / 10, np.array(hundredths) / 100
    scenario = scenario_from(true, y_score=scores, weight=weights)
    for key, function, answers in [
        ("f1", metrics.f1_score, scores >= 0.5),
        ("mcc", metrics.matthews_corrcoef, scores >= 0.5),
        ("roc_auc", metrics.roc_auc_score, scores),
        ("average_precision", metrics.average_precision_score, scores),
    ]:
        assert float(MEASURES[key](scenario).value) == pytest.approx(function(true, answers, sample_weight=weights))
    assert list(map(float, scenario.at(0.5).counts)) == pytest.approx(list(map(float, scenario.counts)))


def test_groups_keep_both_models_and_add_up_to_the_whole():
    scenario = scenario_from(TRUE * 2, PRED * 2, against=TRUE * 2, by={"fold": [10] * 5 + [2] * 5})
    groups = split(scenario, "Fold")
    assert list(groups) == ["2", "10"]
    assert {(group.counts, group.against.counts) for group in groups.values()} == {((1, 1, 1, 2), (2, 0, 0, 3))}


def test_pairing_goes_by_labels_and_refuses_other_cases():
    new = scenario_from(list("abc"), list("abb"))
    first, second = paired(new, scenario_from(list("abc"), list("cbc"), labels=list("cba")))
    assert (first.actual, list(second.predicted)) == (second.actual, [2, 1, 2])
    with pytest.raises(Mistake, match="true label of row 2"):
        paired(new, scenario_from(list("acb"), list("abb")))
