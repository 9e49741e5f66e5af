"""Finds the blocks of a page that a translator deals with.

A page is cut into chunks that Markdown reads independently. Most are a heading, a paragraph or a flat list, and need no
parser. markdown-it reads the others, and each only once in a process, so that an edit costs little.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fourfold.document.block_rules import find_blocks

# After a blank line, a line with no indent starts a new block, unless a fence, a formula or HTML is still open.
_CHUNK_START = re.compile(r"\n\n(?=\S)")
_TEXT = r"(?:[^\W\d_]|\{|\*\*?[^\s*])[^\n]*+"  # a line that can neither start another block nor underline a heading
_PARAGRAPH = re.compile(rf"(?:{_TEXT}\n)++\n*")
_FLAT_LIST = re.compile(rf"(?:- {_TEXT}\n)++\n*")
_HEADING = re.compile(r"#{1,6} ([^\n]*[^\s#])\n+")


class Block(NamedTuple):
    """A block of Markdown."""

    kind: str  # "heading", "paragraph", "list item", "table row", "verbatim", "math" or "fence"
    start: int  # the index of its first line
    end: int  # and of the line after it
    text: str


def blocks_in(text: str) -> Iterator[Block]:
    """The blocks of a text that ends in a newline, in order. A fence of math is both a fence and math."""
    cuts = [0, *(found.end() for found in _CHUNK_START.finditer(text)), len(text)]
    at, line, last = 0, 0, len(cuts) - 1
    while at < last:
        count, is_open = 1, True
        while is_open:
            end = min(at + count, last)
            chunk = text[cuts[at] : cuts[end]]
            blocks, is_open = _read_chunk(chunk)
            count, is_open = 2 * count, is_open and end < last  # doubling keeps the time linear
        for kind, start, stop, content in blocks:
            yield Block(kind, line + start, line + stop, content)
        at, line = end, line + chunk.count("\n")


@lru_cache(maxsize=2000)
def _read_chunk(chunk: str) -> tuple[list[Block], bool]:
    if _PARAGRAPH.fullmatch(chunk):
        text = chunk.rstrip("\n")
        return [Block("paragraph", 0, text.count("\n") + 1, text.rstrip(" \t"))], False
    if _FLAT_LIST.fullmatch(chunk):
        items = chunk.rstrip("\n").split("\n")
        return [Block("list item", at, at + 1, item[2:].rstrip(" \t")) for at, item in enumerate(items)], False
    if heading := _HEADING.fullmatch(chunk):
        return [Block("heading", 0, 1, heading[1].strip(" \t"))], False
    return parse_blocks(chunk)


def parse_blocks(text: str) -> tuple[list[Block], bool]:
    """The blocks as markdown-it finds them, and whether one takes in the last line, and so may go on below."""
    lines = text.split("\n")[:-1]
    tokens, blocks = find_blocks(lines)[0], []
    for at, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = token.map
        if token.type == "heading_open":
            blocks.append(Block("heading", start, end, tokens[at + 1].content))
        elif token.type == "paragraph_open":
            is_item = at > 0 and tokens[at - 1].type == "list_item_open"
            blocks.append(Block("list item" if is_item else "paragraph", start, end, tokens[at + 1].content))
        elif token.type in ("tr_open", "html_block", "code_block"):
            kind = "table row" if token.tag == "tr" else "verbatim"
            blocks.append(Block(kind, start, end, "\n".join(lines[start:end])))
        elif token.type == "fence":
            blocks.append(Block("fence", start, end, ""))
        if token.type == "math" or (token.type == "fence" and token.info.strip() == "math"):
            blocks.append(Block("math", start, end, token.content))
    return blocks, any(block.end == len(lines) for block in blocks)
