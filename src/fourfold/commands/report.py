"""`fourfold report`."""

from pathlib import Path
from typing import Any

import click

from fourfold.commands.cost_option import cost_option
from fourfold.commands.data_options import data_file, reading_options
from fourfold.commands.shared import choice, overwrite_option, reporting_problems
lazy from fourfold.render.formats import suffix_for
lazy from fourfold.report.writing import write_report


@click.command("report")
@data_file
@cost_option
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The file to write.")
@click.option("--lang", type=choice("ko", "en"), help="One language only.  [default: both]")
@click.option("--format", "suffix", type=choice("html", "md"), help="[default: by the ending of --out, or html]")
@overwrite_option
def command(
    file: Path, out: Path, lang: str | None, suffix: str | None, overwrite: bool, costs: Any, **options: Any
) -> None:
    """Write an explained evaluation of a scenario or a predictions file."""
    suffix = suffix or suffix_for(out)
    if suffix is None and out != file:
        raise click.UsageError("a report is HTML or Markdown: end --out in .html or .md, or give --format")

    with reporting_problems(Path.cwd()):
        click.echo(write_report(file, reading_options(file, options), costs, out, lang, suffix or "html", overwrite))
