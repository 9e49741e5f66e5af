"""What a page can write, and what its reader gets."""

import re

import pytest
from harness import text_of

SCENARIOS = {
    "half": "counts: {tp: 30, fn: 18, fp: 1, tn: 50}",
    "sixteenth": "counts: {tp: 1, fn: 15, fp: 0, tn: 0}",
    "nearly": "counts: {tp: 999, fn: 1, fp: 0, tn: 1000}",
    "zeros": "y_true: [0, 0, 0]\ny_pred: [0, 0, 0]",
    "screening": "counts: {tp: 20, fn: 10, fp: 180, tn: 1820}",
    "defects": "y_true: [불량, 불량, 정상, 정상]\ny_score: [.9, .8, .2, .1]\npositive: 불량",
    "flat": f"y_true: {[1] + [0] * 9}\ny_score: {[0.5] * 10}",
    "edge": "y_true: [1, 0]\ny_score: [0.3, 0.2]\nthreshold: 0.3",
    "three": "labels: [a, b, c]\nmatrix: [[2, 1, 0], [0, 3, 0], [1, 0, 0]]",
}


@pytest.fixture
def shown(course):
    def show(text, language="en"):
        for name in SCENARIOS.keys() & re.findall(r"\w+", text):
            course.write(f"scenarios/{name}.yaml", SCENARIOS[name])
        return text_of(course.rendered(text, language=language))

    return show


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("s.precision", "0.667"),
        ("s.recall", "0.500"),
        ("s.recall | digits(1)", "0.5"),
        ("s.precision | percent", "66.7%"),
        ("s.recall | percent", "50%"),
        ("s.precision | percent(2)", "66.67%"),
        ("0.8 | percent", "80%"),
        ('"0.496"', "0.496"),
        ("screening.tn", "1820"),
        ("screening.tn | grouped", "1,820"),
        ("s.precision.formula", "TP ÷ (TP + FP)"),
        ("s.precision.working", "2 ÷ (2 + 1) = 0.667"),
        ("s.accuracy - s.baseline.accuracy", "0.100"),
        ("s.tp / s.total", "0.200"),
        ("s.tp + s.fn", "4"),
        ("[s.precision, s.recall] | sum", "1.167"),
        ("half.recall | digits(2)", "0.63"),
        ("half.recall | round(2)", "0.63"),
        ("'{:.2f}'.format(half.recall)", "0.63"),
        ("(1 / 3) | round(2) * 3", "0.990"),
        ("sixteenth.recall", "0.063"),
        ("nearly.accuracy", "0.9995"),
        ("nearly.accuracy | percent", "99.95%"),
        ("1 - nearly.accuracy - 0.0004", "0.0001"),
        ("s.baseline.precision", "undefined"),
        ("s.baseline.precision + 1", "undefined"),
        ("s.baseline.precision is undefined", "True"),
        ("s.baseline.precision | default(0)", "0"),
        ("[s.baseline.f1 | default(1), nothing | d(2), 0 | default(3, true)]", "[0.000, 2, 3]"),
        ("s.baseline.f1", "0.000"),
        ("s.always_positive.mcc", "undefined"),
        ("s.always_negative.recall", "0.000"),
        ("s.swapped.precision", "0.500"),
        ("s.for_class(0).recall", "0.833"),
        ("s.fbeta(2).working", "5 × 2 ÷ (5 × 2 + 1 + 4 × 2) = 0.526"),
        ("s.recall.interval", "0.150–0.850"),
        ("s.recall.interval.low | percent", "15%"),
        ("s.times(100).recall.interval", "0.451–0.549"),
        ("[zeros.tp, zeros.fn, zeros.fp, zeros.tn]", "[0, 0, 0, 3]"),
        ("defects.roc_auc", "1.000"),
        ("defects.at(0.85).recall", "0.500"),
        ("defects.cheapest(fn=10, fp=1).threshold", "0.8"),
        ("flat.average_precision", "0.100"),
        ("edge.tp", "1"),
        ("screening.at_prevalence(0.001).precision", "0.007"),
        ("screening.at_prevalence(0.001).prevalence == 0.001", "True"),
        ("screening.y_true", "[1] * 30 + [0] * 2000"),
        ("screening.y_pred", "[1] * 20 + [0] * 10 + [1] * 180 + [0] * 1820"),
        ("defects.y_pred", "['불량', '불량', '정상', '정상']"),
        ("three.f1_macro", "0.508"),
        ("three.for_class('a').precision", "0.667"),
        ("three.cell('c', 'a')", "1"),
        ("defects.at(0.85).rows | map(attribute='cell') | join(' ')", "TP FN TN TN"),
        ("defects.rows[1].score", "0.8"),
        ("[s.fp | plural('order'), s.fn | plural('order'), 0 | plural('is', 'are')] | join(' ')", "order orders are"),
        ("s.cost(fn=10, fp=1)", "21"),
        ("'yes' if s.tp > 5", ""),
    ],
)
def test_expressions(shown, expression, expected):
    assert shown(f"= {{{{ {expression} }}}}") == f"= {expected}".strip()


def test_korean_words(shown):
    assert shown("{{ s.precision.name }} {{ s.baseline.precision }}", "ko") == "정밀도 정의되지 않음"


@pytest.mark.parametrize(
    "claim", ["s.accuracy == 0.7", "s.f1 < s.arithmetic_mean", "s.accuracy - 0.6 == 0.1", "[0.1, 0.2] | sum == 0.3"]
)
def test_a_true_claim_leaves_nothing(course, claim):
    assert course.rendered(f"one\n{{% claim {claim} %}}\ntwo") == "<p>one\ntwo</p>"


def test_digits_come_from_the_course(course):
    course.write("course.yaml", "title: T\nlanguages: en\ndigits: 2\n")
    course.write("index.en.md", "# T\n\n{{ s.precision }}")
    assert b"<p>0.67</p>" in course.files()["en/index.html"]


def test_the_cells_do_not_depend_on_how_names_sort(course):
    labels = "labels:\n  x: {ko: 하마, en: ant}\n  y: {ko: 개미, en: zebra}\npositive: x\n"
    course.write("scenarios/t.yaml", labels + "matrix: [[1, 2], [3, 4]]")
    tables = [course.rendered('{{ table.matrix(t, layout="sklearn") }}', language=one) for one in ("ko", "en")]
    assert [re.findall(r"[TF][PN] \d", table) for table in tables] == [["TP 1", "FN 2", "FP 3", "TN 4"]] * 2


def test_scikit_learns_layout_has_tn_top_left(shown):
    assert re.findall(r"[TF][PN]", shown('{{ table.matrix(s, layout="sklearn") }}')) == ["TN", "FP", "FN", "TP"]


def test_the_class_table_says_when_undefined_counts_as_zero(shown):
    assert "count an undefined value as 0" in shown("{{ table.classes(three) }}")
    assert "undefined" not in shown("{{ table.classes(s) }}")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("cards(s)", "Precision 0.667"),
        ('cards(s, "specificity", "mcc", s.fbeta(2))', "Specificity 0.833; MCC 0.356; F2 0.526"),
        ("cards(s.baseline)", "Precision undefined"),
        ("f1_vs_mean(s, (1.0, 0.1))", "Arithmetic mean 0.550, F1 0.182"),
        ('matrix(s, highlight="fp")', "FP is highlighted"),
        ("matrix(three)", "3 classes, 5 of 7 correct"),
        ("compare(s, s.baseline)", "Baseline (always negative) 0.600"),
        ("compare(three, three.baseline)", "Macro F1"),
        ("roc(defects)", "ROC AUC 1.000"),
        ("precision_recall(flat)", "Average precision 0.100"),
        ("thresholds(edge)", "Threshold 0.3"),
    ],
)
def test_every_figure_writes_its_own_alt_text(course, shown, call, said):
    text = "{{ figure." + call[:-1] + ', caption="A caption") }}'
    assert "A caption" in shown(text)
    page = course.rendered(text, "md", "en")
    source, alt = re.search(r'src="(.*?)" alt="(.*?)"', page).groups()
    assert said in alt
    assert b"<svg" in course.files("md")[f"en/{source}"]


def test_blocks_share_a_namespace_and_run_in_the_pages_folder(course):
    course.write("data.txt", "from a file")
    page = course.rendered(
        "```python run\nx = {{ s.tp }}\n```\n\n```python run\nprint(x * 21, open('data.txt').read())\n```"
    )
    assert "42 from a file" in page


def test_a_python_warning_is_shown_without_a_path(shown):
    assert shown("```python run\nimport warnings; warnings.warn('mind')\n```").endswith("UserWarning: mind")


def test_includes_macros_and_loops(course, shown):
    course.write("_parts.md", "{% macro row(x) %}**{{ x.name }}** {{ x }}{% endmacro %}")
    course.write("_note.md", "Included {{ t.tn }}.")
    text = (
        '{% from "_parts.md" import row %}\n{% set t = s %}\n{% for m in [s.f1, s.npv] %}\n- {{ row(m) }}\n{% endfor %}'
    )
    assert shown(text + '\n\n{% include "_note.md" %}') == "F1 0.571 Negative predictive value 0.714 Included 5."


def test_raw_comments_and_tex_braces(course, shown):
    assert shown("{% raw %}{{ x }}{% endraw %}\nnext {## hidden ##}") == "{{ x }} next"
    assert "<mn>2</mn></mrow><mrow><mn>10</mn>" in course.rendered(r"$\frac{{{ s.tp }}}{{{ s.total }}}$")


def test_a_scenario_may_have_a_functions_name(course, shown):
    course.write("scenarios/max.yaml", SCENARIOS["half"])
    assert shown("{{ max.tp }}") == "30"


def test_dotted_prefixes_order_pages_and_leave_the_address(course):
    for name in ("1.10-ten", "1.2-two"):
        course.page("a", name=name)
    assert re.findall(r"\((\w+)\.md\)", course.files("md")["en/README.md"].decode()) == ["two", "ten"]


def test_the_positive_label_equals_itself_and_its_spelling(course):
    written = '{{ [s.positive == 1, s.positive == "1", s.positive != 1, s.positive == 0] }}'
    assert text_of(course.rendered(written)) == "[True, True, False, False]"
