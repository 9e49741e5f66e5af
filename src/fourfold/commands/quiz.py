"""`fourfold quiz`."""

import time
from pathlib import Path

import click

from fourfold.commands.shared import FOLDER, choice, overwrite_option, reporting_problems
from fourfold.problems import counted
lazy from fourfold.console import ProgressBar, display_path, print_problems
lazy from fourfold.course.load import find_root
lazy from fourfold.jobs.runner import Runner
lazy from fourfold.jobs.store import Store
lazy from fourfold.output.changes import backup_notice
lazy from fourfold.output.folder import refuse_sources, write_folder
lazy from fourfold.quiz.locating import hide_from_git, refuse_published
lazy from fourfold.quiz.setting import set_quiz

MOST_VARIANTS = 1000


@click.command("quiz")
@click.argument("page", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--variants", type=click.IntRange(1, MOST_VARIANTS), default=1, show_default=True, help="How many.")
@click.option("--out", type=FOLDER, required=True, help="Where to write. The key goes here too, so keep it private.")
@click.option("--format", "kind", type=choice("html", "moodle"), default="html", show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed draws other numbers.")
@overwrite_option
def command(page: Path, variants: int, out: Path, kind: str, seed: int, overwrite: bool) -> None:
    """Set a page as homework, with other numbers in each variant."""
    started, page, out = time.monotonic(), page.parent.resolve() / page.name, out.absolute()
    root = find_root(page)
    with reporting_problems(root):
        refuse_sources(out, root)
        refuse_published(out, root)
        with ProgressBar() as bar, Runner(Store(root), bar) as runner:
            quiz = set_quiz(runner, page, variants, seed, kind)
        print_problems(quiz.warnings, root)
        written = write_folder(quiz.files, out, root=root, title=quiz.course_title, kind=quiz.name, overwrite=overwrite)
        hide_from_git(out)
    outcome = f"{counted(written.changed, 'file')} written" if written.changed else "already up to date"
    seconds = time.monotonic() - started
    summary = f"Set {counted(variants, 'variant')} in {seconds:.2f} s."
    click.echo(f"{summary} {display_path(out)}: {outcome}.{backup_notice(written)}")
