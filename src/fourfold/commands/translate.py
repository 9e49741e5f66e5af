"""`fourfold translate`."""

from pathlib import Path

import click

from fourfold.commands.shared import course_folder, reporting_problems
from fourfold.problems import Failure, Problem, counted
lazy from fourfold.console import ProgressBar, display_path, format_problems, printable
lazy from fourfold.course.load import load_course
lazy from fourfold.course.model import Course
lazy from fourfold.jobs.runner import Runner
lazy from fourfold.jobs.store import Store
lazy from fourfold.pipeline import build
lazy from fourfold.render.formats import SITE
lazy from fourfold.translation import tasks
lazy from fourfold.translation.review import review_translations


@click.command("translate")
@course_folder
@click.option("--start", metavar="PAGE", help="Write this page's missing translations, ready to be translated.")
@click.option(
    "--accept",
    metavar="[PAGE]",
    is_flag=False,
    flag_value="",
    help="Record that the translations of this page or YAML file, or of all, still hold.",
)
@click.option("--language", metavar="CODE", help="List the work of this language only.")
def command(root: Path, language: str | None, start: str | None, accept: str | None) -> None:
    """List what is missing or stale in the translations, with the text to translate."""
    if start is not None and accept is not None:
        raise click.UsageError("give --start or --accept, not both")
    has_errors = False
    with reporting_problems(root), ProgressBar() as bar, Runner(store := Store(root), bar) as runner:
        course, _ = load_course(runner)
        if language not in (None, *course.settings.languages):
            raise click.UsageError(f"the course's languages are {', '.join(course.settings.languages)}")
        if start is not None:
            lines = _start(course, start, store)
        elif accept is not None:
            lines = _accept(course, accept, language, store)
        else:
            lines, has_errors = _list(course, language, runner)
    click.echo("\n".join(map(printable, lines)))
    if has_errors:
        raise SystemExit(1)


def _start(course: Course, typed: str, store: Store) -> list[str]:
    page, _ = tasks.find_page(course, typed)
    paths = [display_path(course.root / path) for path in tasks.start_page(course, page, store)]
    lines = [f"Wrote {path}. Translate its words; in braces, only those in quotes." for path in paths]
    return lines or ["This page has every translation already. For a new language, add it to course.yaml."]


def _accept(course: Course, typed: str, language: str | None, store: Store) -> list[str]:
    return tasks.accept(course, typed, language, store) or ["There was nothing to accept."]


def _list(course: Course, language: str | None, runner: Runner) -> tuple[list[str], bool]:
    """The lines that list the work, and whether a build would fail."""
    review = review_translations(course, runner.store)
    left_out = [other for other in course.settings.languages[1:] if language not in (None, other)]
    items = [
        [f"{display_path(course.root / place.path)}:{place.line}: {task}", *text]
        for place, task, text in tasks.list_work(course, review, left_out)
    ]
    listed = {problem for problem in review.problems if problem.warning}
    others, has_errors = _other_problems(runner, listed, left_out)
    items += [text.split("\n") for text in others]
    closing = f"{counted(len(items), 'thing')} to do." if items else "Every translation is up to date."
    return [*(line for item in items for line in (*item, "")), closing], has_errors


def _other_problems(runner: Runner, listed: set[Problem], left_out: list[str]) -> tuple[list[str], bool]:
    """What a build finds besides stale paragraphs, such as words left in code, and whether any is an error."""
    try:
        problems, has_errors = build(runner, SITE).warnings, False
    except Failure as failure:
        problems, has_errors = list(failure.problems), True
    wanted = (one for one in set(problems) - listed if not _is_for(left_out, f"{one.place.path} {one.message}"))
    return format_problems(wanted, runner.store.root), has_errors


def _is_for(languages: list[str], text: str) -> bool:
    """Whether a path or a message names a page or a missing text of one of these languages."""
    return any(f".{language}.md" in text or f"no '{language}' " in text for language in languages)
