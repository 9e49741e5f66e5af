"""Brings a folder into line with a build. It replaces and removes only what its record says it wrote."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fourfold.files import digest
from fourfold.output.staging import STAGING, staged, unwritable
from fourfold.problems import Failure, Place, Problem, fail

RECORD = ".fourfold-files.json"
RECORD_FORMAT = 1
SOURCES = ("content", "templates", ".fourfold-cache", ".git")


class Written(NamedTuple):
    changed: int
    removed: int


def refuse_sources(out: Path, root: Path) -> None:
    out = out.resolve()
    sources = [(root / name).resolve() for name in SOURCES]
    if root.is_relative_to(out) or any(out.is_relative_to(one) or one.is_relative_to(out) for one in sources):
        raise fail(
            Place(str(out)),
            "this output folder holds, or is among, the course's sources",
            "choose another, such as site",
        )


def write(files: Mapping[str, bytes], out: Path, kind: str = "site") -> Written:
    """Each `kind` prunes only its own files, so exporting PDFs leaves the PNGs and a site alone."""
    try:
        same = {name for name, owner in _recorded(out).items() if owner == kind} == set(files)
        if same and not _differing(files, out) and not any(out.glob(f"{STAGING}*")):
            return Written(0, 0)
        with _locked(out):
            return _update(files, out, kind)
    except OSError as error:
        raise unwritable(error, out) from None


def _update(files: Mapping[str, bytes], out: Path, kind: str) -> Written:
    from shutil import rmtree

    ours, changed = _recorded(out), _differing(files, out)
    kept = {name: owner for name, owner in ours.items() if owner != kind} | dict.fromkeys(files, kind)
    stale = sorted(name for name in ours.keys() - kept if _is_inside(out, name))
    if problems := [problem for name in changed if (problem := _in_the_way(out, name, ours))]:
        first, *others = dict.fromkeys(problems)
        more = f" (and {len(others):,} more are in the way)" if others else ""
        raise Failure(replace(first, message=first.message + more))
    for left_by_a_killed_build in out.glob(f"{STAGING}*"):
        rmtree(left_by_a_killed_build)
    # Until the end the record lists old and new alike, so a killed build disowns nothing.
    contents = [_record(ours | kept), _record(kept), *(files[name] for name in changed)]
    with staged(contents, out) as (meanwhile, afterwards, *ready):
        meanwhile.replace(out / RECORD)
        for name in stale:
            _remove(out, name)
        for name, path in zip(changed, ready, strict=True):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            path.replace(out / name)
        afterwards.replace(out / RECORD)
    return Written(len(changed), len(stale))


def _differing(files: Mapping[str, bytes], out: Path) -> list[str]:
    def holds(name: str, data: bytes) -> bool:
        with suppress(OSError), open(f"{out}{os.sep}{name}", "rb") as file:  # noqa: PTH123
            return file.read(len(data) + 1) == data
        return False

    return [name for name, data in files.items() if not holds(name, data)]


def _in_the_way(out: Path, name: str, ours: Mapping[str, str]) -> Problem | None:
    for part in PurePosixPath(name).parents[:-1]:
        if (out / part).is_symlink() or ((out / part).is_file() and str(part) not in ours):
            return Problem(Place(str(out / part)), "the build needs a folder of its own here", "move this away")
    path = out / name
    # On a disk that ignores case, a page renamed only in case finds its own old file.
    alike = (out / one for one in ours if one.casefold() == name.casefold())
    if os.path.lexists(path) and name not in ours and not any(one.exists() and one.samefile(path) for one in alike):
        hint = "move it away, or choose another folder with --out"
        return Problem(Place(str(path)), "Fourfold did not write this file, and will not overwrite it", hint)
    return None


def _is_inside(out: Path, name: str) -> bool:
    path = out / name
    return path.parent.resolve() == out.resolve() / PurePosixPath(name).parent and not path.is_dir()


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    with suppress(OSError):  # a folder that still holds something stays
        for folder in PurePosixPath(name).parents[:-1]:
            (out / folder).rmdir()


def _record(kinds: Mapping[str, str]) -> bytes:
    return json.dumps({"format": RECORD_FORMAT, "files": kinds}, indent=0, ensure_ascii=False, sort_keys=True).encode()


def _recorded(out: Path) -> dict[str, str]:
    """Each file's kind. A lost or damaged record owns nothing, but files that match the build are taken back."""
    try:
        record = json.loads((out / RECORD).read_bytes())
        if record["format"] > RECORD_FORMAT:
            raise fail(Place(str(out / RECORD)), "a later version of Fourfold wrote this folder", "upgrade Fourfold")
        return {name: kind for name, kind in record["files"].items() if not {"", "..", ".git"} & set(name.split("/"))}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    from tempfile import gettempdir

    from filelock import FileLock

    with FileLock(Path(gettempdir()) / f"fourfold-{digest(os.fsencode(out.resolve()))}.lock"):
        yield
