"""`fourfold check`."""

from pathlib import Path

import click

from fourfold.commands.building import build_course
from fourfold.commands.shared import course_folder, reporting_problems
from fourfold.problems import Failure, counted
lazy from fourfold.console import annotate
lazy from fourfold.jobs.store import Store
lazy from fourfold.render.formats import SITE


@click.command("check")
@course_folder
def command(root: Path) -> None:
    """Find every problem, and write no site. Warnings fail it too."""
    with reporting_problems(root):
        try:
            built = build_course(Store(root), SITE)
            if built.warnings:
                raise Failure(*built.warnings)
        except Failure as failure:
            annotate(failure.problems, root)
            raise
    click.echo(f"No problems in {counted(len(built.course.sources), 'page')}.")
