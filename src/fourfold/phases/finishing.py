"""Joins each draft with the results of its jobs, and runs the checks that need those."""

from collections.abc import Mapping
from functools import partial

from fourfold.checks.translations import KEEP_NAMES_IN_DATA
from fourfold.checks.written_files import WrittenFiles, with_misuses
from fourfold.course.model import Course, Source
from fourfold.document.links import Destination
from fourfold.execution.results import RunResult, output_text
from fourfold.files import digest
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Entry
from fourfold.phases.drafts import result_of
from fourfold.problems import Failure, Mistake, Place, Problem, only_warnings
from fourfold.render.draft import Draft, FinishedPage
from fourfold.render.formats import Target
lazy from fourfold.checks.numbers.typed import check_typed_numbers


def written_files(course: Course, drafts: Mapping[Source, Draft], runner: Runner) -> WrittenFiles:
    scripts = {source: draft.script for source, draft in drafts.items() if draft.script}
    runs = {source: (script, result_of(script, runner)[0]) for source, script in scripts.items()}
    return WrittenFiles(course, runs, runner.store)


def finish_pages(
    course: Course,
    entries: Mapping[Source, Entry],
    runner: Runner,
    target: Target,
    problems: list[Problem],
    corrected: Mapping[Source, Mapping[Destination, Destination]] | None = None,
    written: WrittenFiles | None = None,
) -> dict[Source, FinishedPage]:
    """Waits for the jobs, adds to `problems`, and stops the build if any of them is an error."""
    pages = {
        source: finish_page(course, entry, runner, target, problems, (corrected or {}).get(source, {}))
        for source, entry in entries.items()
    }
    for page in pages.values():
        if page.draft.typed_numbers:
            key = ("typed numbers", digest(page.draft.typed_numbers), page.stamp)
            problems += runner.store.remember(key, partial(_check_numbers, page))
    if written:
        problems[:] = with_misuses(problems, written)
    if not only_warnings(problems):
        raise Failure(*problems)
    return pages


def _check_numbers(page: FinishedPage) -> list[Problem]:
    shown = "\n".join(map(output_text, page.outputs))
    return check_typed_numbers(page.draft.typed_numbers, shown, page.ran.numbers())


def finish_page(
    course: Course,
    entry: Entry,
    runner: Runner,
    target: Target,
    problems: list[Problem],
    corrected: Mapping[Destination, Destination],
) -> FinishedPage:
    """Waits for one page's jobs, and adds to `problems`."""
    draft: Draft = entry.value
    ran, ran_stamp = result_of(draft.script, runner)
    own = list(draft.problems)
    if draft.script and ran.fault:
        own.append(Problem(draft.script.place_of(ran.fault.position), ran.fault.message, ran.fault.hint))
    original = course.originals[draft.source].path
    problems += own if draft.source.path == original else _of_translation(own, draft, ran, original, problems)
    drawings, stamps = {}, [entry.stamp, ascii(corrected)]
    for number, figure in draft.figures.items():
        try:
            drawings[number], _, stamp = runner.result(figure.job(target.figures, course.theme.fonts))
            stamps.append(stamp)
        except Mistake as mistake:
            # One missing character is one message, however many figures have it.
            if all(problem.message != mistake.message for problem in problems):
                problems.append(mistake.at(figure.place))
    return FinishedPage(draft, drawings, ran, corrected, digest("".join([*stamps, ran_stamp]).encode()))


def _of_translation(
    own: list[Problem], draft: Draft, ran: RunResult, original: str, earlier: list[Problem]
) -> list[Problem]:
    """A translation runs its source's logic and code, so some of its problems are on the source's lines.

    If the source has an error, they are taken for repeats of it. If it has none, the translated words caused them.
    """
    if any(problem.place.path == original and not problem.warning for problem in earlier):
        return [problem for problem in own if problem.place.path != original]
    place = draft.script.starts[ran.fault.position.block] if draft.script and ran.fault else Place(draft.source.path)
    return [
        Problem(place, f"with this translation's words, {problem.place} fails: {problem.message}", KEEP_NAMES_IN_DATA)
        if problem.place.path == original and not problem.warning
        else problem
        for problem in own
    ]
