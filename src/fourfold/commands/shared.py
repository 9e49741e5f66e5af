"""Arguments and error reporting that every command shares."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from fourfold.problems import Failure
lazy from fourfold.console import count_problems, print_problems

FOLDER = click.Path(file_okay=False, path_type=Path)
course_folder = click.argument(
    "root",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace files even if they were edited by hand, or are someone else's."
)


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


@contextmanager
def reporting_problems(root: Path) -> Iterator[None]:
    """Turns a Failure into messages and exit status 1."""
    try:
        yield
    except Failure as failure:
        print_problems(failure.problems, root)
        click.echo(count_problems(failure.problems), err=True)
        sys.exit(1)
