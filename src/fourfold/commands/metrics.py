"""`fourfold metrics`."""

from pathlib import Path
from typing import Any

import click

from fourfold.commands.cost_option import cost_option
from fourfold.commands.data_options import data_file, reading_options
from fourfold.commands.shared import reporting_problems
lazy from fourfold.report.summary import metrics_summary


@click.command("metrics")
@data_file
@cost_option
@click.option("--json", "as_json", is_flag=True, help="Print unrounded values as JSON.")
def command(file: Path, as_json: bool, costs: Any, **options: Any) -> None:
    """Print the matrix and metrics of a scenario or a predictions file."""
    with reporting_problems(Path.cwd()):
        click.echo(metrics_summary(file, reading_options(file, options), costs, as_json))
