"""`fourfold schema`."""

import click

from fourfold.commands.shared import choice
lazy from fourfold.course.schema import json_schema


@click.command("schema")
@click.argument("kind", type=choice("scenario", "course"))
def command(kind: str) -> None:
    """Print the JSON Schema of a scenario or of course.yaml, for editors."""
    click.echo(json_schema(kind), nl=False)
