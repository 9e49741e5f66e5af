"""What a student is shown must decide each answer, and must not give it away."""

import pytest

from fourfold.problems import Failure
from fourfold.quiz.setting import set_quiz

SCENARIOS = {
    "o": "counts: {tp: 30, fn: 14, fp: 7, tn: 90}",
    "twin": "counts: {tp: 24, fn: 20, fp: 12, tn: 85}",
    "m": "labels: [cat, dog, fox]\nmatrix: [[18, 4, 1], [2, 37, 9], [0, 3, 7]]",
}
DOG = 'm.for_class("dog")'


def quiz(course, *blocks, kind="html"):
    """One variant, which is the least evidence that a check can have. The blocks stand on lines 3, 5, 7 and so on."""
    for name, text in SCENARIOS.items():
        course.write(f"scenarios/{name}.yaml", text)
    course.write("_hw.en.md", "\n\n".join(["# Homework", *blocks]))
    return set_quiz(course.runner, course.root / "content/_hw.en.md", 1, 0, kind)


def warnings_of(made):
    return [(warning.place.line, warning.message) for warning in made.warnings]


def leak(line, number):
    return line, f"this shows the answer to question {number} on every sheet"


def ask(value):
    return f'{{{{ exercise({value}, question="What is it?") }}}}'


def test_a_generated_question_gives_away_counts(course):
    generated = f"{{{{ exercise({DOG}.precision) }}}}"
    made = quiz(course, "{{ table.matrix(m) }}", ask(f"{DOG}.fp"), ask(f"{DOG}.tn"), ask("m.total"), generated)
    assert warnings_of(made) == [leak(11, 1), leak(11, 2)]
    assert "question=" in made.warnings[0].hint


@pytest.mark.parametrize("data", ["{{ table.matrix(o) }}", "It raised {{ o.fp }} false alarms."])
def test_a_count_that_the_author_shows_is_not_given_away(course, data):
    assert quiz(course, data, ask("o.fp"), "{{ exercise(o.precision) }}").warnings == []


def test_a_normalized_grid_shows_recall_but_not_precision(course):
    made = quiz(course, '{{ figure.matrix(m, normalize="true") }}', ask(f"{DOG}.recall"), ask(f"{DOG}.precision"))
    assert warnings_of(made) == [leak(3, 1)]


TYPED = "| | Late | On time |\n|--|--|--|\n| Late | 30 | 14 |\n| On time | 7 | 90 |"


@pytest.mark.parametrize(
    ("kind", "blocks", "lines"),
    [
        ("html", [TYPED, ask("o.recall")], [8]),
        ("html", ["{{ exercise(m.f1_macro) }}", "{{ exercise(o.fn) }}"], [3, 5]),
        ("html", ["{{ table.matrix(m) }}", ask("m.accuracy"), ask("o.recall - o.fpr")], [7]),
        ("html", ["{{ table.matrix(o) }}", ask("o.recall"), ask("twin.recall")], [7]),
        ("html", [ask("o.recall"), "{% question %}\nWhy?\n{% answer %}\n{{ o.tp }}\n{% endquestion %}"], [3]),
        ("moodle", ["{{ exercise(m.f1_macro) }}", "{{ table.matrix(m) }}"], [3]),
        ("moodle", ["{{ exercise(o.recall) }}", ask("o.precision")], [5]),
    ],
)
def test_a_question_whose_data_is_not_shown_is_refused(course, kind, blocks, lines):
    with pytest.raises(Failure) as raised:
        quiz(course, *blocks, kind=kind)
    assert [(one.place.line, one.warning) for one in raised.value.problems] == [(line, False) for line in lines]
    assert "what a student is shown does not" in raised.value.problems[0].message


@pytest.mark.parametrize(
    "blocks",
    [
        ["{{ exercise(m.f1_macro) }}", "{{ table.matrix(m) }}"],
        ["{{ exercise(o.recall) }}", ask("o.precision")],
        ["{{ table.matrix(o) }}", ask("twin.prevalence")],  # the two share their class sizes
        ["{{ table.matrix(m) }}", "Of {{ o.tp + o.fn }} it found {{ o.tp }}.", ask("o.recall")],
    ],
)
def test_a_sheet_may_show_the_data_anywhere_and_in_any_form(course, blocks):
    assert quiz(course, *blocks).warnings == []


def test_a_bank_warns_of_what_it_leaves_out(course):
    made = quiz(course, "{{ exercise(o.recall) }}", "Round as told.", kind="moodle")
    assert warnings_of(made) == [(5, "the bank leaves out what stands below the last question")]


def test_a_typed_matrix_is_refused_beside_live_numbers(course):
    table = "| | late | on time |\n|---|---|---|\n| late | 30 | **14** |\n| on time | 7 | 90 |"
    with pytest.raises(Failure, match="types the counts of 'o'") as raised:
        quiz(course, "Of {{ o.total }} orders:", table, '{{ exercise(o.recall, question="Recall?") }}')
    assert [problem.place.line for problem in raised.value.problems] == [5]


def test_a_count_that_code_prints_is_no_leak(course):
    code = "```python run\nprint([[{{ o.tn }}, {{ o.fp }}], [{{ o.fn }}, {{ o.tp }}]])\n```"
    assert quiz(course, code, "{{ exercise(o.fp) }}", "{{ exercise(o.precision) }}").warnings == []
