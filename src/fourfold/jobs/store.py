"""Results remembered by their whole input. The folder is disposable: a damaged entry is a miss."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast
from zlib import crc32

from fourfold.files import Reads, digest, fingerprint, observe, read_source

FOLDER = ".fourfold-cache"
MOST_SPARE_BYTES = 64_000_000  # kept beyond what the last build used
LEAST_ENTRY_BYTES = 16_000  # a smaller entry counts as this much, which limits the number of files too


class Entry(NamedTuple):
    """A remembered result, which holds while the files in `reads` are unchanged."""

    value: Any
    reads: Reads
    stamp: str  # changes when the value does


@cache
def code_stamp() -> str:
    """A hash of Fourfold's own source, Python's version, and the version of everything installed."""
    sources = []
    for parent, below, names in os.walk(Path(__file__).parents[1]):
        below[:] = sorted(set(below) - {"__pycache__", "templates"})
        sources += [fingerprint(f"{parent}/{name}") for name in sorted(names) if name.endswith(".py")]
    installed = {
        name
        for folder in sys.path
        if os.path.isdir(folder)  # noqa: PTH112
        for name in os.listdir(folder)  # noqa: PTH208
        if name.endswith((".dist-info", ".egg-info"))
    }
    return digest(ascii((sys.version, sorted(installed), sources)).encode())


class Store:
    """The cache. With `on_disk` off, nothing outlives the process and no file is loaded as a pickle."""

    def __init__(self, root: Path, *, on_disk: bool = True, is_read_only: bool = False) -> None:
        self.root, self._is_read_only = root, is_read_only
        self._folder = root / FOLDER if on_disk else None
        self._used: dict[str, Entry] = {}
        self._used_last_build: dict[str, Entry] = {}
        self._sources: dict[str, bytes] = {}
        self._wrote = self._has_folder = False
        self.seen: Reads = {}
        self.is_repeatable = True  # whether the same `seen` is sure to give this build's result again

    @property
    def is_shared(self) -> bool:
        """Whether another process can leave results here."""
        return self._folder is not None and os.access(self._folder, os.W_OK)

    def begin(self) -> None:
        """Starts a build: every file will be looked at afresh."""
        self._used_last_build, self._used = self._used, {}
        self._sources, self.seen, self.is_repeatable, self._has_folder = {}, {}, True, False

    def read(self, path: Path, reads: Reads | None = None) -> bytes:
        """A source file's content, read once in a build so that every step sees the same bytes. Notes it in `reads`."""
        name = str(path)
        if name not in self._sources:
            self._sources[name] = read_source(path)
            self.note(read := {("content", name): digest(self._sources[name])})
            self.seen |= read
        if reads is not None:
            reads["content", name] = self.seen["content", name]
        return self._sources[name]

    def note(self, reads: Reads) -> None:
        """Adds what a step saw for itself. If that differs from before, a file was edited during the build."""
        for read, saw in reads.items():
            if self.seen.setdefault(read, saw) != saw:
                self.is_repeatable = False

    def sources_changed(self) -> bool:
        """Whether any file that this build got from `read` now has other content."""
        return any(observe("content", name) != self.seen["content", name] for name in self._sources)

    def observe(self, kind: str, name: str) -> str:
        """The fingerprint of a file or folder, taken once in a build."""
        if (kind, name) not in self.seen:
            self.seen[kind, name] = observe(kind, name)
        return self.seen[kind, name]

    def key(self, *parts: object) -> str:
        """The key of a result whose whole input is `parts`."""
        return digest(repr((code_stamp(), str(self.root), parts)).encode("utf-8", "backslashreplace"))

    def get(self, key: str) -> Entry | None:
        """The cached entry, if every file that it was made from is unchanged."""
        entry = self._used.get(key) or self._used_last_build.get(key) or self._load(key)
        if entry is None:
            return None
        for read, saw in entry.reads.items():
            if (self.seen.get(read) or self.observe(*read)) != saw:
                return None
        self._used[key] = entry
        return entry

    def put(self, key: str, value: object, reads: Reads | None = None) -> Entry:
        if self._folder is None or self._is_read_only:
            self._used[key] = Entry(value, reads or {}, self.key(key, reads))
            return self._used[key]
        data = pickle.dumps((value, reads or {}), pickle.HIGHEST_PROTOCOL)
        self._used[key] = entry = Entry(value, reads or {}, digest((key + digest(data)).encode()))
        with suppress(OSError):  # a course in a read-only folder still builds
            if not self._has_folder:
                self._folder.mkdir(exist_ok=True)
                (self._folder / ".gitignore").write_text("*\n")
            self._wrote = self._has_folder = True
            with open(f"{self._folder}{os.sep}{key}", "wb") as file:  # noqa: PTH123
                file.writelines([stamp := entry.stamp.encode(), _checksum(key, stamp, data), data])
        return entry

    def remember[T](self, parts: tuple[object, ...], compute: Callable[[], T]) -> T:
        """The result of a pure step, whose whole input is `parts`."""
        key = self.key(*parts)
        return cast(T, (self.get(key) or self.put(key, compute())).value)

    def keep[T](self, name: str, make: Callable[[], T]) -> T:
        """Like `remember`, for an object that cannot be pickled. It is kept in memory while builds go on using it."""
        self._used[name] = self._used.get(name) or self._used_last_build.get(name) or Entry(make(), {}, name)
        return cast(T, self._used[name].value)

    def trim(self) -> None:
        """Keeps what this build used, and the newest of the rest up to a bound."""
        if not self._wrote or self._folder is None:
            return
        self._wrote, room = False, MOST_SPARE_BYTES
        with suppress(OSError), os.scandir(self._folder) as found:
            spare = [file for file in found if file.name not in self._used and file.name != ".gitignore"]
            for file in sorted(spare, key=lambda file: -file.stat().st_mtime):
                room -= max(file.stat().st_size, LEAST_ENTRY_BYTES)
                if room < 0:
                    Path(file).unlink()

    def _load(self, key: str) -> Entry | None:
        if self._folder is None:
            return None
        try:
            with open(f"{self._folder}{os.sep}{key}", "rb") as file:  # noqa: PTH123
                stamp, checksum, data = file.read(32), file.read(4), file.read()
        except OSError:
            return None
        if checksum != _checksum(key, stamp, data):
            return None
        value, reads = pickle.loads(data)
        return Entry(value, reads, stamp.decode())


def _checksum(key: str, stamp: bytes, data: bytes) -> bytes:
    """A CRC that detects a damaged entry. It is much faster than hashing the entry again."""
    return crc32(data, crc32(key.encode() + stamp)).to_bytes(4)
