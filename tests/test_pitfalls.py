"""Jinja as people write it gives the number that they mean, or a message."""

import pytest
from harness import text_of

HITS = "{% macro hits(m) %}{{ m.tp }}{% endmacro %}{% set a, b = s, s.times(6) %}"  # 2 and 12


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{% set r = [a, b] | map(attribute='tp') %}{% claim r | max > 1 %}{{ r | sum }} {{ r | length }}", "14 2"),
        ("{% set r = [2, 1] | sort | reverse %}{{ r | join }} {{ r | join }} {{ 'ab' | reverse }}", "21 21 ba"),
        ("{% set good = [a, b] | selectattr('recall', 'gt', 0.9) %}{% if good %}some{% else %}none{% endif %}", "none"),
        ("{{ hits(a) | int + hits(b) | int }} {{ hits(a) ~ hits(b) }} {{ hits(a) + ' more' }}", "14 212 2 more"),
        ("{{ 'x' | int(7) }} {{ '0.25' | float }} {{ '11' | int(base=2) }} {{ hits(a) == '2' }}", "7 0.250 3 True"),
        ("{% set n = namespace(t=0) %}{% for m in [a, b] %}{% set n.t = n.t + m.tp %}{% endfor %}{{ n.t }}", "14"),
        ("{% for i in range(2) %}{% set i = i + 1 %}{{ i }}{% endfor %}", "12"),
        (
            "{% for m in [b] %}{% set a = m %}{% if a.tp %}{% set a = a.baseline %}{% endif %}{{ a.tn }}{% endfor %}",
            "36",
        ),
        ("{% for m in [b] %}{% set k = m.tp %}{% include '_k.md' %}{% endfor %}{% set k = 1 %}{{ k }}", "121"),
        ("{{ a.precision - (a.precision | round(1)) }} {{ a.f1 | round(1) - a.recall | round(1) }}", "-0.033 0.100"),
        ("{% set t = 1 %}{% for d in [1, 2] %}{% set t = t + d %}{{ t }}{% endfor %}", "23"),
        ("{% for d in [1] %}{% set a = a.baseline %}{{ a.tp }}{% endfor %}{{ a.tp }}", "02"),
        ("{{ 2 * a.precision | round(2) * a.recall | round(2) }} {{ a.tp + hits(b) | int }}", "0.670 14"),
        ("{% set sizes = 10,100,1000 %}{{ sizes | sum }}", "1110"),
        ("{% set sizes = [10,100] %}{{ sizes | sum }} {{ '1,500' }} {{ max(1,200) }}", "110 1,500 200"),
    ],
)
def test_what_is_meant(course, text, shown):
    course.write("_k.md", "{{ k }}")
    assert text_of(course.rendered(HITS + text, language="en")) == shown


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{ hits(a) + hits(b) }}", "is text"),
        ("{{ hits(a) * 2 }}", "is text"),
        ("{% if hits(a) > hits(b) %}a{% endif %}", "is text"),
        ("{% if hits(a) == 2 %}a{% endif %}", "is text"),
        ("{{ [hits(a), hits(b)] | max }}", "is text"),
        ("{{ '62.5%' | float }}", "cannot be read"),
        ("{{ a.recall.working | int }}", "cannot be read"),
        ("{% set t = 0 %}{% for m in [a, b] %}{% set t = t + m.tp %}{{ t }}{% endfor %}", "is lost"),
        (
            "{% set top = a %}{% for m in [b] %}{% if m.tp > top.tp %}{% set top = m %}{% endif %}{% endfor %}",
            "is lost",
        ),
        ("{% set any = false %}{% for m in [b] %}{% set any = true %}{% endfor %}{{ any }}", "is lost"),
        ("{{ a.recall - a.precision | abs }}", "just before it"),
        ("{% set p = a.precision * 100 | round %}", "just before it"),
        ("{{ (a.recall * 100) | percent }}", "by 100 itself"),
        ("{{ (a.recall * 100) | round(1) | percent }}", "by 100 itself"),
        ("{{ a.tp + hits(b) }}", "is text"),
        ("{% set n = 1 %}{% for m in [b] %}{% set n = m.tp + n + 1 %}{{ n }}{% endfor %}{{ n }}", "is lost"),
        ("{% for m in [b] %}{% if m.tp > a.tp %}{% set a = m %}{% endif %}{{ a.tp }}{% endfor %}{{ a.tp }}", "is lost"),
        ("{% if a.total > 1,000 %}big{% endif %}", "comma"),
        ("{{ 1,500 * a.fn }}", "comma"),
        ("{% set price = 12,000 %}", "comma"),
    ],
)
def test_what_would_give_another_number(course, text, cause):
    course.alone(f"{HITS}\n{text}")
    (problem,) = course.problems()
    assert (str(problem.place), problem.warning) == ("content/index.ko.md:4", False)
    assert cause in problem.message and problem.hint


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("It is {{ s.recall }}%.", "hundred times"),
        ("It is {{ s.baseline.accuracy | round(2) }} percent.", "hundred times"),
        ("From ${{ s.recall.interval.low }}\\%$.", "hundred times"),
        ("It is {{ s.recall | percent }}%.", "50%%"),
        ("Precision is {{ s.recall | round(2) }}.", "shows s.recall"),
        ("It is {{ (s.recall * 100) | round }}%, {{ s.tp }}% or {{ (s.f1 - s.recall) | percent }}p.", None),
    ],
)
def test_a_value_that_misleads(course, text, cause):
    course.alone(text, "en")
    assert [cause in problem.message for problem in course.problems()] == ([True] if cause else [])


def test_a_loop_that_is_sound_stays_so_in_a_translation(course):
    loop = "{% set k = 0 %}{% for m in [s] %}{% set k = m.tp %}{{ k }}{% endfor %}"
    course.page(f"{loop}{{% claim k == 0 %}}", loop)
    assert course.problems() == []
