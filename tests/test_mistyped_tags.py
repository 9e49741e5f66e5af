"""A slip in a tag's brackets makes it text, which must not be published unnoticed."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "{ % claim s.tp > s.fn %}",
        "{ %claim s.tp > s.fn% }",
        "% claim s.tp > s.fn %}",
        "{ claim s.tp > s.fn }",
        "(% claim s.tp > s.fn %)",
        "<% claim s.tp > s.fn %>",
        "｛％ claim s.tp > s.fn ％｝",
        "{ % set m = s.baseline %}",
        "It is { s.recall }}.",
        "It is { { m.recall | percent }}.",
        "It is {s.recall}.",
        "It is s.recall }}.",
        "It is { n }}.",
        "It is **{n | grouped}**.",
        "값은 ｛｛ s.recall ｝｝입니다.",
        "{figure.matrix(s)}",
        "<!— the exam has this —>",
        "<! -- the exam has this -->",
        "<!- the exam has this ->",
        "It is {(s.tp / s.total) | percent}.",
        "{{ table.metrics(s, caption='It is {s.recall}') }}",
        "{% raw %}{{ a }}{% endraw %} and {py.score}",
    ],
)
def test_a_slip_is_reported_on_its_line(course, text):
    course.alone(f"{{% set m, n = s, 3 %}}Before\n{text}")
    (problem,) = course.problems()
    assert problem.warning and problem.place.line == 4 and "mistyped" in problem.message


@pytest.mark.parametrize(
    "text",
    [
        "{% raw %}{{ s.recall }}, {% claim s.tp > s.fn %} and {%- if s %}{% endraw %}",
        "&#123;{ s.recall }} and \\{\\{ s.recall \\}\\}",
        "`{ s.recall }}` and $\\frac{s}{ {n}}$",
        "```python\nprint(f'{s.recall}')\n```",
        'The sets {s}, {n, s} and {low, high}, the file {name.txt}, and {"a": {"b": 1}}.',
        "If a < !b, then a <- b; \\<!-- is how a comment starts.",
        "The share (% with disease), its change (% from baseline), and the set {s | s > t}.",
        "They claim a share (%) that is rising.",
    ],
)
def test_braces_that_are_meant(course, text):
    course.alone(f"{{% set n = 3 %}}{text}")
    assert course.problems() == []


def test_a_translation_knows_its_sources_names(course):
    course.page("{% set m = s %}값은 {{ m.recall }}입니다.", "It is {m.recall}.")
    assert [str(one.place) for one in course.problems() if "mistyped" in one.message] == ["content/index.en.md:3"]
