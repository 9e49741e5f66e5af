"""Turns finished pages into the files of a site, or into figure files."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from fourfold.checks.notebooks import check_notebook
from fourfold.checks.theme_files import dead_addresses, unknown_blocks
from fourfold.course.model import Course, Source
from fourfold.execution.results import Plot, RunResult
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Entry
from fourfold.phases.drafts import result_of
from fourfold.phases.finishing import finish_page
from fourfold.problems import Failure, Place, Problem, fail, only_warnings
from fourfold.render.code_files import data_files
from fourfold.render.draft import FinishedPage, figure_path, plot_path
from fourfold.render.formats import NOTEBOOKS, Target
from fourfold.render.notebook_pages import as_notebook, has_notebook
from fourfold.render.site import Layout


def site_files(
    course: Course,
    pages: Mapping[Source, FinishedPage],
    linked: Mapping[str, bytes],
    runner: Runner,
    target: Target,
    problems: list[Problem],
) -> dict[str, bytes]:
    """The pages, the files that they link to, and any notebooks that they offer. Adds to `problems`."""
    pages = {
        source: page.with_data(data_files(course.root, source, page.ran, linked)) for source, page in pages.items()
    }
    notebooks = {
        source: as_notebook(course, page, linked, runner, has_neighbours=target.is_notebook)
        for source, page in pages.items()
        if has_notebook(course, target, page.draft)
    }
    problems += [problem for page in notebooks.values() for problem in check_notebook(page)]
    problems += unknown_blocks(course.theme)
    if target.is_notebook:
        return _gather([*Layout(course, notebooks, target.pages, runner.store).files(), *linked.items()])
    offered = Layout(course, pages, NOTEBOOKS.pages, runner.store).files_of(notebooks.values()) if notebooks else []
    files = _gather([*Layout(course, pages, target.pages, runner.store).files(), *offered, *linked.items()])
    if target.pages == "html":
        problems += dead_addresses(course.theme, files, course.settings.languages)
    return files


def render_ahead(course: Course, entries: Mapping[Source, Entry], runner: Runner, target: Target) -> None:
    """Renders each page as its jobs end, for as long as others still run. `site_files` finds the files remembered."""
    if not runner.is_busy or not target.makes_site or target.is_notebook:
        return
    waiting = {source: FinishedPage(entry.value, {}, RunResult(), {}, "") for source, entry in entries.items()}
    layout = Layout(course, waiting, target.pages, runner.store)
    for entry in entries.values():
        problems: list[Problem] = []
        page = finish_page(course, entry, runner, target, problems, {})
        if not runner.is_busy:
            return
        # Links and data files are known only at the end, and change the page.
        if page.draft.is_complete and only_warnings(problems) and not page.ran.written and not page.ran.read:
            with suppress(Failure):  # `site_files` meets it again, after the checks
                list(layout.files_of([page]))


def figure_files(pages: Mapping[Source, FinishedPage], runner: Runner, target: Target) -> dict[str, bytes]:
    files = {}
    for source, page in pages.items():
        for number, figure in page.draft.figures.items():
            path = figure_path(source.address, figure.name, target.figures)
            files[f"{source.language}/{path}"] = page.drawings[number][0]
        for number, plot in enumerate(_exported_plots(page, runner, target), 1):
            files[f"{source.language}/{plot_path(source.address, number, target.figures)}"] = plot.data
    return files


def _exported_plots(page: FinishedPage, runner: Runner, target: Target) -> list[Plot]:
    """Code that ran for the site runs again if its plots are wanted in another format, or if it saved any itself."""
    ran, script = page.ran, page.draft.script
    if script and (ran.saved_plots or (ran.plots() and target.figures != "png")):
        ran, _ = result_of(script.exporting(target.figures), runner)
        if ran.fault:
            raise fail(script.place_of(ran.fault.position), ran.fault.message, ran.fault.hint)
    return [plot for plot in ran.plots() if plot.format == target.figures]


def _gather(files: list[tuple[str, bytes]]) -> dict[str, bytes]:
    paths = Counter(path.casefold() for path, _ in files)
    if clashes := [path for path, _ in files if paths[path.casefold()] > 1]:
        message = f"two files would share the address {clashes[0]}"
        raise Failure(Problem(Place("content"), message, "rename the page or file that has this name"))
    return dict(files)
