"""The record in an output folder: who wrote which files, and their checksums. It is published with the folder."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from fourfold.files import digest
from fourfold.output.changes import EDITED, UNKNOWN, Checksums, is_safe_name
from fourfold.problems import Place, fail

RECORD = ".fourfold-files.json"
RECORD_FORMAT = 2
COURSE_ID = "content/.fourfold-id"
WRITING_SECONDS = 5  # how long after its record version 0.1.0 may still have been writing files


class Owner(NamedTuple):
    """One kind of output of one course. It holds no path."""

    kind: str
    title: str = ""
    location: str = ""  # a hash of the way from the output folder to the course; empty in a record of 0.1.0
    id: str = ""  # the course's random id; empty when the folder is inside the course

    def is_same_as(self, other: Owner) -> bool:
        """Any one of the three may change: the course is renamed, moved or cloned, or loses its id."""
        agreed = (self.title == other.title) + (self.location == other.location) + (self.id == other.id)
        return self.kind == other.kind and agreed >= 2

    def __str__(self) -> str:
        return (
            f"another course or output ('{self.title}', {self.kind})"
            if self.location
            else f"an earlier export ({self.kind})"
        )


Record = dict[Owner, Checksums]


def owner_of(root: Path, title: str, kind: str, out: Path) -> Owner:
    """Identifies the course at `root` to the folder `out`. The first export to a folder outside it gives it an id."""
    root, out = root.resolve(), out.resolve()
    way = Path(os.path.relpath(root, out)) if root.drive == out.drive else root
    location = digest(os.fsencode(way.as_posix()))
    if out.is_relative_to(root):
        return Owner(kind, title, location)
    path = root / COURSE_ID
    try:
        if not path.exists():
            path.write_bytes(f"{os.urandom(16).hex()}\n".encode())
        return Owner(kind, title, location, digest(path.read_bytes().strip()))
    except OSError:  # a read-only course is known by its location alone
        return Owner(kind, title, location, location)


def encode_record(record: Record) -> bytes:
    outputs = [
        {**owner._asdict(), "files": {name: " ".join(sums) for name, sums in sorted(files.items())}}
        for owner, files in sorted(record.items())
        if files
    ]
    return json.dumps({"format": RECORD_FORMAT, "outputs": outputs}, indent=1, ensure_ascii=False).encode() + b"\n"


def read_record(folder: Path) -> Record:
    """A lost or damaged record owns nothing."""
    record: Record = {}
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        if stored["format"] > RECORD_FORMAT:
            raise fail(Place(str(folder / RECORD)), "a later version of Fourfold wrote this folder", "upgrade Fourfold")
        if stored["format"] == 1:
            for name, kind in stored["files"].items():
                record.setdefault(Owner(str(kind)), {})[name] = [EDITED if _is_newer(folder, name) else UNKNOWN]
        else:
            for output in stored["outputs"]:
                owner = Owner(*(str(output[key]) for key in Owner._fields))
                record[owner] = {name: sums.split() for name, sums in output["files"].items()}
    except FileNotFoundError, ValueError, LookupError, TypeError, AttributeError:
        return {}
    return {owner: {name: files[name] for name in filter(is_safe_name, files)} for owner, files in record.items()}


def _is_newer(folder: Path, name: str) -> bool:
    """Whether a file was modified after the record. A copy loses times, so False proves nothing."""
    path = folder / name
    return path.is_file() and path.stat().st_mtime > (folder / RECORD).stat().st_mtime + WRITING_SECONDS
