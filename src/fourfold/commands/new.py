"""`fourfold new`."""

from pathlib import Path

import click

from fourfold.commands.shared import FOLDER, reporting_problems
lazy from fourfold.course.starter import write_starter


@click.command("new")
@click.argument("folder", metavar="DIR", type=FOLDER)
def command(folder: Path) -> None:
    """Write a small starter course that builds at once."""
    with reporting_problems(Path.cwd()):
        click.echo(write_starter(folder))
