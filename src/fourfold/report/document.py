"""A report as one document: the built-in page of each language, sent through the pipeline."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fourfold.analysis.evaluation import Evaluation
from fourfold.checks.translations import check_translations
from fourfold.console import print_problems
from fourfold.course.model import Course, Page, Settings, Source
from fourfold.course.theme import BUILT_IN, Theme
from fourfold.figures.palette import stylesheet
from fourfold.files import decode
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Entry, Store
from fourfold.metrics.scenario import Scenario
from fourfold.phases.drafts import draft_pages
from fourfold.phases.finishing import finish_pages
from fourfold.problems import Failure
from fourfold.render.draft import FinishedPage, figure_path
from fourfold.render.formats import TARGETS, Target
from fourfold.render.templating import Templates
from fourfold.report.findings import DataSource, Findings
from fourfold.scenarios.library import ScenarioLibrary
from fourfold.vocabulary.view import ScenarioView

GENERATOR = "<!-- generator: Fourfold -->"
STYLES = ("assets/page.css", "report/report.css")
SCRIPTS = ("report/report.js", "assets/line-breaks.js")


class Report(NamedTuple):
    """A report, ready to be written."""

    document: bytes
    figures: dict[str, bytes]  # to go beside a Markdown document, by name


def make_report(
    evaluation: Evaluation, source: DataSource, stem: str, languages: Sequence[str], suffix: str, runner: Runner
) -> Report:
    """`suffix` is "html" or "md". The names of a Markdown report's figures start with `stem`."""
    target, course = TARGETS[suffix], _course(evaluation.scenario, source, stem, languages, runner)
    scenario = replace(evaluation.scenario, name="s", title=course.settings.title)
    findings = {
        language: Findings(evaluation, source, ScenarioView(scenario, locale))
        for language, locale in course.locales.items()
    }
    try:
        pages = _pages(course, findings, True, target, runner)
    except Failure:
        # A label can be in a script that the figures' fonts lack, and a report takes no other fonts.
        pages = _pages(course, findings, False, target, runner)
    figures = {} if target.figures == "inline" else _figures(pages)
    return Report(_document(course, pages, target, runner.store), figures)


def _course(scenario: Scenario, source: DataSource, stem: str, languages: Sequence[str], runner: Runner) -> Course:
    """Its root is the built-in templates, so a page can include nothing from the working folder."""
    theme = Theme(runner.store, None)
    untitled = Settings({}, tuple(languages))
    locales = {language: theme.locale(language, untitled.digits)[0] for language in languages}
    names = {language: source.file or locale.say("comparison.model") for language, locale in locales.items()}
    settings = untitled._replace(title=scenario.title or names)
    # A figure's file is named after its page's address and its scenario.
    sources = {one: Source(f"report/report.{one}.md", one, f"{stem}-{one}") for one in languages}
    return Course(BUILT_IN, settings, (Page(stem, sources),), ScenarioLibrary({}, languages, runner), theme, locales)


def _pages(
    course: Course, findings: Mapping[str, Findings], draws_labels: bool, target: Target, runner: Runner
) -> list[FinishedPage]:
    """Each language is drafted by itself. Its page holds only words, and gets all its names from its findings."""
    entries: dict[Source, Entry] = {}
    (page,) = course.pages
    for language, source in page.sources.items():
        alone = replace(course, pages=(Page(page.address, {language: source}),))
        entries |= draft_pages(alone, runner, target, findings[language].names() | {"draws_labels": draws_labels})[0]
    problems = check_translations(course, {source: entry.value for source, entry in entries.items()}, runner.store)
    pages = finish_pages(course, entries, runner, target, problems)
    print_problems(problems, course.root)
    return list(pages.values())


def _document(course: Course, pages: Sequence[FinishedPage], target: Target, store: Store) -> bytes:
    templates = Templates(course.theme, store)
    bodies = {
        language: templates.body(page, target.pages, locale)
        for (language, locale), page in zip(course.locales.items(), pages, strict=True)
    }
    sheets = (decode(course.theme.read(name)) for name in STYLES)
    context = {
        "generator": GENERATOR,
        "titles": {page.draft.source.language: page.draft.title for page in pages},
        "bodies": bodies,
        "locales": course.locales,
        "styles": "".join([stylesheet(), *sheets]),
        "scripts": "".join(decode(course.theme.read(name)) for name in SCRIPTS),
    }
    return templates.render(f"report/document.{target.pages}", context).encode()


def _figures(pages: Sequence[FinishedPage]) -> dict[str, bytes]:
    return {
        figure_path(page.draft.source.address, figure.name, "svg"): page.drawings[number][0]
        for page in pages
        for number, figure in page.draft.figures.items()
    }
