"""`fourfold publish`."""

from pathlib import Path

import click

from fourfold.commands.building import build_course
from fourfold.commands.shared import course_folder, overwrite_option, reporting_problems
lazy from fourfold.console import print_problems
lazy from fourfold.jobs.store import Store
lazy from fourfold.output.publishing import Remote
lazy from fourfold.render.formats import SITE


@click.command("publish")
@course_folder
@click.option("--remote", metavar="NAME", default="origin", show_default=True)
@overwrite_option
def command(root: Path, remote: str, overwrite: bool) -> None:
    """Build the course and push it to the gh-pages branch."""
    with reporting_problems(root):
        destination = Remote(root, remote)
        built = build_course(Store(root), SITE, destination.site_url(), destination.colab_url())
        print_problems(built.warnings, root)
        settings = built.course.settings
        click.echo(destination.publish(built.files, settings.title, settings.url, overwrite))
