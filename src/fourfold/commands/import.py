"""`fourfold import`."""

from pathlib import Path

import click

from fourfold.commands.shared import reporting_problems
from fourfold.problems import counted
lazy from fourfold.console import display_path, print_problems
lazy from fourfold.importing.writing import import_lesson


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
@click.option(
    "--to",
    "page",
    metavar="PAGE",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The new page, such as content/05-trees.en.md.",
)
@click.option("--run", is_flag=True, help="Try the code now, and take each cell that fails out of the run.")
def command(file: Path, page: Path, run: bool) -> None:
    """Turn a notebook, or another tool's Markdown, into a page."""
    with reporting_problems(Path.cwd()):
        imported = import_lesson(file, page.parent.resolve() / page.name, run=run)
    print_problems(imported.problems, Path.cwd())
    for path in imported.files:
        click.echo(f"Copied {display_path(path)}")
    left = f", with {counted(len(set(imported.problems)), 'thing')} to look at" if imported.problems else ""
    advice = "" if run else " No code has run: the next build runs it, or --run finds the cells that fail."
    click.echo(f"Wrote {display_path(imported.page)}{left}.{advice}")
