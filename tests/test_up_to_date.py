"""`build` skips everything when nothing has changed, and must never do so when something has."""

import os
import re
import sys

import pytest
from click.testing import CliRunner
from harness import COUNTS, snapshot

from fourfold import pipeline
from fourfold.commands.main import commands
from fourfold.translation import review

PAGE = """{{ s.recall }} [data](.data.csv) {% include "_note.md" %}

```python run
import os
print(open('../outside.txt').read(), os.environ.get('LESSON'), os.path.exists('.later'))
```"""

EDITS = {
    "a count": lambda course: course.write("scenarios/s.yaml", COUNTS.replace("tp: 2", "tp: 3")),
    "a linked file": lambda course: course.write(".data.csv", "2"),
    "an included file": lambda course: course.write("_note.md", "other"),
    "a file that code reads": lambda course: course.write("../outside.txt", "2"),
    "a file that code looked for": lambda course: course.write(".later", ""),
    "a variable that code reads": lambda _: os.environ.update(LESSON="2"),
    "a new page": lambda course: course.page("new", name="new"),
    "a page that is gone": lambda course: (course.root / "content/old.en.md").unlink(),
    "a new template": lambda course: course.write("../templates/strings/ko.yaml", "site: {output: 결과물}"),
    "the settings": lambda course: course.write("course.yaml", "title: Other"),
}


def build(course, *options):
    done = CliRunner().invoke(commands, ["build", str(course.root), *options], catch_exceptions=False)
    return re.sub(r"in [0-9.]+ s", "", done.output)


@pytest.fixture
def built(course, monkeypatch):
    monkeypatch.setenv("LESSON", "1")
    for name in (".data.csv", "_note.md", "../outside.txt"):
        course.write(name, "1")
    course.page(PAGE)
    course.page("old", name="old")
    assert "files written" in build(course)
    return course


def test_each_kind_of_edit_is_noticed(built):
    for name, edit in EDITS.items():
        before = snapshot(built.root / "site")
        assert "already up to date" in build(built), name
        edit(built)
        assert "written" in build(built) and snapshot(built.root / "site") != before, name
    assert "written" in build(built, "--url", "https://example.org/")


def test_a_changed_site_is_noticed(built):
    page, before = built.root / "site/ko/old.html", snapshot(built.root / "site")
    for lost in (page, built.root / "site/.fourfold-files.json"):
        lost.unlink()
        build(built)
        assert snapshot(built.root / "site") == before
    page.write_text("mine")
    assert "this file was edited" in build(built) and page.read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_an_output_link_that_now_leads_elsewhere_is_noticed(built, tmp_path):
    link = tmp_path / "current"
    for term in (tmp_path / "spring", tmp_path / "autumn"):
        term.mkdir()
        link.unlink(missing_ok=True)
        link.symlink_to(term)
        assert "files written" in build(built, "--out", str(link))
        assert (term / "ko/old.html").is_file()


def test_warnings_are_given_again(course):
    course.page("재현율은 0.625입니다.", "Recall is 0.625.")
    warnings = [line for line in build(course).splitlines() if "warning" in line]
    assert warnings and [line for line in build(course).splitlines() if "warning" in line] == warnings


def test_code_that_reads_the_clock_runs_again(course):
    course.alone("```python run\nimport time\nprint(time.time_ns())\n```")
    assert all("1 snippet" in build(course) for _ in range(2))


def test_a_page_that_is_away_while_the_course_is_listed(course, monkeypatch):
    course.page("text", name="away")
    page, load = course.root / "content/away.en.md", pipeline.load_course

    def load_without_the_page(*arguments):
        aside = page.rename(course.root / "aside")
        loaded = load(*arguments)
        aside.rename(page)
        return loaded

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "load_course", load_without_the_page)
        assert "no 'en' translation" in build(course)
    assert "no 'en' translation" not in build(course)


def test_a_lock_that_could_not_be_written_is_written_by_the_next_build(course, monkeypatch):
    def refuse(*_):
        raise PermissionError

    course.page("글입니다.", "Text.")
    with monkeypatch.context() as patch:
        patch.setattr(review, "write_lock", refuse)
        assert "Created" not in build(course)
    assert "Created content/translations.lock" in build(course)
