"""The nodes of a page's tree. Each is frozen, and has the line of the author's file that it starts on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal

from fourfold.document.blocks import Block
from fourfold.document.links import Destination
from fourfold.execution.options import NO_OPTIONS, Options
from fourfold.problems import Place


@dataclass(frozen=True)
class Node:
    """The base of every node."""

    place: Place
    children: tuple[Node, ...] = field(default=(), kw_only=True)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in reading order."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def find[N: Node](self, kind: type[N]) -> list[N]:
        return [node for node in self.walk() if isinstance(node, kind)]


@dataclass(frozen=True)
class Text(Node):
    """Words that the author typed."""

    text: str


@dataclass(frozen=True)
class Computed(Node):
    """What an expression gave. A "word" came from a scenario or the strings, and "text" from the page itself."""

    text: str
    kind: Literal["number", "word", "text", "python", "broken"]
    origin: str = ""  # such as s.recall, the same in every translation; empty for what is not compared
    size: str = ""  # of a number, whatever digits or form it is printed in


class SoftBreak(Node):
    """The end of a line inside a paragraph."""


class HardBreak(Node):
    """The end of a line that the reader sees."""


class CodeSpan(Node):
    """Code inside a sentence."""


@dataclass(frozen=True)
class Emphasis(Node):
    tag: Literal["em", "strong", "del"]


@dataclass(frozen=True)
class Math(Node):
    """A formula. Its children are the same TeX, with the computed values still apart."""

    tex: str
    display: bool


@dataclass(frozen=True)
class Link(Node):
    """Its children are its words."""

    destination: Destination
    title: str = ""


class Image(Link):
    """Its children are its alt text."""


@dataclass(frozen=True)
class Tag(Node):
    """One tag of the author's own HTML, or a whole script or style."""

    name: str  # in lower case, with a / before it in a closing tag
    parts: tuple[str | Computed | Destination, ...]
    anchors: tuple[str, ...] = ()  # from its id and name


@dataclass(frozen=True)
class Citation(Node):
    """The mark that points to a footnote."""

    number: int
    is_first: bool


class Paragraph(Node):
    """Its children are inline nodes, as are those of a heading and of a table's cell."""


@dataclass(frozen=True)
class Heading(Node):
    """Its `anchor` is unique on the page."""

    level: int
    anchor: str
    has_own_anchor: bool  # GitHub would not make this one by itself


@dataclass(frozen=True)
class List(Node):
    """Its children are items. In a tight list they have no space between them."""

    start: int | None  # None for bullets
    is_tight: bool


@dataclass(frozen=True)
class ListItem(Node):
    checked: bool | None = None  # None unless it is a task


@dataclass(frozen=True)
class Quote(Node):
    """A block quotation, or a callout."""

    kind: str = ""  # a callout's, such as "warning"


class Rule(Node):
    """A horizontal line."""


class PipeTable(Node):
    """A table that the author typed. Its first row is the header."""


class TableRow(Node):
    """Its children are cells."""


@dataclass(frozen=True)
class TableCell(Node):
    align: str  # "left", "center", "right" or ""


@dataclass(frozen=True)
class Code(Node):
    """A block of code. Its children are the same code, with the computed values still apart."""

    language: str
    code: str
    lines: tuple[Place, ...]  # of each line of the code
    options: Options = NO_OPTIONS
    run: int | None = None  # its number among the page's blocks that run


class Formula(Node):
    """Holds one `Math` that stands by itself."""


class HtmlBlock(Node):
    """The author's own tags, and the text between them."""


@dataclass(frozen=True)
class Generated(Node):
    """A figure, table, explorer or exercise from the page vocabulary."""

    block: Block
    number: int


class Question(Node):
    """The author's own question. Its last child is the `Answer`."""


class Answer(Node):
    """What a question keeps folded away."""


class Footnotes(Node):
    """The footnotes that the page cites, as list items in the order of their numbers."""


@dataclass(frozen=True)
class Document(Node):
    """The root. Its children are blocks."""

    title: str = ""  # from the front matter, if there is any
    description: str = ""

    def walk(self) -> Iterator[Node]:
        return chain([self], self._below)

    @cached_property
    def _below(self) -> list[Node]:
        """Kept, since every check walks the whole page. With the root in it, the tree would not be freed at once."""
        return list(super().walk())[1:]


def plain_text(*nodes: Node) -> str:
    """The words of inline nodes, without their markup."""
    return "".join(map(_words, nodes))


def _words(node: Node) -> str:
    if isinstance(node, (Text, Computed)):
        return node.text
    return " " if isinstance(node, (SoftBreak, HardBreak)) else plain_text(*node.children)
