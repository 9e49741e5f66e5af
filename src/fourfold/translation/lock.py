"""content/translations.lock: which source text each translated segment was written against.

It has an entry for each translated page and for each file with maps by language, and in that a line for each pair.
A blank line parts any two, so that git merges changes to neighbouring paragraphs.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from fourfold.course.model import CONTENT
from fourfold.files import digest, fingerprint
from fourfold.jobs.store import Store
from fourfold.problems import Place, fail
from fourfold.translation.segments import KEY_SIZE

PATH = f"{CONTENT}/translations.lock"
FORMAT = 1
_HEAD = f"# Fourfold keeps here which source text each translation follows. Commit this file.\nformat {FORMAT}\n\n"
_SIDE = r"(?:-|[0-9a-f]{12}:[0-9a-f]*+(?:\+[0-9a-f]{12}:[0-9a-f]*+)*+)"
_LINES = rf"(?:(?:\[[a-z0-9-]+ [a-z0-9-]+ [^\n]+\]|{_SIDE} {_SIDE}(?: kept)?|)\n)*+"
_MEND = "restore it with git; or, if every translation is up to date, delete it and build"
_UNMARKED = r"(?:(?![<|=>]).*\n)*+"
# Our lines, then those of the common ancestor if git is set to show them, and then theirs.
_CONFLICT = rf"(?m)^<{{7}}.*\n({_UNMARKED})(?:\|{{7}}.*\n{_UNMARKED})?={{7}}\n({_UNMARKED})>{{7}}.*\n"


class Recorded(NamedTuple):
    """A segment as it once stood."""

    key: str
    sample: str  # digests of a few pieces of its words, by which it is known again after an edit


class Pair(NamedTuple):
    """Segments of the source, and those that translate them."""

    source: tuple[Recorded, ...]
    translation: tuple[Recorded, ...]
    is_kept: bool = False  # the translation is in the source's words on purpose


class Lock(NamedTuple):
    """The lock as it was read."""

    entries: dict[str, str]  # the lines of each, by "SOURCE-LANGUAGE LANGUAGE" and a page's address or a file's /path
    fingerprint: str  # of the file, or "missing"
    has_conflict: bool = False  # from a merge, in which case the entries are those of both sides

    @property
    def is_missing(self) -> bool:
        return self.fingerprint == "missing"


def read_lock(store: Store) -> Lock:
    """Raises Failure if the file is damaged. A missing one is empty."""
    path = store.root / PATH
    if (seen := store.observe("content", str(path))) == "missing":
        return Lock({}, seen)
    if known := store.get(store.key("lock")):
        return Lock(known.value, seen)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise fail(Place(PATH), f"cannot read this file: {error.strerror}", "check its permissions") from None
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").rstrip() + "\n"
    if "<<<<<<<" in text:
        return Lock(_merged(*(_entries(re.sub(_CONFLICT, side, text)) for side in (r"\1", r"\2"))), digest(data), True)
    return _remembered(store, data, _entries(text))


def _merged(ours: dict[str, str], theirs: dict[str, str]) -> dict[str, str]:
    """Every pair of either side. The next review drops those whose texts did not come through the merge."""
    entries = ours | theirs
    for name in ours.keys() & theirs.keys():
        known = set(pairs := pairs_of(ours[name]))
        entries[name] = entry_of([*pairs, *(pair for pair in pairs_of(theirs[name]) if pair not in known)])
    return entries


def _remembered(store: Store, data: bytes, entries: dict[str, str]) -> Lock:
    """Notes what the file now holds, so that it is not parsed again, and the preview takes it for no edit."""
    read, seen = ("content", str(store.root / PATH)), digest(data)
    store.seen[read] = seen
    store.put(store.key("lock"), entries, {read: seen})
    return Lock(entries, seen)


def _entries(text: str) -> dict[str, str]:
    def place(at: int) -> Place:
        return Place(PATH, min(text.count("\n", 0, at) + 1, text.count("\n")))

    if conflict := re.search(r"^(<{7}|={7}|>{7})", text, re.MULTILINE):
        raise fail(place(conflict.start()), "this file has part of a conflict from a merge", _MEND)
    if not (head := re.match(r"(?:#.*\n)*format ([0-9]{1,9})\n+(?=\[|end)", text)):
        raise fail(Place(PATH), "this file is damaged: it does not start with its format", _MEND)
    if int(head[1]) > FORMAT:
        raise fail(place(head.start(1)), "a later version of Fourfold wrote this file", "upgrade Fourfold")
    body = re.compile(_LINES).match(text, head.end())
    assert body
    if text[body.end() :] != "end\n":
        raise fail(place(body.end()), "this file is damaged or cut short here", _MEND)
    pieces = re.split(r"^\[(.+)\]\n", body[0], flags=re.MULTILINE)
    return dict(zip(pieces[1::2], map(str.strip, pieces[2::2]), strict=True))


def pairs_of(entry: str) -> list[Pair]:
    """The pairs in the lines of one entry."""

    def side(text: str) -> tuple[Recorded, ...]:
        return () if text == "-" else tuple([Recorded(one[:KEY_SIZE], one[KEY_SIZE + 1 :]) for one in text.split("+")])

    rows = (line.split() for line in entry.split("\n") if line)
    return [Pair(side(source), side(translation), bool(kept)) for source, translation, *kept in rows]


def pairs_by_translation(entries: Mapping[str, str], languages: str) -> dict[str, list[str]]:
    """The lines of all pages' entries for "SOURCE-LANGUAGE LANGUAGE", by the first key of their translation."""
    lines: dict[str, list[str]] = {}
    for name, entry in entries.items():
        if name.startswith(f"{languages} "):
            for line in entry.split("\n\n"):
                lines.setdefault(line.partition(" ")[2][:KEY_SIZE], []).append(line)
    return lines


def keys_of(entry: str) -> tuple[list[str], list[str]]:
    """The keys that an entry holds for the source, and for the translation, in order."""
    sides = entry.replace(" kept", "").split()
    source, translation = ([one[:KEY_SIZE] for one in "+".join(sides[at::2]).split("+") if ":" in one] for at in (0, 1))
    return source, translation


def entry_of(pairs: Iterable[Pair]) -> str:
    """The lines of the entry that holds these pairs."""

    def side(segments: tuple[Recorded, ...]) -> str:
        return "+".join(map(":".join, segments)) or "-"

    return "\n\n".join(f"{side(one.source)} {side(one.translation)}{' kept' if one.is_kept else ''}" for one in pairs)


def entry_of_keys(keys: Iterable[tuple[str, str]]) -> str:
    """The lines of an entry whose pairs have one text on each side, and no samples."""
    return "\n\n".join([f"{source}: {translation}:" for source, translation in keys])


def write_lock(store: Store, old: Lock, entries: Mapping[str, str]) -> bool:
    """Replaces the file unless it is current, or has changed since it was read. Raises OSError if it cannot."""
    path = store.root / PATH
    if (entries == old.entries and not old.has_conflict) or fingerprint(path) != old.fingerprint:
        return False
    data = (_HEAD + "".join(f"[{name}]\n\n{entries[name]}\n\n" for name in sorted(entries)) + "end\n").encode()
    staged = path.with_name(f".{path.name}.{digest(data)[:8]}")
    try:
        staged.write_bytes(data)
        staged.replace(path)
    finally:
        with suppress(OSError):
            staged.unlink()
    _remembered(store, data, dict(entries))
    return True
