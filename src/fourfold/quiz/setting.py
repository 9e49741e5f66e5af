"""Sets a quiz: load the page, draw its variants, run their jobs, and render the sheets or the bank with the key."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from fourfold.checks.exercises import ambiguous_exercises
from fourfold.checks.links import check_links
from fourfold.checks.translations import check_translations
from fourfold.course.load import SETTINGS, load_course
from fourfold.course.model import CONTENT, Course, Source
from fourfold.course.theme import Theme
from fourfold.figures.palette import stylesheet
from fourfold.files import decode, locate
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Entry
from fourfold.phases.finishing import finish_pages, written_files
from fourfold.problems import Failure, Place, Problem, fail, only_warnings
from fourfold.quiz.key import key_csv
from fourfold.quiz.leaks import refuse_folds, shown_answers
from fourfold.quiz.locating import find_quiz_page
from fourfold.quiz.moodle import moodle_xml
from fourfold.quiz.rendering import BankRenderer, QuizRenderer, SheetBody
from fourfold.quiz.solvability import Solvability, left_out_of_bank, refuse_typed_matrix
from fourfold.quiz.tasks import question_nodes
from fourfold.quiz.variants import Variants
from fourfold.render.draft import Draft, FinishedPage
from fourfold.render.formats import SITE, Target
from fourfold.render.templating import Templates
from fourfold.translation.findings import STALE, warnings_for
from fourfold.translation.review import review_translations

STYLES = ("assets/page.css", "quiz/sheet.css")


class Quiz(NamedTuple):
    """The sheets or the bank, and the key, ready to be written."""

    name: str  # tells its files from those of another quiz in the same folder
    course_title: Mapping[str, str]
    files: dict[str, bytes]
    warnings: list[Problem]


def set_quiz(runner: Runner, file: Path, count: int, seed: int, file_format: str) -> Quiz:
    """Raises Failure if the page is wrong, or if no numbers near its own meet its claims."""
    runner.begin()
    course, problems = load_course(runner)
    if not course.pages:  # a course of drafts alone is no mistake here
        problems = [problem for problem in problems if problem.place != Place(SETTINGS)]
    page, source = find_quiz_page(course, file)
    problems += _review_translation(course, source, runner)
    if not only_warnings(problems):
        raise Failure(*problems)
    course = replace(course, pages=(page,))
    variants = Variants(course, page, runner)
    target, make_files = FORMATS[file_format]
    written = variants.written[source]
    if not question_nodes(written.document):
        raise fail(Place(source.path), "this page asks nothing", "add exercise(...), choice(...) or {% question %}")
    refuse_folds(written.document)
    if written.figures:
        runner.warm_figures()
    if len(page.sources) > 1:
        problems += check_translations(course, variants.written, runner.store)
    problems += _warnings_as_written(course, variants, source, runner)

    drawn = variants.draw(source, seed) if variants.scenarios.used else repeat(written)
    drafts = list(_with_jobs_started(islice(drawn, count), course, target, runner))
    locale, templates = course.locales[source.language], Templates(course.theme, runner.store)

    def body_of(draft: Draft, *, is_drawn: bool = False) -> SheetBody:
        """A page that is only checked needs its figures described, and not drawn."""
        finished, linked = _finish(course, draft if is_drawn else draft._replace(figures={}), target, runner)
        finished = finished._replace(draft=finished.draft._replace(figures=draft.figures))
        return SheetBody(finished, locale, runner.store, templates.render, linked)

    bodies = [body_of(draft, is_drawn=True) for draft in drafts]
    for body in bodies:
        _refuse_data_files(course, body.page, variants)
    pages = [body_of(written), *bodies]
    solvability = Solvability(pages, is_bank=file_format == "moodle")
    for trials in variants.partly_redrawn(source):
        solvability.try_out(trials, body_of)
    solvability.check()
    refuse_typed_matrix(written.document, (one.scenario for one in variants.scenarios.used.values()))
    problems += shown_answers(pages)
    if file_format == "moodle":
        problems += left_out_of_bank(written.document)

    name = f"{file.name.lstrip('_').partition('.')[0]}-{source.language}"
    files = make_files(name, bodies, seed, course.theme)
    return Quiz(f"quiz {page.address} {source.language} {file_format}", course.settings.title, files, problems)


def _review_translation(course: Course, source: Source, runner: Runner) -> list[Problem]:
    """A stale paragraph is an error here, since a sheet has no notice, and its key may have gone stale with it."""
    review = review_translations(course, runner.store)
    review.record()
    problems = [problem for problem in review.problems if not problem.warning]
    problems += [text.warning for text in review.stale_texts if text.language == source.language]
    for (original, translation), findings in review.findings.items():
        if translation.path == source.path:
            stale = warnings_for([one for one in findings if one.kind in STALE], original.path, source.path)
            problems += [replace(warning, warning=False) for warning in stale]
            problems += warnings_for([one for one in findings if one.kind not in STALE], original.path, source.path)
    return problems


def _with_jobs_started(drafts: Iterator[Draft], course: Course, target: Target, runner: Runner) -> Iterator[Draft]:
    """The workers draw one variant's figures while the next variant's numbers are sought."""
    for draft in drafts:
        if draft.script:
            runner.start(draft.script.job)
        for figure in draft.figures.values():
            runner.start(figure.job(target.figures, course.theme.fonts))
        yield draft


def _warnings_as_written(course: Course, variants: Variants, source: Source, runner: Runner) -> list[Problem]:
    """A variant's own warnings would mislead, since a typed number may match one of its values by chance."""
    written, used = variants.written[source], variants.scenarios.used
    problems = [warning for completed in used.values() for warning in completed.warnings]
    finish_pages(course, {source: Entry(written._replace(figures={}), {}, "")}, runner, SITE, problems)
    if not used:
        message = "this page uses no scenario file, so every variant has the same numbers"
        return [*problems, Problem(Place(source.path), message, "take its numbers from one", warning=True)]
    mended_by_drawing = ambiguous_exercises(written.document)
    return [problem for problem in problems if problem not in mended_by_drawing]


def _finish(course: Course, draft: Draft, target: Target, runner: Runner) -> tuple[FinishedPage, dict[str, bytes]]:
    """A variant with the results of its jobs, and the files that it links to."""
    source, links = draft.source, [link for link in draft.links if link.kind == "file"]
    drafts = {source: draft._replace(links=links, problems=[], typed_numbers=b"")}
    written = written_files(course, drafts, runner)
    checked = check_links(course, drafts, written, runner.store)
    entries = {source: Entry(drafts[source], {}, "")}
    pages = finish_pages(course, entries, runner, target, checked.problems, checked.corrected, written)
    return pages[source], checked.files


def _refuse_data_files(course: Course, page: FinishedPage, variants: Variants) -> None:
    """A student who worked from a scenario's own file would get other numbers than the key."""
    uses = {str(locate(course.root / CONTENT, link.target)): link.place for link in page.draft.links}
    if script := page.draft.script:
        uses |= {path: script.place_of(position) for path, position in page.ran.read.items()}
    data = {os.path.realpath(path) for completed in variants.scenarios.used.values() for _, path in completed.reads}
    for path, place in uses.items():
        if os.path.realpath(path) in data:
            message = f"{Path(path).name} holds the numbers as written, and each variant has others"
            raise fail(place, message, "use the variant's own numbers, as with table.matrix(s) or {{ s.y_true }}")


def _sheets(name: str, bodies: Sequence[SheetBody], seed: int, theme: Theme) -> dict[str, bytes]:
    styles = stylesheet() + "".join(decode(theme.read(sheet)) for sheet in STYLES)
    files, tasks = {}, []
    for variant, body in enumerate(bodies, 1):
        renderer = QuizRenderer(body, f"{seed} {variant}")
        context = {
            "body": Markup(renderer.page()),
            "title": body.page.draft.title,
            "variant": variant,
            "language": body.locale.language,
            "say": body.locale.say,
            "styles": styles,
        }
        sheet = body.render_template("quiz/sheet.html", context)
        files[f"{name}-{variant:0{len(str(len(bodies)))}}.html"] = sheet.encode()
        tasks.append(renderer.tasks)
    return files | {"key.csv": key_csv(tasks, bodies[0].locale)}


def _bank(name: str, bodies: Sequence[SheetBody], seed: int, _theme: Theme) -> dict[str, bytes]:
    variants = [BankRenderer(body, f"{seed} {variant}").questions() for variant, body in enumerate(bodies, 1)]
    locale = bodies[0].locale
    return {
        f"{name}.xml": moodle_xml(bodies[0].page.draft.title, variants, locale),
        "key.csv": key_csv([[question.task for question in variant] for variant in variants], locale),
    }


# Each format's kind of figure, and the function that makes its files.
FORMATS = {"html": (Target("html", "inline"), _sheets), "moodle": (Target("html", "png"), _bank)}
