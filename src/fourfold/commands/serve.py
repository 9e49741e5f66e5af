"""`fourfold serve`."""

from pathlib import Path

import click

from fourfold.commands.shared import course_folder, reporting_problems
lazy from fourfold.preview.session import preview


@click.command("serve")
@course_folder
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8000, or the next that is free]")
def command(root: Path, port: int | None) -> None:
    """Preview the course on 127.0.0.1, rebuilding as you edit."""
    with reporting_problems(root):
        preview(root, port)
