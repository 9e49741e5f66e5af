"""`fourfold import`: what real lessons hold becomes a page that builds, or is listed with its cell."""

import base64
import json
import re

import nbformat
import pytest
from click.testing import CliRunner
from harness import snapshot, text_of
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_notebook, new_output, new_raw_cell

from fourfold.commands.main import commands

PNG = b"\x89PNG\r\n\x1a\n and the rest of an image"
PAGE = "content/01-lesson.en.md"


class Importer:
    def __init__(self, course, folder):
        self.course, self.folder = course, folder
        folder.mkdir()
        course.alone("Home.", "en")

    def run(self, name, page=PAGE, *options):
        return CliRunner().invoke(
            commands, ["import", str(self.folder / name), "--to", str(self.course.root / page), *options]
        )

    def file(self, text, name="lesson.md"):
        """Imports the text, and returns what was listed."""
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        (self.course.root / PAGE).unlink(missing_ok=True)
        done = self.run(name)
        assert done.exit_code == 0, (done.output, done.exception)
        return done.stderr

    def cells(self, *cells, **metadata):
        return self.file(json.dumps(new_notebook(cells=list(cells), metadata=metadata), indent=1), "lesson.ipynb")

    def built(self):
        return re.search(r"(?s)<article.*?>(.*)</article>", self.course.files()["en/lesson.html"].decode())[1]


@pytest.fixture
def lesson(course, tmp_path):
    return Importer(course, tmp_path / "lesson")


def test_a_notebook_as_people_write_them(lesson):
    raised = new_output("error", ename="ZeroDivisionError", evalue="division by zero", traceback=[])
    image = prose("![A curve](attachment:my%20curve.png)")
    image.attachments = {"my curve.png": {"image/png": base64.b64encode(PNG).decode()}}
    listed = lesson.cells(
        prose("#정밀도\n\n$\\frac{{TP}}{n}$ and $ x^2 $, with {{ braces }} and {#this}."),
        code("%matplotlib inline\n!pip install seaborn\nfrom IPython.display import display"),
        code(""),
        code('x = (7\n% 4)\n%time y = x + 1\nif x:\n    !ls\nprint(f"{{x}} = {x}, {y}", "{% endraw %}")'),
        image,
        code("z = 1 / 0", outputs=[raised]),
        code("print(z)"),
        code("%%time\ndisplay([x, y])"),
        code("%%bash\necho hello"),
        code("secret = 1", metadata={"tags": ["remove-cell"]}),
        new_raw_cell("private note"),
    )
    page = lesson.built()
    assert "<h1" in page and page.count("<math") == 2 and "{{ braces }} and {#this}." in text_of(page)
    assert [text_of(one) for one in re.findall(r"(?s)<samp>.*?</samp>", page)] == ["{x} = 3, 4 {% endraw %}", "[3, 4]"]
    assert lesson.course.files()["files/01-lesson-files/my-curve.png"] == PNG
    assert "ZeroDivisionError: division by zero" in text_of(page) and "echo hello" in text_of(page)
    assert "secret" not in page and "private" not in page
    for finding in [
        "2: left out '!pip",
        "4: left out '!ls'",
        "6: this raised",
        "7: nothing that runs above",
        "9: left",
    ]:
        assert f"cell {finding}" in listed
    assert "matplotlib" not in listed


def test_what_the_code_needs_is_brought_or_listed(lesson):
    (lesson.folder / "data").mkdir()
    (lesson.folder / "data/rows.csv").write_text("a\n1\n")
    (lesson.folder / "helper.py").write_text("ANSWER = 42\n")
    assert not lesson.cells(code("import helper\nprint(open('data/rows.csv').read().split(), helper.ANSWER)"))
    assert "['a', '1'] 42" in text_of(lesson.built())
    listed = lesson.cells(
        code("import pandas as pd, no_such_module"),
        code("pd.read_csv('gone.csv')"),
        code("pd.read_csv('https://example.org/a.csv')"),
        code("from google.colab import drive"),
        code("pd.DataFrame().to_csv('own.csv')\npd.read_csv('own.csv')"),
    )
    for need in ["1: the page needs the module 'no_such", "2: the page needs the file", "3: the page needs the net"]:
        assert f"cell {need}" in listed
    assert "cell 4: this works only in Colab" in listed and "own.csv" not in listed


def test_a_trial_run_takes_out_the_cells_that_fail(lesson):
    cells = [code("import math\nx = math.gone"), code("print(x)"), code("'5' + 5"), code("print(math.floor(2.5))")]
    (lesson.folder / "a.ipynb").write_text(json.dumps(new_notebook(cells=cells)))
    listed = lesson.run("a.ipynb", PAGE, "--run").stderr
    assert re.findall(r"cell (.): (?:this code raised (\w+)|nothing)", listed) == [
        ("1", "AttributeError"),
        ("2", ""),
        ("3", "TypeError"),
    ]
    assert re.findall("<samp>(.*?)</samp>", lesson.built()) == ["2"]


def test_no_cell_runs_on_a_value_that_a_failed_cell_replaced(lesson):
    raised = new_output("error", ename="TypeError", evalue="no", traceback=[])
    listed = lesson.cells(code("a = 'old'"), code("a = 'new'\na[0] = 'x'", outputs=[raised]), code("print(a)"))
    assert "cell 3: nothing that runs above defines 'a'" in listed and "<samp>" not in lesson.built()


def test_only_the_lessons_own_files_are_copied(lesson):
    (lesson.folder.parent / "taxes.csv").write_text("private")
    (lesson.folder.parent / "figure.png").write_bytes(PNG)
    (lesson.folder / ".env").write_text("private")
    listed = lesson.file("# T\n\n[a](../taxes.csv) [b](.env) ![c](../figure.png) [d](next.md) [e](#gone) [f](#t)")
    assert text_of(lesson.built()).endswith("a b d e f") and lesson.built().count('<a href="#t">f') == 1
    assert [data for name, data in lesson.course.files().items() if name.startswith("files/")] == [PNG]
    assert all(name in listed for name in ("taxes.csv", ".env", "next.md", "#gone"))


@pytest.mark.parametrize(
    ("name", "text", "shown", "absent", "listed"),
    [
        (
            "jekyll.md",
            "---\nlayout: post\ntitle: Recall: a guide\n---\n* TOC\n{:toc}\n\nOn {{ page.title }}.\n{: .lead}\n\n"
            "{% include links.md %}\n\n{% highlight python %}\nd = f'{{a}}'\n{% endhighlight %}\n\n"
            "~~~\nb = 1\n~~~\n{: .language-python}\n\n{% raw %}{{ kept }}{% endraw %} {% comment %}key{% endcomment %}",
            ["Recall: a guide On Recall: a guide.", "d = f'{{a}}'", "b = 1", "{{ kept }}"],
            ["TOC", "{:", "include", "key", "raw"],
            "jekyll.md:11: warning: '{% include links.md %}'",
        ),
        (
            "quarto.qmd",
            "---\ntitle: T\nexecute:\n  echo: false\n---\n## A {#sec-a .unnumbered}\n\n```{python}\n#| label: fig-n\n"
            '#| fig-cap: "The count"\nn = 6 * 7\nprint(n)\n```\n\nIt is `{python} n`, see @fig-n.\n\n'
            "::: {.callout-tip}\n## Hint\n::: {.x}\nInner\n:::\n"
            "```{python}\n#| eval: false\n#| echo: true\nboom()\n```\n:::\n\n"
            "::: {.content-hidden}\nkey\n:::",
            ["42 The count", "It is 42, see fig-n.", "Tip Hint Inner boom()"],
            ["6 * 7", ":::", "key", "unnumbered"],
            "not for readers",
        ),
        (
            "myst.md",
            "(top)=\n# T\n\n```{code-cell} ipython3\n:tags: [remove-input]\nprint(2 + 3)\n```\n\n+++\n\n"
            "````{warning}\nMind {math}`x^2` and {ref}`this <top>`.\n````\n\n"
            "```{list-table}\n* - a\n  - b\n* - c\n  - d\n```\n\n"
            ":::{dropdown} Why\nBecause\n:::\n\n```{bibliography}\n```",
            ["5", "Warning Mind x2 and this.", "a b c d", "Why Because"],
            ["2 + 3", "+++", "{", "(top)"],
            "no directive {bibliography}",
        ),
        (
            "lesson.Rmd",
            "# T\n\n```{r setup, include=FALSE}\nlibrary(x)\n```\n\n```{r}\nmean(x)\n```\n\n"
            '```{python name, echo=FALSE, fig.cap="A, b"}\nprint(1 + 1)\n```\n\nIt is `r n`. \\(a_1\\)',
            ["mean(x)", "2 A, b", "It is n. a1"],
            ["library", "1 + 1"],
            "lines 3, 7: only Python can run",
        ),
        (
            "mkdocs.md",
            '# T\n\n!!! danger "Careful"\n    Inside\n\nOutside <iframe src="https://example.org/" /> $\\nope$\n\n'
            "\\begin{align}\na &= b\n\\end{align}\n\n    indented {{ code }}\n\n```python\nnever closed",
            ["Caution Careful Inside", "\\nope", "a=b", "indented {{ code }}", "never closed"],
            ["!!!", "begin"],
            "mkdocs.md:6: warning: a formula is shown as code",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_markdown_for_other_tools(lesson, name, text, shown, absent, listed):
    assert listed in lesson.file(text, name)
    page = text_of(lesson.built()).replace(" ", "")
    assert [words for words in shown if words.replace(" ", "") not in page] == []
    assert [words for words in absent if words.replace(" ", "") in page] == []


def test_the_encoding_and_line_ends_make_no_difference(lesson):
    text, pages = "# 재현율\n\n재현율은 실제 양성 가운데 찾아낸 비율입니다.\n", set()
    for data in (text.encode(), text.replace("\n", "\r\n").encode("cp949"), text.encode("utf-8-sig")):
        lesson.file(data)
        pages.add(lesson.course.read(PAGE))
    assert pages == {text}


def test_an_old_notebook_and_one_in_r(lesson):
    old = nbformat.convert(new_notebook(cells=[prose("# Old"), code("print(3 * 3)")]), 3)
    lesson.file(nbformat.writes(old, 3), "old.ipynb")
    assert text_of(lesson.built()).endswith("9")
    kernel = {"name": "ir", "display_name": "R", "language": "R"}
    assert "only Python can run, and this is r" in lesson.cells(code("x <- 1"), kernelspec=kernel)
    assert "x <- 1" in text_of(lesson.built())


@pytest.mark.parametrize(
    ("name", "text", "page", "said"),
    [
        ("a.md", "# A", "content/index.en.md", "overwrites nothing"),
        ("a.md", "# A", "content/01-index.en.md", "would share the address"),
        ("a.md", "# A", "content/a.md", "name it a.en.md"),
        ("a.md", "# A", "a.en.md", "--to content/a.en.md"),
        ("a.ipynb", '{\n"cells": [\n<<<<<<< HEAD', PAGE, "a.ipynb:3: this is not a notebook"),
        ("a.ipynb", '{"nbformat": 4, "cells": [3]}', PAGE, "not a notebook that Jupyter could open"),
        ("a.ipynb", "[]", PAGE, "not a notebook that Jupyter could open"),
        ("a.docx", "PK", PAGE, "neither a notebook nor Markdown"),
        ("a.md", "::: a\n" * 50, PAGE, "nested too deep"),
    ],
)
def test_a_refusal_writes_nothing(lesson, name, text, page, said):
    (lesson.folder / name).write_text(text)
    before = snapshot(lesson.course.root / "content")
    done = lesson.run(name, page)
    assert done.exit_code == 1 and said in done.stderr and "hint:" in done.stderr
    assert snapshot(lesson.course.root / "content") == before


def test_an_image_of_the_same_name_is_kept(lesson):
    lesson.course.write("01-lesson-files/a.png", b"mine")
    (lesson.folder / "a.png").write_bytes(PNG)
    lesson.file('# T\n\n<img src="a.png" width="20">')
    assert lesson.course.read("content/01-lesson-files/a.png") == "mine" and "a-2.png" in lesson.built()


PIECES = [
    "{{",
    "}}",
    "{%",
    "%}",
    "{#",
    "#}",
    "{##",
    "{",
    "{% endraw %}",
    "{% raw %}",
    "`",
    "\n",
    "\n\n",
    " ",
    "a",
    "```",
]


def test_no_braces_reach_jinja(lesson):
    @given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
    @settings(max_examples=60)
    def builds(text):
        lesson.cells(prose("# T"), prose(text), prose(f"~~~\n{text}\n~~~"))
        assert f"{' '.join(text.split())}" in text_of(lesson.built())

    builds()


def test_a_notebook_among_the_pages_points_to_import(course):
    course.page("Text")
    course.write("01-p.en.ipynb", "{}")
    course.write("data/handout.ipynb", "{}")
    (warning,) = course.problems()
    assert warning.warning and "fourfold import content/01-p.en.ipynb --to content/01-p.en.md" in warning.hint


def test_what_is_for_instructors_is_listed_and_never_published(lesson):
    marks = [{"nbgrader": {"solution": True}}, {"slideshow": {"slide_type": "notes"}}, {"tags": ["Solution"]}]
    cells = [kind("'SECRET'", metadata=mark) for mark in marks for kind in (prose, code)]
    listed = lesson.cells(prose("# Title", metadata={"nbgrader": {"solution": False}}), *cells, code("1"))
    assert "cells 2, 3, 4, 5, 6, 7: this holds a solution" in listed
    assert not any(b"SECRET" in data for data in (lesson.course.files() | lesson.course.files("ipynb")).values())


def test_a_price_before_a_formula_and_a_path_that_is_joined(lesson):
    (lesson.folder / "data").mkdir()
    for name in "ab":
        (lesson.folder / f"data/{name}.csv").write_text(f"{name}!")
    paths = "open(os.path.join('data', 'a.csv')).read(), (Path('data') / 'b.csv').read_text()"
    lesson.cells(prose(r"It is $10. So $\frac{a}{b}$."), code(f"import os\nfrom pathlib import Path\nprint({paths})"))
    assert "It is $10. So <math" in lesson.built() and "a! b!" in lesson.built()
