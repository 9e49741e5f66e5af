"""What `exercise` and `choice` put on a page. The marking is in browser/test_exercise.py."""

import re

import pytest
from harness import text_of

PETS = "labels: {cat: cat, dog: dog, fox: fox}\nmatrix: [[5, 2, 1], [4, 9, 0], [0, 3, 7]]"
CHOICE = (
    """{{ choice("Which <b>leads</b>?", ("Recall *", "It counts misses."), ("Precision", "It does not."), s.f1) }}"""
)


@pytest.mark.parametrize("suffix", ["html", "md"])
@pytest.mark.parametrize(
    ("arguments", "question", "working"),
    [
        ("s.predicted_positive", "the number of cases predicted positive?", "TP + FP = 2 + 1 = 3"),
        ("s.cost(fn=3000, fp=0.5)", "A miss costs 3,000, and a false alarm 0.5.", "3,000 × 2 + 0.5 × 1 = 6000.500"),
        ("s.total * 1000, question='How many?'", "How many?", "10,000"),
        ("s.f1 - s.recall, 'The gap?', working='F1 − ' ~ s.recall", "The gap?", "F1 − 0.500"),
        ("weighed.recall", "A model has TP 1.5, FN 2, FP 0.25, TN 1.", "1.5 ÷ (1.5 + 2) = 0.429"),
        ("weighed.cost(fn=3, fp=1)", "A miss costs 3,", "3 × 2 + 1 × 0.25 = 6.250"),
        ("weighed.brier", "In “weighed”, what is the Brier score?", "Brier score = "),
        ("logits.roc_auc", "In “logits”, what is the", "0.750"),
        ("pets.for_class('cat').recall", "Take “cat” as the positive class. A model has TP 5,", "5 ÷ (5 + 3) = 0.625"),
    ],
)
def test_any_number_has_a_question_and_its_working(course, suffix, arguments, question, working):
    course.write("scenarios/pets.yaml", PETS)
    course.write("weighed.csv", "y_true,y_score,w\n1,0.9,1.5\n1,0.2,2\n0,0.7,0.25\n0,0.1,1\n")
    course.write("scenarios/weighed.yaml", "file: ../weighed.csv\nweight: w")
    course.write("scenarios/logits.yaml", "y_true: [1, 1, 0, 0]\ny_score: [5, -2, 3, -4]")
    asked, answered = text_of(course.rendered(f"{{{{ exercise({arguments}) }}}}", suffix, "en")).split(
        "Show the answer"
    )
    assert question in asked
    assert working in answered


def test_weighted_cells_are_given_in_full_so_that_they_lead_to_the_answer(course):
    rows = "y_true: [1, 1, 1, 0, 0, 0]\ny_pred: [1, 1, 0, 1, 1, 0]\n"
    course.write("scenarios/w.yaml", rows + "weight: [1.6667, 1.6667, 1.6667, 0.7143, 0.7143, 0.7143]")
    workings = {
        "cost(fn=300, fp=20)": "300 × 1.6667 + 20 × 1.4286 = 528.582",
        "precision": "3.3334 ÷ (3.3334 + 1.4286) = 0.700",
        "balanced_accuracy": "((3.3334/5.0001) + (0.7143/2.1429)) ÷ 2 = 0.500",
        "predicted_positive": "3.3334 + 1.4286 = 4.76",
    }
    page = text_of(course.rendered("\n\n".join(f"{{{{ exercise(w.{one}) }}}}" for one in workings), "html", "en"))
    assert page.count("A model has TP 3.3334, FN 1.6667, FP 1.4286, TN 0.7143.") == len(workings)
    assert [working for working in workings.values() if working not in page] == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("exercise(s)", "must be a number"),
        ("exercise('0.5')", "must be a number"),
        ("exercise(s.f1 - s.recall)", "does not say what it asks for"),
        ("exercise(s.f1, slips=[1])", "pairs each wrong number"),
        ("choice('Which?', 'this')", "needs from 1 to 25 wrong options"),
        ("choice('Which?', 'this', ['a', 'b', 'c'])", "is a pair"),
        ("choice('Which?', s, 'that')", "some text or a value"),
        ("choice('Which?', '{{ s.tp }}', 'that')", "does nothing inside quotes"),
    ],
)
def test_mistakes(course, call, message):
    course.alone(f"{{{{ {call} }}}}")
    [problem] = course.problems()
    assert (problem.place.line, problem.warning) == (3, False)
    assert message in problem.message


@pytest.mark.parametrize(
    ("counts", "call", "warning"),
    [
        (
            "16, 4, 26, 954",
            "exercise(s.specificity)",
            "working out accuracy instead gives 0.970, which passes for 0.973",
        ),
        ("16, 4, 26, 954", "exercise(s.specificity | digits(3))", None),
        ("6, 2, 2, 30", "exercise(s.precision)", "working out recall instead"),
        ("6, 2, 2, 30", "exercise(s.f1)", "working out arithmetic_mean instead"),
        ("6, 2, 2, 30", "exercise(s.fn)", "counting fp instead"),
        ("6, 2, 2, 30", "exercise(s.cost(fn=5, fp=1))", "swapping the two costs"),
        ("6, 2, 2, 30", "choice('Which?', s.recall, s.precision)", "two options of this choice read '0.750'"),
        ("6, 3, 2, 30", "exercise(s.tp, slips={2 * s.fn: 'Twice.'})", "the slip 'Twice.'"),
        ("6, 3, 2, 30", "choice('Which?', 'Precision is 0.75', 'No')", "0.75"),
        # These agree whatever the counts are.
        ("6, 3, 2, 30", "exercise(s.baseline.accuracy)", None),
        ("9, 8, 2, 30", "exercise(s.recall_micro)", None),
    ],
)
def test_a_warning_where_a_wrong_method_would_be_marked_right(course, counts, call, warning):
    course.write("scenarios/s.yaml", "counts: {{tp: {}, fn: {}, fp: {}, tn: {}}}".format(*counts.split(",")))
    course.alone(f"{{{{ {call} }}}}", "en")
    found = [(problem.place.line, problem.warning, warning in problem.message) for problem in course.problems()]
    assert found == ([(3, True, True)] if warning else [])


@pytest.mark.parametrize("suffix", ["html", "md"])
def test_a_choice_lists_its_options_and_folds_its_answer(course, suffix):
    asked, answered = text_of(course.rendered(CHOICE, suffix, "en")).split("Show the answer")
    assert all(text in asked for text in ("Which <b>leads</b>?", "Recall *", "Precision", "0.571"))
    assert "counts misses" not in asked
    right, wrong = (re.search(rf"([A-C])\. {text}", asked)[1] for text in ("Recall", "Precision"))
    assert answered.replace(" ", "") == f"{right}.Recall*Itcountsmisses.Whynot{wrong}:Itdoesnot."


def test_options_are_shuffled_alike_in_each_language(course):
    course.page(*(f"{{{{ choice('?', '{word}', 'x', 'y') }}}}\n\n" * 12 for word in ("맞음", "right")))
    ko, en = (course.files()[f"{language}/index.html"].decode() for language in ("ko", "en"))
    letters = re.findall(r"<strong>(.)\. ", en)
    assert letters == re.findall(r"<strong>(.)\. ", ko)
    assert set(letters) == set("ABC")


def test_a_value_of_the_pages_code(course):
    code = "```python run hide\nimport numpy as np\nscores = np.array([0.5, 0.25, 0.25])\n```\n\n"
    page = course.rendered(
        code + "{{ exercise(py.scores.mean(), 'Mean?') }}\n\n{{ exercise(py.scores.argmin(), 'At?') }}"
    )
    marking = re.findall(r'data-answer="(\d+)/(\d+)" data-places="(\w+)"', page)
    assert [(int(above) / int(below), places) for above, below, places in marking] == [(1 / 3, "2"), (1, "whole")]
