"""Marks that stand for nodes inside text, so that Markdown never reads a computed value as syntax.

They are made of Unicode noncharacters, which `files.tidy` removes from all input.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from fourfold.document.blocks import Block
from fourfold.document.nodes import Computed, Node, Text, plain_text
from fourfold.problems import Place

INLINE = re.compile("\ufdd0([0-9]+)\ufdd1")
BLOCK = re.compile("\ufdd2([0-9]+)\ufdd1")
MARK = "\ufdd0[0-9]+\ufdd1"  # an inline mark, as part of a larger pattern
# Marks of no width, gone once the template's output is cut into lines. They say where a line came from.
ASIDE = re.compile("\ufdd3[0-9]*(?::[0-9]+)?\ufdd1")
_ORIGIN = re.compile(f"(?:{ASIDE.pattern})*\ufdd3([0-9]+):([0-9]+)\ufdd1")
NOTHING = "\ufdd3\ufdd1"
_ANY = re.compile("[\ufdd0-\ufdd3]")


class Edge(NamedTuple):
    """Where a question or a quotation starts or ends, or where the answer starts."""

    edge: Literal["start", "answer", "end"]
    kind: str = ""


class Marks:
    """What each mark stands for."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.blocks: list[tuple[Block | Edge, Place]] = []

    def inline(self, node: Node) -> str:
        self.nodes.append(node)
        return inline_mark(len(self.nodes) - 1)

    def block(self, block: Block | Edge, place: Place) -> str:
        self.blocks.append((block, place))
        return f"\ufdd2{len(self.blocks) - 1}\ufdd1"

    def verbatim(self, text: str, place: Place) -> tuple[Node, ...]:
        """Text that is not Markdown, as typed and computed nodes."""
        pieces = INLINE.split(BLOCK.sub("", text))
        return tuple(self.nodes[int(one)] if at % 2 else Text(place, one) for at, one in enumerate(pieces) if one)

    def plain(self, text: str) -> str:
        """The text with each mark replaced by what a reader sees there."""
        return INLINE.sub(lambda mark: plain_text(self.nodes[int(mark[1])]), ASIDE.sub("", BLOCK.sub("", text)))

    def has_failed_value(self, text: str) -> bool:
        """Whether an expression in the text failed, and so has been reported already."""
        nodes = (self.nodes[int(number)] for number in INLINE.findall(text))
        return any(isinstance(node, Computed) and node.kind == "broken" for node in nodes)


class MarkedText(NamedTuple):
    """What a page's template gave."""

    lines: list[str]
    places: list[Place]  # of each line
    marks: Marks


def has_marks(thing: object) -> bool:
    return isinstance(thing, str) and _ANY.search(thing) is not None


def inline_mark(number: int) -> str:
    return f"\ufdd0{number}\ufdd1"


def line_mark(file: int, line: int) -> str:
    """Says that the text after it comes from this line of the page's file of this number."""
    return f"\ufdd3{file}:{line}\ufdd1"


def cut_into_lines(output: str, paths: Sequence[str], start: Place, marks: Marks) -> MarkedText:
    """A template's output as lines, each with the place that it came from. `paths` are those of its files."""
    place, places = start, []
    for line in output.split("\n"):
        # The last mark before any text says where the line is from.
        if origin := _ORIGIN.match(line):
            place = Place(paths[int(origin[1])], int(origin[2]))
        places.append(place)
    return MarkedText(ASIDE.sub("", output).split("\n"), places, marks)
