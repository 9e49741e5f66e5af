"""Problems and progress as the terminal shows them."""

import os
import re
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import click

from fourfold.files import decode, read_source
from fourfold.problems import Mistake, Problem, counted

MOST_SHOWN = 100
BAR_DELAY_SECONDS = 1.0
_QUOTABLE_SUFFIXES = (".md", ".markdown", ".yaml", ".yml", ".html", ".xml", ".txt")


def format_problems(problems: Iterable[Problem], root: Path) -> list[str]:
    """Each problem once, errors first: its place and cause, the offending line, and the hint."""

    @cache
    def lines_of(path: str) -> list[str]:
        with suppress(Mistake):
            return decode(read_source(root / path)).split("\n") if path.lower().endswith(_QUOTABLE_SUFFIXES) else []
        return []

    ordered = sorted(set(problems), key=lambda problem: (problem.warning, problem))
    texts = []
    for problem in ordered[:MOST_SHOWN]:
        path, line = problem.place.path, problem.place.line
        # A message may name a second place, which should open from here as well.
        message = re.sub(
            r"(?<= )content/(?=\S+:[0-9])", lambda _: display_path(root / "content") + "/", problem.message
        )
        label = "warning: " if problem.warning else ""
        parts = [f"{display_path(root / path)}:{line}: {label}{message}"]
        if quoted := "".join(lines_of(path)[line - 1 : line]).strip():
            parts.append(f"{line:>6} | {quoted[:160]}{'…' if len(quoted) > 160 else ''}")
        if problem.hint:
            parts.append(f"  hint: {problem.hint}")
        texts.append("\n".join(map(printable, parts)))
    if len(ordered) > MOST_SHOWN:
        texts.append(f"… and {len(ordered) - MOST_SHOWN:,} more")
    return texts


def count_problems(problems: Iterable[Problem]) -> str:
    """A sentence that counts the errors and the warnings."""
    warnings = [problem.warning for problem in set(problems)]
    return f"{counted(warnings.count(False), 'error')}, {counted(sum(warnings), 'warning')}."


def printable(text: str) -> str:
    """Replaces control characters, so that text from a file cannot start a new line or control the terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f]", " ", text)


def display_path(path: Path) -> str:
    """A path for a message: relative to the working folder, if it lies inside it."""
    path = Path(os.path.normpath(path))
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def print_problems(problems: Iterable[Problem], root: Path) -> None:
    """Prints problems on standard error."""
    print_formatted(format_problems(problems, root))


def print_formatted(texts: Iterable[str]) -> None:
    """The same, for what `format_problems` gave."""
    for text in texts:
        first, newline, rest = text.partition("\n")
        click.echo(click.style(first, fg="yellow" if ": warning: " in first else "red") + newline + rest, err=True)


def annotate(problems: Iterable[Problem], root: Path) -> None:
    """Puts each problem on its line of a pull request, when run by GitHub Actions."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return

    def escaped(text: str, special: str) -> str:
        return re.sub(f"[{special}]", lambda found: f"%{ord(found[0]):02X}", text)

    for problem in sorted(set(problems)):
        path = Path(os.path.relpath(root / problem.place.path, os.environ.get("GITHUB_WORKSPACE"))).as_posix()
        file, text = escaped(path, "%\r\n:,"), escaped(f"{problem.message}\n{problem.hint}".strip(), "%\r\n")
        click.echo(f"::{'warning' if problem.warning else 'error'} file={file},line={problem.place.line}::{text}")


class ProgressBar:
    """Appears only on a terminal, and only once the work has proved long."""

    def __init__(self, label: str = "Building", *, counts_jobs: bool = True) -> None:
        """A bar that counts jobs shows their number, which may grow. Any other shows a percentage, and ends at 100."""
        self._label, self._counts_jobs = label, counts_jobs
        self._started = time.monotonic()
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None:
            if not sys.stderr.isatty() or time.monotonic() - self._started < BAR_DELAY_SECONDS:
                return
            self._bar = click.progressbar(
                length=total, label=self._label, show_pos=self._counts_jobs, show_eta=False, file=sys.stderr
            )
        self._bar.length = total
        self._bar.update(done - self._bar.pos)
        self._bar.render_progress()
        if done == total and not self._counts_jobs:
            self._bar.render_finish()
            self._bar = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.render_finish()
