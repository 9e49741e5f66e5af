"""Typed numbers and translations: what raises a warning, and what must not."""

import pytest


def test_a_typed_number_gets_the_computed_value_and_how_to_write_it(course):
    course.alone("{% set model = s %}{{ model.tp }}건\n\n첫 문장입니다.\nF1 점수는 0.6입니다.")
    (problem,) = course.problems()
    assert problem.warning and str(problem.place) == "content/index.ko.md:6"
    assert "0.571" in problem.message and "{{ model.f1 }}" in problem.hint


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ko", "정확도는 0.999"),
        ("ko", "민감도가 66.7%입니다."),
        ("ko", "{{ s.recall.name }}은 0.5입니다."),
        ("ko", "$F_1 = 0.57$"),
        ("ko", "정확도 99% 분류기"),
        ("ko", "재현율은 0.5 초과"),
        ("en", "Recall fell by 0.25."),
        ("en", "Recall is approx. _0.5_."),
        ("en", "At a threshold of 0.3, recall is 0.5."),
        ("en", "Accuracy is 0.123."),
        ("en", "It reaches **70%** accuracy."),
        ("en", "The recall is\n.5 here."),
        ("en", "| Model | Precision |\n|---|---|\n| a | 0.9 |"),
        ("en", "| a | b |\n|---|---|\n| Recall | 1.0 |"),
        ("en", "## Recall of 0.5"),
        ("en", "<p>Recall is 0.5</p>"),
        ("en", '{{ table.metrics(s, caption="Recall is 0.5") }}'),
    ],
)
def test_typed_numbers(course, language, text):
    course.alone(text, language)
    assert ["is typed" in problem.message for problem in course.problems()] == [True]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ko", "정확도는 {{ s.accuracy }}, {{ 0.8 | percent }}, {{ '0.496' }}입니다."),
        ("ko", "재현율을 봅니다. 주문의 20%가 늦습니다."),
        ("ko", "정밀도는 0.5초 만에 계산됩니다."),
        ("ko", "재현율의 95% 신뢰구간을 구합니다."),
        ("en", "Precision changed in scikit-learn 0.22, in version 1.0, in v0.24 and in 0.24.2."),
        ("en", "In 2020 the accuracy was measured over 0.5 km, on 1,820 cases, at $0.50 each."),
        ("en", "Call `recall_score(a, b) > 0.5` for recall."),
        ("en", "```python\nrecall = 0.5\n```"),
        ("en", "See [recall](https://example.org/0.5/a%20b) and https://example.org/0.24/recall."),
        ("ko", "임곗값이 0.5일 때 재현율은 {{ s.recall }}입니다."),
        ("en", "Precision ranges from 0.0 to 1.0, with p < 0.05 and a 95% Wilson score interval."),
        ("en", "Recall that 20% of orders are late."),
        ("en", "The F0.5 score favours precision."),
        ("en", "- Recall matters\n- 20% are late"),
        ("en", "<!-- recall was 0.5 -->"),
    ],
)
def test_no_false_alarm(course, language, text):
    course.alone(text, language)
    assert course.problems() == []


@pytest.mark.parametrize(
    ("ko", "en", "here", "there", "cause"),
    [
        ("{{ s.recall }}", "a\n{{ s.precision }}", "en.md:4", "ko.md:3", "s.precision"),
        ("{{ s.recall.name }}", "{{ s.precision.name }}", "en.md:3", "ko.md:3", "the name precision"),
        ("{{ '값 ' ~ s.recall }}", "{{ 'is ' ~ s.f1 }}", "en.md:3", "ko.md:3", "s.f1"),
        ("{{ s.tp }}", "{{ s.fn }}", "en.md:3", "ko.md:3", "s.fn"),
        ("## 가\n{{ s.recall }}", "\n## a", "ko.md:4", "en.md:4", "the value s.recall"),
        ("a", "{{ figure.cards(s) }}", "en.md:3", "ko.md:1", "figure.cards(s)"),
        ("{{ table.metrics(s) }}", "{{ table.metrics(s.baseline) }}", "en.md:3", "ko.md:3", "s.baseline"),
        ("> [!TIP]\n> 가", "a", "ko.md:3", "en.md:1", "callout TIP"),
        ("{{ exercise(s.f1) }}", "a", "ko.md:3", "en.md:1", "exercise"),
        ("```python\nf(1)\n```", "```python\nf(2)\n```", "en.md:3", "ko.md:3", "code differs"),
        ("| a |\n|---|\n| 1 |", "| a |\n|---|\n| 1 |\n| 2 |", "en.md:3", "ko.md:3", "2 rows"),
        ("{% if s.f1 > 0.7 %}가{% endif %}", "{% if s.f1>0.5 %}a{% endif %}", "en.md:3", "ko.md:3", "s.f1 > 0.5"),
        (
            "{{ '가' if s.tp > s.fp else '나' }}",
            "{{ 'a' if s.tp < s.fp else 'b' }}",
            "en.md:3",
            "ko.md:3",
            "s.tp < s.fp",
        ),
        (
            "## 가\n{% for n in [s.tp, s.tn] %}{{ n }} {% endfor %}",
            "## a\n{% for n in [s.tn, s.tp] %}{{ n }} {% endfor %}",
            "en.md:4",
            "ko.md:4",
            "the loop",
        ),
        (
            "{{ choice('가?', s.recall, s.f1) }}",
            "{{ choice('a?', s.f1, s.recall) }}",
            "en.md:3",
            "ko.md:3",
            "right option s.f1",
        ),
        (
            "{{ choice('가?', '민감도', '정밀도') }}",
            "{{ choice('a?', 'Precision', 'Recall') }}",
            "en.md:3",
            "ko.md:3",
            "right option precision",
        ),
        (
            "{{ exercise(s.tn, slips={s.fp: '가'}) }}",
            "{{ exercise(s.tn, slips={s.fn: 'a'}) }}",
            "en.md:3",
            "ko.md:3",
            "slip s.fn",
        ),
        ("## 가", "### a", "en.md:3", "ko.md:3", "level 3"),
        (
            "## 가\n{{ s.f1 }}\n## 나\n{{ s.tp }}\n## 다\n{{ s.tn }}",
            "## a\n{{ s.f1 }}\n## c\n{{ s.tn }}",
            "ko.md:5",
            "en.md:3",
            "'나'",
        ),
        ("## 가\n{{ s.f1 }}\n## 나\n{{ s.tp }}", "## a\n{{ s.f1 }}\n{{ s.tp }}", "ko.md:5", "en.md:3", "'나'"),
    ],
)
def test_a_difference_between_languages_names_both_places(course, ko, en, here, there, cause):
    course.page(ko, en)
    (problem,) = course.problems()
    assert problem.warning and str(problem.place) == f"content/index.{here}"
    assert f"content/index.{there}" in problem.message and cause in problem.message


@pytest.mark.parametrize(
    ("ko", "en"),
    [
        ("{{ s.total }}건 중 {{ s.tp }}건", "{{ s.tp }} of {{ s.total }}, yes {{ s.tp }}"),
        ("{% if s.tp > 0 %}가{% endif %}", "{% if s.tp>0 -%} It {{ 'is' if s.fp == 1 else 'are' }}{% endif %}"),
        (
            "{% for 값, m in [('가', s)] if m.tp %}{{ 값 }}{% endfor %}",
            '{% for x, m in [("a", s)] if m.tp %}{{ x }}{% endfor %}',
        ),
        ("{{ choice('가?', '나', s.f1, s.recall) }}", "{{ choice('a?', 'b', (s.recall, 'No.'), s.f1) }}"),
        (
            "{{ choice('가?', s.tp ~ '건', 1) }}{{ choice('나?', '없다', 1) }}",
            "{{ choice('a?', s.tp, 1) }}{{ choice('b?', 0, 1) }}",
        ),
        ("{% set m = s %}{{ '가' if m.f1 > 0.6 else '나' }}", "{{ 'b' if s.f1 <= 0.60 else 'a' }}"),
        ("{{ choice('가?', s.recall.name, '정밀도') }}", "{{ choice('a?', 'Sensitivity', 'Precision') }}"),
        (
            "{{ choice('가?', '재현율(recall)', 1) }}{{ choice('나?', 'F1', 1) }}",
            "{{ choice('a?', 'Recall', 1) }}{{ choice('b?', 'The F1', 1) }}",
        ),
        ("{{ '가' if s.fn }}", "{{ 'a' if (s.fn > 0) }}"),
        (
            "{% for n in 'ab' %}{{ '가' if not loop.last }}{% endfor %}",
            "{% for n in 'ab' %}{{ 'a' if not loop.first }}{% endfor %}",
        ),
        ("## 값 {{ s.f1 }}", "## a\n{{ 'is ' ~ s.f1 }}"),
        ("{% set t = s %}{{ t.recall | percent }}", "{{ s.recall }}"),
        ("{{ s.tp + s.fn }} {{ s.recall.name }}", "{{ s.fn + s.tp }} recall"),
        ("{% claim s.f1 < s.accuracy %}\n## 가", "{% claim s.accuracy > s.f1 %}\n\ntext\n\n## a"),
        ('```python\nprint(f"값 {x}")  # 주석\n```', "```python\n# comment\nprint(f'{x} it is')\n```"),
        ('{{ table.metrics(s, caption="가") }}', '{{ table.metrics(s, caption="a") }}'),
    ],
)
def test_what_a_translation_may_change(course, ko, en):
    course.page(ko, en)
    assert course.problems() == []
