"""Lists the source files in a folder."""

import os
from pathlib import Path

from fourfold.files import nfc
from fourfold.problems import Place, fail


def is_source(name: str) -> bool:
    """False for hidden files, caches, and what editors leave behind."""
    return not name.startswith((".", "#", "~", "__")) and not name.endswith("~")


def list_sources(folder: Path) -> list[str]:
    """The relative path of every source file below a folder. Raises Failure for a folder that cannot be read."""
    found, visited = [], set()
    for parent, folders, names in os.walk(folder, onerror=_refuse_unreadable, followlinks=True):
        visited.add(os.path.realpath(parent))
        unvisited = (name for name in folders if os.path.realpath(f"{parent}/{name}") not in visited)
        folders[:] = sorted(filter(is_source, unvisited))
        prefix = (parent[len(str(folder)) + 1 :] + "/").lstrip("/").replace(os.sep, "/")
        found += [prefix + name for name in names if is_source(name)]
    return sorted(found, key=nfc)


def _refuse_unreadable(error: OSError) -> None:
    """To skip the folder would take its pages off the site."""
    if not isinstance(error, (FileNotFoundError, NotADirectoryError)):
        raise fail(Place(str(error.filename)), f"cannot read this folder: {error.strerror}", "check its permissions")
