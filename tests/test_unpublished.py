"""Homework, drafts and included files, whose names start with _: their translations, and what a sheet gives away."""

import pytest
from click.testing import CliRunner
from harness import COUNTS

from fourfold import pipeline
from fourfold.commands.translate import command as translate
from fourfold.problems import Failure
from fourfold.quiz.setting import set_quiz
from fourfold.render.formats import TARGETS

ASK = "{{ exercise(s.precision) }}"


def quiz(course, language):
    return set_quiz(course.runner, course.root / f"content/_hw.{language}.md", 3, 0, "html")


def run_translate(course, monkeypatch, *arguments):
    monkeypatch.chdir(course.root)
    done = CliRunner().invoke(translate, arguments)
    assert done.exit_code == 0, done.output
    return done.output


def test_stale_homework_is_refused_until_it_is_accepted(course, monkeypatch):
    course.page("")
    english = f'{{{{ choice("Which is larger?", "Left", "Right") }}}}\n\n{ASK}'
    course.page(f'{{{{ choice("무엇이 큰가요?", "왼쪽", "오른쪽") }}}}\n\n{ASK}', english, "_hw")
    assert quiz(course, "en").warnings == []
    course.page(f'{{{{ choice("무엇이 큰가요?", "오른쪽", "왼쪽") }}}}\n\n{ASK}', english, "_hw")
    with pytest.raises(Failure) as raised:
        quiz(course, "en")
    assert [str(one.place) for one in raised.value.problems if not one.warning] == ["content/_hw.en.md:3"]
    assert quiz(course, "ko").warnings == []
    assert course.problems() == []  # the site does not show it
    assert "_hw.en.md:3: accepted" in run_translate(course, monkeypatch, "--accept", "content/_hw.en.md")
    assert quiz(course, "en").warnings == []


def test_a_sheet_warns_of_a_stale_name_in_a_scenario(course):
    course.page(f"{ASK}\n", name="_hw")
    for title in ("배송", "주문"):
        course.write("scenarios/s.yaml", f"title: {{ko: {title}, en: Deliveries}}\n{COUNTS}")
        warnings = quiz(course, "en").warnings
    assert [str(one.place) for one in warnings] == ["content/scenarios/s.yaml:1"]
    assert quiz(course, "ko").warnings == []


def test_homework_can_be_started_in_another_language(course, monkeypatch):
    course.write("_hw.ko.md", f"# 숙제\n{{% claim s.tp > 0 %}}\n\n{ASK}\n")
    run_translate(course, monkeypatch, "--start", "content/_hw.ko.md")
    assert course.read("content/_hw.en.md") == f"# 숙제\n\n{ASK}\n"


def test_a_stale_file_that_a_page_includes_draws_a_warning_and_a_notice(course):
    for language, tip in (("ko", "큰 모델을 권합니다."), ("en", "Use the large model.")):
        course.write(f"_parts/tip.{language}.md", tip)
        course.write(f"_outer.{language}.md", f'{{% include "_parts/tip.{language}.md" %}}')
    course.page('{% include "_outer.ko.md" %}', '{% include "_outer.en.md" %}')
    built = pipeline.build(course.runner, TARGETS["html"])
    built.review.record()
    course.write("_parts/tip.ko.md", "작은 모델을 권합니다.")
    assert [str(one.place) for one in course.problems()] == ["content/_parts/tip.en.md:1"]
    notice = built.course.locales["en"].say("translation.stale")
    assert notice not in built.files["en/index.html"].decode()
    assert notice in course.files()["en/index.html"].decode()


@pytest.mark.parametrize(
    "name",
    [
        '"_parts/" ~ name ~ ".{}.md"',
        '"_parts/" ~ (name if s.tp else "other") ~ ".{}.md"',
        '["_none.md", "_parts/%s.{}.md" % name]',
        '["_parts/", name, ".{}.md"] | join',
    ],
)
def test_so_does_one_whose_name_is_put_together(course, name):
    loop = '{{% for name in ["tip"] %}}\n{{% include ' + name + " %}}\n{{% endfor %}}"
    course.page(loop.format("ko"), loop.format("en"))
    for name in ("_parts/tip", "_hw"):
        course.write(f"{name}.ko.md", "큰 모델을 권합니다.")
        course.write(f"{name}.en.md", "Use the large model.")
    pipeline.build(course.runner, TARGETS["html"]).review.record()
    for name in ("_parts/tip", "_hw"):
        course.write(f"{name}.ko.md", "작은 모델을 권합니다.")
    assert [str(one.place) for one in course.problems()] == ["content/_parts/tip.en.md:1"]


def test_the_notice_stands_in_each_section_that_uses_a_stale_file(course):
    page = (
        '## A\n\n{{% include "_tip.{0}.md" %}}\n\n## B\n\n{{{{ s.tp }}}}\n\n## C\n\n{{% import "_tip.{0}.md" as tip %}}'
    )
    course.page(page.format("ko"), page.format("en"))
    course.page("큰 모델을 권합니다.", "Use the large model.", "_tip")
    pipeline.build(course.runner, TARGETS["html"]).review.record()
    course.page("작은 모델을 권합니다.", "Use the large model.", "_tip")
    built = pipeline.build(course.runner, TARGETS["html"])
    assert sorted(line for _, line in built.review.stale) == [5, 13]


def test_a_map_in_a_file_whose_name_is_put_together(course, monkeypatch):
    course.page('{% from "_" ~ "names.jinja" import t %}글입니다.', "Words.")
    for word in ("나무", "숲"):
        for name in ("_names.jinja", "_unused.jinja"):
            course.write(name, f'{{% set t = {{"ko": "{word}", "en": "Tree"}} %}}')
        pipeline.build(course.runner, TARGETS["html"]).review.record()
    assert [str(one.place) for one in course.problems()] == ["content/_names.jinja:1"]
    run_translate(course, monkeypatch, "--accept", "content/_names.jinja")
    assert course.problems() == []


def test_a_folded_solution_never_reaches_a_sheet(course):
    fold = "<details><summary>Solution</summary>\n\nSECRET\n\n</details>"
    course.write("_hw.en.md", f"# Homework\n\n{ASK}\n\n{fold}\n")
    with pytest.raises(Failure) as raised:
        quiz(course, "en")
    assert [str(one.place) for one in raised.value.problems] == ["content/_hw.en.md:5"]
    course.write(
        "_hw.en.md",
        f"# Homework\n\n{{% question %}}\nWhy {{{{ s.tp }}}}?\n{{% answer %}}\n{fold}\n{{% endquestion %}}\n",
    )
    assert [name for name, data in quiz(course, "en").files.items() if b"SECRET" in data] == ["key.csv"]


def test_a_table_that_shows_the_right_option_draws_a_warning(course):
    course.write("_hw.en.md", '# Homework\n\n{{ table.metrics(s) }}\n\n{{ choice("Recall?", s.recall, s.fpr) }}\n')
    assert [str(one.place) for one in quiz(course, "en").warnings] == ["content/_hw.en.md:3"]


@pytest.mark.parametrize(("option", "places"), [("hide-code", ["content/_hw.en.md:5"]), ("hide", [])])
def test_code_that_prints_the_answer_draws_a_warning(course, option, places):
    code = "{{ s.tp }} / {{ s.predicted_positive }}"
    course.write("_hw.en.md", f"# Homework\n\n{ASK}\n\n```python run {option}\n{code}\n```\n")
    assert [str(one.place) for one in quiz(course, "en").warnings] == places


@pytest.mark.parametrize("line", ["draft: true", "Draft: 'yes'", "published: false"])
def test_a_page_that_another_tool_would_hold_back_is_not_published(course, line):
    course.alone("Home")
    page = course.write("key.ko.md", f"---\ntitle: Key\n{line}\n---\nThe answer")
    (problem,) = course.problems()
    assert not problem.warning and str(problem.place) == "content/key.ko.md:3" and "with _" in problem.hint
    page.rename(page.with_name("_key.ko.md"))
    course.write("notes.ko.md", "---\ntitle: Notes\ndraft: false\npublished: 2027-01-04\n---\nText")
    assert course.problems() == []
