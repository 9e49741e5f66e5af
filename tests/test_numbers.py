"""Numbers in prose: typed results, and values under the wrong name."""

import csv
import re
from pathlib import Path

import pytest
from harness import REPOSITORY
from hypothesis import given
from hypothesis import strategies as st

from fourfold.checks.numbers.known import KnownValue, KnownValues
from fourfold.checks.numbers.numerals import find_numerals

ORDERS = "counts: {tp: 30, fn: 10, fp: 15, tn: 145}\n"


def only(course, text, language="en"):
    course.alone(text, language)
    (problem,) = course.problems()
    assert problem.warning
    return problem


def rates(course, name, language):
    """The shares of the typed results that are missed, and of the other sentences that raise an alarm."""
    with (Path(__file__).parent / "sentences" / name).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["language"] == language]
    course.write("scenarios/s.yaml", ORDERS)
    course.alone("\n\n".join([*(row["sentence"] for row in rows), "{{ s.total }}"]), language)
    warned = {(problem.place.line - 3) // 2 for problem in course.problems()}
    shares = []
    for right in ("warn", "quiet"):
        of_kind = {at: row["sentence"] for at, row in enumerate(rows) if row["right"] == right}
        wrong = [sentence for at, sentence in of_kind.items() if (at in warned) != (right == "warn")]
        print(f"{name} {language} should {right}: {len(wrong)} of {len(of_kind)} wrong", *wrong, sep="\n  ")
        shares.append(len(wrong) / len(of_kind))
    return shares


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_sentences_that_the_check_was_tuned_to(course, language):
    assert rates(course, "tuned.tsv", language) == [0, 0]


def test_the_examples_in_the_manual(course):
    manual = (REPOSITORY / "docs/checks.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\|[^|]+\| ([^|]+) \| (yes|no) \|$", manual)
    examples = [(example, warns == "yes") for cell, warns in rows for example in re.split(r"(?<=\.) |; ", cell)]
    assert len(examples) > 10
    course.write("scenarios/t.yaml", ORDERS)
    course.alone("\n\n".join([*(example for example, _ in examples), "{{ s.total }} {{ t.total }}"]), "en")
    warned = {(problem.place.line - 3) // 2 for problem in course.problems()}
    assert [(example, at in warned) for at, (example, _) in enumerate(examples)] == examples


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_held_out_sentences(course, language):
    missed, false_alarms = rates(course, "held-out.tsv", language)
    assert missed <= 0.2 and false_alarms <= 0.1


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "Precision and recall were 67% and 50%."), ("ko", "정밀도와 재현율은 각각 67%와 50%입니다.")],
)
def test_names_and_numbers_pair_in_order(course, language, text):
    course.alone("{{ s.tp }}\n\n" + text, language)
    hints = {problem.message[:3]: problem.hint.partition(";")[0] for problem in course.problems()}
    assert hints == {"67%": "write {{ s.precision | percent }}", "50%": "write {{ s.recall | percent }}"}


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("This makes 0.571.", "{{ s.f1 }}"),
        ("Suppose that the threshold is 57.1%.", "{{ s.f1 | percent }}"),
        ("There are 5 true negatives.", "{{ s.tn }}"),
        ("$\\frac{4}{7} \\approx 57.1\\%$", "{{ s.f1 | percent }}"),
        ("{{ s.times(31).tn }}, so 155 pass.", "{{ s.times(31).tn }}"),
    ],
)
def test_a_number_that_equals_a_computed_value(course, text, offer):
    assert offer in only(course, "{{ s.total }}\n\n" + text).hint


def test_a_number_that_the_code_printed(course):
    code = "```python run\nprint(1000 / 81)\n```\n\n"
    problem = only(course, code + "So it comes to 12.35, and not to 12.45.")
    assert problem.place.line == 7 and problem.message.startswith("12.35") and "code prints it" in problem.message
    course.alone(code.replace("81", "83") + "So it comes to 12.35, and not to 12.45.", "en")
    assert course.problems() == []


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("It comes to 0.286.", "write {{ py.share }};"),
        ("It comes to 28.6%.", "write {{ py.share | percent }};"),
        ("The model missed 17.", "write {{ py.missed }};"),
        ("The mean is {{ py.folds.mean() }}, and so 0.717 it is.", "write {{ py.folds.mean() }};"),
        ("{% set t = scenario(py.truth, py.calls) %}Recall is 0.67.", "write {{ t.recall }};"),
    ],
)
def test_a_number_that_the_code_computed(course, text, offer):
    code = "import numpy as np\nshare, missed, nothing = 2 / 7, 17, np.nan\nfolds = np.array([0.6, 0.7, 0.85])\n"
    code += "truth, calls = [1, 1, 1, 0], [1, 1, 0, 0]"
    assert only(course, f"```python run\n{code}\n```\n\n{text}").hint.startswith(offer)


def test_a_long_printed_array_is_no_evidence(course):
    course.alone("```python run\nprint([n / 100 for n in range(900)])\n```\n\nThe petal is 4.37 long.", "en")
    assert course.problems() == []


def test_the_hint_for_a_meant_number_silences_the_warning(course):
    for typed in ("0.57", "57 percent"):
        hint = only(course, f"F1 is {typed}.").hint
        course.alone(f"F1 is {hint.rpartition('write ')[2]}.", "en")
        assert course.problems() == []


@pytest.mark.parametrize(
    ("language", "text", "mended"),
    [
        ("en", "Precision is {{ s.recall }}, recall is {{ s.precision }}.", ["s.precision", "s.recall"]),
        ("ko", "정밀도는 {{ s.recall }}, 재현율은 {{ s.precision }}입니다.", ["s.precision", "s.recall"]),
        ("en", "Precision and recall are {{ s.recall }} and {{ s.precision }}.", ["s.precision", "s.recall"]),
        ("en", "It has {{ s.baseline.f1 | percent }} accuracy.", ["s.baseline.accuracy"]),
        ("en", "The **sensitivity** is only {{ s.specificity }}.", ["s.recall"]),
        ("ko", "{{ s.recall.name }}은 {{ s.f1 }}입니다.", ["s.recall"]),
        ("en", "| Model | Recall |\n|---|---|\n| a | {{ s.precision }} |", ["s.recall"]),
        ("en", "$\\text{recall} = {{ s.precision }}$", ["s.recall"]),
        ("en", "There are {{ s.fp }} false negatives.", ["s.fn"]),
        ("en", "Macro F1 is {{ s.f1_weighted }}.", ["s.f1_macro"]),
        ("ko", "매크로 정밀도는 {{ s.recall_macro }}입니다.", ["s.precision_macro"]),
        ("en", "The macro and weighted F1 are {{ s.f1_macro }} and {{ s.f1_weighted }}.", []),
        ("ko", "비가중 F1은 {{ s.f1_macro }}입니다.", []),
        ("en", "Weighted recall is {{ s.recall }}. Micro F1 is {{ s.accuracy }}. F1 is {{ s.f1_macro }}.", []),
        ("en", "Precision and recall are {{ s.precision }} and {{ s.recall }}.", []),
        ("en", "The mean of precision and recall is {{ s.f1 }}.", []),
        ("en", "Precision is {{ s.precision }}, well above the {{ s.recall }} of recall.", []),
        ("en", "F1 = 2 × {{ s.precision }} × {{ s.recall }} ÷ ({{ s.precision }} + {{ s.recall }})", []),
        ("en", "1 − specificity = {{ s.fpr }}", []),
        ("en", "Macro recall is {{ s.recall_macro }}, and balanced accuracy is {{ s.balanced_accuracy }}.", []),
        ("en", "The other class's recall is {{ s.specificity }}.", []),
        ("en", "Recall for the other class is {{ s.specificity }}.", []),
        ("ko", "정밀도와 재현율의 조화평균은 {{ s.f1 }}입니다.", []),
    ],
)
def test_a_value_under_another_metrics_name(course, language, text, mended):
    course.alone(text, language)
    assert sorted(problem.hint.removeprefix("show ").partition(",")[0] for problem in course.problems()) == mended


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("text", ["{{ s.sensitivity }}", '{{ table.metrics(s, "sensitivity") }}'])
def test_sensitivity_suggests_recall(course, language, text):
    course.alone(text, language)
    assert [problem.hint for problem in course.problems()] == ["did you mean 'recall'?"]


def test_a_course_changes_the_words_and_a_new_language_may_leave_them_out(course):
    course.write("../templates/strings/de.yaml", "metrics: {recall: {name: Trefferquote}}\n")
    course.alone("Die Trefferquote ist 0,75. Die Ausbeute ist 0,40.", "de")
    untranslated, typed = sorted(course.problems(), key=lambda problem: "typed" in problem.message)
    assert typed.message.startswith("0,75")
    course.write(
        "../templates/strings/de.yaml", "metrics: {recall: {name: Trefferquote}}\nnumbers: {measures: Ausbeute}"
    )
    messages = [problem.message for problem in course.problems()]
    assert len(messages) == 3 and untranslated.message in messages


@given(st.floats(0, 1), st.integers(1, 6), st.booleans())
def test_a_value_is_recognised_however_it_is_rounded(value, places, as_percent):
    (numeral,) = find_numerals(f"is {value:.{places}{'%' if as_percent else 'f'}}.")
    near, far = KnownValue(value, "s.f1"), KnownValue(value + 2 * 10**-places, "s.recall")
    assert KnownValues([far, near]).equal_to(numeral) == [near]
