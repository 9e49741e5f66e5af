"""Tells an `AccessRecorder` what the running code touches. Everything that Fourfold patches in Python is here."""

import ast
import os
import re
import site
import stat
import sys
import sysconfig
from collections.abc import Callable, Iterator
from functools import cache, wraps
from importlib.machinery import SourceFileLoader
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from fourfold.execution.file_access import AccessRecorder

_STANDARD = (sysconfig.get_path("stdlib") + os.sep, "<frozen")
_IMPORTLIB = (f"{_STANDARD[0]}importlib{os.sep}", "<frozen importlib")
_PACKAGES = tuple(folder + os.sep for folder in (*site.getsitepackages(), site.getusersitepackages()))
_FOURFOLD = str(Path(__file__).parents[1]) + os.sep
# Installed code is known by its version, and the system's pseudo-files have no content to compare.
UNWATCHED = (*_STANDARD, *_PACKAGES, _FOURFOLD, "/proc/", "/sys/", "/dev/")

_PROGRAM_EVENTS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork"}
# These open files from C, so the audit hook misses them.
_UNWATCHABLE_MODULES = ("pyarrow.parquet", "pyarrow.dataset", "pyarrow.feather", "polars", "duckdb", "h5py")
# For each event that changes the names in a folder: which of its arguments are paths, and which a `dir_fd`.
_RENAMING_EVENTS = {
    "os.remove": ((0,), 1),
    "os.rmdir": ((0,), 1),
    "shutil.rmtree": ((0,), 1),
    "os.mkdir": ((0,), 2),
    "os.rename": ((0, 1), 2),
    "os.link": ((1,), 3),
    "os.symlink": ((1,), 2),
}

_unwatched_stat = os.stat
_recorder: AccessRecorder | None = None


def record_with(recorder: AccessRecorder | None) -> None:
    """Starts reporting to a recorder, or with None stops."""
    global _recorder
    _install()
    _recorder = recorder


@cache
def _install() -> None:
    sys.addaudithook(_on_event)
    # No audit event tells of these. On Windows, those of os.path do not go through os.stat.
    for name in ("stat", "lstat", "access"):
        setattr(os, name, _noting_its_path(getattr(os, name)))
    for name in ("exists", "lexists", "isfile", "isdir", "islink"):
        setattr(os.path, name, _noting_its_path(getattr(os.path, name)))
    os.environ.__class__ = _WatchedEnvironment
    cached_code, start = SourceFileLoader.get_code, BaseProcess.start

    def start_unwatched(process: BaseProcess) -> None:
        _give_up()
        start(process)

    # Python trusts a .pyc by time and size, and would litter the course with them.
    def fresh_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if _recorder is None or _recorder.is_ignored(loader.path):
            return cached_code(loader, name)
        tree = ast.parse(loader.get_data(loader.path), loader.path)
        _recorder.note_code(tree)
        return compile(tree, loader.path, "exec", dont_inherit=True)

    BaseProcess.start = start_unwatched  # type: ignore[method-assign,assignment]
    SourceFileLoader.get_code = fresh_code  # type: ignore[method-assign,assignment]
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: record_with(None))


def _give_up() -> None:
    """The code rests on something that cannot be watched, so it will run at every build."""
    if _recorder:
        _recorder.accesses.repeatable = False


def _noting_its_path(function: Callable[..., object]) -> Callable[..., object]:
    @wraps(function)
    def noting(*arguments: Any, **options: Any) -> object:
        if _recorder and options.get("dir_fd") is None:
            _recorder.note_read("content", arguments[0] if arguments else options.get("path"))
        return function(*arguments, **options)

    for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
        if function in supported:
            supported.add(noting)
    return noting


class _WatchedEnvironment(type(os.environ)):  # type: ignore[misc]
    def __getitem__(self, name: str) -> Any:
        if _recorder and isinstance(name, str) and _asked_by_author(sys._getframe(1)):
            _recorder.note_variable(name)
        return super().__getitem__(name)

    def __iter__(self) -> Iterator[str]:
        if _asked_by_author(sys._getframe(1)):
            _give_up()
        return super().__iter__()  # type: ignore[no-any-return]


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if (recorder := _recorder) is None:
        return
    if event == "open":
        path, _, flags = arguments
        keeps_content = not flags & (os.O_TRUNC | os.O_EXCL)
        if keeps_content and not flags & os.O_WRONLY:
            recorder.note_read("content", path)
        if flags & (os.O_WRONLY | os.O_RDWR) and not _is_folder(path):
            recorder.note_write(path, keeps_content=keeps_content)
    elif event in _RENAMING_EVENTS:
        paths, dir_fd = _RENAMING_EVENTS[event]
        is_relative = len(arguments) > dir_fd and arguments[dir_fd] not in (None, -1)
        if not is_relative and not (event == "os.mkdir" and _is_folder(arguments[0])):
            for index in paths:
                recorder.note_write(arguments[index], follows_links=False)
    elif event == "os.truncate":
        recorder.note_write(arguments[0], keeps_content=True)
    elif event == "sqlite3.connect":
        if (name := re.sub(r"^file:|\?.*", "", os.fsdecode(arguments[0]))) not in ("", ":memory:"):
            recorder.note_database(name)
    elif event in ("os.listdir", "os.scandir"):
        _note_listing(recorder, event, arguments[0] or os.curdir, sys._getframe(1).f_code.co_filename)
    elif (
        event == "socket.connect"
        or (event == "import" and arguments[0].startswith(_UNWATCHABLE_MODULES))
        or (event in _PROGRAM_EVENTS and _asked_by_author(sys._getframe(1)))
    ):
        _give_up()


def _is_folder(path: Any) -> bool:
    try:
        return stat.S_ISDIR(_unwatched_stat(path).st_mode)
    except OSError, ValueError:
        return False


def _note_listing(recorder: AccessRecorder, event: str, folder: Any, caller: str) -> None:
    recorder.note_read("modules" if caller.startswith(_IMPORTLIB) else "names", folder)
    # An entry of scandir gives its file's size with no event. glob and walk never ask for it.
    if event == "os.scandir" and not caller.startswith(UNWATCHED):
        recorder.note_read("sizes", folder)


def _asked_by_author(frame: FrameType | None) -> bool:
    """Whether the call came from the page's code or a module of the course's, and not from a library."""
    while frame and (name := frame.f_code.co_filename).startswith(_STANDARD) and not name.startswith(_PACKAGES):
        if name.startswith(_IMPORTLIB):
            return False
        frame = frame.f_back
    return frame is not None and not frame.f_code.co_filename.startswith((*_PACKAGES, _FOURFOLD))
