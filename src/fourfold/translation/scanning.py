"""Reads a page's file without running it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fourfold.course.model import LANGUAGES
from fourfold.course.source_page import END_OF_SECTION
from fourfold.document.front_matter import front_matter_length
from fourfold.document.links import OWN_ANCHOR
from fourfold.language.scripts import WORDS_IN_TEX, looks_like_words
from fourfold.templating.preparation import silence_comments
from fourfold.translation.language_maps import MAY_HOLD_MAP, STRING, maps_in_tags
from fourfold.translation.prose_blocks import Block, blocks_in
from fourfold.translation.segments import ScannedPage, Segment, key_of

_JINJA = re.compile(
    r"\{\#\#.*?(?:\#\#\}|\Z)|\{%[-+]?\s*(?P<raw>raw)\b.*?(?:endraw\s*[-+]?%\}|\Z)"
    r"|\{\{.*?(?:\}\}|\Z)|\{%[-+]?\s*(?P<tag>\w*).*?(?:%\}|\Z)",
    re.DOTALL,
)
_RAW_FENCE = re.compile(r"[^}]*+\}[ \t]*+\n[\s>]*+(```|~~~).*\1[\s>]*+\{%[^%]*+%\}", re.DOTALL)
_MAY_BE_COMMENT = re.compile(r"<!--|\{#(?![\w-]++\})")  # the second is no heading's anchor
_PICKS = re.compile(r"(?:\bpositive\s*=|\.(?:for_class|by|group)\(|[\w\])]\[)\s*$")  # what stands before such a string
_BY_LANGUAGE = re.compile(
    rf"""\{{(?=[^{{}}]*?["'](?:{"|".join(LANGUAGES)})["']\s*:)[^{{}}]*+\}}"""
    rf"""|\bdict\(\s*(?:{"|".join(LANGUAGES)})\s*=(?:{STRING.pattern}|[^()"'])*+\)"""
)
_CONDITION = re.compile(r"\{%[-+]?\s*(?:if|elif|for)\b[^{]*?%\}")
_TARGET = re.compile(r"(?<=\])\([^()\n]*+\)|\s\{:? *#[^\s{}]+ *\}$")  # of a link, or a heading's anchor
_VERBATIM = re.compile(r"`[^`]++`|\$[^\s$][^$]*+\$|<[A-Za-z/][^<>]*+>|\[!\w+\]|https?://\S++")
_QUESTION = ("question", "answer", "endquestion")
_QUESTION_LINE = re.compile(rf"\s*\{{%\s*({'|'.join(_QUESTION)})\s*%\}}\s*")
# Control characters, which no page holds. The first is white space to Python, but no line's end to Markdown.
FOLD = "\x1f"  # a line's end inside a tag
_GONE_LINE, _GONE_STATEMENT = "\x00", "\x01"


class JinjaTag(NamedTuple):
    """A statement, comment or raw block of Jinja, or an expression that takes several lines."""

    match: re.Match[str]
    name: str  # of a statement
    line: int
    is_local: bool  # inside a loop or the like, whose names a translation cannot inherit
    is_captured: bool  # inside a macro or the like, whose text is a value

    @property
    def is_logic(self) -> bool:
        """A translation inherits it, and need not repeat it."""
        is_assignment = self.name == "set" and not _opens_block(self.name, self.match[0])
        return self.name == "claim" or (not self.is_local and (is_assignment or self.name in ("import", "from")))

    @property
    def wraps_code(self) -> bool:
        """Whether it is a raw block around a fence, which is code like any other."""
        return self.name == "raw" and _RAW_FENCE.fullmatch(self.match[0]) is not None

    @property
    def strings(self) -> list[str]:
        return _strings_in(self.match[0])


class Lines(NamedTuple):
    """A page without its comments and inherited statements, with each remaining tag on one line."""

    texts: list[str]
    numbers: list[int]  # where each starts in the file, and last the number after the file's end


def tags_of(text: str) -> Iterator[JinjaTag]:
    """A page's tags, in order. `text` has had its comments turned into Jinja's."""
    line, end, blocks = 1, 0, list[str]()
    for match in _JINJA.finditer(text):
        if match[0][1] == "{" and "\n" not in match[0]:
            continue
        line += text.count("\n", end, match.start())
        name, end = match["tag"] or match["raw"] or "", match.start()
        yield JinjaTag(match, name, line, bool(blocks), any(block not in ("for", "with") for block in blocks))
        if _opens_block(name, match[0]):
            blocks.append(name)
        elif blocks and name == f"end{blocks[-1]}":
            blocks.pop()


def _opens_block(name: str, tag: str) -> bool:
    return name in ("for", "with", "macro", "call", "filter") or (name == "set" and "=" not in tag.partition("|")[0])


def prose_lines(text: str, tags: list[JinjaTag]) -> Lines:
    """What is left for a translator to see of `text`, whose tags these are."""
    pieces, end = [], 0
    for tag in tags:
        typed = tag.match[0]
        pieces.append(text[end : tag.match.start()])
        if typed.startswith("{##"):
            pieces.append(_GONE_LINE * typed.count("\n"))
        elif tag.is_logic:
            pieces.append(_GONE_STATEMENT + _GONE_LINE * typed.count("\n"))
        else:
            pieces.append(typed if tag.wraps_code else typed.replace("\n", FOLD))
        end = tag.match.end()
    lines, number = Lines([], []), 1
    for line in "".join([*pieces, text[end:]]).split("\n"):
        bare = line.replace(_GONE_LINE, "").replace(_GONE_STATEMENT, "")
        if bare.strip() or _GONE_STATEMENT not in line:  # a line of statements alone leaves no line behind
            lines.texts.append(bare)
            lines.numbers.append(number)
        number += 1 + line.count(_GONE_LINE) + line.count(FOLD)
    lines.numbers.append(number)
    return lines


def markdown_lines(lines: Lines) -> list[str]:
    """The lines in which to find blocks. The edges of a question are blank, as is most of the front matter."""
    texts = ["" if "{%" in line and _QUESTION_LINE.fullmatch(line) else line for line in lines.texts]
    skipped = front_matter_length(texts)
    kept = [one if re.match(r"(title|description) *:", one) else "" for one in texts[:skipped]]
    return kept + texts[skipped:]


def scan_text(typed: str) -> ScannedPage:
    """A page's segments, sections and logic, from its file as typed."""
    text = silence_comments(typed, "") if _MAY_BE_COMMENT.search(typed) else typed
    tags = list(tags_of(text))
    lines = prose_lines(text, tags)
    blocks = list(blocks_in("\n".join(markdown_lines(lines)) + "\n"))
    segments = sorted([*_prose_segments(blocks, lines), *_set_segments(tags)], key=lambda segment: segment.line)
    sections = tuple(_with_anchor(one, lines) for one in segments if one.kind == "heading")
    fences = [(lines.numbers[one.start], lines.numbers[one.end - 1]) for one in blocks if one.kind == "fence"]
    logic = _logic(text, tags, [one.line for one in sections], fences)
    maps = maps_in_tags(text, _code_starts(text) if MAY_HOLD_MAP.search(text) else ())
    includes = [name for tag in tags if tag.name in ("include", "import", "from") for name in tag.strings]
    return ScannedPage(tuple(segments), sections, logic, tuple(maps), tuple(includes))


def _code_starts(text: str) -> list[int]:
    """Where each expression and statement starts."""
    return [tag.start() for tag in _JINJA.finditer(text) if not tag["raw"] and not tag[0].startswith("{##")]


def _with_anchor(heading: Segment, lines: Lines) -> Segment:
    """The heading with its own anchor as its key."""
    anchor = OWN_ANCHOR.search(lines.texts[bisect_left(lines.numbers, heading.line)].rstrip())
    return heading._replace(key=anchor[1] if anchor else "")


def _prose_segments(blocks: list[Block], lines: Lines) -> Iterator[Segment]:
    for kind, start, end, text in blocks:
        if kind == "verbatim":  # HTML or indented code, which may hold the edges of a question
            kind, text = "paragraph", "\n".join(lines.texts[start:end])
        if kind != "fence" and (segment := _prose_segment(kind, text)):
            last_line = lines.numbers[end - 1] + lines.texts[end - 1].count(FOLD)
            yield Segment(segment.kind, lines.numbers[start], last_line, segment.key, segment.words, segment.text)


@lru_cache(maxsize=2000)
def _prose_segment(kind: str, text: str) -> Segment | None:
    """A block's segment, without its lines. None if it has nothing to translate."""
    if kind == "math":  # only its words, since the rest of a formula is compared
        tex = re.sub(r"\\(?:begin|end)\{[^{}]*\}", " ", _JINJA.sub(" ", text))
        kind, text = "formula", " ".join(WORDS_IN_TEX.findall(tex))
    if "](" in text or "#" in text:
        text = _TARGET.sub("", text)
    words = _VERBATIM.sub(" ", _JINJA.sub(_words_in_tag if '"' in text or "'" in text else " ", text))
    has_words = any(map(str.isalpha, words))
    if kind == "paragraph" and not has_words and (conditions := _CONDITION.findall(text)):
        kind, text = "condition", "".join(conditions)
    return _segment(kind, 0, 0, text, words) if has_words or kind not in ("paragraph", "formula") else None


def _words_in_tag(tag: re.Match[str]) -> str:
    return f" {' '.join(filter(looks_like_words, _strings_in(tag[0])))} "


def _strings_in(tag: str) -> list[str]:
    """Those that may need translating.

    That leaves out a map by language, and what picks a class, a group or a column of the data.
    """
    tag = _BY_LANGUAGE.sub("", tag)
    return [
        one[1] or one[2] or ""
        for one in STRING.finditer(tag)
        if not _PICKS.search(tag, max(one.start() - 20, 0), one.start())
    ]


def _set_segments(tags: list[JinjaTag]) -> Iterator[Segment]:
    """A segment for each inherited `set` whose strings hold letters."""
    for tag in tags:
        if tag.name == "set" and tag.is_logic and any(map(str.isalpha, words := " ".join(tag.strings))):
            typed = tag.match[0]
            segment = _segment("set", tag.line, tag.line + typed.count("\n"), typed, words)
            yield segment._replace(is_optional=not any(map(looks_like_words, tag.strings)))


def _segment(kind: str, line: int, last_line: int, text: str, words: str) -> Segment:
    return Segment(kind, line, last_line, key_of(text), " ".join(words.split()), text)


def _logic(text: str, tags: list[JinjaTag], headings: list[int], fences: list[tuple[int, int]]) -> str:
    """The page without its prose. Each heading becomes a call that ends the section above it."""
    fenced = {line for first, last in fences for line in range(first, last + 1)}
    calls = {line: f"{{{{ {END_OF_SECTION}({number}) }}}}" for number, line in enumerate(headings)}
    pieces, end, line = [], 0, 1

    def without_prose(part: str, is_kept: bool) -> None:
        nonlocal line
        for at, row in enumerate(part.split("\n")):
            if at:
                line += 1
                pieces.append("\n")
            pieces.append(row if is_kept or line in fenced else calls.pop(line, ""))

    for tag in tags:
        without_prose(text[end : tag.match.start()], tag.is_captured)
        is_needed = tag.name not in ("", "raw", *_QUESTION) or tag.line in fenced or tag.wraps_code
        without_prose(tag.match[0], tag.is_captured or is_needed)
        end = tag.match.end()
    without_prose(text[end:], False)
    lines = "".join(pieces).split("\n")
    for first, last in fences:  # out of their lists, which are gone
        depth = len(re.split("```|~~~", lines[first - 1], maxsplit=1)[0])
        if "{" not in lines[first - 1][:depth]:
            inside = (one[:depth].lstrip("> \t") + one[depth:] for one in lines[first:last])
            lines[first - 1 : last] = [lines[first - 1][depth:], *inside]
    return "\n".join(lines).rstrip("\n")
