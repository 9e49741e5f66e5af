"""Changes a set of files all at once: after an error or Ctrl-C, either all of them have changed or none has."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
lazy from shutil import copy2, rmtree
lazy from tempfile import gettempdir

lazy from filelock import FileLock

from fourfold.files import digest
from fourfold.problems import Failure, Place, fail

STAGING = ".fourfold-staging"


def replace_files(folder: Path, steps: Sequence[tuple[str, bytes | None]]) -> None:
    """Gives each named file its new content in order, or removes it for None. The caller holds `locked(folder)`."""
    for left_by_a_killed_process in folder.glob(f"{STAGING}*"):
        rmtree(left_by_a_killed_process)
    # Not `mkdtemp`: on Windows, a file moved out of such a folder stays readable by its owner alone.
    staging = folder / STAGING
    staging.mkdir(parents=True)
    try:
        for number, (_, data) in enumerate(steps):
            if data is not None:
                (staging / f"{number}.new").write_bytes(data)
        with _postponed_interrupt(), ExitStack() as undo:
            for number, (name, data) in enumerate(steps):
                path = folder / name
                try:
                    if data is None:
                        _move(path, staging / f"{number}.old", undo)
                        _remove_empty_parents(folder, name)
                    else:
                        undo.callback(_remove_empty_parents, folder, name)
                        _replace(path, staging / f"{number}.new", staging / f"{number}.old", undo)
                except OSError as error:
                    raise unwritable(error, path) from None
            undo.pop_all()
    finally:
        rmtree(staging, ignore_errors=True)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    source.replace(target)
    undo.callback(target.replace, source)
    undo.callback(source.parent.mkdir, parents=True, exist_ok=True)


def _replace(path: Path, new: Path, old: Path, undo: ExitStack) -> None:
    """The old file is copied aside, not moved, so that a killed process never leaves the path empty."""
    if os.path.lexists(path):
        copy2(path, old, follow_symlinks=False)
        new.replace(path)
        undo.callback(old.replace, path)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        new.replace(path)
        undo.callback(path.unlink)


def _remove_empty_parents(folder: Path, name: str) -> None:
    with suppress(OSError):  # a folder that still holds something stays
        for parent in PurePosixPath(name).parents[:-1]:
            (folder / parent).rmdir()


@contextmanager
def _postponed_interrupt() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends. Only the main thread ever receives it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits until no other process of this user is writing to the folder."""
    # The name differs by user, since one user cannot open another's lock file.
    name = digest(os.fsencode(f"{folder.resolve()} {os.path.expanduser('~')}"))  # noqa: PTH111
    with FileLock(Path(gettempdir()) / f"fourfold-{name}.lock"):
        yield


def unwritable(error: OSError, path: Path) -> Failure:
    hint = "check the folder's permissions and the disk, and close any program that has the file open"
    return fail(Place(str(path)), f"cannot write here: {error.strerror}", hint)
