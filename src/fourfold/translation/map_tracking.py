"""Finds the maps by language whose source text has changed while a translation has not. Light to import.

A map says itself which texts belong together, so nothing has to be aligned. Two names that change places in one
language are caught too, which as paragraphs would only have moved.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fourfold.problems import Place, Problem
from fourfold.translation.lock import entry_of_keys, pairs_of
from fourfold.translation.map_files import MapFile
from fourfold.translation.segments import LanguageMap, Wording


class TextPair(NamedTuple):
    """One language's text in a map, and the source language's."""

    source_path: str
    source: Wording
    translation: Wording

    @property
    def keys(self) -> tuple[str, str]:
        return self.source.key, self.translation.key


class StaleText(NamedTuple):
    """A text in a map that was written against another source text."""

    file: MapFile
    language: str
    pair: TextPair
    entry_name: str
    accepted_entry: str  # what the lock would hold if the file's texts in this language were accepted

    @property
    def place(self) -> Place:
        return Place(self.file.path, self.pair.translation.line)

    @property
    def source_place(self) -> Place:
        return Place(self.pair.source_path, self.pair.source.line)

    @property
    def warning(self) -> Problem:
        source, own = (_quoted(one.text) for one in (self.pair.source, self.pair.translation))
        there = "" if self.source_place == self.place else f" at {self.source_place}"
        message = f"the source of the '{self.language}' text {own} has changed, and is now {source}{there}"
        accept = f"if it is right as it stands, run 'fourfold translate --accept {self.file.path}'"
        return Problem(self.place, message, f"bring it up to date; {accept}", warning=True)


def _quoted(text: str) -> str:
    """On one line. A page's text has its own quotes."""
    text = " ".join(text.split())
    return text if text.endswith(("'", '"', "]")) else f'"{text}"'


def text_pairs(file: MapFile, files: Mapping[str, MapFile], first: str, language: str) -> list[TextPair]:
    """The file's texts in a language, each with that in the `first`."""
    if file.original:
        return list(_copied_pairs(file, files[file.original], first, language))
    both = [one.texts for one in file.maps if first in one.texts and language in one.texts]
    return [TextPair(file.path, texts[first], texts[language]) for texts in both]


def _copied_pairs(file: MapFile, original: MapFile, first: str, language: str) -> Iterator[TextPair]:
    """Those of a translated page, where a map that was copied from the source page follows the one there."""
    own, originals = _with_text(file, first), _with_text(original, first)
    copied = {identity for identity, _ in own} & {identity for identity, _ in originals}
    uncopied: dict[str, list[Wording]] = {}  # by context, the source page's texts that no copy has
    for identity, one in originals:
        if identity not in copied:
            uncopied.setdefault(one.context, []).append(one.texts[first])
    for identity, one in own:
        path, source = file.path, one.texts[first]
        if identity not in copied and uncopied.get(one.context):
            path, source = original.path, uncopied[one.context].pop(0)
        if language in one.texts:
            yield TextPair(path, source, one.texts[language])


def _with_text(file: MapFile, language: str) -> list[tuple[tuple[str, str], LanguageMap]]:
    """The maps that have a text in the language, each after what it shares with its copies."""
    return [((one.context, one.texts[language].key), one) for one in file.maps if language in one.texts]


def track_texts(entry: str, pairs: list[TextPair]) -> tuple[str, list[TextPair]]:
    """The new entry, and the pairs whose translation was recorded with a source text that is no longer its own."""
    present = [pair.keys for pair in pairs]
    if entry_of_keys(present) == entry:
        return entry, []
    unmatched: dict[str, list[str]] = {}  # the recorded sources of each translation
    for old in pairs_of(entry):
        for source, translation in zip(old.source, old.translation, strict=False):
            unmatched.setdefault(translation.key, []).append(source.key)
    changed = []
    for at, (source_key, key) in enumerate(present):
        if source_key in unmatched.get(key, ()):
            unmatched[key].remove(source_key)
        else:
            changed.append((at, key))
    stale = []
    for at, key in changed:
        if unmatched.get(key):
            present[at] = unmatched[key].pop(0), key  # a stale pair stays as it was
            stale.append(pairs[at])
    return entry_of_keys(present), stale
