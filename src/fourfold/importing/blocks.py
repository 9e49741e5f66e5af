"""Cuts another tool's Markdown into blocks, and joins those of a part that readers are not to see."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fourfold.document.block_rules import find_blocks
from fourfold.importing.options import read_attributes
from fourfold.importing.visibility import RAW, SOLUTION, begins_solution, solution_ends, why_withheld

type Kind = Literal["fence", "indented", "admonition", "prose", "withheld"]

FENCE = re.compile(r"([ \t>]*+(?:[-+*] +|[0-9]{1,9}[.)] +)?)(`{3,}+(?!.*`)|~{3,}+|:{3,}+)[ \t]*(.*)")
ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) +([\w-]+)(?: +"(.*)")? *')
CODE_OR_COMMENT = re.compile(r"(?<!`)(?P<ticks>`++).{1,2000}?(?P=ticks)|<!(?=--)(?s:.*?)(?:-->|(?P<unclosed>\Z))")
_REGION = re.compile(r"<!--\s*+#(region|markdown|md|raw)\b(.*)-->\s*")
_NEXT_CELL = re.compile(r"\+\+\+|[`~:]{3,}+ *\{(?:code|raw)-cell\}")
_NEXT_BREAK = re.compile(r"\+\+\+|<!--\s*#end")
_HEADING = re.compile(r"(#{1,6}) .*(\{[^{}]*+\})")


class Block(NamedTuple):
    """Some lines of a text. Prose comes a line at a time, unless a comment runs on from it."""

    kind: Kind
    text: str
    start: int  # its first line, from 0
    reason: str = ""  # why it is withheld


def split_blocks(text: str) -> Iterator[Block]:
    """Each line is in one block."""
    lines = text.split("\n")
    code = {token.map[0]: token.map[1] for token in find_blocks(lines)[0] if token.map and token.type == "code_block"}
    at = 0
    while at < len(lines):
        kind: Kind
        if at in code:
            kind, end = "indented", code[at]
        elif opening := FENCE.fullmatch(lines[at]):
            is_stray = opening[2][0] == ":" and not opening[3].strip(": ")
            kind, end = "fence", (at if is_stray else closing(lines, at, opening[2])) + 1
            end += not is_stray and bool(class_below("".join(lines[end : end + 1])))
        elif ADMONITION.fullmatch(lines[at]):
            kind, end = "admonition", next((i for i in range(at + 1, len(lines)) if lines[i][:1].strip()), len(lines))
        else:
            kind, end = "prose", _prose_end(lines, at)
        yield Block(kind, "\n".join(lines[at:end]), at)
        at = end


def join_withheld(blocks: list[Block]) -> Iterator[Block]:
    """Each cell of prose, section or solution that is not for readers becomes one block."""
    ends = solution_ends(block.text for block in blocks)
    at = 0
    while at < len(blocks):
        reason, end = _withheld_part(blocks, at, ends)
        if reason:
            # A solution that starts in the part is withheld to its own end.
            last = at
            while last < end:
                end, last = max(end, ends.get(last, 0) + 1), last + 1
            yield Block("withheld", "\n".join(block.text for block in blocks[at:end]), blocks[at].start, reason)
        else:
            yield blocks[at]
        at = end


def closing(lines: list[str], start: int, mark: str) -> int:
    """The line that closes a block, or the end of the text. Blocks of colons nest, and may hold code."""
    open_marks = [mark]
    for at in range(start + 1, len(lines)):
        if not (found := FENCE.fullmatch(lines[at])):
            continue
        is_bare, last = not found[3].strip(": "), open_marks[-1]
        if is_bare and found[2].startswith(last if last[0] != ":" else ":"):
            open_marks.pop()
        elif last[0] == ":":
            open_marks.append(found[2])
        if not open_marks:
            return at
    return len(lines)


def class_below(line: str) -> str:
    """Kramdown names a block's language on the line below it."""
    found = re.search(r"\{: *\.(?:language-)?(\w+) *\}", line)
    return found[1] if found else ""


def _prose_end(lines: list[str], start: int) -> int:
    """The line after the first that ends outside a comment."""
    opening = ""
    for at in range(start, len(lines)):
        found = list(CODE_OR_COMMENT.finditer(opening + lines[at]))
        if not (found and found[-1]["unclosed"] is not None):
            return at + 1
        opening = "<!-- "
    return len(lines)


def _withheld_part(blocks: list[Block], at: int, ends: dict[int, int]) -> tuple[str, int]:
    """Why the part that starts with this block is withheld, if it is, and the block after it."""
    kind, text = blocks[at][:2]

    def until(pattern: str | re.Pattern[str]) -> int:
        return next((i for i in range(at + 1, len(blocks)) if re.match(pattern, blocks[i].text)), len(blocks))

    if at in ends:
        return SOLUTION, ends[at] + 1
    if kind == "prose" and begins_solution(text):
        return SOLUTION, at + 1 if solution_ends(re.split("(?=END )", text)) else until(_NEXT_BREAK)
    if kind == "indented" and begins_solution(text):
        return SOLUTION, at + 1
    if kind == "prose":
        if region := _REGION.fullmatch(text):  # Jupytext's cell
            if reason := RAW if region[1] == "raw" else why_withheld(read_attributes(region[2])):
                return reason, min(until(rf"<!--\s*#end{region[1]}\b") + 1, len(blocks))
        elif text.startswith("+++"):  # MyST's
            if reason := why_withheld(read_attributes(text.lstrip("+"))):
                return reason, until(_NEXT_CELL)
        elif (heading := _HEADING.match(text)) and (reason := why_withheld(read_attributes(heading[2]))):
            return reason, until(f"#{{1,{len(heading[1])}}} ")
    return "", at + 1
