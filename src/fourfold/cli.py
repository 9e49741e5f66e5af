"""The commands. Each imports its code only when it is chosen."""

import atexit
import gc
import io
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from fourfold.problems import Failure, counted

if TYPE_CHECKING:
    from fourfold.emit.draft import Target
    from fourfold.pipeline import Built

F = TypeVar("F", bound=Callable[..., None])

FOLDER = click.Path(file_okay=False, path_type=Path)
course_folder = click.argument(
    "root",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def data_file(command: F) -> F:
    """A scenario or a predictions file, and the options for reading the latter."""
    options = [
        click.argument("file", type=click.Path(path_type=Path)),
        click.option("--true", metavar="COL", help="The column of true labels."),
        click.option("--pred", metavar="COL", help="The column of predicted labels."),
        click.option("--score", metavar="COL", help="The column of scores for the positive class."),
        click.option("--count", metavar="COL", help="The column that says how many cases a row stands for."),
        click.option("--positive", metavar="LABEL", help="The positive class."),
        click.option(
            "--threshold", type=float, metavar="X", help="A score at or above it is positive.  [default: 0.5]"
        ),
        click.option("--case", type=choice("keep", "ignore"), help="Whether Spam and spam are two classes or one."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fourfold")
def commands() -> None:
    """Korean and English course pages and reports about classification metrics."""


@commands.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def new(folder: Path) -> None:
    """Write a small starter course that builds at once."""
    from fourfold.starter import write_starter

    with _problems(Path.cwd()):
        click.echo(write_starter(folder))


@commands.command()
@course_folder
@click.option("--format", "suffix", type=choice("html", "md"), default="html", show_default=True)
@click.option("--out", type=FOLDER, help="Where to write.  [default: site or site-md in the course]")
def build(root: Path, suffix: str, out: Path | None) -> None:
    """Build the course as HTML or Markdown."""
    from fourfold.emit.draft import TARGETS

    _build_into(root, TARGETS[suffix], out or root / ("site" if suffix == "html" else "site-md"))


@commands.command()
@course_folder
def check(root: Path) -> None:
    """Find every problem, and write no site. Warnings fail it too."""
    from fourfold.console import annotate
    from fourfold.emit.draft import TARGETS

    with _problems(root):
        try:
            built = _built(root, TARGETS["html"])
            if built.warnings:
                raise Failure(*built.warnings)
        except Failure as failure:
            annotate(failure.problems, root)
            raise
    click.echo(f"No problems in {counted(sum(len(page.sources) for page in built.course.pages), 'page')}.")


@commands.command()
@course_folder
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8000, or the next that is free]")
def serve(root: Path, port: int | None) -> None:
    """Preview the course on 127.0.0.1, rebuilding as you edit."""
    from fourfold.preview.session import preview

    with _problems(root):
        preview(root, port)


@commands.command()
@course_folder
@click.option("--out", type=FOLDER, required=True, help="Where to write.")
@click.option("--format", "suffix", type=choice("png", "svg", "pdf"), default="png", show_default=True)
def figures(root: Path, out: Path, suffix: Any) -> None:
    """Write every figure, in each language, as a file."""
    from fourfold.emit.draft import Target

    _build_into(root, Target("md", suffix, runs_code=False), out)


@commands.command()
@course_folder
@click.option("--remote", metavar="NAME", default="origin", show_default=True)
def publish(root: Path, remote: str) -> None:
    """Build the course and push it to the gh-pages branch."""
    from fourfold.console import report
    from fourfold.emit.draft import TARGETS
    from fourfold.output.publishing import Remote

    with _problems(root):
        destination = Remote(root, remote)
        built = _built(root, TARGETS["html"])
        report(built.warnings, root)
        click.echo(destination.publish(built.files, built.course.settings.url))


@commands.command()
@data_file
@click.option("--json", "as_json", is_flag=True, help="Print unrounded values as JSON.")
def metrics(file: Path, as_json: bool, **options: Any) -> None:
    """Print the matrix and metrics of a scenario or a predictions file."""
    from fourfold.summary import summarise

    with _problems(Path.cwd()):
        click.echo(summarise(file, _checked(file, options), as_json))


@commands.command()
@data_file
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The file to write.")
@click.option("--lang", type=choice("ko", "en"), help="One language only.  [default: both]")
@click.option("--format", "suffix", type=choice("html", "md"), help="[default: by the ending of --out, or html]")
def report(file: Path, out: Path, lang: str | None, suffix: str | None, **options: Any) -> None:
    """Write an explained evaluation of a scenario or a predictions file."""
    from fourfold.report import write_report

    if suffix is None and out != file and out.suffix.lower() not in (".html", ".htm", ".md", ".markdown"):
        raise click.UsageError("a report is HTML or Markdown: end --out in .html or .md, or give --format")

    with _problems(Path.cwd()):
        click.echo(write_report(file, _checked(file, options), out, lang, suffix))


@commands.command()
@click.argument("kind", type=choice("scenario", "course"))
def schema(kind: str) -> None:
    """Print the JSON Schema of a scenario or of course.yaml, for editors."""
    from fourfold.course.schema import json_schema

    click.echo(json_schema(kind), nl=False)


def main(arguments: list[str] | None = None) -> None:
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        # File names must mean the same in every locale, and Python settles their encoding as it starts.
        environment = {"PYTHONIOENCODING": sys.stdout.encoding, **os.environ}
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], environment)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console that lacks a character is no reason to fail
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are stopped too
    # A command is mostly imports, where collecting frees nothing; the same goes for the sweep at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    commands(arguments, prog_name="fourfold")


def _checked(file: Path, options: dict[str, Any]) -> Any:
    from math import isfinite

    from fourfold.course.single import Options, is_scenario

    if is_scenario(file) and (given := [name for name, value in options.items() if value is not None]):
        raise click.UsageError(f"--{given[0]} is for a predictions file; a scenario states this in its YAML")
    if not isfinite(options["threshold"] or 0):
        raise click.UsageError("--threshold must be a finite number")
    return Options(**options)


@contextmanager
def _problems(root: Path) -> Iterator[None]:
    from fourfold.console import report

    try:
        yield
    except Failure as failure:
        report(failure.problems, root)
        warnings = [problem.warning for problem in set(failure.problems)]
        click.echo(f"{counted(warnings.count(False), 'error')}, {counted(sum(warnings), 'warning')}.", err=True)
        sys.exit(1)
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
        sys.exit(130)


def _built(root: Path, target: "Target") -> "Built":
    from fourfold import pipeline
    from fourfold.console import ProgressBar
    from fourfold.jobs.runner import Runner
    from fourfold.jobs.store import Store

    with ProgressBar() as bar, Runner(Store(root), bar) as runner:
        runner.meanwhile["the writer's lock"] = lambda: import_module("filelock")
        return pipeline.build(runner, target)


def _build_into(root: Path, target: "Target", out: Path) -> None:
    from fourfold.console import report, shown
    from fourfold.output.writer import refuse_sources, write

    started, out = time.monotonic(), out.absolute()
    with _problems(root):
        refuse_sources(out, root)
        built = _built(root, target)
        report(built.warnings, root)
        written = write(built.files, out, "site" if target.runs_code else target.figures)
    removed = f", {written.removed:,} removed" if written.removed else ""
    files = (
        f"{counted(written.changed, 'file')} written{removed}"
        if any(written)
        else "already up to date"
        if built.files
        else "nothing to write"
    )
    click.echo(f"{built.summary} in {time.monotonic() - started:.2f} s. {shown(out)}: {files}.")
