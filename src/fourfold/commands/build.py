"""`fourfold build`."""

from pathlib import Path

import click

from fourfold.commands.building import build_into
from fourfold.commands.shared import FOLDER, choice, course_folder, overwrite_option
from fourfold.render.formats import TARGETS
lazy from fourfold.course.model import URL_HINT, site_url


def _site_url(_context: click.Context, _option: click.Parameter, typed: str | None) -> str:
    url = site_url(typed) if typed else ""
    if url is None:
        raise click.BadParameter(f"'{typed}' is not the address of a site: {URL_HINT}")
    return url


@click.command("build")
@course_folder
@click.option("--format", "suffix", type=choice(*TARGETS), default="html", show_default=True)
@click.option("--out", type=FOLDER, help="Where to write.  [default: site, site-md or site-ipynb in the course]")
@click.option("--url", callback=_site_url, metavar="URL", help="Where the site will be, if course.yaml does not say.")
@overwrite_option
def command(root: Path, suffix: str, out: Path | None, url: str, overwrite: bool) -> None:
    """Build the course as HTML, Markdown or notebooks."""

    build_into(root, TARGETS[suffix], out or root / TARGETS[suffix].folder, overwrite, url)
