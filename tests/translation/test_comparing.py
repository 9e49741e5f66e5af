"""What a translation states itself is compared with its source."""

import pytest
from translating import build


@pytest.mark.parametrize(
    ("ko", "en", "cause"),
    [
        ('```python\nf(average="macro")\n```', '```python\nf(average="micro")\n```', "'micro'"),
        ("```python run\nprint('값 0.915')\n```", "```python run\nprint('value 0.591')\n```", "prints 0.591"),
        ("$TP/(TP+FP)$", "$TP/(TP+FN)$", "the formula TP/(TP+FN)"),
        ("$$\\frac{\\text{맞힌 수}}{n}$$", "No formula.", "the formula"),
        ("주문 12건", "10 orders", "the number 10"),
        ("주문 1만 건", "1,000 orders", "the number 1,000"),
        ("| 가 |\n|---|\n| 40 |", "| a |\n|---|\n| 30 |", "the number 30"),
        ("{{ 0.9 | percent }}", "{{ 0.8 | percent }}", "0.8"),
        ("[가](https://a.org/ko/x)", "[a](https://a.org/en/y)", "the link a.org/y"),
    ],
)
def test_what_a_translation_states_itself_is_compared(course, ko, en, cause):
    course.page(ko, en)
    (said,) = build(course)
    assert "en.md:" in said and "ko.md:" in said and cause in said


@pytest.mark.parametrize(
    ("ko", "en"),
    [
        ("주문 2건과 모델 세 개", "two orders and 3 models"),
        ("1만 건, 2만 5천 건, 1.5억 원, 3천만 명", "10,000, 25,000, 150 million and 30,000,000"),
        (
            "[가](https://ko.wikipedia.org/wiki/재현율) [나](https://a.org/ko/x?hl=ko)",
            "[a](https://en.wikipedia.org/wiki/Recall) [b](https://a.org/x)",
        ),
        (
            "$$\\text{정밀도} = \\frac{TP}{\\text{예측한 양성}}$$",
            "$$\\text{Precision}=\\frac{TP}{\\text{all called positive}}.$$",
        ),
        ("```python run\nprint('2건 중', 1, '지연')\n```", "```python run\nprint('Of 2:', 1, 'late')\n```"),
        ("{% claim s.tp > 1 %}가", "a"),
        ('```python\nf(lang="ko", out="a_ko.png")\n```', '```python\nf(lang="en", out="a_en.png")\n```'),
    ],
)
def test_the_same_thing_said_another_way(course, ko, en):
    course.page(ko, en)
    assert build(course) == []


def table(*rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


RECALL, PRECISION = "{{ s.recall }}", "{{ s.precision }}"
NAMED = [("{{ s.recall.name }}", RECALL), ("{{ s.precision.name }}", PRECISION)]


@pytest.mark.parametrize(
    ("ko", "en", "said"),
    [
        (
            [("찾은 비율", RECALL), ("맞힌 비율", PRECISION)],
            [("Found", PRECISION), ("Right", RECALL)],
            "the value s.precision where ko.md:5 has the value s.recall",
        ),
        ([("30건", "1만 건")], [("10,000 orders", "30 orders")], "the number 10,000 where ko.md:5 has the number 30"),
        (
            [("가", "$TP/(TP+FN)$"), ("나", "$TP/(TP+FP)$")],
            [("a", "$TP/(TP+FP)$"), ("b", "$TP/(TP+FN)$")],
            "the formula TP/(TP+FP) where ko.md:5 has the formula TP/(TP+FN)",
        ),
    ],
)
def test_values_that_change_places_in_a_table(course, ko, en, said):
    course.page(table(("항목", "값"), *ko), table(("Item", "Value"), *en))
    assert build(course) == [f"en.md:5: this row has {said}"]


def test_rows_that_are_known_by_their_names_may_move_with_their_values(course):
    course.page(table(("항목", "값"), *NAMED), table(("Item", "Value"), *NAMED[::-1]))
    assert build(course) == []
    course.page(
        table(("항목", "값"), *NAMED), table(("Item", "Value"), (NAMED[1][0], RECALL), (NAMED[0][0], PRECISION))
    )
    assert "en.md:6: this row has the value s.precision where ko.md:5 has the value s.recall" in build(course)


def test_a_cell_may_put_its_numbers_in_another_order_or_in_words(course):
    course.page(
        table(("항목", "값"), ("가", "10건 중 3건"), ("나", "2건"), ("다", "3건")),
        table(("Item", "Value"), ("a", "3 of 10"), ("b", "two"), ("c", "3")),
    )
    assert build(course) == []
