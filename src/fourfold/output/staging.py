"""Replaces files so that neither a full disk nor Ctrl-C leaves the work half done."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fourfold.problems import Failure, Place, fail

STAGING = ".fourfold-staging"


@contextmanager
def staged(contents: Iterable[bytes], folder: Path) -> Iterator[list[Path]]:
    """Puts everything on the disk first. The block then only renames, and Ctrl-C waits for it."""
    from tempfile import TemporaryDirectory

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=STAGING, dir=folder) as staging:
        paths = []
        for number, data in enumerate(contents):
            paths.append(Path(staging, str(number)))
            paths[-1].write_bytes(data)
        pressed = []
        usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
        try:
            yield paths
        finally:
            signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt


def unwritable(error: OSError, path: Path) -> Failure:
    return fail(
        Place(str(path)), f"cannot write here: {error.strerror}", "check the path, its permissions and the disk"
    )
