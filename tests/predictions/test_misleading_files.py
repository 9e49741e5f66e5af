"""Files and columns whose names suggest one reading while their values show another."""

import numpy as np
import pytest
from click.testing import CliRunner
from known_predictions import NOISE, PRED, RIGHT, ROWS, SCORE, SHUFFLED, TRUE, csv
from sklearn.metrics import roc_auc_score

import fourfold
from fourfold.commands.report import command as report


@pytest.fixture
def truth(tmp_path):
    def truth(**columns):
        (tmp_path / "truth.csv").write_text(csv(**columns, y_true=TRUE))
        return str(tmp_path / "truth.csv")

    return truth


@pytest.mark.parametrize("position", ["index", "Unnamed: 0", ""])
@pytest.mark.parametrize("key", ["id", "customer"])
def test_ids_come_before_the_row_numbers_that_pandas_saved(read, truth, position, key):
    predictions = csv(**{position: ROWS, key: SHUFFLED + 7}, y_pred=PRED[SHUFFLED])
    found = read(predictions, true=truth(**{position: ROWS, key: ROWS + 7}))
    assert found.scenario.matrix.correct == RIGHT.sum()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"cust": ROWS + 1000}, {"customer_no": ROWS + 1000}),
        ({"store": ROWS // 10, "day": ROWS % 10}, {"store": ROWS // 10, "day": ROWS % 10}),
    ],
)
def test_files_in_different_orders_are_not_matched_by_order(read, refused, truth, ours, theirs):
    assert read(csv(**ours, y_pred=PRED), true=truth(**theirs)).scenario.matrix.correct == RIGHT.sum()
    shuffled = csv(**{name: values[SHUFFLED] for name, values in ours.items()}, y_pred=PRED[SHUFFLED])
    assert "in another order" in refused(shuffled, true=truth(**theirs))


def test_ids_match_through_padding_and_floats(read, truth):
    predictions = csv(id=[f" {row}.0" for row in SHUFFLED], y_pred=PRED[SHUFFLED])
    assert read(predictions, true=truth(id=ROWS)).scenario.matrix.correct == RIGHT.sum()


@pytest.mark.parametrize(
    ("name", "values"),
    [("gold_member", NOISE), ("class", ROWS % 3 + 1), ("y", ROWS % 9), ("true_positive", TRUE * PRED)],
)
def test_a_feature_with_a_name_like_the_truths_is_a_question(refused, name, values):
    said = refused(csv(churn=TRUE, prediction=PRED, **{name: values}))
    assert "'churn'" in said and "--true" in said


@pytest.mark.parametrize("name", ["prediction_match", "predicted_correctly"])
def test_a_column_that_marks_the_right_answers_is_not_the_prediction(read, name):
    assert read(csv(y_true=TRUE, score=SCORE, **{name: RIGHT})).scenario.matrix.correct == RIGHT.sum()


def test_a_feature_with_score_in_its_name_is_left_out(read):
    scenario = read(csv(y_true=TRUE, y_pred=PRED, sentiment_score=(0.1 * PRED + 0.9 * SHUFFLED / 300))).scenario
    assert scenario.ranking is None and "may be a feature" in scenario.notes[0].text
    scenario = read(csv(y_true=TRUE, y_pred=PRED, fraud_score=SCORE)).scenario
    assert float(scenario.ranking.roc_auc) == pytest.approx(roc_auc_score(TRUE, SCORE))


def test_a_threshold_does_not_cut_a_confidence(read, refused):
    confidences = csv(y_true=TRUE, y_pred=PRED, confidence=np.maximum(SCORE, 1 - SCORE))
    assert "the confidence in 'y_pred'" in refused(confidences, threshold=0.7)
    high = csv(y_true=TRUE, y_pred=PRED, score=0.5 + SCORE / 2)
    assert read(high, threshold=0.75).scenario.matrix.correct == RIGHT.sum()


def test_one_threshold_does_not_serve_two_scales(refused):
    text = csv(y_true=TRUE, y_score=SCORE, old=SCORE * 100)
    assert "one threshold cannot serve both" in refused(text, against_score="old", threshold=0.5)


@pytest.mark.parametrize(
    ("labels", "name", "positive"),
    [(np.where(TRUE, "spam", "ham"), "prob_not_spam", "spam"), (2 - TRUE, "score", "1"), (TRUE, "prob_normal", None)],
)
def test_the_other_classs_score_is_a_question(refused, labels, name, positive):
    assert "whose score is it?" in refused(csv(y_true=labels, **{name: 1 - SCORE}), positive=positive)


def test_random_scores_are_seldom_said_to_run_backwards(read):
    random = np.random.default_rng(1)
    notes = [read(csv(y_true=TRUE, score=random.random(300))).scenario.notes for _ in range(30)]
    assert sum(map(bool, notes)) <= 1
    assert read(csv(y_true=TRUE, score=1 - SCORE)).scenario.notes[0].kind == "reversed"


@pytest.mark.parametrize(("names", "labels"), [(("10", "2"), None), (("ham", "spam"), ["spam", "ham"])])
def test_probabilities_in_another_order_than_was_assumed(names, labels):
    true, table = np.array(names)[TRUE], np.column_stack([1 - SCORE, SCORE])
    with pytest.raises(fourfold.InputError, match="far better"):
        fourfold.evaluate(true, y_score=table, labels=labels)
    assert fourfold.evaluate(true, y_score=table, labels=names).accuracy == pytest.approx(RIGHT.mean())


def test_a_masked_value_is_missing():
    result = fourfold.evaluate(np.ma.masked_array(TRUE, ROWS < 100), PRED, skip_missing=True)
    assert result.accuracy == pytest.approx(RIGHT[100:].mean())


@pytest.mark.parametrize("slip", ["spam.", "Spam.", "ｓｐａｍ"])
def test_a_label_that_only_looks_different_is_a_question(read, refused, slip):
    text = f"y_true,y_pred\nspam,{slip}\nspam,spam\nham,ham\n"
    assert refused(text).startswith(f"shown.csv:2: the labels 'spam' and '{slip}' differ only")
    assert len(read(text, case="keep").scenario.matrix.labels) == 3


@pytest.mark.parametrize(
    ("text", "rows"),
    [(",predicted.as.a,predicted.as.b\na,5,1\nb,2,2\n", "actual"), (",true a,true b\na,5,2\nb,1,2\n", "predicted")],
)
def test_a_saved_matrix_says_which_way_round_it_was_read(read, text, rows):
    found = read(text)
    assert found.scenario.matrix.cells == ((5, 1), (2, 2))
    assert f"rows are the {rows} classes" in found.scenario.notes[0].text and found.columns.true is None


def test_a_report_never_replaces_the_other_models_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("new.csv", "old.csv"):
        (tmp_path / name).write_text(text := csv(y_true=TRUE, y_pred=PRED))
    done = CliRunner().invoke(report, "new.csv --against old.csv --out old.csv --format md --overwrite")
    assert done.exit_code == 1 and (tmp_path / "old.csv").read_text() == text


def test_python_is_told_what_became_of_its_scores():
    with pytest.warns(UserWarning, match="run against the positive class '1'"):
        fourfold.evaluate(TRUE, PRED, y_score=1 - SCORE)
    with pytest.warns(UserWarning, match="read as the confidence"):
        result = fourfold.evaluate(TRUE, PRED, y_score=np.maximum(SCORE, 1 - SCORE))
    assert result.roc_auc == pytest.approx(roc_auc_score(TRUE, SCORE))


@pytest.mark.parametrize("flip", [0, 1])
@pytest.mark.parametrize("values", [RIGHT, abs(2 * SCORE - 1), np.log(np.maximum(SCORE, 1 - SCORE))])
def test_a_confidence_on_any_scale_is_no_score(read, refused, values, flip):
    text = csv(y_true=TRUE ^ flip, y_pred=PRED ^ flip, score=values)
    assert read(text).scenario.ranking is None
    assert "as a confidence is" in refused(text, score="score")


def test_python_asks_about_the_wrong_column_of_predict_proba():
    with pytest.raises(fourfold.InputError, match="whose score is it"):
        fourfold.evaluate(TRUE, y_score=SCORE, positive=0)
    both = fourfold.evaluate(TRUE, y_score=np.column_stack([1 - SCORE, SCORE]), labels=[0, 1], positive=0)
    assert both.roc_auc == pytest.approx(roc_auc_score(TRUE, SCORE))
    with pytest.raises(fourfold.InputError, match="may be the confidence"):
        fourfold.evaluate(TRUE, y_score=np.maximum(SCORE, 1 - SCORE))
    assert fourfold.evaluate(TRUE, y_score=0.5 + SCORE / 2, threshold=0.5).recall == 1


@pytest.mark.parametrize("order", [["spam", "ham"], ["fox", "cat", "dog"], [1, 2, 3]])
def test_probabilities_in_no_sorted_order(order):
    table = np.column_stack([1 - SCORE, SCORE, 0 * SCORE][: len(order)])
    true = np.array(order)[TRUE]
    if order[0] == "fox":
        true[0] = "dog"
    with pytest.raises(fourfold.InputError, match="far better"):
        fourfold.evaluate(true, y_score=table)
    assert fourfold.evaluate(true, y_score=table, labels=order).accuracy == np.mean(true == np.array(order)[PRED])


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"split": np.where(np.arange(600) < 550, "train", "test")}, "training rows are mixed"),
        ({"is_train": np.arange(600) < 550}, "training rows are mixed"),
        ({"Model": np.repeat(["svm", "tree"], 300)}, "the same cases come several times"),
    ],
)
def test_several_evaluations_in_one_file_are_a_question(read, refused, columns, words):
    text, (name,) = csv(**columns, y_true=np.tile(TRUE, 2), y_pred=np.tile(PRED, 2)), columns
    assert words in refused(text) and words in refused(text, keeps_groups=True)
    assert read(text, by="none").scenario.matrix.total == 600
    assert read(text, by=name).scenario.by == name


@pytest.mark.parametrize("columns", [{"model": ROWS % 3}, {"split": ROWS % 5}, {"id": ROWS // 2}])
def test_segments_folds_and_repeated_ids_are_pooled(read, columns):
    assert read(csv(**columns, y_true=TRUE, y_pred=PRED)).scenario.matrix.correct == RIGHT.sum()


def test_a_row_for_each_candidate_is_a_question(read, refused):
    text = csv(id=ROWS.repeat(2), y_true=TRUE.repeat(2), y_pred=np.tile([0, 1], 300))
    assert "may be its candidates" in refused(text)
    assert read(text, by="none").scenario.matrix.total == 600
