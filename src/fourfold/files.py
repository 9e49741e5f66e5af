"""Users' files as bytes, text and fingerprints."""

import hashlib
import os
import re
import stat
import unicodedata
from pathlib import Path
lazy import logging

from fourfold.imports import import_lightly
from fourfold.problems import Mistake, Place, fail

MOST_BYTES = 5_000_000
NOT_A_FILE = ("missing", "folder")  # the fingerprints of a path at which there is no file

# What a step read, as {(kind, path): what `observe` gave}. Its result holds while they all do.
Reads = dict[tuple[str, str], str]

# Tried in this order, unless a byte order mark settles it, as it does for UTF-16.
ENCODINGS = ["utf-8", "cp949", "cp1252"]


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """The text in NFC, without control characters or the noncharacters that pages use as private marks."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef]", "", nfc(text))


def digest(data: bytes) -> str:
    """A hash of 32 hexadecimal digits."""
    return hashlib.sha256(data).hexdigest()[:32]


def fingerprint(path: str | Path) -> str:
    """A hash of a file's content, or else 'folder', 'missing' or 'unreadable'. Times and sizes are never trusted."""
    try:
        if not stat.S_ISREG(mode := os.stat(path).st_mode):  # noqa: PTH116
            return "folder" if stat.S_ISDIR(mode) else "missing"
        hashed = hashlib.sha256()
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            while chunk := file.read(2**16):
                hashed.update(chunk)
        return hashed.hexdigest()[:32]
    except PermissionError:
        return "unreadable"
    except OSError, ValueError:
        return "missing"


def observe(kind: str, name: str) -> str:
    """What a step saw: a file's "content", a folder's "names", "sizes" or "modules", or an "environment" variable."""
    if kind == "environment":
        return digest(ascii(os.environ.get(name)).encode())
    if kind == "content" or not os.path.isdir(name):  # noqa: PTH112
        return fingerprint(name)
    try:
        names = sorted(os.listdir(name))  # noqa: PTH208
        if kind == "sizes":
            names = [f"{entry} {Path(name, entry).lstat().st_size}" for entry in names]
    except OSError:
        return "unreadable"
    if kind == "modules":
        names = [name for name in names if name.removesuffix(".py").isidentifier() and name != "__pycache__"]
    return digest(ascii(names).encode())


def read_source(path: Path) -> bytes:
    """The bytes of a page, a template or a YAML file."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MOST_BYTES:
                raise Mistake(
                    "this file is over the limit of 5 MB",
                    "split it, or move its rows to a CSV file and name that with 'file:'",
                )
            return file.read()
    except OSError as error:
        raise Mistake(f"cannot read this file: {error.strerror}", "check its name and permissions") from None


def refuse_conflict(data: bytes, path: str) -> None:
    """Raises Failure if a source has the marks that git leaves where it could not merge."""
    if b"<<<<<<< " in data and (start := re.search(rb"(?m)^<{7} ", data)) and b"\n>>>>>>> " in data[start.end() :]:
        hint = "keep the right lines, and delete the marks; to show such marks to readers, indent them by a space"
        raise fail(Place(path, data.count(b"\n", 0, start.start()) + 1), "this is a conflict from a merge", hint)


def text_and_encoding(data: bytes) -> tuple[str, str]:
    """The text in some bytes, and the name of their encoding."""
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file
    found = import_lightly("bs4.dammit").UnicodeDammit(data, user_encodings=ENCODINGS)
    if found.unicode_markup and found.contains_replacement_characters:
        raise Mistake("this is not a text file in UTF-8, UTF-16, CP949 or CP1252", "save it as UTF-8")
    return found.unicode_markup or "", found.original_encoding or "utf-8"


def decode(data: bytes) -> str:
    """Text in NFC with plain line ends, whichever editor saved it."""
    text, _ = text_and_encoding(data)
    return tidy(text.replace("\r\n", "\n").replace("\r", "\n"))


def locate(folder: Path, relative: str) -> Path:
    """The path that a user means, though the disk may spell its Hangul in NFD."""
    for part in Path(relative).parts:
        if not os.path.lexists(folder / part) and os.path.isdir(folder):  # noqa: PTH112
            part = next((found.name for found in folder.iterdir() if nfc(found.name) == nfc(part)), part)
        folder /= part
    return folder
