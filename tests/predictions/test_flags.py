"""A column that marks right and wrong answers, under a name that sounds like the predictions'."""

import numpy as np
import pytest
from known_predictions import NOISE, PRED, RIGHT, ROWS, SCORE, TRUE, csv


@pytest.mark.parametrize("flag", [RIGHT, 1 - RIGHT, RIGHT == 1, np.array(["X", "O"])[RIGHT]], ids=range(4))
def test_a_flag_beside_the_predictions(read, refused, flag):
    text = csv(실제=TRUE, 모델=PRED, 예측성공=flag)
    assert "'예측성공' tells exactly where '모델' agrees with '실제'" in refused(text)
    assert read(text, pred="모델").scenario.matrix.correct == RIGHT.sum()


def test_a_flag_beside_scores(read, refused):
    text = csv(실제=TRUE, 확률=SCORE, **{"예측 일치": RIGHT})
    assert "'확률' cut at 0.5" in refused(text)
    assert read(text, pred="none").scenario.matrix.correct == RIGHT.sum()


def test_a_flag_beside_a_probability_for_each_class(read, refused):
    true, pred = ROWS[:30] % 3, ROWS[:30] % 4 % 3
    text = csv(실제=true, 예측성공=true == pred, **{f"p{at}": np.where(pred == at, 0.8, 0.1) for at in range(3)})
    assert "the likeliest class" in refused(text)
    assert read(text, pred="none").scenario.matrix.correct == (true == pred).sum()


@pytest.mark.parametrize(
    ("name", "pred", "other"),
    [
        ("AI예측", PRED, {"성공": RIGHT}),
        ("AI예측", PRED, {"실패": 1 - RIGHT, "확률": SCORE}),
        ("AI예측", NOISE, {"모델": PRED}),
        ("AI예측", TRUE, {"copy": TRUE, "zero": 0, "share": SCORE / 4}),
        ("AI예측", 1 - PRED, {"correct": 1 - RIGHT}),
        ("model_pred", 1 - PRED, {"hit": 1 - RIGHT}),
        ("y_pred", PRED, {"confidence": 0.4 + RIGHT / 2}),
        ("y_pred", 1 - PRED, {"ok": 1 - RIGHT}),
    ],
)
def test_predictions_beside_their_own_flag(read, name, pred, other):
    assert read(csv(실제=TRUE, **{name: pred}, **other)).scenario.matrix.correct == (pred == TRUE).sum()
