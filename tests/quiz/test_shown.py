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


def quiz(course, *blocks, kind="html", variants=3):
    """The blocks stand on lines 3, 5, 7 and so on."""
    for name, text in SCENARIOS.items():
        course.write(f"scenarios/{name}.yaml", text)
    course.write("_hw.en.md", "\n\n".join(["# Homework", *blocks]))
    return set_quiz(course.runner, course.root / "content/_hw.en.md", variants, 0, kind)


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
