"""Asks for jobs by their description, and runs only those whose result is not remembered."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from fourfold.files import digest
from fourfold.jobs.job import Job, Kind
from fourfold.jobs.store import Entry, Store
from fourfold.problems import Failure, Mistake
lazy from fourfold.jobs.pool import Pool

# Called several times a second while a build waits, with the number of finished jobs and of all jobs.
Progress = Callable[[int, int], None]


class Runner:
    """Runs jobs in worker processes, which stay alive from one build to the next until the runner is closed."""

    def __init__(self, store: Store, progress: Progress | None = None) -> None:
        self.store = store
        self._progress = progress
        self._pool: Pool | None = None
        self._results: dict[str, Entry | Failure | Mistake] = {}
        self.submitted: dict[str, Kind] = {}  # this build's jobs that were not remembered, by name
        # Work that the build needs later, by name. It is done early if this process would otherwise wait for a job.
        self.idle_work: dict[str, Callable[[], object]] = {}

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        self.store.trim()

    def cancel(self) -> None:
        """Stops the workers and forgets their unfinished jobs. The next job starts new workers."""
        if self._pool:
            self._pool.close()
        self._pool, self.submitted = None, {}

    def begin(self) -> None:
        """Starts a build, once the last one's jobs have finished."""
        self.finish()
        self.store.begin()
        self._results, self.submitted = {}, {}

    def warm(self, kind: Kind, modules: Iterable[str]) -> None:
        """Starts the slow imports for jobs that are about to come."""
        self._open_pool().warm(kind, tuple(modules))

    def warm_figures(self) -> None:
        self.warm("figure", ["matplotlib", "matplotlib.backend_bases", "fourfold.figures.render"])

    def start(self, job: Job) -> None:
        """Sends a job to a worker, unless it was started already or its result is cached."""
        if job.name in self._results or job.name in self.submitted:
            return
        if entry := self.store.get(self.store.key(job.name)):
            self._results[job.name] = entry
        else:
            self.submit(job)

    def remembers(self, job: Job) -> bool:
        return self.store.get(self.store.key(job.name)) is not None

    def submit(self, job: Job) -> None:
        self.submitted[job.name] = job.kind
        self._open_pool().submit(job)

    @contextmanager
    def helped_with(self, jobs: list[Job], workers: int) -> Iterator[None]:
        """For the length of the block, workers do these jobs, which only leave results in the store."""
        if workers and self.store.is_shared:
            self._open_pool().offer(jobs, workers)
        try:
            yield
        finally:
            if self._pool:
                self._pool.withdraw_offers()

    def collect(self) -> None:
        """Stores the results of the jobs that have ended, without waiting for any."""
        while self._pool and self._pool.has_answer:
            self._receive()

    def result(self, job: Job) -> Entry:
        """Waits for a job, and raises what it raised."""
        self.start(job)
        while job.name not in self._results:
            self._receive()
        if isinstance(result := self._results[job.name], Exception):
            raise result
        return result

    @property
    def is_busy(self) -> bool:
        """Whether a worker has any job left to do."""
        return self._pool is not None and self._pool.unfinished > 0

    def finish(self) -> None:
        """Waits for every job that was started."""
        for name in self.submitted:
            while name not in self._results:
                self._receive()

    def _open_pool(self) -> Pool:
        if self._pool is None:
            self._pool = Pool(self.store.root)
        return self._pool

    def _receive(self) -> None:
        pool = self._open_pool()
        while self.idle_work and not pool.has_answer:
            self.idle_work.popitem()[1]()
        if self._progress:
            self._progress(len(self.submitted) - pool.pending, len(self.submitted))
        if (done := pool.receive()) is None:
            return
        name, outcome = done
        if isinstance(outcome, Exception):
            self._results[name] = outcome
            return
        self.store.note(outcome.reads)
        if outcome.cacheable:
            self._results[name] = self.store.put(self.store.key(name), outcome.value, outcome.reads)
        else:
            self.store.is_repeatable = False
            self._results[name] = Entry(outcome.value, outcome.reads, digest(pickle.dumps(outcome.value)))
