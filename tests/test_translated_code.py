"""Translations of code, formulas and conditions, and the data files that code depends on."""

import pytest
from harness import text_of
from translating import build, translate

from fourfold import pipeline
from fourfold.course.model import Source
from fourfold.render.formats import TARGETS
from fourfold.translation.skeleton import as_file_text, skeleton

ROWS = "서울\n서울\n부산\n"
COUNT = '```python run\nrows = open("rows.txt", encoding="utf-8").read().split()\nn = rows.count("서울")\n'
COUNT += "y = [1, 1, 0]\npred = [int(row == '서울') for row in rows]\n```\n\n"


def same(*lines):
    return "\n".join(["```python same", *lines, "```\n\n"])


def messages(course):
    return [f"{one.place}: {one.message}".replace("content/index.", "") for one in course.problems()]


@pytest.mark.parametrize(
    ("shown", "difference"),
    [
        ("{{ py.n }}", "comes to 0 here, but to 2 at ko.md:10"),
        ("{{ scenario(py.y, py.pred).recall | percent }}", "comes to 0 here, but to 1 at ko.md:10"),
        ("{{ table.metrics(scenario(py.y, py.pred)) }}", "shows other numbers here than at ko.md:10"),
        ("{{ figure.cards(scenario(py.y, py.pred)) }}", "shows other numbers here than at ko.md:10"),
        ('{{ exercise(py.n, question="n?") }}', "comes to 0 here, but to 2 at ko.md:10"),
    ],
)
def test_a_translated_word_that_changes_a_result_draws_a_warning(course, shown, difference):
    course.write("rows.txt", ROWS)
    course.page(COUNT + shown, same("서울 => Seoul") + shown)
    message, *others = messages(course)
    assert others == []
    assert message.startswith("en.md:7: ") and difference in message
    course.page(COUNT + shown, same("서울 => 서울") + shown)
    assert messages(course) == []


def test_a_value_in_other_digits_is_the_same_result(course):
    course.page("{{ s.precision }}", "{{ s.precision | percent(0) }}")
    assert messages(course) == []


def test_code_that_only_the_translation_breaks_is_one_error_on_its_block(course):
    course.write("rows.txt", ROWS)
    code = '```python run\nopen("rows.txt", encoding="utf-8").read().index("서울")\nopen("n.txt", "w").close()\n```\n\n'
    course.page(code + "[n](n.txt)", same("서울 => Seoul") + "[n](n.txt)")
    message, *others = messages(course)
    assert others == []
    assert message.startswith("en.md:3: with this translation's words, ko.md:4 fails: this code raised ValueError")


def test_a_claim_that_only_the_translation_breaks_names_the_translation(course):
    course.write("rows.txt", ROWS)
    course.page(COUNT + "{% claim py.n == 2 %}", same("서울 => Seoul"))
    message, *others = messages(course)
    assert others == []
    assert message.startswith("en.md:1: with this translation's words, ko.md:10 fails: this claim is false")


def test_file_names_classes_and_hidden_comments_are_not_for_translating(course):
    course.write("자료.txt", "합격 불합격")
    source = (
        '```python run hide\n# 시험에 낼 것\ny = open("자료.txt", encoding="utf-8").read().split()\n```\n\n'
        '{% set t = scenario(py.y, py.y, positive="합격") %}\n{{ t.tp }}\n\n{{ t.for_class("불합격").tp }}'
    )
    started = as_file_text(skeleton(source, Source("index.ko.md", "ko", "index"), "en", "HANGUL"))
    assert started == '```python same\n```\n\n{{ t.tp }}\n\n{{ t.for_class("불합격").tp }}\n'
    course.page(source, started)
    assert messages(course) == []


def test_a_title_in_every_language_is_inherited(course):
    source = '{% set t = scenario([1, 0], [1, 0], title={"ko": "나무", "en": "Tree"}) %}\n{{ t.title }}'
    started = as_file_text(skeleton(source, Source("index.ko.md", "ko", "index"), "en", "HANGUL"))
    assert started == "{{ t.title }}\n"
    course.write("translations.lock", "format 1\nend\n")
    course.page(source, started)
    assert messages(course) == []
    assert "<p>Tree</p>" in course.files()["en/index.html"].decode()


@pytest.mark.parametrize(
    ("source", "translation", "old", "new"),
    [
        ("$$\n\\text{정밀도} = a + b\n$$", "$$\n\\text{precision} = a + b\n$$", "정밀도", "재현율"),
        ("{% if s.tp > 1 %}\n\n많습니다.\n\n{% endif %}", "{% if s.tp > 1 %}\n\nMany.\n\n{% endif %}", "> 1", "> 9"),
    ],
)
def test_the_words_of_a_formula_and_a_condition_by_itself_go_stale(course, source, translation, old, new):
    course.page(source, translation)
    built = pipeline.build(course.runner, TARGETS["html"])
    built.review.record()
    assert built.warnings == []
    course.page(source.replace(old, new), translation)
    message, *differences = messages(course)
    assert ["the condition s.tp > 9" in one for one in differences] == [True] * ("{%" in source)
    assert message.startswith("en.md:3: ") and message.endswith("at ko.md:3 has changed since this was translated")


def test_a_notebook_cannot_bring_data_that_its_code_overwrites(course):
    course.write("d.txt", "1 private")
    code = '[d](d.txt)\n\n```python run\nfirst = open("d.txt").read()[0]\nopen("d.txt", "w").write(first)\n```'
    course.alone(code)
    course.write("course.yaml", "title: Test\nlanguages: [ko]\nnotebooks: true\n")
    assert messages(course) == [
        "ko.md:6: this page's notebook will not run without 'd.txt', and its code overwrites that file"
    ]
    assert course.files()["files/d.txt"] == b"1"


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_block_inside_raw_is_inherited_like_any_other(course, gap):
    code = '```python run\nn = 3\nprint(f"{{결과}} {n}")\n```'
    text = f"# 가\n\n{{% raw %}}\n{gap}{code}\n{gap}{{% endraw %}}\n\n## 나\n\n{{% set k = py.n %}}\n값 {{{{ k }}}}.\n"
    source = course.write("index.ko.md", text)
    assert translate(course, "--start", str(source)).exit_code == 0
    started = course.read("content/index.en.md")
    assert "python same" in started and "n = 3" not in started
    for old, new in (("가", "One"), ("나", "Two"), ("값", "Value"), ("=> ", "=> {{result}}")):
        started = started.replace(old, new)
    course.write("index.en.md", started)
    assert build(course) == []
    course.write("index.ko.md", text.replace("n = 3", "n = 4"))
    assert build(course) == []
    page = text_of(course.files()["en/index.html"].decode())
    assert "Value 4." in page and "{result} 4" in page
