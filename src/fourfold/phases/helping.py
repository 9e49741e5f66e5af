"""Drafts a page in a worker, ahead of the build.

The worker loads the course for itself, and the draft reaches the build through the store alone. So it is held to its
inputs as one from an earlier build is, and a page that the worker leaves out is only drafted later.
"""

import gc
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from fourfold.course.load import load_course
from fourfold.course.model import Source
from fourfold.jobs.job import Job
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.phases.drafts import RememberedDrafts


class _NeedsJob(BaseException):
    """Leaves a page whose scenario is still being read. No handler of a page's mistakes catches it."""


class _RunnerOfRememberedJobs(Runner):
    def submit(self, job: Job) -> None:
        raise _NeedsJob


def draft_ahead(build: tuple[str, str, str], source: Source) -> None:
    """`build` is a name for the build, and its `url` and `colab`."""
    store, drafts = _load(*build)
    store.begin()  # which also lets go of the earlier pages
    with suppress(_NeedsJob):
        drafts.first(source)


@lru_cache(1)
def _load(_name: str, url: str, colab: str) -> tuple[Store, RememberedDrafts]:
    gc.set_threshold(300_000)  # this worker only drafts, which collects between pages
    store = Store(Path.cwd())
    course, _ = load_course(_RunnerOfRememberedJobs(store), url, colab)
    return store, RememberedDrafts(course, store, {})
