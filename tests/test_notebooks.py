"""Notebooks that are handed out: run by a real kernel, each in an empty folder."""

import json
import os
import re
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from harness import snapshot
from jupyter_client import KernelManager
from nbclient import NotebookClient

from fourfold import pipeline
from fourfold.render import code_files
from fourfold.render.formats import TARGETS

RESET = """
import gc, os, sys
gc.freeze()  # or each reset would search all the libraries for garbage
if "matplotlib" in sys.modules:
    sys.modules["matplotlib"].rcParams["font.family"] = ["sans-serif"]
os.chdir({!r})
get_ipython().reset()
"""


def block(code, options=""):
    return f"```python run {options}\n{code}\n```\n\n"


def read(data):
    notebook = nbformat.reads(data.decode(), nbformat.NO_CONVERT)
    nbformat.validate(json.loads(data))
    return notebook


def outputs(notebook):
    """What each code cell shows: its words, with a mark for each plot."""

    def shown(output):
        if output.output_type == "stream":
            return output.text
        if "image/png" in output.data:
            return "<plot>"
        return output.data["text/plain"]

    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [re.sub(r" at 0x\w+|\s", "", "".join(map(shown, cell.outputs))) for cell in cells]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a notebook. One kernel serves all, emptied between them, since its imports are most of the cost."""
    manager = KernelManager()
    manager.start_kernel(env=os.environ | {"OMP_NUM_THREADS": "1"})  # the other core has tests of its own

    def execute(data, folder=None):
        folder = folder or tmp_path_factory.mktemp("empty")
        notebook = read(data)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(RESET.format(str(folder))))
        notebook.cells.append(nbformat.v4.new_code_cell("assert 'fourfold' not in __import__('sys').modules"))
        client = NotebookClient(notebook, km=manager, timeout=120)
        client.execute()
        client.kc.stop_channels()
        notebook.cells = notebook.cells[1:-1]
        return notebook

    yield execute
    manager.shutdown_kernel(now=True)


def test_the_shipped_notebooks_give_what_the_pages_show(built_checkout, run):
    files = snapshot(built_checkout / "site")
    names = [name for name in files if name.endswith(".ipynb")]
    assert len(names) >= 18
    for name in names:
        saved, page = read(files[name]), BeautifulSoup(files[name.replace(".ipynb", ".html")], "html.parser")
        # A block inside an answer runs in silence, so here it is made to speak.
        silent = [cell.source.startswith("%%capture") for cell in saved.cells if cell.cell_type == "code"]
        got = outputs(run(files[name].replace(b"%%capture", b"")))
        assert ["" if is_silent else one for one, is_silent in zip(got, silent, strict=True)] == outputs(saved), name
        for printed in page.select(".output samp"):
            assert re.sub(r"\s", "", printed.text) in "".join(got), name
        assert "".join(got).count("<plot>") == len(page.select("img.plot")), name
        assert page.select_one(".notebook a[download]")["href"].endswith(name)


def test_seeds_hidden_blocks_and_hangul(course, run):
    course.alone(
        block("import random, numpy as np\nprint('noise')  # a private remark\nn = np.random.rand()", "hide")
        + block("print(n, random.random())")
        + "{% question %}\nWhy?\n{% answer %}\n"
        + block("m = 6 * 7\nprint(m)")
        + "{% endquestion %}\n\n"
        + block("import matplotlib.pyplot as plt\nplt.title('정밀도 −1')\nprint(m)", 'hide-code caption="A plot"')
        + block("import pandas as pd\npd.DataFrame({'칸': ['<b>']})")
        + block("exam_answer = 5", "hide")
    )
    data = course.files("ipynb")["ko/index.ipynb"]
    # A missing glyph would add a warning to the plot's cell.
    assert outputs(run(data)) == outputs(read(data))
    assert outputs(read(data))[:5] == ["", "", "0.54881350392732480.8444218515250481", "", "42<plot>"]
    assert b"private" not in data and b"exam_answer" not in data and b"&lt;b&gt;" in data
    assert re.search(r"(?s)<details>.*6 \* 7.*42.*</details>", prose(read(data)))


@pytest.mark.parametrize("path", ['"../data/행.csv"', 'f"../data/{chr(0xD589)}.csv"'])
def test_linked_data_comes_along_and_stays_inside_the_folder(course, run, tmp_path, path):
    course.alone("Home")
    course.write("part/a.ko.md", f"# A\n\n[rows](../data/행.csv)\n\n{block(f'print(len(open({path}).read()))')}")
    for number, rows in enumerate(["1,2", "3,4"]):  # which print the same
        course.write("data/행.csv", rows)
        data, folder = course.files("ipynb")["ko/part/a.ipynb"], tmp_path / str(number) / "empty"
        folder.mkdir(parents=True)
        assert outputs(run(data, folder)) == outputs(run(data, folder)) == ["", "3"]
        (written,) = (one for one in folder.parent.rglob("*") if one.is_file())
        assert written.is_relative_to(folder) and written.read_text() == rows
    written.write_text("my own")
    assert outputs(run(data, folder))[0] and written.read_text() == "my own"


def test_an_unlinked_or_large_file_stays_behind_with_a_warning(course, monkeypatch):
    course.write("key.csv", "secret")
    course.write("large.csv", "x" * 200)
    course.alone("[large](large.csv)\n\n" + block("open('key.csv').close()\nopen('large.csv').close()"))
    assert course.problems() == []
    monkeypatch.setattr(code_files, "MOST_CARRIED_BYTES", 100)
    built = pipeline.build(course.runner, TARGETS["ipynb"])
    unlinked, large = sorted(built.warnings)
    assert (unlinked.place.line, large.place.line) == (6, 7)
    assert "no page links to it" in unlinked.message and "at most" in large.message
    assert "b64decode" not in built.files["ko/index.ipynb"].decode() and "files/key.csv" not in built.files


def test_prose_in_the_markdown_of_jupyter_and_colab(course):
    course.write("a.png", b"PNG")
    course.write("next.ko.md", "# Next")
    course.alone(
        "From $5 to $10, $a*b*c$[^1] ![own](a.png) [on](next.ko.md) [up](#title)\n\n$$\nx^2\n$$\n\n> [!TIP]\n> Look\n\n"
        "{{ figure.cards(s) }}\n\n[^1]: A note\n\n" + block("1")
    )
    text = prose(read(course.files("ipynb")["ko/index.ipynb"]))
    for part in [
        r"From <span>\$</span>5 to <span>\$</span>10, $a*b*c$<sup>1</sup> ![own](data:image/png;base64,UE5H)",
        "[on](next.ipynb) [up](#title)",
        'name="title"',
        "$$x^2$$",
        "](data:image/png;base64,iVBOR",
        "1. A note",
    ]:
        assert part in text
    assert "[!TIP]" not in text
    course.write("course.yaml", "title: T\nlanguages: [ko]\nnotebooks: true\n")
    assert " on [up](#title)" in prose(read(course.files()["ko/index.ipynb"]))
    course.write("course.yaml", "title: T\nlanguages: [ko]\nnotebooks: true\nurl: https://example.org/c\n")
    assert "[on](https://example.org/c/ko/next.html)" in prose(read(course.files()["ko/index.ipynb"]))


def test_the_site_offers_notebooks_only_when_asked_and_only_of_code(course):
    course.page(block("print(1)"), name="lab")
    course.page("Words, and no code.\n\n" + block("x = 1", "hide"), name="words")
    assert not any(name.endswith(".ipynb") for name in course.files())
    course.write("course.yaml", "title: T\nnotebooks: true\n")
    files = course.files()
    assert sorted(name for name in files if name.endswith(".ipynb")) == ["en/lab.ipynb", "ko/lab.ipynb"]
    assert b".ipynb" not in files["en/words.html"] and b"colab" not in files["en/lab.html"]
    course.build("--format", "ipynb")
    assert "lab.ipynb" in prose(read((course.root / "site-ipynb/en/index.ipynb").read_bytes()))


def test_copied_code_runs_beside_its_downloads(course, tmp_path):
    course.alone("Home", "en")
    course.write("data/rows.csv", "abc")
    course.write(
        "part/a.en.md",
        "# A\n\n[rows](../data/rows.csv)\n\n"
        + block("é, rows = 1, open('../data/rows.csv').read()\nprint(rows)")
        + block("rows = rows.upper()\nprint(rows)")
        + block("rows = [x for x in 'own']\nprint(rows)")
        + block("unseen = 1", "hide")
        + block("more = unseen + 1")
        + block("print(more)"),
    )
    files = course.files()
    blocks = BeautifulSoup(files["en/part/a.html"], "html.parser").select(".code")
    notes = ["".join(note.text for note in one.select(".needs")) for one in blocks]
    assert ["code above" in note for note in notes] == [False, True, False, False, False]
    assert ["does not show" in note for note in notes] == [False, False, False, True, True]
    link = blocks[0].select_one(".needs a")
    (tmp_path / link.text).write_bytes(files[link["href"].removeprefix("../../")])
    done = subprocess.run([sys.executable, "-c", blocks[0].code.text], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "abc\n"
