"""A template, a string, a language or a metric can be changed or added in one place."""

import shutil

import pytest
from harness import REPOSITORY, text_of


def test_an_override_extends_the_built_in_template(course):
    override = '{% extends "fourfold/html/page.html" %}{% block footer %}Made by us{% endblock %}'
    course.write("../templates/html/page.html", override)
    course.page("{{ s.recall }}")
    page = course.files()["en/index.html"].decode()
    assert "Made by us" in page and "<p>0.500</p>" in page


def test_one_string_can_be_changed(course):
    course.write("../templates/strings/ko.yaml", "metrics:\n  recall:\n    name: 민감도\n    nmae: x")
    assert text_of(course.rendered("{{ s.recall.name }}은 {{ s.precision.name }}")) == "민감도는 정밀도"
    assert [str(problem.place) for problem in course.problems()] == ["templates/strings/ko.yaml:4"]


def test_a_language_takes_one_file(course):
    english = (REPOSITORY / "templates/strings/en.yaml").read_text("utf-8")
    german = english.replace("language: English", "language: Deutsch").replace("name: Recall", "name: Trefferquote")
    course.write("../templates/strings/de.yaml", german)
    course.write("course.yaml", "title: T\nlanguages: [ko, en, de]")
    course.page("{{ figure.cards(s) }}")
    course.write("index.de.md", "# Titel\n\n{{ figure.cards(s) }}")
    assert course.problems() == []
    files = course.files()
    assert b">Trefferquote<" in files["de/index.html"] and b"Deutsch" in files["ko/index.html"]


def test_a_ratio_takes_one_definition_and_its_strings(course, tmp_path):
    """Follows docs/architecture.md in a copy of Fourfold."""
    for folder in ("src", "templates"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    edits = {
        "src/fourfold/metrics/ratios.py": (
            "RATIOS = {\n",
            '"jaccard": Ratio({"tp": 1}, {"tp": 1, "fp": 1, "fn": 1}),\n',
        ),
        "templates/strings/en.yaml": ("\nmetrics:\n", "  jaccard: {name: Jaccard, meaning: Overlap, when: Masks}\n"),
    }
    for name, (after, line) in edits.items():
        (tmp_path / name).write_text((tmp_path / name).read_text("utf-8").replace(after, after + line, 1), "utf-8")
    course.alone('{{ s.jaccard.working }}\n\n{{ figure.cards(s, "jaccard") }}\n\n{{ exercise(s.jaccard) }}', "en")
    copy = {"PYTHONPATH": str(tmp_path / "src")}
    course.build(env=copy)
    page = course.read("site/en/index.html")
    assert "2 ÷ (2 + 1 + 2) = 0.400" in page and ">Overlap<" in page
    assert '"jaccard": 0.4' in course.run("metrics", "content/scenarios/s.yaml", "--json", env=copy).stdout


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("html/page.html", "{% block foter %}a{% endblock %}", "no template has a block 'foter'"),
        ("html/page.html", "{% block footer %}{% block mine %}a{% endblock %}{% endblock %}", None),
        ("html/page.html", '{% block footer %}<img src="{{ root }}assets/logo.png">{% endblock %}', "assets/logo.png"),
        ("html/page.html", '{% block footer %}<img src="assets/icon.svg">{% endblock %}', "assets/icon.svg"),
        ("html/page.html", '{% block footer %}<a href="{{ folder }}plan.html">a</a>{% endblock %}', "plan.html"),
        (
            "html/page.html",
            '{% block footer %}<a href="{{ folder }}index.html#a"><img src="{{ root }}assets/icon.svg"></a>'
            '<a href="{{ root }}../">a</a><a href="{{ root }}sitemap.xml">a</a>'
            '<a href="{{ root }}ko/">a</a><a href="mailto:a@example.org">a</a>{# <a href="old.html"> #}{% endblock %}',
            None,
        ),
        ("strings/ko.yaml", "site: {chapter: '{번호}강'}", "nothing fills in {번호}"),
        ("strings/ko.yaml", "site: {chapter: 강의}", None),
        ("strings/de.yaml", "site: {chapter: Kapitel}", "this translation has lost {number}"),
    ],
)
def test_a_slip_in_the_courses_own_theme_warns_on_its_line(course, name, text, said):
    course.alone("a", "de" if name.endswith("de.yaml") else "ko")
    first_line = '{% extends "fourfold/html/page.html" %}' if name.endswith(".html") else "# mine"
    course.write(f"../templates/{name}", f"{first_line}\n{text}")
    found = [problem for problem in course.problems() if "are not translated" not in problem.message]
    assert [(str(one.place), said in one.message) for one in found] == ([(f"templates/{name}:2", True)] if said else [])
