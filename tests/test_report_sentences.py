"""What a report says of each kind of model."""

from fractions import Fraction

import pytest
from harness import COUNTS
from hypothesis import given, settings
from hypothesis import strategies as st
from reporting import counts, many_classes, matrix, said, scored
from scipy.stats import binomtest

MODELS = {
    "good": (
        counts(900, 100, 50, 950),
        "The model beats the baseline in accuracy.",
        "one of the commonest classes, and scores 50%. The model gets 850 more cases right.",
        "It missed 10% of the “positive” cases.",
        "5.3% of its alarms were false. Of 950 alarms, 900 were right and 50 were false",
        "Accuracy is a fair summary here.",
        "There is enough data to pin down the main values.",
        "정확도가 기준선보다 높습니다.",
        "경보의 5.3%가 헛경보였습니다.",
    ),
    "ten rows": (
        COUNTS,
        "ahead of the baseline in accuracy, but that could be chance.",
        "The model gets 1 more case right.",
        "2 were right and 1 was false",
        "too little data to be sure. Precision rests on 3 cases, and its 95% interval is 20.8%–93.9%.",
        "정밀도는 3건으로 계산한 값이며",
    ),
    "less accurate, but finds the rare class": (
        counts(40, 10, 150, 800),
        "The model is less accurate than the baseline.",
        "may undersell this model.",
        "the model scores 82.1% and the baseline 50%.",
        "모델은 이보다 110건을 덜 맞혔습니다.",
    ),
    "constant": (
        counts(0, 20, 0, 980),
        "The model gave every case the same answer, “negative”.",
        "The model ties with the baseline",
        "It found no “positive” case.",
        "It never raised an alarm. With no alarms to judge, precision is undefined.",
        "right in 98% of all cases, but in 0% of those that are really “positive”.",
        "The model and the baseline are right in exactly the same cases.",
        "정밀도는 정의되지 않습니다.",
    ),
    "always positive": (
        counts(20, 0, 980, 0),
        "The model fails on the common class. “negative” makes up 98% of the cases, and the model gets 0% of those",
        "MCC is undefined for a model that gives every case the same answer",
        "Negative predictive valueundefined Balanced",
        "가장 흔한 클래스를 제대로 맞히지 못합니다.",
    ),
    "eight rows with scores": (
        scored(8),
        "Such a case’s score and class can be read off the figure.",
        "There are too few cases to tell.",
    ),
    "weights": (
        "y_true,y_pred,sample_weight\n1,1,1.5\n1,0,9\n0,0,1\n0,0,0.25\n",
        "The model got 2.75 of 11.75 weighted cases right",
        "The 4 cases tell as much as about 2 equal ones would",
        "For accuracy, precision, recall, specificity and negative predictive value: Wilson, on the effective number",
    ),
    "sixty classes": (
        many_classes(60).replace(",n\n", ",count\n"),
        "Of the 60 classes that have cases, these 20 have the lowest recall.",
    ),
    "perfect on a rare class": (
        counts(20, 0, 0, 980),
        "It missed no “positive” case.",
        "No alarm was false.",
        "High accuracy comes cheap here. “negative” makes up 98% of the cases.",
        "enough data to pin down accuracy, but not every value.",
    ),
    "no positives": (
        counts(0, 0, 1, 5),
        "behind the baseline in accuracy, but that could be chance.",
        "There was nothing to miss.",
        "Every alarm was false. Of 1 alarm, 0 were right and 1 was false",
        "This data cannot show whether the model tells classes apart.",
    ),
    "no negatives, with scores": (
        "y_true,score\n1,0.9\n1,0.3\n",
        "Accuracy covers one class only. Every case is really “1”",
    ),
    "huge counts": (
        counts(10**15, 10**15 - 7, 3, 10**15),
        "could be chance.",
        "The model gets 7 more cases right.",
        "precision is 99.9999999999997%.",
    ),
    "no positive class": (
        "y_true,y_pred\ncat,cat\ncat,dog\ndog,dog\n",
        "Recall is lowest for “cat”. The model missed 1 of 2 cases",
        "Precision is lowest for “dog”.",
        "name it with --positive.",
        "cat 0.500 0.095–0.905",
    ),
    "classes never predicted, and one never seen": (
        matrix([[9, 0, 0, 1], [3, 0, 0, 0], [2, 0, 0, 0], [0, 0, 0, 0]]),
        "Recall is lowest for “b”, level with 1 other class.",
        "“b” and “c” occur in the data but are never predicted.",
        "“d” has no actual cases, so its recall cannot be measured.",
        "‘b’, ‘c’ 클래스는 데이터에 있는데도 한 번도 예측하지 않았습니다.",
    ),
    "more ignored classes than a sentence holds": (
        matrix([[1, 0, 0, 0, 0, 0, 0]] * 7),
        "“b”, “c”, “d”, “e” and 2 other classes occur in the data",
        "‘b’, ‘c’, ‘d’, ‘e’ 외 2개 클래스는",
    ),
    "backward logits": (
        "y_true,score\n1,-2\n1,0.7\n0,3\n0,0.1\n",
        "no threshold was given, so there are no predictions to count. Give one with --threshold",
        "Its ROC AUC is 0.250, with a 95% interval",
        "is the ROC AUC: 0.250.",
        "These scores rank worse than guessing",
        "셀 수 있는 예측이 없습니다.",
    ),
    "labels that no font has": (
        "y_true,y_pred\nแมว,แมว\nb,แมว\n",
        "the figures that name classes or groups are left out.",
        "Actually แมว",
    ),
}


@pytest.mark.parametrize("kind", MODELS)
def test_each_kind_of_model_gets_its_sentences(tmp_path, warm_runner, kind):
    data, *sentences = MODELS[kind]
    text = said(tmp_path, warm_runner, data)
    assert [sentence for sentence in sentences if sentence not in text] == []


@st.composite
def small_matrices(draw):
    size = draw(st.sampled_from([2, 2, 3, 4]))
    row = st.lists(st.sampled_from([0, 0, 1, 2, 7, 30, 400]), min_size=size, max_size=size)
    rows = draw(st.lists(row, min_size=size, max_size=size).filter(lambda rows: any(map(any, rows))))
    return rows, size == 2 and draw(st.booleans())


def width(hits, trials):
    low, high = binomtest(hits, trials).proportion_ci(method="wilson")
    return high - low


def verdicts(rows, has_positive):
    """The sentences that the report owes, worked out from the cases one by one."""
    cases = [(true, said) for true, row in enumerate(rows) for said, n in enumerate(row) for _ in range(n)]
    sizes = [sum(row) for row in rows]
    guess = 1 if has_positive and sizes[0] == sizes[1] else sizes.index(max(sizes))
    won = sum(true == said != guess for true, said in cases)
    lost = sum(true == guess != said for true, said in cases)
    rivals = sum(binomtest(size, size + max(sizes)).pvalue > 1e-4 for size in sizes if size)
    if won == lost:
        yield "ties with the baseline"
    elif binomtest(won, won + lost).pvalue * (rivals if won < lost else 1) < 0.05:
        yield "beats the baseline" if won > lost else "less accurate than the baseline"
    else:
        yield f"{'ahead of' if won > lost else 'behind'} the baseline in accuracy, but that could be chance"

    shares = [(rows[at][at], size) for at, size in enumerate(sizes) if size]
    recalls, right = [Fraction(*share) for share in shares], sum(true == said for true, said in cases)
    if len(recalls) == 1:
        yield from ("Accuracy covers one class only", "cannot show whether")
        return
    if 2 * rows[guess][guess] < sizes[guess] > len(cases) / 2 and won < lost:
        yield "fails on the common class"
    elif won <= lost and (sum(recalls) - 1) / len(recalls) >= Fraction(1, 10):
        yield "may undersell"
    elif Fraction(right, len(cases)) - min(recalls) >= Fraction(1, 10):
        yield "hides a weak class"
    else:
        yield "comes cheap" if 5 * min(max(sizes), right) >= 4 * len(cases) else "a fair summary"

    if has_positive:
        (tp, fn), (fp, _) = rows
        yield f"and missed {fn}, so recall is"
        yield f"and {fp} {'was' if fp == 1 else 'were'} false" if tp + fp else "never raised an alarm"
        shares += [(tp, tp + fp)] * bool(tp + fp)
    overall = width(right, len(cases))
    widest = max(overall, *(width(*share) for share in shares))
    if overall < 0.1:
        yield "pin down the main values" if widest < 0.1 and all(sizes) else "but not every value"
    else:
        yield "a rough picture only" if widest < 0.25 else "too little data"


@settings(max_examples=20)
@given(small_matrices())
def test_verdicts_agree_with_an_independent_calculation(tmp_path_factory, warm_runner, drawn):
    rows, has_positive = drawn
    text = said(tmp_path_factory.mktemp("any"), warm_runner, matrix(rows) + "positive: a\n" * has_positive)
    assert [verdict for verdict in verdicts(rows, has_positive) if verdict not in text] == []
