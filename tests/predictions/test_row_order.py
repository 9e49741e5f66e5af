"""Two files, or two pandas columns, whose rows may be in different orders."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from known_predictions import NOISE, PRED, RIGHT, ROWS, SCORE, SHUFFLED, TRUE, csv

import fourfold
from fourfold.commands.main import commands


@pytest.fixture
def second(tmp_path):
    def second(**columns):
        (tmp_path / "second.csv").write_text(csv(**columns))
        return str(tmp_path / "second.csv")

    return second


@pytest.mark.parametrize("output", [{"y_pred": PRED[SHUFFLED]}, {"score": SCORE[SHUFFLED]}], ids=["labels", "scores"])
@pytest.mark.parametrize("index", [{}, {"": ROWS}], ids=["no index", "an index"])
@pytest.mark.parametrize(
    "ids",
    [
        {"id": SHUFFLED},
        {"PassengerId": SHUFFLED + 892},
        {"key": SHUFFLED * 7},
        {"file": [f"{n}.png" for n in SHUFFLED]},
    ],
    ids=["from 0", "from 892", "with gaps", "text"],
)
def test_shuffled_ids_beside_a_truth_with_none(read, refused, second, ids, index, output):
    text, truth = csv(**index, **ids, **output), second(**index, y_true=TRUE)
    assert "--match id" in refused(text, true=truth)
    assert read(text, true=truth, match="id").scenario.matrix.correct == RIGHT.sum()
    assert read(text, true=truth, match="order").scenario.matrix.correct == (PRED[SHUFFLED] == TRUE).sum()


def test_shuffled_ids_in_the_second_file(read, refused, second):
    text, truth = csv(y_pred=PRED), second(**{"": SHUFFLED}, y_true=TRUE[SHUFFLED])
    assert "--match id" in refused(text, true=truth)
    assert read(text, true=truth, match="id").scenario.matrix.correct == RIGHT.sum()
    text, other = csv(y_true=TRUE, y_pred=NOISE), second(id=SHUFFLED, y_pred=PRED[SHUFFLED])
    assert "--match id" in refused(text, against=other)
    assert read(text, against=other, match="id").scenario.against.matrix.correct == RIGHT.sum()


@pytest.mark.parametrize("ids", [SHUFFLED, SHUFFLED * 3])
def test_files_that_were_shuffled_together_need_no_option(read, second, ids):
    assert read(csv(**{"": ids}, y_pred=PRED), true=second(y_true=TRUE)).scenario.matrix.correct == RIGHT.sum()


def test_a_weak_model_is_not_a_shuffled_file(read, refused, second):
    random, truth = np.random.default_rng(2), second(y_true=TRUE)
    for _ in range(20):
        guesses, index_after_a_split = random.integers(0, 2, 300), random.permutation(1200)[:300]
        for ids in (ROWS, index_after_a_split):
            assert read(csv(id=ids, y_pred=guesses), true=truth).scenario.matrix.correct == (guesses == TRUE).sum()
    assert "row numbers in shuffled order" in refused(csv(id=SHUFFLED, y_pred=NOISE), true=truth)


def test_an_index_that_was_numbered_afresh(read, refused, second):
    truth = second(**{"": SHUFFLED}, y_true=TRUE[SHUFFLED])
    assert read(csv(**{"": ROWS}, y_pred=PRED), true=truth).scenario.matrix.correct == RIGHT.sum()
    afresh = csv(**{"": ROWS}, y_pred=PRED[SHUFFLED])
    assert "far better row by row" in refused(afresh, true=truth)
    assert read(afresh, true=truth, match="order").scenario.matrix.correct == RIGHT.sum()


def test_rows_sorted_by_score(read, refused, second):
    ranks = np.argsort(SCORE)
    assert "sorted by 'score'" in refused(csv(score=SCORE[ranks]), true=second(y_true=TRUE))
    assert read(csv(score=SCORE[ranks]), true=second(y_true=TRUE[ranks])).scenario.matrix.correct == RIGHT.sum()


def test_the_same_truth_in_another_order_but_not_a_corrected_one(read, refused, second):
    truth = second(y_true=TRUE)
    assert "in another order" in refused(csv(y_true=TRUE[SHUFFLED], y_pred=PRED[SHUFFLED]), true=truth)
    assert read(csv(y_true=TRUE * (ROWS > 20), y_pred=PRED), true=truth).scenario.matrix.correct == RIGHT.sum()


def test_matching_by_id_needs_ids(refused, second):
    assert "leave out --match" in refused(csv(y_pred=PRED), true=second(y_true=TRUE), match="id")


def test_weights_beside_the_truth_follow_it(read, refused, second):
    text, truth = csv(id=SHUFFLED, y_pred=PRED[SHUFFLED]), second(id=ROWS, y_true=TRUE, sample_weight=ROWS)
    assert read(text, true=truth).scenario.matrix.correct == ROWS @ RIGHT
    assert read(text, true=truth, weight="none").scenario.matrix.correct == RIGHT.sum()
    truth = second(id=ROWS, y_true=TRUE, weight=ROWS)
    assert "--weight none" in refused(text, true=truth)
    assert read(text, true=truth, weight="weight").scenario.matrix.correct == ROWS @ RIGHT


@pytest.mark.parametrize("call", ["p.csv --true t.csv --match id", "s.yaml"])
def test_the_option_and_the_key(tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    files = {"p.csv": "id,y_pred\n2,0\n0,1\n1,0", "t.csv": "y_true\n1\n1\n0"}
    for name, text in (files | {"s.yaml": "file: p.csv\ny_true: t.csv\nmatch: id"}).items():
        (tmp_path / name).write_text(text)
    assert json.loads(CliRunner().invoke(commands, f"metrics {call} --json").stdout)["matrix"] == [[1, 1], [0, 1]]


def test_pandas_columns_with_one_index_in_two_orders():
    true, pred = pd.Series(TRUE).loc[SHUFFLED], pd.Series(PRED)
    for columns in ({"y_pred": pred}, {"y_score": pd.Series(SCORE)}, {"y_pred": PRED, "by": pd.Series(NOISE)}):
        with pytest.raises(fourfold.InputError, match="in another order"):
            fourfold.evaluate(true, **columns)
    for in_order in (pred.loc[true.index], pd.Series(PRED[SHUFFLED])):
        assert fourfold.evaluate(true, in_order).accuracy == pytest.approx(RIGHT.mean())


@pytest.mark.parametrize(
    "ids", [{"amount": ROWS[::-1] * 13, "row": SHUFFLED}, {"name": [f"case {n}" for n in SHUFFLED]}]
)
def test_ids_under_any_name(read, refused, second, ids):
    text, truth = csv(**ids, y_pred=PRED[SHUFFLED]), second(y_true=TRUE)
    assert "--match id" in refused(text, true=truth)
    assert read(text, true=truth, match="id").scenario.matrix.correct == RIGHT.sum()


def test_matching_by_id_does_not_shuffle_the_other_model(refused, second):
    text = csv(id=SHUFFLED, y_true=TRUE, y_pred=PRED)
    assert "far better row by row" in refused(text, against=second(y_pred=PRED), match="id")


def test_counts_and_splits_beside_the_truth(read, refused, second):
    text, truth = csv(y_pred=[1, 0, 1, 0]), second(y_true=[1, 1, 0, 0], count=[20, 10, 5, 65])
    assert "--count" in refused(text, true=truth)
    assert read(text, true=truth, count="count").scenario.matrix.correct == 85
    assert "training rows" in refused(text, true=second(y_true=[1, 1, 0, 0], split=["train", "test"] * 2))
