"""Worker processes, in lanes so that matplotlib, scikit-learn and Jinja are each imported once, side by side."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue

from fourfold.execution.cleanup import clean_up, kill_group
from fourfold.jobs.job import Job, JobOutput, Kind
from fourfold.problems import Failure, Mistake

JobResult = JobOutput | Failure | Mistake

# A lane gains a worker when its backlog would take longer than this, which pays for the new worker's imports,
# and a core is free.
BACKLOG_SECONDS = 3.0

# The same output on every machine: fixed hashing, UTF-8, and arithmetic in one thread, which forks safely.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "MPLBACKEND": "agg",
    "COLUMNS": "80",
    "LINES": "24",
    "NO_COLOR": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
BOOT = "import sys; sys.path.append(sys.argv[1]); from fourfold.worker import main; main(*sys.argv[2:])"


@dataclass
class Lane:
    """A queue of jobs that need the same libraries, and the workers that take from it."""

    waiting: SimpleQueue[Job | tuple[str, ...] | None] = field(default_factory=SimpleQueue)
    is_awaited: bool = True  # whether the build wants its answers
    workers: int = 0
    busy: set[int] = field(default_factory=set)  # the ids of the threads whose workers have a task
    answered: int = 0
    latest_start: float = 0.0
    seconds_per_job: float = 0.0  # a moving average

    def dismiss_workers(self) -> None:
        for _ in range(self.workers):
            self.waiting.put(None)


class Pool:
    """Hands jobs to worker processes, and adds workers when jobs queue up."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lanes = {"drawing": Lane(), "science": Lane(), "drafting": Lane(is_awaited=False)}
        self._done: SimpleQueue[tuple[str, JobResult]] = SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._scratch = tempfile.TemporaryDirectory(prefix="fourfold-", ignore_cleanup_errors=True)
        self._lock = threading.Lock()
        self._closed = False
        self._cores = os.process_cpu_count() or 1
        self.pending = 0

    def warm(self, kind: Kind, modules: tuple[str, ...]) -> None:
        self._lane(kind).waiting.put(modules)

    def submit(self, job: Job) -> None:
        self.pending += 1
        self._lane(job.kind).waiting.put(job)

    def offer(self, jobs: list[Job], workers: int) -> None:
        """Has up to this many workers do jobs whose answers nobody waits for. One core is left to the caller."""
        lane = self._lanes["drafting"]
        while lane.workers < min(workers, self._cores - 1):
            self._add_worker(lane)
        for job in jobs:
            lane.waiting.put(job)

    def withdraw_offers(self) -> None:
        """Their workers end after the job in hand, since a build needs the most memory in its last phases."""
        lane, self._lanes["drafting"] = self._lanes["drafting"], Lane(is_awaited=False)
        with suppress(Empty):
            while True:
                lane.waiting.get_nowait()
        lane.dismiss_workers()

    @property
    def has_answer(self) -> bool:
        return not self._done.empty()

    @property
    def unfinished(self) -> int:
        return self.pending - self._done.qsize()

    def receive(self) -> tuple[str, JobResult] | None:
        """The next finished job, or None after a moment without one."""
        # With an answer to take, this process is busy too.
        spare_cores = self._cores - self.has_answer - sum(len(lane.busy) for lane in self._lanes.values())
        for lane in (self._lanes["science"], self._lanes["drawing"]):
            backlog = lane.waiting.qsize()
            # One long job counts too: whatever waits behind it could be running.
            blocked = time.monotonic() - lane.latest_start if backlog else 0
            slow = max(backlog * lane.seconds_per_job / max(lane.workers, 1), blocked) > BACKLOG_SECONDS
            if slow and spare_cores > 0 and 0 < lane.workers < self._cores:
                self._add_worker(lane)
        try:
            done = self._done.get(timeout=0.1)
        except Empty:
            return None
        self.pending -= 1
        return done

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for lane in self._lanes.values():
            lane.dismiss_workers()
        for process in self._processes:
            kill_with_children(process)
        for process in self._processes:
            process.wait()
        clean_up(Path(self._scratch.name))
        self._scratch.cleanup()

    def _lane(self, kind: Kind) -> Lane:
        lane = self._lanes["drawing" if kind == "figure" else "science"]
        if not lane.workers:
            self._add_worker(lane)
        return lane

    def _add_worker(self, lane: Lane) -> None:
        lane.workers += 1
        lane.latest_start = time.monotonic()
        threading.Thread(target=self._feed_worker, args=(lane, self._spawn(lane)), daemon=True).start()

    def _spawn(self, lane: Lane) -> subprocess.Popen[bytes]:
        # -P keeps the working folder's modules out. A group of its own keeps Ctrl-C for this process, and a
        # session of its own keeps a page's code from the terminal.
        drawing = lane is self._lanes["drawing"]
        command = [sys.executable, "-P", "-c", BOOT, str(Path(__file__).parents[2]), self._scratch.name]
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._root,
            env=os.environ | ENVIRONMENT,
            process_group=0 if drawing else None,
            start_new_session=not drawing,
        )
        if drawing and sys.platform != "win32":
            # The other lane's imports take longest, so it gets a core to itself when cores are short.
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 5)
        self._processes.append(process)
        return process

    def _feed_worker(self, lane: Lane, process: subprocess.Popen[bytes]) -> None:
        """Feeds one worker, and replaces it if it dies."""
        while (task := lane.waiting.get()) is not None:
            assert process.stdin and process.stdout
            lane.latest_start = time.monotonic()
            lane.busy.add(threading.get_ident())
            try:
                pickle.dump(task, process.stdin)
                process.stdin.flush()
                answer, seconds = pickle.load(process.stdout)
            except OSError, EOFError, pickle.UnpicklingError:
                with self._lock:
                    if self._closed:
                        return
                    process = self._spawn(lane)
                answer = Mistake("the process that worked on this stopped without an answer", "is memory short?")
                seconds = 0.0
            lane.busy.discard(threading.get_ident())
            if isinstance(task, Job) and lane.is_awaited:
                # A lane's first job pays for imports, so its time is left out.
                lane.seconds_per_job = 0.8 * lane.seconds_per_job + 0.2 * seconds if lane.answered else 0.0
                lane.answered += 1
                self._done.put((task.name, answer))
        with self._lock:
            if not self._closed:
                self._processes.remove(process)
                process.kill()
                process.communicate()


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    kill_group(process.pid)
    process.kill()  # on Windows the first can fail, and the caller waits for this process
