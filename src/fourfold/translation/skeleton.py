"""Writes a source page out for translating: its words, and none of what a translation inherits."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from markdown_it.token import Token

from fourfold.course.model import Source
from fourfold.document.block_rules import find_blocks
from fourfold.document.code_words import ARROW, phrases_in, words_of
from fourfold.document.marks import INLINE, inline_mark
from fourfold.language.scripts import looks_like_words
from fourfold.templating.preparation import silence_comments
from fourfold.translation.scanning import FOLD, JinjaTag, markdown_lines, prose_lines, tags_of

_ASSIGNED = re.compile(r"set\s+([\w\s,.]+)=")
_NAME = re.compile(r"(?<![\w.])\w+")
_EMPTY_CONTAINER = re.compile(r"=\s*(namespace\(|\[\]|\{\})")
_EXPRESSION = re.compile(r"\{\{.*?\}\}")


def skeleton(typed: str, source: Source, language: str, script: str) -> list[tuple[int, str]]:
    """The lines to translate, each with its number in the source. `script` is that of the source's language."""
    text = silence_comments(typed, source.path)
    tags = list(tags_of(text))
    lines = prose_lines(text, tags)
    blocks = [block for block in find_blocks(markdown_lines(lines))[0] if block.map]
    numbered = dict(zip(lines.numbers, lines.texts, strict=False))
    for number, line in numbered.items():
        numbered[number] = re.sub(rf"\.{source.language}(?=\.md[)#\s\"]|\.md$)", f".{language}", line)
    raw_lines = {tag.line + below for tag in tags if tag.wraps_code for below in range(tag.match[0].count("\n"))}
    for fence in blocks:
        if fence.map and fence.type == "fence" and fence.info.strip() != "math":
            first, *others = lines.numbers[slice(*fence.map)]
            lead = numbered[first].partition(fence.markup)[0]
            numbered[first] = _same_block(fence, lead, script, is_raw=first in raw_lines)
            for number in others:
                del numbered[number]
    headings = [lines.numbers[block.map[0]] for block in blocks if block.map and block.type == "heading_open"]
    own = [(tag.line, tag.match[0]) for tag in _own_statements(tags, headings)]
    return sorted([*own, *numbered.items()], key=lambda line: line[0])


def as_file_text(lines: list[tuple[int, str]]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(text for _, text in lines).replace(FOLD, "\n")).strip("\n") + "\n"


def _same_block(fence: Token, lead: str, script: str, *, is_raw: bool) -> str:
    """The `same` block for a fence, with a line for each of its phrases. `lead` is what stands before the fence."""
    language = (fence.info.split() or ["text"])[0]
    margin = re.sub(r"[^>\s]", " ", lead)
    phrases = [f"{margin}{phrase} {ARROW} " for phrase in _phrases(fence.info, fence.content, script, is_raw)]
    return "\n".join([f"{lead}{fence.markup}{language} same", *phrases, margin + fence.markup])


def _phrases(info: str, code: str, script: str, is_raw: bool) -> Iterator[str]:
    """The words of a block of code, with its expressions as they are typed."""
    typed = f"{info.partition(' ')[2]}\n{code}"
    expressions = _EXPRESSION.findall(typed)
    hidden = typed if is_raw else _EXPRESSION.sub(lambda found: inline_mark(expressions.index(found[0])), typed)
    options, _, text = hidden.partition("\n")
    for phrase in dict.fromkeys(map(words_of, phrases_in(options, text, (info.lower().split() or [""])[0], script))):
        yield INLINE.sub(lambda mark: expressions[int(mark[1])], phrase)


def _own_statements(tags: list[JinjaTag], headings: list[int]) -> list[JinjaTag]:
    """Each `set` that a translation cannot inherit: of a name that holds words, or that changes within a section."""
    assignments = []
    for tag in tags:
        if tag.is_logic and tag.name == "set" and (found := _ASSIGNED.search(tag.match[0])):
            assignments.append((tag, _NAME.findall(found[1])))
    times = Counter((bisect_right(headings, tag.line), name) for tag, names in assignments for name in names)
    own = {name for (_section, name), count in times.items() if count > 1}
    for tag, names in assignments:
        # A loop fills a namespace or a list again as the translation runs it, so that must start afresh too.
        if _EMPTY_CONTAINER.search(tag.match[0]):
            own.update(names)
    for tag, names in assignments:
        if any(map(looks_like_words, tag.strings)) or own.intersection(_NAME.findall(tag.match[0])):
            own.update(names)
    return [tag for tag, names in assignments if own.intersection(names)]
