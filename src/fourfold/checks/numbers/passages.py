"""A page's tree as passages of prose."""

import re
from collections.abc import Iterable, Iterator

from fourfold.checks.numbers.sentences import OPAQUE, Passage, Piece
from fourfold.document import nodes
from fourfold.problems import Place

_ADDRESS = re.compile(r"://\S+")
_TEX = re.compile(r"\\[A-Za-z]+|\\.|\}\s*\{|\{,\}|_\{?1\}?|[{}&]")
# What the parts of a formula would be in prose. The rest is a space.
_TEX_AS_PROSE = {r"\%": "%", "{,}": ",", "}{": "/", "_1": "1", "_{1}": "1", "\\\\": ". ", r"\pm": "±", r"\div": "÷"}
_TEX_AS_PROSE |= {r"\times": "×", r"\cdot": "×", r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥"}
_TEX_AS_PROSE |= {r"\alpha": "α", r"\beta": "β", r"\gamma": "γ", r"\lambda": "λ", r"\sqrt": OPAQUE}


def passages_of(document: nodes.Document, captions: Iterable[tuple[str, Place]]) -> Iterator[Passage]:
    for caption, place in [*captions, (document.title, document.place), (document.description, document.place)]:
        yield Passage([Piece(caption, place)])
    for node in document.walk():
        if isinstance(node, nodes.PipeTable):
            yield from _cells(node)
        elif isinstance(node, (nodes.Paragraph, nodes.Heading, nodes.Formula, nodes.HtmlBlock)):
            yield Passage(list(_pieces(node)))


def _cells(table: nodes.PipeTable) -> Iterator[Passage]:
    header, *rows = ([list(_pieces(cell)) for cell in row.children] for row in table.children)
    yield from map(Passage, header)
    for row in rows:
        for at, (heading, cell) in enumerate(zip(header, row, strict=False)):
            headings = [heading, row[0]] if at else [heading]
            yield Passage(cell, ["".join(piece.text for piece in pieces) for pieces in headings])


def _pieces(node: nodes.Node, in_math: bool = False) -> Iterator[Piece]:
    match node:
        case nodes.Text(text=text) if in_math:
            yield Piece(_TEX.sub(lambda part: _TEX_AS_PROSE.get(part[0], " "), text), node.place)
        case nodes.Text(text=text):
            yield Piece(_ADDRESS.sub(OPAQUE, text) if "://" in text else text, node.place)
        case nodes.Computed(kind="number"):
            yield Piece(node.text, node.place, node.origin)
        case nodes.Computed(kind="word") if re.fullmatch(r"[\w().]+\.name", node.origin):
            yield Piece(node.text, node.place)  # a metric's name, which counts as if it were typed
        case nodes.Computed() | nodes.CodeSpan():
            yield Piece(OPAQUE, node.place)
        case nodes.SoftBreak() | nodes.HardBreak() | nodes.Tag():
            yield Piece(" ", node.place)
        case _:
            for child in node.children:
                yield from _pieces(child, in_math or isinstance(node, nodes.Math))
