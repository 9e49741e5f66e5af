"""A page's file as its translator sees it. Light to import."""

from typing import NamedTuple

from fourfold.files import digest

KEY_SIZE = 12  # hexadecimal digits


class Segment(NamedTuple):
    """What is translated as one piece: a paragraph, heading, list item, table row, or a `set` that holds words."""

    kind: str
    line: int
    last_line: int
    key: str  # a digest of its text, which reflowing and renamed links leave alone
    words: str  # without code, math and expressions
    text: str  # as typed, without the targets of its links
    is_optional: bool = False  # it may hold no words at all, so it needs no translation


class Wording(NamedTuple):
    """One language's text in a map by language."""

    line: int
    text: str
    key: str

    @classmethod
    def of(cls, line: int, text: str) -> Wording:
        """The key ignores spacing and the kind of quotes, and is never that of a segment with the same words."""
        return cls(line, text, key_of("\0" + text.replace("'", '"')))


class LanguageMap(NamedTuple):
    """A text that is given for each language in one place, as in {ko: 지연, en: late}."""

    texts: dict[str, Wording]  # by language
    context: str = ""  # a digest of its tag up to the map, without strings, by which a translation's copy is known


class ScannedPage(NamedTuple):
    """What can be told of a page without running it."""

    segments: tuple[Segment, ...] = ()
    sections: tuple[Segment, ...] = ()  # one for each heading; its key is the anchor typed there, if any
    logic: str = ""  # a template with the page's statements and code on their own lines, and none of its prose
    maps: tuple[LanguageMap, ...] = ()
    includes: tuple[str, ...] = ()  # the names of the files that it includes or imports


def key_of(text: str) -> str:
    """The digest by which the lock knows a text, whatever its spacing."""
    return digest("".join(text.split()).encode())[:KEY_SIZE]
