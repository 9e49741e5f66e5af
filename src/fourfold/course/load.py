"""Loads a course from its folder."""

from pathlib import Path

from fourfold.course.listing import list_sources
from fourfold.course.model import CONTENT, Course, Settings
from fourfold.course.theme import Theme
from fourfold.course.tree import find_pages, find_scenarios, find_unpublished
from fourfold.files import digest
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.problems import Failure, Mistake, Place, Problem, fail
from fourfold.scenarios.library import ScenarioLibrary
lazy from fourfold.course.settings import read_settings

SETTINGS = f"{CONTENT}/course.yaml"
# A scenario of one of these names would hide part of the page vocabulary.
RESERVED = ("figure", "table", "explore", "exercise", "term", "true", "false", "none", "self", "loop")


def find_root(page: Path) -> Path:
    """The folder of the course that holds a file, or else the current one."""
    return next((folder for folder in page.parents if (folder / SETTINGS).is_file()), Path.cwd().resolve())


def require_course(root: Path) -> None:
    if not (root / SETTINGS).is_file():
        hint = "run this in the folder that holds content/, or start a course with 'fourfold new DIR'"
        if (root / CONTENT / "course.yml").is_file():
            hint = "rename course.yml to course.yaml"
        raise fail(Place(SETTINGS), "there is no course here: this file is missing", hint)


def load_course(runner: Runner, url: str = "", colab: str = "") -> tuple[Course, list[Problem]]:
    """The course and its problems. `url` stands in if its settings give none. Colab finds its files at `colab`."""
    store = runner.store
    require_course(store.root)
    theme = Theme(store, store.root / "templates")
    settings, problems = _settings(store, theme.languages)
    settings = settings._replace(url=settings.url or url, colab=colab)
    names = list_sources(store.root / CONTENT)
    pages, misnamed_pages = find_pages(names, settings.languages, theme.languages)
    scenarios, misnamed_scenarios = find_scenarios(names)
    problems = [*problems, *misnamed_pages, *misnamed_scenarios, *theme.misplaced()]
    for name in RESERVED:
        if path := scenarios.pop(name, None):
            problems.append(Problem(Place(path), f"'{name}' already means something on a page", "rename this file"))
    if not pages:
        hint = f"write {CONTENT}/index.{settings.languages[0]}.md"
        problems.append(Problem(Place(SETTINGS), "this course has no pages", hint))
    locales = {}
    for language in settings.languages:
        locales[language], warnings = theme.locale(language, settings.digits)
        problems += warnings
    library = ScenarioLibrary(scenarios, settings.languages, runner)
    unpublished = tuple(find_unpublished(names, settings.languages))
    return Course(store.root, settings, tuple(pages), library, theme, locales, unpublished, tuple(names)), problems


def _settings(store: Store, known_languages: list[str]) -> tuple[Settings, list[Problem]]:
    def read() -> tuple[Settings, list[Problem]]:
        return read_settings(data, SETTINGS, known_languages)

    try:
        data = store.read(store.root / SETTINGS)
    except Mistake as mistake:
        raise Failure(mistake.at(Place(SETTINGS))) from None
    return store.remember(("settings", digest(data), known_languages), read)
