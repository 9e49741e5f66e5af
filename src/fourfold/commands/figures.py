"""`fourfold figures`."""

from pathlib import Path
from typing import Any

import click

from fourfold.commands.building import build_into
from fourfold.commands.shared import FOLDER, choice, course_folder, overwrite_option
lazy from fourfold.render.formats import Target


@click.command("figures")
@course_folder
@click.option("--out", type=FOLDER, required=True, help="Where to write.")
@click.option("--format", "suffix", type=choice("png", "svg", "pdf"), default="png", show_default=True)
@overwrite_option
def command(root: Path, out: Path, suffix: Any, overwrite: bool) -> None:
    """Write every figure, in each language, as a file."""
    build_into(root, Target("md", suffix, makes_site=False), out, overwrite)
