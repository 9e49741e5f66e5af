"""Starts slow imports before the pages are drafted."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fourfold.course.listing import list_sources
from fourfold.course.load import require_course
from fourfold.course.model import CONTENT, Course
from fourfold.execution.request import shared_imports
from fourfold.jobs.runner import Runner
from fourfold.problems import Mistake


def warm_up_first_build(runner: Runner) -> None:
    """With nothing remembered, every figure and all code is new, so their imports need not wait for the settings."""
    store = runner.store
    if store.get(key := store.key("built before")) is None:
        require_course(store.root)
        store.put(key, True)
        names = list_sources(store.root / CONTENT)
        _warm_up_for(_contents(runner, (f"{CONTENT}/{name}" for name in names if name.endswith(".md"))), runner)


def warm_up(course: Course, runner: Runner, scenarios: list[str]) -> None:
    """A changed scenario means new figures and output, so their slow imports start before anything else."""
    if not scenarios:
        return
    changed = [name.encode() for name in scenarios]
    pages = _contents(runner, (source.path for source in course.sources))
    _warm_up_for((page for page in pages if any(name in page for name in changed)), runner)
    for name in scenarios:
        course.scenarios.start(name)


def _contents(runner: Runner, paths: Iterable[str]) -> Iterator[bytes]:
    for path in paths:
        with suppress(Mistake):  # drafting reports it
            yield runner.store.read(runner.store.root / path)


def _warm_up_for(pages: Iterable[bytes], runner: Runner) -> None:
    modules: dict[str, None] = {}
    draws = False
    for page in pages:
        draws |= b"figure." in page or b"explore." in page
        if b"python run" in page:
            modules |= dict.fromkeys(shared_imports(page.decode(errors="replace")))
        if draws and modules:
            break
    if modules:
        runner.warm("snippet", modules)
    if draws:
        runner.warm_figures()
