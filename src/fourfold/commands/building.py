"""Runs a build for a command, with a progress bar and a closing line."""

import time
from importlib import import_module
from pathlib import Path

import click

from fourfold.commands.shared import reporting_problems
from fourfold.problems import counted
lazy from fourfold import pipeline
lazy from fourfold.console import ProgressBar, display_path, format_problems, print_formatted
lazy from fourfold.jobs.runner import Runner
lazy from fourfold.jobs.store import Store
lazy from fourfold.output.changes import backup_notice
lazy from fourfold.output.folder import refuse_sources, write_folder
lazy from fourfold.phases.last_build import LastBuild
lazy from fourfold.pipeline import Built
lazy from fourfold.render.formats import Target

CURRENT = "already up to date"


def build_course(store: Store, target: Target, url: str = "", colab: str = "") -> Built:
    with ProgressBar() as bar, Runner(store, bar) as runner:
        runner.idle_work["the writer's lock"] = lambda: import_module("filelock")
        return pipeline.build(runner, target, url, colab)


def build_into(root: Path, target: Target, out: Path, overwrite: bool, url: str = "") -> None:
    started, out = time.monotonic(), out.absolute()
    with reporting_problems(root):
        refuse_sources(out, root)
        last = LastBuild(store := Store(root), out, target, url)
        if (warnings := last.warnings()) is not None:
            print_formatted(warnings)
            click.echo(f"Rebuilt nothing in {time.monotonic() - started:.2f} s. {display_path(out)}: {CURRENT}.")
            return
        built = build_course(store, target, url)
        print_formatted(warnings := format_problems(built.warnings, root))
        kind, title = "site" if target.makes_site else target.figures, built.course.settings.title
        written = write_folder(built.files, out, root=root, title=title, kind=kind, overwrite=overwrite)
    if target.makes_site and (notice := built.review.record()):
        click.echo(notice)
    last.remember(built.course, built.files, warnings)
    if written.removed:
        outcome = f"{counted(written.changed, 'file')} written, {written.removed:,} removed"
    elif written.changed:
        outcome = f"{counted(written.changed, 'file')} written"
    else:
        outcome = CURRENT if built.files else "nothing to write"
    seconds = time.monotonic() - started
    click.echo(f"{built.summary} in {seconds:.2f} s. {display_path(out)}: {outcome}.{backup_notice(written)}")
