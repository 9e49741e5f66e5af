"""Each model gets its own columns, and its own rows, in one file or in three."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from known_predictions import NOISE, PRED, RIGHT, ROWS, SCORE, SHUFFLED, TRUE, csv
from sklearn.metrics import roc_auc_score

import fourfold
from fourfold.metrics.measures import MEASURES
from fourfold.problems import Failure

OTHER = ((SCORE + np.random.default_rng(1).random(300)) / 2).round(3)
OTHER_PRED = (OTHER >= 0.5).astype(int)


def auc(scenario):
    return pytest.approx(float(MEASURES["roc_auc"](scenario).value)) if scenario.has_scores else None


@pytest.mark.parametrize("match", [None, "id"])
def test_in_three_files_a_model_is_never_better_than_itself(read, tmp_path, match):
    answered = []
    # A file with ids is sorted by them or in the order of the test set. One without is in that of the test set.
    for kinds in product(["sorted", "ids", "none"], repeat=3):
        if {*kinds} == {"sorted", "none"}:
            continue  # nothing records the order of a file with no ids, so it looks like a weak model's
        texts = []
        for kind, name, column in zip(kinds, ("y_true", "y_pred", "y_pred"), (TRUE, PRED, PRED), strict=True):
            rows = ROWS if kind == "sorted" else SHUFFLED
            texts.append(csv(**{} if kind == "none" else {"id": rows * 3}, **{name: column[rows]}))
        (true := tmp_path / "true.csv").write_text(texts[0])
        (other := tmp_path / "other.csv").write_text(texts[2])
        try:
            found = read(texts[1], true=str(true), against=str(other), match=match).scenario
        except Failure:
            continue
        answered.append(kinds)
        assert found.matrix.correct == found.against.matrix.correct == RIGHT.sum(), kinds
    assert {*product(["sorted", "ids"], repeat=3)} <= {*answered}
    assert match or {("ids", "none", "sorted"), ("none",) * 3} <= {*answered}


@pytest.mark.parametrize(("new", "old"), [("new", "old"), ("rf_tuned", "rf"), ("rf", "rf_tuned"), ("y", "old")])
@pytest.mark.parametrize("own", ["none", "one column", "each class"])
def test_probabilities_go_to_the_model_that_they_are_named_after(read, new, old, own):
    ours = {"none": {}, "one column": {f"{new}_score": SCORE}}.get(
        own, {f"{new}_prob_0": 1 - SCORE, f"{new}_prob_1": SCORE}
    )
    theirs = {f"{old}_pred": OTHER_PRED, f"{old}_prob_0": 1 - OTHER, f"{old}_prob_1": OTHER}
    text = csv(y_true=TRUE, **{f"{new}_pred": PRED}, **theirs, **ours)
    found = read(text, pred=f"{new}_pred", against=f"{old}_pred").scenario
    assert auc(found) == (roc_auc_score(TRUE, SCORE) if ours else None)
    assert auc(found.against) == roc_auc_score(TRUE, OTHER)


@pytest.mark.parametrize("scores", [{"new_proba": SCORE}, {"new_p0": 1 - SCORE, "new_p1": SCORE}])
def test_scores_under_another_name_must_give_the_predictions(read, scores):
    blended = read(csv(y_true=TRUE, old_pred=OTHER_PRED, **scores)).scenario
    assert not blended.has_scores and "another model's" in blended.notes[0].text
    assert auc(read(csv(y_true=TRUE, old_pred=(SCORE > 0.3).astype(int), **scores)).scenario) == roc_auc_score(
        TRUE, SCORE
    )


def test_a_class_in_a_name_is_no_model_and_a_shared_word_is_no_proof(read):
    table = {"prob_0": 1 - SCORE, "prob_1": SCORE}
    found = read(csv(y_true=TRUE, pred_0=NOISE, pred_1=PRED, **table), pred="pred_1", against="pred_0").scenario
    assert (auc(found), auc(found.against)) == (roc_auc_score(TRUE, SCORE), None)
    named = {f"rf_{name}": column for name, column in table.items()}
    assert read(
        csv(y_true=TRUE, rf_pred=PRED, rf_tuned=(SCORE > 0.3) * 1, **named), pred="rf_tuned"
    ).scenario.has_scores
    assert not read(csv(y_true=TRUE, pred_model_a=OTHER_PRED, prob_model_b=SCORE)).scenario.has_scores


def test_a_tie_between_two_columns_goes_to_the_first_as_in_scikit_learn(read):
    votes = (SCORE * 2).round() / 2
    table = np.c_[1 - votes, votes]
    right = (table.argmax(axis=1) == TRUE).sum()
    assert read(csv(y_true=TRUE, p0=table[:, 0], p1=table[:, 1])).scenario.matrix.correct == right
    assert fourfold.evaluate(TRUE, y_score=table).accuracy == pytest.approx(right / 300)
    assert fourfold.evaluate(TRUE, y_score=table, threshold=0.5).accuracy == pytest.approx(
        np.mean((votes >= 0.5) == TRUE)
    )


@pytest.mark.parametrize("name", ["repeat", "run", "clf"])
def test_repeated_folds_are_not_pooled(read, refused, name):
    rows = np.r_[ROWS, SHUFFLED]
    columns = {"y_true": TRUE[rows], "y_pred": PRED[rows]}
    assert "come several times" in refused(csv(**columns, **{name: np.repeat([1, 2], 300)}))
    assert "come several times" in refused(csv(id=rows, **columns, **{name: np.repeat([1, 2], 300)}))
    assert read(csv(id=np.arange(600), **columns, **{name: np.repeat([1, 2], 300)})).scenario.matrix.total == 600
    assert read(csv(**columns, **{name: np.r_[NOISE, NOISE]})).scenario.matrix.total == 600


@pytest.mark.parametrize(
    "true", [TRUE[SHUFFLED], pd.Series(TRUE[SHUFFLED]), pd.Series(TRUE, ROWS + 500).iloc[SHUFFLED]]
)
def test_two_outputs_with_one_index_in_two_orders(true):
    pred, score = (pd.Series(column, ROWS + 500).iloc[SHUFFLED] for column in (PRED, SCORE))
    for columns in (
        {"y_pred": pred, "against": pred.sort_index()},
        {"y_pred": pred.sort_index(), "against": pred},
        {"y_pred": pred, "y_score": score.sort_index()},
    ):
        with pytest.raises(fourfold.InputError, match="in another order"):
            fourfold.evaluate(true, **columns)
    assert fourfold.evaluate(true, pred, y_score=score, against=pred).accuracy == pytest.approx(RIGHT.mean())


def test_predictions_that_were_numbered_afresh_leave_the_groups_in_place():
    result = fourfold.evaluate(TRUE, pd.Series(PRED), by=pd.Series(NOISE, SHUFFLED))
    assert result.groups["1"].accuracy == pytest.approx(RIGHT[NOISE == 1].mean())
