"""Korean and Markdown, in our HTML and in our Markdown as GitHub's parser reads it."""

import json
import re
import unicodedata

import pytest
from harness import on_github, text_of
from hypothesis import given, settings
from hypothesis import strategies as st

both_formats = pytest.mark.parametrize("suffix", ["html", "md"])
HOSTILE = "<b>a|b</b> {{ 7*7 }} $x$ *y*"


def tags_of(html):
    return re.findall(r"</?(?:ul|ol|li|em|strong|del|code|table|td|h\d|a|hr|br)\b", html)


@both_formats
@pytest.mark.parametrize(
    ("value", "typed", "expected"),
    [
        ("s.recall | digits(1)", "은 는", "0.5는"),
        ("s.f1", "은 는", "0.571은"),
        ("s.f1", "으로 로", "0.571로"),
        ("s.arithmetic_mean", "으로 로", "0.583으로"),
        ("s.arithmetic_mean", "으로는 로는", "0.583으로는"),
        ("s.accuracy | digits(2)", "을 를", "0.70을"),
        ("s.total", "과 와", "10과"),
        ("0.2 | percent", "이 가", "20%가"),
        ("s.recall.name", "으로 로", "재현율로"),
        ("s.f1.name", "은 는", "F1은"),
        ("s.f1.name", "으로 로", "F1으로"),
        ("'TP'", "은 는", "TP는"),
        ("'FN'", "은 는", "FN은"),
        ("'spam'", "이라고 라고", "spam이라고"),
        ("'2/3'", "은 는", "2/3는"),
        ("'정밀도(precision)'", "은 는", "정밀도(precision)는"),
        ("10 ** 12", "이 가", "1000000000000가"),
        ("s.baseline.precision", "이 가", "정의되지 않음이"),
        ("s.tp", "가지", "2가지"),
        ("s.fp", "가지", "1가지"),
        ("s.tp", "이하", "2이하"),
    ],
)
def test_particles_follow_the_value(course, suffix, value, typed, expected):
    text = " ".join(f"{{{{ {value} }}}}{particle}" for particle in typed.split())
    assert text_of(course.rendered(text, suffix)) == " ".join([expected] * len(typed.split()))


@both_formats
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**{{ s.recall | digits(1) }}**은", "<strong>0.5</strong>는"),
        ("`{{ s.tp }}`은", "<code>2</code>는"),
        ("‘{{ s.positive_name }}’가", "‘양성’이"),
        ("**정밀도(precision)**는", "<strong>정밀도(precision)</strong>는"),
        ("**80%**는", "<strong>80%</strong>는"),
        ("**{{ s.recall | percent }}**은", "<strong>50%</strong>는"),
        ("*(가)*는", "<em>(가)</em>는"),
        ("0.3~0.5, 0.7~0.9", "0.3~0.5, 0.7~0.9"),
        ("~~지움~~", "<del>지움</del>"),
        ("$5 and $10", "$5 and $10"),
        ("{{ s.tp }}. 문장", "<p>2. 문장</p>"),
        ("#hashtag", "<p>#hashtag</p>"),
        ("a < b & c", "a &lt; b &amp; c"),
        ("`a\nb` c", "<code>a b</code> c"),
        (
            "<details>\n<summary>답</summary>\n\n**굵게**\n\n</details>",
            "</summary>\n<p><strong>굵게</strong></p>\n</details>",
        ),
    ],
)
def test_inline(course, suffix, text, expected):
    assert expected in course.rendered(text, suffix)


@both_formats
@pytest.mark.parametrize(
    "text",
    [
        "지표:\n- 가\n  - 나",
        "1. a\n   - b\n     - c\n2. d",
        "- a\n\n  more\n\n  - b\n- c",
        "- a\n1. b",
        "* a\n    * b\n* c\n\ntext",
        "> - a\n>   - b\n\n> other",
        "- a\n  > quoted\n- b",
        "text\n| a | b |\n|---|:-:|\n| `x \\| y` | **2** |",
        "a | b\n--|--\n1 | 2",
        "year\n2024. not a list",
        "one  \ntwo\\\nthree",
        "- a\n-\n- c",
        "[text][name] and <https://example.org>\n\n[name]: https://example.org/a_(b)",
        "a\n\n***\n\n_b_ snake_case_name",
    ],
)
def test_structure_is_what_github_would_make_of_the_source(course, suffix, text):
    ours, theirs = course.rendered(text, suffix), on_github(text)
    assert tags_of(ours) == tags_of(theirs)
    assert "".join(text_of(ours).split()) == "".join(text_of(theirs).split())


def test_an_anchor_outlives_a_heading_inserted_above(course):
    assert 'id="정밀도"' in course.rendered("## 정밀도")
    assert re.findall(r'<h2 id="(.*?)"', course.rendered("## 새 절\n## 정밀도\n## 정밀도")) == [
        "새-절",
        "정밀도",
        "정밀도-1",
    ]


@both_formats
def test_a_given_anchor(course, suffix):
    page = course.rendered("## 정밀도 {#precision}", suffix)
    assert 'id="precision"' in page
    assert text_of(page) == "정밀도"


def test_callouts_and_math(course):
    text = "> [!WARNING]\n> 조심\n\n$\\frac{TP}{TP+FP}$ 그리고 $a_1$은\n\n$$\nx\n+ 1\n$$"
    html = course.rendered(text)
    assert "[!" not in html and "주의" in html and html.count("<math") == 3 and "<mfrac>" in html
    markdown = course.files("md")["ko/index.md"].decode()
    assert "> [!WARNING]\n> 조심\n\n$\\frac{TP}{TP+FP}$ 그리고 $`a_1`$은\n\n```math\nx\n+ 1\n```" in markdown


@both_formats
def test_a_label_stays_text_in_prose_tables_and_code(course, suffix):
    course.write(
        "scenarios/t.yaml", f"labels: {{1: {json.dumps(HOSTILE)}, 0: b}}\ncounts: {{tp: 1, fn: 1, fp: 1, tn: 1}}"
    )
    assert text_of(course.rendered("{{ t.positive_name }}", suffix)) == HOSTILE
    for text in ("{{ table.matrix(t) }}", "| a |\n|---|\n| {{ t.positive_name }} |", "## {{ t.positive_name }}"):
        page = course.rendered(text, suffix)
        assert HOSTILE in text_of(page) and "<b>" not in page and "<em>y" not in page
    assert "<b>a" not in course.rendered("{{ figure.cards(t) }}\n{{ explore.matrix(t) }}\n{{ exercise(t.f1) }}", suffix)
    assert "49" not in text_of(course.rendered('```python run\nprint("{{ t.positive_name }}")\n```', suffix))


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"ab1가 .)-+#>*_`~[]()!<&;|$\\{}%:@'\"=", "www.a.b", "http://a.b", "&lt;"]), min_size=1)
)
def test_any_label_stays_text(course, pieces):
    label = " ".join("".join(pieces).split()) or "a"
    course.write("scenarios/t.yaml", f"title: {json.dumps(label)}\ncounts: {{tp: 1, fn: 1, fp: 1, tn: 1}}")
    for suffix in ("html", "md"):
        page = course.rendered("{{ t.title }}\n\n| x |\n|---|\n| {{ t.title }} |", suffix)
        assert text_of(page) == f"{label} x {label}"
        assert tags_of(page) == ["<table", "<td", "</td", "</table"]


def test_a_label_stays_text_in_python(course):
    label = "a\"); print('x') #\\ {b}"
    course.write("scenarios/t.yaml", f"title: {json.dumps(label)}\ncounts: {{tp: 1, fn: 1, fp: 1, tn: 1}}")
    code = "print(\"{{ t.title }}\" == f'{{ t.title }}' == {{ t.title }}, len({{ t.title }}))  # {{ t.title }}"
    assert text_of(course.rendered(f"```python run\n{code}\n```")).endswith(f"True {len(label)}")


@both_formats
def test_output_stays_text_even_inside_a_list(course, suffix):
    page = course.rendered("- a\n  ~~~python run\n  print('`' * 3 + '\\n<i>' + '{' * 2)\n  ~~~\n- b", suffix)
    assert "```\n&lt;i&gt;{{" in page and page.count("<li>") == 2


def test_a_character_that_no_font_has_is_one_error(course):
    course.write("scenarios/t.yaml", "labels: {1: 🦖, 0: b}\ncounts: {tp: 1, fn: 1, fp: 1, tn: 1}")
    course.page("{{ figure.cards(t) }}\n\n{{ figure.matrix(t) }}")
    (problem,) = course.problems()
    assert str(problem.place) == "content/index.ko.md:3" and "🦖" in problem.message


def test_names_in_nfd_are_found_and_addresses_are_nfc(course):
    def nfd(text):
        return unicodedata.normalize("NFD", text)

    course.write(nfd("scenarios/배송.yaml"), "file: 예측.csv")
    course.write(nfd("scenarios/예측.csv"), "y_true,y_pred\n1,1\n0,1\n")
    course.write(nfd("그림.png"), b"png")
    course.page("{{ 배송.fp }}", name=nfd("01-첫장"))
    course.page("[가](01-첫장.ko.md) ![나](그림.png)", "[a](01-첫장.en.md) ![b](그림.png)")
    assert course.problems() == []
    assert {"ko/첫장.html", "files/그림.png"} <= course.files().keys()


@pytest.mark.parametrize("console", ["ascii", "cp949"])
def test_the_locale_changes_no_byte(course, console):
    course.page("```python run\nprint('≈ 가', {'a', 'b', 'c', 'd'})\n```\n\n정확도 0.5 ≈", name="장")
    expected = course.files()["ko/장.html"]
    course.runner.store.root.joinpath(".fourfold-cache").rename(course.root / "old-cache")
    course.build(env={"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": console})
    assert (course.root / "site/ko/장.html").read_bytes() == expected
    assert "≈ 가" in expected.decode()


@both_formats
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ s.tp }}<br>이 값", "2이 값"),
        ("<b>{{ s.tp }}</b>이 값", "2가 값"),
        ("{{ s.precision.name }}({{ s.precision }})는", "정밀도(0.667)는"),
        ("{{ s.precision.name }}(precision)은", "정밀도(precision)는"),
        ("{{ s.recall }}였으며", "0.500이었으며"),
        ("## C#", "C#"),
        ("https://example.org/~me", "https://example.org/~me"),
        ("**a, *b*** (**a**)", "a, b (a)"),
        ("The cost ($) and the gain ($)", "The cost ($) and the gain ($)"),
        ("| $a | b$ |\n|---|---|\n| 1 | 2 |", "$a b$ 1 2"),
        ("[a]{{ '(b)' }}", "[a](b)"),
        ("`<!-- shown -->`", "<!-- shown -->"),
        ("{% macro m() %}*x*{% endmacro %}{{ m() ~ '*y*' }} {{ m() == '*x*' }} {{ '*z*' | e }}", "x*y* True *z*"),
        ("{% set b %}{{ s.tp }}{% endset %}{{ b | int + 1 }}", "3"),
        ("{{ '*x*' | safe }}", "x"),
    ],
)
def test_what_the_reader_sees(course, suffix, text, expected):
    assert text_of(course.rendered(text, suffix)) == expected


@both_formats
def test_what_is_commented_out_is_not_run_checked_or_published(course, suffix):
    course.write("secret.png", "x")
    text = (
        '<div>\n<!-- <img src="secret.png">\n{{ figure.cards(nothing) }} 정확도 0.7 -->\n</div>\n\na <!-- answer --> b'
    )
    assert text_of(course.rendered(text, suffix)) == "a b"
    assert course.problems() == []
    assert not any(b"answer -->" in data or "secret" in name for name, data in course.files(suffix).items())


@both_formats
def test_a_path_may_hold_spaces(course, suffix):
    course.write("Screenshot 1.png", "x")
    assert 'src="../files/Screenshot%201.png"' in course.rendered("![a](Screenshot 1.png)", suffix)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{{ s.tp }}{{ s.total }}", "<mn>2</mn></mrow><mrow><mn>10</mn>"),
        (r"x^{{ s.total }}", "<mn>10</mn></mrow></msup>"),
        ("50% + 1", "<mn>1</mn>"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "</mtr><mtr>"),
        (r"a \\ b", "</mtr><mtr>"),
    ],
)
def test_formulas_as_people_type_them(course, tex, expected):
    assert expected in course.rendered(f"$${tex}$$")


def test_values_in_code_mean_what_they_say(course):
    assert text_of(course.rendered("```python run\nprint({{ s.tp - s.tn }} ** 2, {{ '1+1' | lower }})\n```")).endswith(
        "9 1+1"
    )
