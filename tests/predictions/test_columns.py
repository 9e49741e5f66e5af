"""Which columns are used, and when the user has to say."""

import pytest

from fourfold.predictions.requests import Columns

BOTH = "Actual,Predicted,Score\n1,1,0.9\n1,0,0.3\n0,0,0.2\n0,0,0.1\n"


def test_columns_are_reported_as_the_file_spells_them(read):
    found = read(BOTH, true=" ACTUAL")
    assert found.columns == Columns("Actual", "Predicted", "Score")
    assert (found.scenario.matrix.cells, found.scenario.threshold) == (((1, 1), (0, 2)), None)


def test_a_threshold_wins_over_a_prediction_column_that_was_only_found(read):
    found = read(BOTH, threshold=0.3)
    assert found.columns == Columns("Actual", None, "Score")
    assert (found.scenario.matrix.cells, found.scenario.threshold) == (((2, 0), (0, 2)), 0.3)


def test_scores_alone_are_cut_at_a_half(read):
    scenario = read(
        "label,prediction\nb,0.5\na,0.49\nb,0.3\n", score="prediction", positive="b", labels=("a", "b")
    ).scenario
    assert (scenario.matrix.cells, scenario.positive, scenario.threshold) == (((1, 0), (1, 1)), 1, 0.5)


@pytest.mark.parametrize(
    ("header", "options", "used"),
    [
        ("label,pred,risk,x", {"score": "risk"}, Columns("label", "pred", "risk")),
        ("label,guess,score,x", {"pred": "guess"}, Columns("label", "guess", "score")),
        ("label,pred,score,other", {"score": "other"}, Columns("label", None, "other")),
        ("label,pred,score,other", {"pred": "other"}, Columns("label", "other")),
        ("label,pred,score,prob", {"pred": "pred"}, Columns("label", "pred")),
        ("target,label,x,z", {"pred": "label"}, Columns("target", "label")),
        ("label,pred,x,y", {}, Columns("label", "pred")),
        ("y,y_hat,x,n", {}, Columns("y", "y_hat")),
        ("정답,예측,건수,", {"count": "none"}, Columns("정답", "예측")),
        ("label,Label,x,pred", {"true": "Label"}, Columns("Label", "pred")),
    ],
)
def test_the_columns_chosen(read, header, options, used):
    assert read(header + "\n1,1,0.9,1\n0,0,0.1,0\n", **options).columns == used


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        pytest.param("a,a,0.9\nb,c,oops\nc,b,0.1", {}, id="three classes"),
        pytest.param("a,a,0.9\nb,b,0.1", {}, id="no positive class"),
        pytest.param("1,1,high\n0,0,low", {}, id="no numbers"),
        pytest.param("1,1,0.9\n0,0,", {"pred": "pred"}, id="gaps, and predictions named"),
        pytest.param("1,1,0.9\n0,0,0.1", {"positive": "0"}, id="for the other class"),
        pytest.param("1,1,0.9\n0,0,0.7\n0,0,0.6", {}, id="perhaps the confidence in either answer"),
    ],
)
def test_a_found_score_column_is_left_alone(read, rows, options):
    found = read("label,pred,score\n" + rows, **options)
    assert (found.columns, found.scenario.ranking) == (Columns("label", "pred"), None)
    assert found.scenario.matrix.total == len(rows.splitlines())


@pytest.mark.parametrize(
    ("header", "options", "words"),
    [
        ("a,b,c,d", {}, ["true labels; the columns are 'a', 'b', 'c', 'd'", "--true COL (y_true:", "--pred"]),
        ("label,pred,c,target", {}, ["2 columns could hold the true labels: 'label', 'target'", "--true"]),
        ("label,pred,c,y_pred", {}, ["2 columns could hold the predictions", "--pred"]),
        ("label,pred,score,prob", {}, ["2 columns could hold the scores", "--score"]),
        ("label,x,score,prob", {}, ["2 columns could hold the scores"]),
        ("label,pred,pred,d", {"pred": "pred"}, ["'pred', 'pred'", "keep only one"]),
        ("label,guess,c,d", {"pred": "gues"}, ["no column 'gues'", "did you mean 'guess'?"]),
        ("label,pred,c,d", {"true": "pred", "pred": "pred"}, ["named for two purposes"]),
        ("label,pred,c,d", {"threshold": 0.3}, ["no column is clearly the scores"]),
        ("label,pred,score,d", {"threshold": 0.3, "pred": "pred"}, ["scenario.yaml:7: a threshold"]),
        ("label,b,risk,d", {"pred": "risk"}, ["shown.csv:2: 'risk' holds '0.9'", "--score"]),
    ],
)
def test_the_user_has_to_say(refused, header, options, words):
    problems = refused(header + "\n1,1,0.9,0\n0,0,0.1,1\n", **options)
    assert [word for word in words if word not in problems] == []


def test_a_named_score_is_never_left_alone(refused):
    assert "a score needs two classes" in refused("label,pred,score\na,a,0.9\nb,c,0.1\nc,b,0.2\n", score="score")
    assert "which class is a high score for?" in refused("label,score\na,0.9\nb,0.1\n")


def test_counts_stay_exact(read):
    text = 'label,pred,count\n1,1,"1,820"\n1,0,0\n0,1,1e3\n0,0,999999999999999\n0,0,2.0\n'
    assert read(text, count="count").scenario.matrix.cells == ((1820, 0), (1000, 10**15 + 1))


@pytest.mark.parametrize("options", [{}, {"against": "old"}, {"score": "new_score"}])
@pytest.mark.parametrize("late", [("1", "0"), ("yes", "no")])
def test_a_models_answers_beside_its_scores_are_not_taken_for_the_truth(refused, options, late):
    rows = "{0},1,1,0.9\n{0},0,1,0.1\n{1},1,0,0.3\n{1},0,0,0.2\n".format(*late)
    assert "'new' follows 'new_score' exactly" in refused("late,new,old,new_score\n" + rows, **options)


def test_nor_where_the_truth_has_more_classes(refused):
    assert "'animal' the truth" in refused("animal,svm,svm_score\ncat,1,0.9\ndog,0,0.1\nfox,1,0.8\ncat,0,0.2\n")


def test_a_column_that_its_scores_only_estimate_is_the_truth(read):
    found = read("member,churn,churn_score\n1,1,0.9\n1,0,0.6\n0,1,0.3\n0,0,0.2\n")
    assert found.columns == Columns("churn", None, "churn_score")


def test_probabilities_rounded_to_one_decimal(read):
    text = "y_true,y_pred,prob_0,prob_1,prob_2\n0,0,0.4,0.3,0.2\n1,1,0.2,0.7,0.2\n2,2,0.1,0.1,0.8\n"
    assert read(text).columns.score == "prob_0, prob_1, prob_2"
    assert "that add up to 1" in read(text.replace("0.8", "0.4")).scenario.notes[0].text
