"""The options that say how to read a predictions file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
lazy from math import isfinite

import click

from fourfold.commands.shared import choice
lazy from fourfold.console import ProgressBar
lazy from fourfold.metrics.labels import canonical
lazy from fourfold.predictions.requests import Columns
lazy from fourfold.scenarios.single import ReadingOptions, is_scenario


def _once(_: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    """Left to itself, click would keep the last value and ignore the others."""
    if len(set(values)) > 1:
        way = "; to compare two models, give the second with --against" if option.name in ("pred", "score") else ""
        raise click.UsageError(f"{option.opts[0]} is given more than once{way}")
    return values[0] if values else None


def _option[F: Callable[..., None]](name: str, metavar: str | None, text: str, kind: Any = str) -> Callable[[F], F]:
    return click.option(name, metavar=metavar, help=text, type=kind, multiple=True, callback=_once)


def data_file[F: Callable[..., None]](command: F) -> F:
    """A scenario or a predictions file, and the options for reading the latter."""
    options: list[Callable[[F], F]] = [
        click.argument("file", type=click.Path(path_type=Path)),
        _option("--true", "COL|FILE", "The column of true labels, or a file of them."),
        _option("--pred", "COL", "The column of predicted labels."),
        _option("--score", "COL|none", "The column of scores for the positive class."),
        _option("--count", "COL|none", "The column that says how many cases a row stands for."),
        _option("--weight", "COL|none", "The column of sample weights."),
        _option("--positive", "LABEL", "The positive class; with three or more, it is set against the rest."),
        _option("--labels", "A,B,C", "The classes, in order."),
        _option("--threshold", "X", "A score at or above it is positive.  [default: 0.5, from 0 to 1]", float),
        _option("--case", None, "Whether Spam and spam are two classes or one.", choice("keep", "ignore")),
        _option("--rows", None, "The file is a saved matrix, with these as its rows.", choice("actual", "predicted")),
        _option("--match", None, "How a second file's rows are matched with these.", choice("id", "order")),
        click.option("--skip-missing", is_flag=True, default=None, help="Leave out rows with no truth or prediction."),
        _option("--against", "COL|FILE", "Another model's predictions for the same cases."),
        _option("--against-score", "COL", "Another model's scores for the same cases."),
        _option("--by", "COL|none", "Also give results for each group in this column."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def reading_options(file: Path, options: dict[str, Any]) -> Any:
    if is_scenario(file) and (given := [name for name, value in options.items() if value is not None]):
        name = given[0].replace("_", "-")
        raise click.UsageError(f"--{name} is for a predictions file; a scenario states this in its YAML")
    if not isfinite(options["threshold"] or 0):
        raise click.UsageError("--threshold must be a finite number")
    labels = () if options["labels"] is None else tuple(map(canonical, options["labels"].split(",")))
    if len(labels) == 1 or len(set(labels) - {""}) != len(labels):
        raise click.UsageError("--labels needs two classes or more, each of them once, as in --labels cat,dog,fox")
    return ReadingOptions(
        Columns(**{role: options[role] for role in vars(Columns())}),
        options["positive"],
        labels,
        options["threshold"],
        options["case"],
        bool(options["skip_missing"]),
        options["rows"],
        options["match"],
        click.get_current_context().with_resource(ProgressBar("Reading", counts_jobs=False)),
    )
