"""The manual's examples run, and give what it says."""

import re
import shlex
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from harness import REPOSITORY, clear, fourfold, text_of

from fourfold import pipeline
from fourfold.commands.main import commands
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.render.formats import SITE

DOCS = [*sorted(REPOSITORY.glob("README*.md")), *sorted(REPOSITORY.glob("docs/*.md"))]
# A path in backticks with a colon, and then a fenced block, is a file to write.
FILE = re.compile(r"`([\w./-]+)`:\n\n(`{3,})\w*\n(.*?\n)\2\n", re.DOTALL)
COMMAND = re.compile(r"^fourfold ((?!new|serve|publish).*)", re.MULTILINE)


def read(name):
    return (REPOSITORY / name).read_text("utf-8")


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    with Runner(Store(tmp_path_factory.mktemp("docs").resolve())) as runner:
        yield runner


@pytest.fixture
def starter(runner):
    """A new course. It has the cache and the workers of the earlier tests, so that its own code is run once."""
    clear(root := runner.store.root, keep=".fourfold-cache")
    assert CliRunner().invoke(commands, ["new", str(root)]).exit_code == 0
    runner.store = Store(root)
    return runner


def follow(text, runner):
    """Writes a doc's files, runs its commands, and builds what they leave."""
    folder = runner.store.root
    for name, _, content in FILE.findall(text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    pipeline.build(runner, SITE)
    for command in COMMAND.findall(text):
        done = fourfold(*shlex.split(command, comments=True), cwd=folder)
        assert done.returncode == 0, (command, done.stderr)
    assert "ko/index.html" in pipeline.build(runner, SITE).files


@pytest.mark.parametrize(
    "doc", [doc for doc in DOCS if FILE.search(read(doc)) or COMMAND.search(read(doc))], ids=lambda doc: doc.name
)
def test_the_files_and_commands_of_each_doc(doc, starter):
    follow(read(doc), starter)


def test_the_first_chapters_false_claim(starter):
    text, folder = read("docs/first-chapter.md"), starter.store.root
    follow(COMMAND.sub("", text), starter)
    scenario = folder / "content/scenarios/spam.yaml"
    scenario.write_text(scenario.read_text("utf-8").replace("fp: 2", "fp: 20"), "utf-8")
    assert (
        re.search(r"```\n(content/01-basics/02-spam.ko.md:.*?)```", text, re.DOTALL)[1]
        in fourfold("build", cwd=folder).stderr
    )


def test_what_the_readmes_quote(course):
    readmes = read("README.md") + read("README.ko.md")
    for name, _, content in FILE.findall(readmes) + FILE.findall(read("docs/comparing.md"))[:1]:
        course.write(name.removeprefix("content/"), content)
    command = COMMAND.search(read("docs/comparing.md"))[1]
    assert fourfold(*shlex.split(command), cwd=course.root).returncode == 0
    assert fourfold("build", cwd=course.root).returncode == 0
    printed = text_of(course.read("comparison.html"))
    for name, old, new in (("02-recall.ko.md", "놓쳤", "찾았"), ("scenarios/late.yaml", "[1, 1, 0", "[1, 1, 1")):
        course.write(name, course.read(f"content/{name}").replace(old, new))
        printed += fourfold("build", cwd=course.root).stderr
    quoted = re.findall(r"(?m)^(?:> |(?=content/))(.+)", readmes)
    assert len(quoted) == 8
    assert [line for line in quoted if line.replace("**", "") not in printed] == []


def test_the_tables_of_the_vocabulary(course):
    course.write("scenarios/r.yaml", "y_true: [1, 0, 1]\ny_score: [0.9, 0.6, 0.4]")
    rows = re.findall(
        r"^\| `(\{\{.*\}\})` \| (.*) \|$",
        read("docs/pages.md") + read("docs/figures.md") + read("docs/homework.md"),
        re.MULTILINE,
    )
    assert len(rows) > 30
    for written, promised in rows:
        page = course.rendered(written.replace("\\|", "|"), language="en")
        if re.match(r"\{\{ (figure|table|explore|exercise)", written):
            assert re.search("<svg|<table|<details", page), written
        else:
            assert text_of(page) == promised


def test_the_table_of_comparisons_and_groups(course):
    text = read("docs/comparing.md")
    for name, _, content in FILE.findall(text):
        course.write(name.removeprefix("content/"), content)
    rows = re.findall(r"^\| `(\{\{.*\}\})` \| (.*) \|$", text, re.MULTILINE)
    names = '{% set c, g = new.against(old), new.by("region") %}'
    page = course.rendered("\n\n".join([names, *(written for written, _ in rows)]), language="en")
    assert re.findall("<p>(.*?)</p>", page) == [promised for written, promised in rows if "figure." not in written]
    assert page.count("<figure") == 2


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    prose = re.sub(r"(?s)(`+).*?\1", "", read(doc))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", prose):
        assert (target := doc.parent / unquote(path)).exists(), path
        if anchor:
            assert anchor in [title.lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", read(target))]
