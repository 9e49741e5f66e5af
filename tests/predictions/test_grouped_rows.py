"""A column called count: the cases in a group, or a feature of one case."""

import pandas as pd
import pytest
from known_predictions import PRED, RIGHT, ROWS, SCORE, SHUFFLED, TRUE, csv

SINGLE_CASES = {
    "a few scores": {"y_true": TRUE[:15], "score": SCORE[:15]},
    "scores with one tie": {"y_true": [*TRUE[:60], 1 - TRUE[0]], "score": [*SCORE[:60], SCORE[0]]},
    "percentages": {"y_true": TRUE[:40], "score": ROWS[:40] * 2},
    "ids": {"id": list("abcd"), "y_true": [1, 1, 0, 0], "y_pred": [1, 0, 1, 0]},
    "one case of each class": {"y_true": ROWS[:30], "y_pred": ROWS[:30] // 2 * 2},
    "one case for each store and day": {"store": ROWS // 10, "day": ROWS % 10, "y_true": TRUE, "y_pred": PRED},
}


@pytest.mark.parametrize("kind", SINGLE_CASES)
def test_rows_that_differ_anyway_are_not_taken_for_groups(read, refused, kind):
    size = len(SINGLE_CASES[kind]["y_true"])
    feature = SHUFFLED[:size] + 2
    text = csv(**SINGLE_CASES[kind], count=feature)
    assert "--count none" in refused(text) and "--count none" in refused(text.replace("count", "n", 1))
    assert read(text, count="none").scenario.matrix.total == size
    assert read(text, count="count").scenario.matrix.total == feature.sum()


@pytest.mark.parametrize("name", ["count", "n"])
@pytest.mark.parametrize("keys", [[], ["site"], ["site", "day"], ["score"]], ids=str)
@pytest.mark.parametrize("extra", [None, "index", "percent"])
def test_grouped_rows_need_no_option(read, name, keys, extra):
    cases = pd.DataFrame({"site": ROWS % 4, "day": ROWS % 5, "y_true": TRUE, "y_pred": PRED, "score": SCORE.round(1)})
    groups = cases.groupby([*keys, "y_true", "y_pred"]).size().reset_index(name=name)
    if extra == "percent":
        groups["percent"] = (groups[name] / 3).round(2)
    matrix = read(groups.to_csv(index=extra == "index")).scenario.matrix
    assert (matrix.correct, matrix.total) == (RIGHT.sum(), 300)


def test_grouped_scores_with_counts_under_another_name(refused):
    assert "'patients' may count" in refused(csv(y_true=[1, 0] * 9, score=ROWS[:18] // 2 / 10, patients=SHUFFLED[:18]))


def test_shares_are_not_four_cases(read, refused):
    text = csv(y_true=[1, 1, 0, 0], y_pred=[1, 0, 1, 0], proportion=[0.2, 0.1, 0.05, 0.65])
    assert "may hold shares" in refused(text)
    assert read(text, count="none").scenario.matrix.total == 4


@pytest.mark.parametrize(("name", "counts"), [("n", [1, 2, 3, 4]), ("n", [1, 0, 1, 1]), ("COUNT(*)", [9, 2, 3, 7] * 2)])
def test_counts_that_could_be_something_else(read, refused, name, counts):
    times = len(counts) // 4
    text = csv(y_true=[1, 1, 0, 0] * times, y_pred=[1, 0, 1, 0] * times, **{name: counts})
    assert "--count none" in refused(text)
    assert read(text, count=name).scenario.matrix.total == sum(counts)
