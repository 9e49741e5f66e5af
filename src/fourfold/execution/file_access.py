"""Notes what a page's code reads and writes, so that its output is never stale and its files stay its own."""

import ast
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from fourfold.execution import inspection
from fourfold.execution.journal import Journal
from fourfold.execution.results import Position
from fourfold.files import Reads, observe


class NamedFile(NamedTuple):
    """A file that a string in the code names, as it was before that code ran."""

    position: Position
    fingerprint: str
    modified: int


@dataclass
class Accesses:
    """What a page's code read and wrote."""

    reads: Reads = field(default_factory=dict)
    # What is looked at only after the rollback, such as a folder that the code listed while its own files were in it.
    deferred: set[tuple[str, str]] = field(default_factory=set)
    read: dict[str, Position] = field(default_factory=dict)  # the files among `reads`
    named: dict[str, NamedFile] = field(default_factory=dict)
    written: dict[str, Position] = field(default_factory=dict)  # by real path
    updated: set[str] = field(default_factory=set)  # those opened without being emptied, and so perhaps only read
    repeatable: bool = True  # false when the result rests on something that cannot be watched


def modified(name: str) -> int:
    """When a file was last written, or 0 if there is none."""
    try:
        return Path(name).stat().st_mtime_ns if Path(name).is_file() else 0
    except OSError, ValueError:
        return 0


class AccessRecorder:
    """`content` are the folders in which changes are rolled back, and `ignored` those that are not watched."""

    def __init__(
        self,
        content: tuple[str, ...],
        ignored: tuple[str, ...],
        journal: Journal,
        position: Callable[[], Position],
        before_writing: Callable[[], None],
    ) -> None:
        self.accesses = Accesses()
        self._content, self._ignored, self._journal = content, ignored, journal
        self._position, self._before_writing = position, before_writing
        self._strings: set[str] = set()  # the file names that the code spells out
        self._own: set[str] = set()  # real paths whose content the code made
        self._appended: set[str] = set()  # outside content/, where they grow from one run to the next
        self._lock, self._busy = RLock(), False

    def is_ignored(self, name: str) -> bool:
        return (name + os.sep).startswith(self._ignored)

    def note_code(self, tree: ast.Module, block: int | None = None) -> None:
        """Libraries written in C open files with no audit event, so a string that names a file counts as a read."""
        self.accesses.repeatable &= inspection.is_repeatable(tree)
        for path, line in inspection.named_files(tree):
            with self._noting(path) as name:
                self._strings.add(Path(name).name)
                if name and name not in self.accesses.named and not self._is_own(os.path.realpath(name)):
                    position = self._position() if block is None else Position(block, line)
                    self.accesses.named[name] = NamedFile(position, observe("content", name), modified(name))
        for path in inspection.attached_databases(tree):
            self.note_database(path)

    def note_read(self, kind: str, path: object) -> None:
        with self._noting(path) as name:
            if name and self._appended and os.path.realpath(name) in self._appended:
                self.accesses.repeatable = False
            if name:
                self._read(kind, name)

    def note_variable(self, name: str) -> None:
        """Of the environment."""
        with self._noting(os.curdir) as listening:
            if listening:
                self.accesses.reads.setdefault(("environment", name), observe("environment", name))

    def note_write(self, path: object, *, keeps_content: bool = False, follows_links: bool = True) -> None:
        with self._noting(path) as name:
            if not name:
                return
            folder, base = os.path.split(name)
            real = os.path.realpath(name) if follows_links else f"{os.path.realpath(folder)}{os.sep}{base}"
            if not keeps_content:
                self.accesses.updated.discard(real)
            if self._is_own(real):
                if real.startswith(self._content):
                    self.accesses.written.setdefault(real, self._position())
                return
            # Outside content/, only a file that the code names is the page's. The rest are libraries' own caches.
            if real.startswith(self._content) or base in self._strings:
                self._before_writing()
                self.accesses.written[real] = self._position()
                if keeps_content:
                    self.accesses.updated.add(real)
            if real.startswith(self._content):
                self._read("content", name)
                self._journal.back_up(Path(real))
            elif keeps_content:
                self._appended.add(real)
            self.accesses.named.pop(name, None)
            self._own.add(real)

    def note_database(self, path: str) -> None:
        """SQLite may or may not change a database that it opens."""
        for name in (path, f"{path}-wal"):
            self.note_read("content", name)
        if os.path.realpath(path).startswith(self._content):
            for name in (path, f"{path}-wal", f"{path}-journal"):
                self.note_write(name, keeps_content=True)
            if not modified(f"{path}-shm"):  # one that exists is in use by another program
                self.note_write(f"{path}-shm")

    def _is_own(self, real: str) -> bool:
        return real in self._own or any(str(folder) in self._own for folder in Path(real).parents)

    def _read(self, kind: str, name: str) -> None:
        accesses = self.accesses
        if (kind, name) in accesses.reads or (self._own and self._is_own(os.path.realpath(name))):
            return
        if kind != "content" and self._own:
            accesses.deferred.add((kind, name))
            return
        accesses.reads[kind, name] = observe(kind, name)
        if kind == "content" and accesses.reads[kind, name] != "folder":
            accesses.read[name] = self._position()

    @contextmanager
    def _noting(self, path: object) -> Iterator[str]:
        """Gives the absolute path, or nothing if it is not watched or if this is the recorder's own look at it."""
        with self._lock:
            if self._busy or not isinstance(path, (str, bytes, os.PathLike)):
                yield ""
                return
            self._busy = True
            try:
                name = os.path.abspath(os.fsdecode(path))  # noqa: PTH100
                yield "" if self.is_ignored(name) or "\0" in name else name
            finally:
                self._busy = False
