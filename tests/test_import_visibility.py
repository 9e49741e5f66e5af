"""`fourfold import` publishes nothing that the lesson's own tool hides, and hides nothing else."""

import json
import re

import pytest

from fourfold.importing.page import convert_lesson
from fourfold.importing.reading import read_lesson
from fourfold.templating.preparation import silence_comments

JUPYTEXT = "---\njupyter:\n  jupytext: {}\n---\n"
JEKYLL = "---\nlayout: post\n---\n"
SOLVED = "def f():\n    ### BEGIN SOLUTION\n    return 'SECRET'\n    ### END SOLUTION"


@pytest.fixture
def convert(tmp_path):
    def convert(text, name="lesson.md"):
        """The page without its comments, the page itself, and the warnings."""
        (tmp_path / name).write_text(text)
        page = convert_lesson(read_lesson(tmp_path / name), tmp_path / "content/a.en.md", tmp_path / "content")
        return silence_comments(page.text, name), page.text, page.warnings.problems()

    return convert


def chunk(info, code="'SECRET'"):
    return f"```{info}\n{code}\n```"


def div(attributes, text="SECRET"):
    return f"::: {{{attributes}}}\n{text}\n:::"


def check_withheld(convert, top, part, line):
    """The part is on line 3 below `top`, and `line` counts from there."""
    shown, page, warnings = convert(f"{top}Before.\n\n{part}\n\nAfter.\n")
    assert "SECRET" in page and "SECRET" not in shown and "Before." in shown and "After." in shown, part
    lines = [one.place.line for one in warnings if "kept as a comment" in one.message]
    assert lines == [top.count("\n") + 2 + line], part


def test_a_cell_is_withheld_however_its_format_marks_it(convert):
    marks = ['tags=["a b", "solution"]', 'slideshow={"slide_type": "notes"}', 'nbgrader={"solution": true}']
    for mark in [*marks, '{"tags": ["Answer_key"]}', 'active=""']:
        check_withheld(convert, JUPYTEXT, chunk(f"python {mark}"), 1)
        check_withheld(convert, JUPYTEXT, f"<!-- #region Al's {mark} -->\n{chunk('python')}\n<!-- #endregion -->", 1)
    for part in [
        '<!-- #md tags=["remove-cell"] -->\nSECRET\n<!-- #endmd -->',
        "<!-- #raw -->\nSECRET\n<!-- #endraw -->",
        chunk("{python}", "#| tags: [solution]\n'SECRET'"),
        chunk("{python}", "# | tags:\n# |   - solution\n'SECRET'"),
        chunk('{python tags=c("a", "solution")}'),
        chunk("{=latex}"),
        '+++ {"tags": ["solution"]}\n\n```\n+++\n```\nSECRET\n\n+++',
        '+++ {"slideshow": {"slide_type": "notes"}}\nSECRET\n' + chunk("{code-cell}", "1"),
    ]:
        check_withheld(convert, "", part, 1)
    check_withheld(convert, "", chunk("{code-cell} ipython3", ":tags: [solution]\n'SECRET'"), 2)
    check_withheld(convert, "", chunk("{code-cell}", "---\nnbgrader:\n  solution: true\n---\n'SECRET'"), 5)


def test_what_is_hidden_or_depends_on_a_condition_is_withheld(convert):
    for part in [
        div('.content-visible when-profile="instructor"'),
        div('.content-hidden unless-meta="key"'),
        div('.content-visible when-format="pdf"'),
        div(".callout-tip .content-hidden when-format=html"),
        "It is [SECRET a[b[0]]]{.content-hidden}.",
        chunk('{.python .content-visible when-profile="key"}'),
        '## Key {visibility="hidden"}\n### More\nSECRET\n## Next',
        chunk("{python, include=params$solutions}"),
        chunk("{python, echo = TRUE && key}"),
        chunk("{python}", "#| echo: !expr params$key\n'SECRET'"),
        chunk("{python}", "#| fig.width=3, include=key\n'SECRET'"),
        "{::comment}\n" + chunk("python") + "\n{:/comment}",
        "A {::comment}SECRET{:/} b.",
        "{% comment %}\nSECRET\n{% endcomment %}",
        "{% if site.key %}\n{% if b %}\n{% endif %}\n\nSECRET\n{% endif %}",
        chunk("python", "{% unless page.student %}'SECRET'{% endunless %}"),
    ]:
        check_withheld(convert, JEKYLL, part, 1)
    set_up = chunk("{r}", "knitr::opts_chunk$set(\n  fig.dim = c(1, 2), # it's\n  include = params$key\n)") + "\n"
    check_withheld(convert, set_up, chunk("{python}"), 1)


def test_only_the_solution_is_withheld_and_its_line_is_named(convert):
    for info in ("{python}", "{code-cell} ipython3", "python", "{code-block} python"):
        check_withheld(convert, "", chunk(info, SOLVED), 3)
    for part, line in [
        (chunk("{python}", "### BEGIN SOLUTION\n'SECRET'"), 2),
        (div(".callout-note", chunk("{python}", SOLVED)), 4),
        (f"<!-- BEGIN SOLUTION -->\nSECRET\n{chunk('{python}')}\n<!-- END SOLUTION -->", 1),
        (f"{chunk('{python}', '# BEGIN SOLUTION')}\nSECRET\n{chunk('{python}', '# END SOLUTION')}", 2),
        ("<!--\nBEGIN SOLUTION\nEND SOLUTION\nSECRET\n-->", 2),
        ("BEGIN SOLUTION SECRET END SOLUTION", 1),
        (chunk("{python}", "x = 'SECRET'  # SOLUTION"), 2),
        (chunk("python", "{% comment %}SECRET{% endcomment %}"), 1),
        ("{% raw %}\n{% comment %}SECRET{% endcomment %}", 2),
        ("::: {.notes}:::\nSECRET\n:::", 1),
    ]:
        check_withheld(convert, "", part, line)


def test_a_solution_may_span_the_cells_of_a_notebook(convert):
    cells = [("raw", "# BEGIN SOLUTION"), ("code", "'SECRET'"), ("raw", "# END SOLUTION"), ("markdown", "After.")]
    stored = [{"cell_type": kind, "source": text, "metadata": {}} for kind, text in cells]
    shown, _, (warning,) = convert(json.dumps({"nbformat": 4, "metadata": {}, "cells": stored}), "a.ipynb")
    assert "SECRET" not in shown and "After." in shown and warning.message.startswith("cells 1, 2, 3:")


def test_code_is_shown_without_the_output_that_its_lesson_hides(convert):
    for info, options, fences, is_listed in [
        ("{python}", "#| output: false\n", ["python", "python run hide"], False),
        ("{code-cell}", ":tags: [remove-output]\n", ["python", "python run hide"], False),
        ('{python, results="hide"}', "", ["python", "python run hide"], True),
        ("{python, fig.show='hide', echo=F}", "", ["python run hide"], True),
        ("{python}", "#| output: !expr key\n", ["python", "python run hide"], True),
        ("{python, eval=params$key}", "", ["python"], True),
        ("{python, results='asis', echo=TRUE}", "", ["python run"], False),
    ]:
        shown, _, warnings = convert(chunk(info, f"{options}print(1)"))
        assert (re.findall("```(.+)", shown), bool(warnings)) == (fences, is_listed), info + options


def test_nothing_ordinary_is_withheld(convert):
    for top, part in [
        (JUPYTEXT, '<!-- #region tags=["exercise"] slideshow={"slide_type": "slide"} -->\nOPEN\n<!-- #endregion -->'),
        (JUPYTEXT, chunk('python nbgrader={"solution": true}', "'OPEN'  # YOUR CODE HERE")),
        ("", '+++ {"tags": []}\nOPEN'),
        ("", div('.content-visible when-format="html" unless-format="revealjs"', "OPEN")),
        ("", div('.content-hidden when-format="pdf"', "OPEN")),
        ("", div(".solution", "OPEN")),
        ("", "### SOLUTION\n\nOPEN"),
        ("", "## Notes {#notes}\n[OPEN]{.mark}"),
        ("", "Write below `### BEGIN SOLUTION`, not `{% if a %}` or `{::comment}`. OPEN"),
        ("", chunk("html", "{% if a %}OPEN{% endif %}")),
        ("", chunk("{r, eval=FALSE}", "opts_chunk$set(echo=FALSE)") + "\n" + chunk("{r}", "OPEN")),
        (JEKYLL, "{% raw %}\n" + chunk("html", "{% if a %}OPEN{% endif %}") + "\n{% endraw %}"),
    ]:
        assert "OPEN" in convert(top + part)[0], part


def test_a_quarto_project_hides_code_for_all_its_lessons(convert, tmp_path):
    (tmp_path / "week").mkdir()
    (tmp_path / "_quarto.yml").write_text("title: Site\nformat:\n  html:\n    echo: false\n")
    lesson = "---\nformat: html\n---\n" + chunk("{python}", "print(1)")
    shown = convert(lesson, "week/a.qmd")[0]
    assert re.findall("```(.+)", shown) == ["python run hide-code"] and "Site" not in shown
    (tmp_path / "week/_metadata.yml").write_text("format:\n  html:\n    echo: true\n")
    assert re.findall("```(.+)", convert(lesson, "week/a.qmd")[0]) == ["python run"]
