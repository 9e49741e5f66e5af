"""Reads the author's own HTML, far enough to find its words, links and anchors, and to drop its comments."""

import html
import re
from collections.abc import Callable, Iterator, Sequence

from fourfold.document.links import Destination
from fourfold.document.marks import Marks
from fourfold.document.nodes import Computed, Node, Tag, Text, plain_text
from fourfold.problems import Mistake, Place, Problem

# A tag as CommonMark has it.
TAG = (
    r"""<[A-Za-z][A-Za-z0-9-]*+(?:\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?+){0,50}+"""
    r"\s*+/?>|</[A-Za-z][A-Za-z0-9-]*+\s*+>"
)
UNCLOSED_COMMENT = ("this comment is never closed", "end it with -->")
# Left open, each of these hides the rest of the page.
HIDING = (
    *("script", "style", "textarea", "title", "template", "noscript", "iframe", "object"),
    *("video", "audio", "canvas", "select", "details", "dialog"),
)
_MARKUP = re.compile(
    rf"(?is)(<!(?=--).*?(?:-->|\Z)|<(?:script|style)\b.*?(?:</(?:script|style)>|\Z)|{TAG}|<[!?/a-z][^<>]*+>)"
)
_ATTRIBUTE = re.compile(r"""(?<!\s)(\s++([\w:-]++)\s*+=\s*+)(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]++))""")

Resolver = Callable[[str, Place, bool], Destination]  # the flag is for what a browser fetches by itself


def read_html(text: str, places: Sequence[Place], marks: Marks, resolve: Resolver) -> Iterator[Node]:
    """A block of HTML as tags and text, without its comments. `places` are those of its lines."""
    line = 0
    for at, piece in enumerate(_MARKUP.split(text)):
        if at % 2 == 0:
            for below, row in enumerate(piece.splitlines(keepends=True) if "\n" in piece else [piece]):
                yield from marks.verbatim(html.unescape(row), places[min(line + below, len(places) - 1)])
        elif not piece.startswith("<!--"):
            yield read_tag(piece, places[line], marks, resolve)
        elif not piece.endswith("-->"):
            raise Mistake(*UNCLOSED_COMMENT)
        line += piece.count("\n")


def read_tag(tag: str, place: Place, marks: Marks, resolve: Resolver) -> Tag:
    """One tag, with its links and computed values held apart."""
    parts: list[Node | Destination] = []
    anchors, end = [], 0
    opening = re.match(TAG, tag)
    for found in _ATTRIBUTE.finditer(opening[0] if opening else tag):
        name, value = found[2].lower(), found[3] or found[4] or found[5] or ""
        if name in ("id", "name"):
            anchors.append(marks.plain(html.unescape(value)))
        if name in ("href", "src", "poster"):
            inside: Sequence[Node | Destination] = [resolve(html.unescape(value), place, name != "href")]
        elif found[5]:  # without quotes, a computed value could end the attribute early
            inside = marks.verbatim(value, place)
        else:
            continue
        parts += [*marks.verbatim(tag[end : found.end(1)] + '"', place), *inside, Text(place, '"')]
        end = found.end()
    parts += marks.verbatim(tag[end:], place)
    written = tuple(part if isinstance(part, (Computed, Destination)) else plain_text(part) for part in parts)
    name = re.split(r"[\s>]|(?<=.)/", tag[1:], maxsplit=1)[0].lower()
    name = "" if tag.lower().endswith(f"</{name}>") else name  # a whole script leaves nothing open
    return Tag(place, name, written, tuple(anchors), children=tuple(one for one in written if isinstance(one, Node)))


def unclosed_tags(tags: Sequence[Tag]) -> list[Problem]:
    """An error for each kind of tag that is left open, and would hide the rest of the page."""
    waiting: dict[str, list[Tag]] = {name: [] for name in HIDING}
    for tag in tags:
        if tag.name in waiting:
            waiting[tag.name].append(tag)
        elif tag.name.startswith("/") and waiting.get(tag.name[1:]):
            waiting[tag.name[1:]].pop()
    message = "this <{}> is never closed, so it would hide the rest of the page"
    return [Problem(left[0].place, message.format(name), f"add </{name}>") for name, left in waiting.items() if left]
