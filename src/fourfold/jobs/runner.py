"""Asks for jobs by their description, and runs only those whose result is not remembered."""

import pickle
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from fourfold.files import Reads, digest
from fourfold.jobs.store import Entry, Store
from fourfold.problems import Failure, Mistake

if TYPE_CHECKING:
    from fourfold.jobs.pool import Pool

Kind = Literal["figure", "snippet", "predictions", "scores"]

# Told how many jobs are done, of how many, while a build waits.
Progress = Callable[[int, int], None]


class Job(NamedTuple):
    kind: Kind
    name: str  # of its content
    packed: bytes  # the description, unpacked only by the worker that runs it


class Outcome(NamedTuple):
    value: object
    reads: Reads
    lasting: bool = True  # false when the result rests on something that cannot be watched


def job(kind: Kind, description: object) -> Job:
    return Job(kind, digest(ascii(description).encode()), pickle.dumps(description))


class Runner:
    """Its workers stay warm from one build to the next, until it is closed."""

    def __init__(self, store: Store, progress: Progress | None = None) -> None:
        self.store = store
        self._progress = progress
        self._pool: Pool | None = None
        self._results: dict[str, Entry | Failure | Mistake] = {}
        self.ran: dict[str, Kind] = {}
        # Work that will be needed later, to be done early only if there is time to fill.
        self.meanwhile: dict[str, Callable[[], object]] = {}

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.close()
        self.store.trim()

    def begin(self) -> None:
        self.finish()
        self.store.begin()
        self._results, self.ran = {}, {}

    def warm(self, kind: Kind, modules: Iterable[str]) -> None:
        """Starts the slow imports for jobs that are about to come."""
        self._started().warm(kind, tuple(modules))

    def start(self, job: Job) -> None:
        if job.name in self._results or job.name in self.ran:
            return
        if entry := self.store.get(self.store.key(job.name)):
            self._results[job.name] = entry
        else:
            self.ran[job.name] = job.kind
            self._started().submit(job)

    def result(self, job: Job) -> Entry:
        """Waits for a job, and raises what it raised."""
        self.start(job)
        while job.name not in self._results:
            self._receive()
        if isinstance(result := self._results[job.name], Exception):
            raise result
        return result

    def finish(self) -> None:
        for name in self.ran:
            while name not in self._results:
                self._receive()

    def _started(self) -> "Pool":
        if self._pool is None:
            from fourfold.jobs.pool import Pool

            self._pool = Pool(self.store.root)
        return self._pool

    def _receive(self) -> None:
        pool = self._started()
        while self.meanwhile and not pool.has_answer:
            self.meanwhile.popitem()[1]()
        if self._progress:
            self._progress(len(self.ran) - pool.pending, len(self.ran))
        if (done := pool.receive()) is None:
            return
        name, outcome = done
        if isinstance(outcome, Exception):
            self._results[name] = outcome
            return
        self.store.seen = outcome.reads | self.store.seen
        if outcome.lasting:
            self._results[name] = self.store.put(self.store.key(name), outcome.value, outcome.reads)
        else:
            self._results[name] = Entry(outcome.value, outcome.reads, digest(pickle.dumps(outcome.value)))
