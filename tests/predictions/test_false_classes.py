"""Labels that would pass for classes: marks for no label, and one class under two names."""

import numpy as np
import pytest
from known_predictions import PRED, RIGHT, ROWS, SCORE, TRUE, csv
from sklearn.metrics import roc_auc_score

import fourfold

LABELLED = ROWS % 10 > 0
WORDS = np.array(["ham", "spam"])


@pytest.mark.parametrize("mark", ["-1", "-100", "-1.0"])
def test_a_mark_for_no_label_is_a_question(refused, mark):
    message = refused(f"y_true,y_pred\n1,1\n0,0\n{mark},1\n0,1\n")
    assert message.startswith("shown.csv:4: ") and "may mark a case that has no label" in message


@pytest.mark.parametrize("rows", ["-1,-1\n0,1\n1,1", "-1,1\n1,1\n1,1", "-2,-1\n-1,-1\n0,0\n1,1"])
def test_negative_classes_are_no_such_mark(read, rows):
    assert read(f"y_true,y_pred\n{rows}\n").scenario.matrix.total == len(rows.splitlines())


@pytest.mark.parametrize("mark", [-1, -100, 99, 255])
@pytest.mark.parametrize("outputs", [{"score": SCORE}, {"p0": 1 - SCORE, "p1": SCORE}, {"y_pred": PRED, "prob": SCORE}])
def test_the_options_that_a_question_prints_leave_marked_rows_out(read, refused, mark, outputs):
    text = csv(y_true=np.where(LABELLED, TRUE, mark), **outputs)
    for options in ({}, {"positive": "1"}, {"skip_missing": True}):
        assert "--labels 0,1 (labels: in a scenario) and --skip-missing" in refused(text, **options)
    scenario = read(text, labels=("0", "1"), skip_missing=True).scenario
    assert (scenario.skipped, scenario.matrix.correct) == (30, RIGHT[LABELLED].sum())
    assert float(scenario.ranking.roc_auc) == pytest.approx(roc_auc_score(TRUE[LABELLED], SCORE[LABELLED]))


def test_a_listed_mark_is_a_class(read):
    text = csv(y_true=np.where(LABELLED, TRUE, -1), score=SCORE)
    assert read(text, labels=("-1", "0", "1"), positive="1", skip_missing=True).scenario.matrix.total == 300


@pytest.mark.parametrize("mark", ["-1", "nan", "NULL", "?", "unlabeled"])
@pytest.mark.parametrize("side", ["y_true", "y_pred"])
def test_a_mark_among_words(read, refused, mark, side):
    columns = {"y_true": WORDS[TRUE], "y_pred": WORDS[PRED]}
    text = csv(**columns | {side: np.where(LABELLED, columns[side], mark)})
    assert "--labels ham,spam" in refused(text)
    assert read(text, labels=("ham", "spam"), skip_missing=True).scenario.matrix.correct == RIGHT[LABELLED].sum()


def test_padding_in_both_columns_is_a_question(refused):
    assert "'-100'" in refused(csv(y_true=np.where(LABELLED, TRUE, -100), y_pred=np.where(LABELLED, PRED, -100)))


@pytest.mark.parametrize(
    ("text", "positive"),
    [
        (csv(y_true=2 * TRUE - 1, y_pred=2 * PRED - 1), None),
        (csv(y_true=2 * TRUE - 1, score=SCORE), "1"),
        (csv(y_true=ROWS % 3 - 1, score=SCORE), "-1"),
        (csv(y_true=ROWS % 5 - 2, y_pred=PRED), None),
        (csv(y_true=ROWS % 10, y_pred=ROWS % 9), None),
        (csv(y_true=np.array(["NA", "None", "EU"])[ROWS % 3], y_pred=["EU"] * 300), None),
        (csv(y_true=np.array(["A", "B"])[TRUE], y_pred=np.array(["A", "B", "A+", "B-"])[ROWS % 4]), None),
    ],
    ids=["signs", "signs and scores", "a positive -1", "a scale", "digits", "words", "grades"],
)
def test_real_classes_need_no_option(read, text, positive):
    assert read(text, positive=positive).scenario.matrix.total == 300


@pytest.mark.parametrize(
    ("label", "slip"),
    [
        ("spam", "'spam'"),
        ("spam", "**Spam**"),
        ("not_spam", "not spam"),
        ("a|b", "b|a"),
        ("10", "1.0e+01"),
        ("+1", "1"),
    ],
)
def test_a_prediction_that_is_a_true_label_written_another_way(read, refused, label, slip):
    text = f"y_true,y_pred\n{label},{slip}\n{label},{label}\n7,7\n"
    assert refused(text).startswith(f"shown.csv:2: the labels '{label}' and '{slip}' differ only")
    assert len(read(text, case="keep").scenario.matrix.labels) == 3


@pytest.mark.parametrize(
    ("true", "pred"), [(["pos", "neg", "neutral"], ["positive", "negative", "neutral"]), ([1, 2, 3], [0, 1, 1])]
)
def test_classes_that_are_partly_renamed(read, refused, true, pred):
    text = csv(y_true=true * 10, y_pred=pred * 10)
    assert "may code their classes differently" in refused(text)
    assert read(text, labels=tuple(map(str, {*true, *pred}))).scenario.matrix.total == 30


def test_scores_in_the_place_of_the_truth():
    with pytest.raises(fourfold.InputError, match="the truth holds fractions"):
        fourfold.evaluate(SCORE, TRUE)


@pytest.mark.parametrize(
    ("true", "pred", "words"),
    [
        ("Yes No Yes No", "Yes No Y N", "yes and no in more than one way"),
        ("1 0 yes no", "1 0 1 0", "yes and no in more than one way"),
        ("a_b a-b c c", "a_b a_b c c", "differ only in how they are written"),
        ("1 0 0.5 1", "1 0 1 1", "a soft label"),
        ("0 0 1 1 1", "0 1 2 3 4", "as a score would"),
    ],
)
def test_more_classes_than_were_meant(read, refused, true, pred, words):
    true, pred = true.split(), pred.split()
    assert words in refused(csv(y_true=true, y_pred=pred))
    assert read(csv(y_true=true, y_pred=pred), labels=tuple({*true, *pred})).scenario.matrix.total == len(true)


def test_one_hot_lists_are_different_classes(read):
    assert read(csv(y_true=["[0, 1]", "[1, 0]"], y_pred=["[0, 1]", "[0, 1]"])).scenario.matrix.correct == 1


def test_minus_one_on_the_same_rows_of_both_columns(read, refused):
    true, pred = np.where(LABELLED, TRUE, -1), np.where(LABELLED, PRED, -1)
    text = csv(y_true=true, y_pred=pred)
    assert "--labels 0,1 (labels: in a scenario) and --skip-missing" in refused(text)
    assert read(text, labels=("0", "1"), skip_missing=True).scenario.matrix.correct == RIGHT[LABELLED].sum()
    for sentiment in (true, np.r_[0, pred[1:]]):
        assert read(csv(y_true=true, y_pred=sentiment)).scenario.matrix.total == 300
