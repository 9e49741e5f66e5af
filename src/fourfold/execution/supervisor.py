"""Starts a page's code in a child of this warm process, and ends it if it will not end itself.

Code runs in the page's real folder. One page at a time may write there, and afterwards its files are taken into
its result and the folder is put back. So every page's code finds the course just as its author saved it.
"""

import atexit
import multiprocessing
import os
import shutil
import sys
import time
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

lazy from filelock import FileLock

from fourfold.execution import child, faults, inspection
from fourfold.execution.child import Reply, RunRequest
from fourfold.execution.cleanup import kill_group, process_folder
from fourfold.execution.file_access import Accesses, modified
from fourfold.execution.journal import Journal
from fourfold.execution.libraries import preload
from fourfold.execution.request import Snippet, shared_imports
from fourfold.execution.results import Fault, Position, RunResult, WrittenFile
from fourfold.execution.screen import PRINTED
from fourfold.files import Reads, observe

GRACE = 2.0  # seconds for the child to report on its own overrun, with the line
MOST_WRITTEN_BYTES = 100 * 2**20


class Child:
    """A process that runs pages' code, and the pipe to it."""

    def __init__(self, method: str, scratch: Path) -> None:
        context: Any = multiprocessing.get_context(method)
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=child.serve, args=(theirs, self.connection, scratch))
        self.process.start()
        theirs.close()
        self.folder = process_folder(scratch, self.process.pid)

    def kill(self) -> None:
        kill_group(self.process.pid)
        self.process.kill()
        self.process.join()
        self.connection.close()


class Supervisor:
    """`content` is the course's folder of pages, and `lock` the file whose holder may write in it."""

    def __init__(self, content: Path, lock: Path, scratch: Path, parent: int) -> None:
        self._content, self._lock_file, self._scratch = content, lock, scratch
        self._method = os.environ.get("FOURFOLD_START_METHOD") or ("fork" if hasattr(os, "fork") else "spawn")
        self._parent = parent  # the build's process
        self._idle: Child | None = None  # one that the last page left unchanged
        self._lock, self._is_locked = ExitStack(), False
        self._modules = 0  # how many this process had imported at the last run; a fork lacks any since
        atexit.register(self._drop_idle)

    def _drop_idle(self) -> None:
        if self._idle:
            self._idle.kill()
            shutil.rmtree(self._idle.folder, ignore_errors=True)
        self._idle = None

    def run(self, snippet: Snippet) -> tuple[RunResult, Reads, bool]:
        """What came of the code, what it read, and whether that may be remembered."""
        code = "\n".join(snippet.blocks)
        if self._method == "fork":
            preload(shared_imports(code))
            if "matplotlib" in sys.modules:
                preload(["fourfold.execution.plots"])
        # A module of the course's may have the name of one that an earlier page imported.
        has_modules = any(any(Path(snippet.folder).glob(pattern)) for pattern in ("*.py", "*/__init__.py"))
        if has_modules or (self._method == "fork" and len(sys.modules) > self._modules):
            self._drop_idle()
        folders = tuple(os.path.realpath(folder) + os.sep for folder in (self._content, snippet.folder))
        task = RunRequest(snippet, folders, may_reuse=not has_modules)
        try:
            if inspection.may_write_unwatched(code):
                self._take_lock()
            ran_alone = self._is_locked
            ran, accesses = self._attempt(task, self._method)
            if not ran_alone and self._was_disturbed(task, accesses):
                ran, accesses = self._attempt(task, self._method)
            return _completed(task, ran, accesses)
        finally:
            self._lock.close()
            self._is_locked = False

    def _attempt(self, task: RunRequest, method: str) -> tuple[RunResult, Accesses]:
        process, self._idle = self._idle or Child(method, self._scratch), None
        self._modules, answer = len(sys.modules), None
        try:
            answer = self._answer_of(process, task)
            status = process.process.exitcode
        finally:
            if answer and answer.reusable:
                self._idle = process
            else:
                process.kill()
            printed = list(process.folder.glob(f"{PRINTED}*"))
            written = _written_files(task, answer.accesses) if answer else {}
            if self._idle:  # it wrote nothing
                for file in printed:
                    with suppress(OSError):
                        file.unlink()
            else:
                Journal(process.folder).roll_back()
                shutil.rmtree(process.folder, ignore_errors=True)
        block = max(len(printed) - 1, 0)
        if answer:
            return answer.ran._replace(written=written), answer.accesses
        if status is None:
            fault = Fault(Position(block), *faults.overrun(task.snippet))
        elif status < 0 and method == "fork":
            return self._attempt(task, "spawn")  # some system libraries, notably on macOS, abort in a forked process
        else:
            fault = Fault(Position(block), f"this code ended its process with status {status}", faults.LET_IT_END)
        return RunResult(fault=fault), Accesses()

    def _answer_of(self, process: Child, task: RunRequest) -> Reply | None:
        """None if the child dies, or is still running past its time."""
        deadline = time.monotonic() + task.snippet.seconds + GRACE
        try:
            process.connection.send(task)
            while time.monotonic() < deadline:
                self._stop_if_orphaned()
                if not wait([process.connection], 0.1):
                    if process.process.exitcode is not None:
                        break
                elif isinstance(message := process.connection.recv(), Reply):
                    return message
                else:
                    asked = time.monotonic()
                    self._take_lock()
                    deadline += time.monotonic() - asked
                    process.connection.send(None)
        except OSError, EOFError:
            process.process.join(GRACE)
        return None

    def _stop_if_orphaned(self) -> None:
        if os.getppid() != self._parent:
            raise SystemExit

    def _take_lock(self) -> None:
        if self._is_locked:
            return
        # Where the lock cannot be made, the course is read-only, and there is nothing to guard.
        with suppress(OSError):
            self._lock.enter_context(FileLock(self._lock_file))
        self._is_locked = True

    def _was_disturbed(self, task: RunRequest, accesses: Accesses) -> bool:
        """Whether the code may have seen another page's files. Takes the lock, so that none is there now."""
        seen = {key: saw for key, saw in accesses.reads.items() if key[0] != "modules" and _is_inside(key[1], task)}
        named = {name: file for name, file in accesses.named.items() if _is_inside(name, task)}
        if seen or named:
            self._take_lock()
        return any(observe(*key) != saw for key, saw in seen.items()) or any(
            modified(name) != file.modified for name, file in named.items()
        )


def _is_inside(name: str, task: RunRequest) -> bool:
    return (name + os.sep).startswith(task.content)


def _written_files(task: RunRequest, accesses: Accesses) -> dict[str, WrittenFile]:
    """The files that the code has left, as they are now."""
    positions: dict[str, Position] = {}
    for name, position in accesses.written.items():
        is_unchanged = name in accesses.updated and accesses.reads.get(("content", name)) == observe("content", name)
        if _is_inside(name, task) and Path(name).is_dir():
            positions |= {str(path): position for path in Path(name).rglob("*") if path.is_file()}
        elif Path(name).is_file() and not is_unchanged:
            positions[name] = position
    files, room = {}, MOST_WRITTEN_BYTES
    for size, name in sorted((Path(name).stat().st_size, name) for name in positions):
        content = None
        if _is_inside(name, task):
            room -= size
            content = Path(name).read_bytes() if room >= 0 else None
        files[name] = WrittenFile(accesses.written.get(name, positions[name]), content)
    return files


def _completed(task: RunRequest, ran: RunResult, accesses: Accesses) -> tuple[RunResult, Reads, bool]:
    """Adds what can be known only once the folder has been put back."""
    reads = {("content", name): file.fingerprint for name, file in accesses.named.items()} | accesses.reads
    reads |= {key: observe(*key) for key in accesses.deferred}
    read = {name: file.position for name, file in accesses.named.items() if file.fingerprint != "folder"}
    # What C code or another program wrote has no backup, and stays where it is.
    changed = {
        os.path.realpath(name): file.position
        for name, file in accesses.named.items()
        if _is_inside(name, task) and modified(name) != file.modified
    }
    written = _written_files(task, Accesses(written=changed)) | dict(ran.written)
    ran = ran._replace(read=read | accesses.read, written=written)
    return ran, reads, accesses.repeatable and not ran.fault and not changed
