"""A course in a scratch folder, built as a user builds it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from html import unescape
from pathlib import Path

import cmarkgfm
from click.testing import CliRunner
from cmarkgfm.cmark import Options

from fourfold import pipeline
from fourfold.commands.main import commands
from fourfold.problems import Failure
from fourfold.render.formats import TARGETS

REPOSITORY = Path(__file__).parents[1]
COUNTS = "counts:\n  tp: 2\n  fn: 2\n  fp: 1\n  tn: 5\n"


def fourfold(*arguments, cwd=None, env=None, python=(), **options):
    """Runs the real command line. `python` are options for the interpreter."""
    command = [sys.executable, *python, "-m", "fourfold", *map(str, arguments)]
    environment = os.environ | {"GITHUB_ACTIONS": "", "PYTHONIOENCODING": "utf-8"} | (env or {})
    return subprocess.run(
        command,
        cwd=cwd,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
        **options,
    )


def invoke(*arguments, cwd):
    """Runs the command line in this process, which is quicker. Each command is also tested as a process."""
    with chdir(cwd):
        done = CliRunner().invoke(
            commands, list(map(str, arguments)), env={"GITHUB_ACTIONS": ""}, catch_exceptions=False
        )
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def on_github(markdown):
    """Markdown as GitHub's own parser reads it."""
    return cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^<>]*>", "", html)).split())


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def clear(folder, keep=None):
    for entry in folder.iterdir():
        if entry.name != keep:
            shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()


class Course:
    """Starts with the scenario `s` (TP 2, FN 2, FP 1, TN 5) and no pages."""

    def __init__(self, root, runner=None):
        self.root, self.runner = root, runner
        self.write("course.yaml", "title: Test\n")
        self.write("scenarios/s.yaml", COUNTS)

    def write(self, name, text):
        """Writes a file under content/."""
        path = Path(os.path.normpath(self.root / "content" / name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def page(self, ko, en=None, name="index"):
        """A page in both languages. The text starts on line 3, below a title."""
        self.write(f"{name}.ko.md", f"# 제목\n\n{ko}\n")
        self.write(f"{name}.en.md", f"# Title\n\n{ko if en is None else en}\n")

    def alone(self, text, language="ko"):
        """Makes this a course of one page in one language. The text starts on line 3."""
        self.write("course.yaml", f"title: Test\nlanguages: [{language}]\n")
        self.write(f"index.{language}.md", f"# Title\n\n{text}\n")

    def run(self, *arguments, **options):
        return fourfold(*arguments, cwd=self.root, **options)

    def invoke(self, *arguments):
        return invoke(*arguments, cwd=self.root)

    def build(self, *arguments, **options):
        done = self.run("build", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    # The same pipeline in this process, with warm workers: for the many small cases.

    def files(self, suffix="html"):
        return pipeline.build(self.runner, TARGETS[suffix]).files

    def problems(self):
        try:
            return sorted(set(pipeline.build(self.runner, TARGETS["html"]).warnings))
        except Failure as failure:
            return sorted(set(failure.problems))

    def rendered(self, text, suffix="html", language="ko"):
        """The HTML that a reader gets for the text: ours, or GitHub's from our Markdown."""
        self.alone(f"BEGIN\n\n{text}\n\nFINISH", language)
        page = self.files(suffix)[f"{language}/index.{suffix}"].decode()
        page = on_github(page) if suffix == "md" else page
        return page.split("<p>BEGIN</p>")[1].split("<p>FINISH</p>")[0].strip()
