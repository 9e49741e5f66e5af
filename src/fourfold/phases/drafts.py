"""Drafts the pages that are not remembered, and starts the jobs that they ask for."""

import gc
import os
from collections.abc import Mapping

from fourfold.course.model import Course, Source
from fourfold.execution.results import Fault, Position, RunResult
from fourfold.files import Reads
from fourfold.jobs.job import job
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Entry, Store
from fourfold.problems import Mistake
from fourfold.render.draft import Draft, Script
from fourfold.render.formats import NOTEBOOKS, Target
from fourfold.render.notebook_pages import has_notebook
from fourfold.translation.inheriting import source_page_of
lazy from fourfold.drafting import draft_page, redraft_page

PAGES_FOR_A_HELPER = 60  # fewer are drafted sooner than another process has done its imports
PAGES_IN_AN_EDIT = 4  # a command that drafts no more ends before collecting garbage could pay


def draft_pages(
    course: Course,
    runner: Runner,
    target: Target,
    given: Mapping[str, object] | None = None,
    *,
    with_notebooks: bool = False,
) -> tuple[dict[Source, Entry], int]:
    """Each page's draft, with its jobs started, and how many had to be made anew."""
    drafts = RememberedDrafts(course, runner.store, given or {})
    new = {source: None for source in course.sources if not drafts.has(source)}

    def with_jobs_started(entry: Entry) -> Entry:
        draft: Draft = entry.value
        if draft.script and not target.makes_site and not runner.remembers(draft.script.job):
            # It has to run anyway, so it gives its plots in the format that is wanted.
            draft = draft._replace(script=draft.script.exporting(target.figures))
        if draft.script:
            runner.start(draft.script.job)
        for figure in draft.figures.values():
            runner.start(figure.job(target.figures, course.theme.fonts))
            if with_notebooks and draft.source in new and has_notebook(course, target, draft):
                runner.start(figure.job(NOTEBOOKS.figures, course.theme.fonts))
        runner.collect()
        return entry._replace(value=draft)

    # Helpers start from the last page. This process takes whatever they have left in the store when it gets there.
    build = (os.urandom(8).hex(), course.settings.url, course.settings.colab)
    offers = [job("drafts", (build, source)) for source in reversed(new)]
    with runner.helped_with(offers, 0 if given else len(new) // PAGES_FOR_A_HELPER):
        entries = {source: with_jobs_started(drafts.first(source)) for source in course.sources}
    # Every page's code has started by now. The pages that quote theirs wait for it, and are drafted again.
    for first in [entry.value for entry in entries.values() if entry.value.awaits_code]:
        ran, stamp = result_of(first.script, runner)
        if not drafts.has(first.source, stamp):
            new[first.source] = None
        entries[first.source] = with_jobs_started(drafts.second(first, ran, stamp))
    return entries, len(new)


class RememberedDrafts:
    """A course's drafts, each made only if the store lacks it. `given` is as for `draft_page`."""

    def __init__(self, course: Course, store: Store, given: Mapping[str, object]) -> None:
        self._course, self._store, self._given = course, store, given
        self._shared = store.key(course.theme.stamp, course.settings, list(course.scenarios.paths.items()), given)
        self._keys: dict[Source, str] = {}
        self._drafted = 0

    def has(self, source: Source, ran_stamp: str | None = None) -> bool:
        return self._store.get(self._key(source, ran_stamp)) is not None

    def first(self, source: Source) -> Entry:
        if entry := self._store.get(key := self._key(source, None)):
            return entry
        return self._put(key, *draft_page(self._course, source, self._store, self._given))

    def second(self, first: Draft, ran: RunResult, ran_stamp: str) -> Entry:
        """The draft of a page that quotes its code, with what came of that."""
        if entry := self._store.get(key := self._key(first.source, ran_stamp)):
            return entry
        return self._put(key, *redraft_page(self._course, first, self._store, self._given, ran))

    def _key(self, source: Source, ran_stamp: str | None) -> str:
        if source not in self._keys:
            inherited = source_page_of(self._course, source, self._store)
            self._keys[source] = self._store.key("draft", self._shared, source, inherited)
        return self._keys[source] if ran_stamp is None else self._store.key(self._keys[source], ran_stamp)

    def _put(self, key: str, draft: Draft, reads: Reads) -> Entry:
        self._drafted += 1
        if self._drafted > PAGES_IN_AN_EDIT:
            gc.collect(0)  # Jinja leaves circles, which are quickest to free while the processor still has them cached
        return self._store.put(key, draft, reads) if draft.is_complete else Entry(draft, reads, "")


def draft_alone(course: Course, source: Source, runner: Runner) -> Draft:
    """One page's draft, made anew, with the values of its code if it quotes any."""
    draft, _ = draft_page(course, source, runner.store, {})
    if draft.awaits_code:
        draft, _ = redraft_page(course, draft, runner.store, {}, result_of(draft.script, runner)[0])
    return draft


def result_of(script: Script | None, runner: Runner) -> tuple[RunResult, str]:
    """Waits for a page's code. Gives what came of it, and a stamp that changes with that."""
    if script is None:
        return RunResult(), ""
    try:
        entry = runner.result(script.job)
    except Mistake as mistake:
        return RunResult(fault=Fault(Position(0), mistake.message, mistake.hint)), mistake.message
    return entry.value, entry.stamp
