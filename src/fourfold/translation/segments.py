"""A page's file as its translator sees it. Light to import."""

from typing import NamedTuple


class Segment(NamedTuple):
    """What is translated as one piece: a paragraph, heading, list item, table row, or a `set` that holds words."""

    kind: str
    line: int
    last_line: int
    key: str  # a digest of its text, which reflowing and renamed links leave alone
    words: str  # without code, math and expressions
    text: str  # as typed, without the targets of its links
    is_optional: bool = False  # it may hold no words at all, so it needs no translation


class ScannedPage(NamedTuple):
    """What can be told of a page without running it."""

    segments: tuple[Segment, ...] = ()
    sections: tuple[Segment, ...] = ()  # one for each heading; its key is the anchor typed there, if any
    logic: str = ""  # a template with the page's statements and code on their own lines, and none of its prose
