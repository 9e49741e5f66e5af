"""The rule for every written file: replace or remove it only if this writer wrote it and nobody has changed it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
lazy from shutil import copy2

from fourfold.files import digest
from fourfold.problems import Failure, Place, Problem, counted

BACKUPS = ".fourfold-backup"
UNKNOWN = "unknown"  # in place of a checksum, for a file of version 0.1.0, which recorded none
EDITED = "edited"  # in place of a checksum, for a file that is known to have been edited

# The checksums that each file may have, by its name. It has two while a write is under way.
Checksums = dict[str, list[str]]


class WriteSummary(NamedTuple):
    """How many files a write changed and removed."""

    changed: int
    removed: int
    backup: Path | None = None  # where the replaced files of version 0.1.0 were copied


@dataclass
class Changes:
    """The names of the files that a write will touch."""

    write: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    back_up: list[str] = field(default_factory=list)  # of those above, the ones that may have been edited

    def steps(self, files: Mapping[str, bytes]) -> list[tuple[str, bytes | None]]:
        """Removals come first, since a removed file may be in the way of a new folder."""
        return [*((name, None) for name in self.remove), *((name, files[name]) for name in self.write)]


def checksum(data: bytes) -> str:
    """Ignores the kind of line end, which git changes on checkout."""
    return digest(data.replace(b"\r\n", b"\n") if b"\r" in data else data)


def is_safe_name(name: str) -> bool:
    """False for a recorded name that points outside the folder, or into a repository."""
    return not {"", "..", ".git"} & set(name.replace("\\", "/").split("/"))


def plan_changes(
    files: Mapping[str, bytes], folder: Path, ours: Checksums, others: Mapping[str, str], overwrite: bool
) -> Changes:
    """What must change for `folder` to hold `files`. Raises Failure if that would lose anything.

    `ours` is what this writer wrote last time. `others` describes who else wrote a file, by the file's name.
    """
    changes, problems = Changes(), []
    unwanted = sorted(name for name in ours.keys() - files.keys() - others.keys() if _is_file_inside(folder, name))
    for name in (*unwanted, *files):
        found = _read(f"{folder}{os.sep}{name}")
        # On a disk that ignores case, a page renamed only in case finds its own old file, which is about to go.
        if found is not None and name not in ours and _is_among(folder, name, unwanted):
            found = None
        if name in files and found == files[name]:
            continue
        path, allowed = folder / name, ours.get(name, [])
        (changes.write if name in files else changes.remove).append(name)
        if obstacle := _obstacle(folder, name, unwanted):
            problems.append(obstacle)
        elif found is None or overwrite or (name in files and checksum(found) == checksum(files[name])):
            continue
        elif name in others:
            hint = "choose another folder with --out, or replace the file with --overwrite"
            problems.append(Problem(Place(str(path)), f"{others[name]} wrote a file of this name", hint))
        elif not allowed:
            hint = "move it away, choose another place with --out, or replace it with --overwrite"
            problems.append(
                Problem(Place(str(path)), "Fourfold did not write this file, and will not replace it", hint)
            )
        elif checksum(found) in allowed:
            continue
        elif UNKNOWN in allowed:
            changes.back_up.append(name)
        else:
            fate = "replaced" if name in files else "removed"
            message = f"this file was edited after Fourfold wrote it, and would be {fate}"
            hint = "move it away to keep your edit, or discard the edit with --overwrite"
            problems.append(Problem(Place(str(path)), message, hint))
    if problems:
        raise Failure(*dict.fromkeys(problems))
    return changes


def back_up(folder: Path, names: list[str], parent: Path) -> Path | None:
    """Copies files into a new folder under `parent`, which git ignores, and returns that folder."""
    if not names:
        return None
    backup = next(path for number in count(1) if not (path := parent / BACKUPS / str(number)).exists())
    backup.mkdir(parents=True)
    (backup.parent / ".gitignore").write_bytes(b"*\n")
    for name in names:
        (backup / name).parent.mkdir(parents=True, exist_ok=True)
        copy2(folder / name, backup / name)
    return backup


def backup_notice(written: WriteSummary) -> str:
    """A line to add to a command's closing message, or nothing."""
    if written.backup is None:
        return ""
    copies = counted(sum(path.is_file() for path in written.backup.rglob("*")), "file")
    return f"\nFourfold 0.1.0 kept no record of edits, so {written.backup} has a copy of {copies} that it wrote."


def _read(path: str) -> bytes | None:
    """A file's content, or None if there is no file. It avoids pathlib, which is slow for a whole site."""
    if not os.path.isfile(path):  # noqa: PTH113
        return b"" if os.path.lexists(path) else None
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()


def _obstacle(folder: Path, name: str, unwanted: list[str]) -> Problem | None:
    """Something in the way that not even --overwrite removes."""
    for parent in PurePosixPath(name).parents[:-1]:
        path = folder / parent
        if path.is_symlink() or (path.is_file() and str(parent) not in unwanted):
            return Problem(Place(str(path)), "the build needs a folder of its own here", "move this away")
    if (folder / name).is_dir():
        return Problem(Place(str(folder / name)), "a folder is where a file must go", "move it away")
    return None


def _is_among(folder: Path, name: str, names: list[str]) -> bool:
    return any(one.casefold() == name.casefold() and (folder / one).samefile(folder / name) for one in names)


def _is_file_inside(folder: Path, name: str) -> bool:
    """False if the file is gone, or is reached through a link."""
    path = folder / name
    return path.is_file() and path.parent.resolve() == folder.resolve() / PurePosixPath(name).parent
