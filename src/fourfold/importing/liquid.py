"""Withholds what stands between a pair of Jekyll's tags: a comment, or text that depends on a condition."""

import re
from collections.abc import Iterator

from fourfold.importing.blocks import CODE_OR_COMMENT, Block, split_blocks
from fourfold.importing.lesson import ImportWarnings, Lesson, LessonPlace
from fourfold.importing.visibility import withhold

_TAG = re.compile(
    r"""\{%-?\s*+(?P<end>end)?(?P<name>raw|comment|if|unless|case|capture)\b[^%]{0,2000}+(?:%(?!\})[^%]{0,200}+)?%\}
    | \{::(?P<kramdown>comment)[^{}/]{0,200}+\} | (?P<stop>\{:/(?:comment)?\})""",
    re.VERBOSE,
)
_TAG_IN_PROSE = re.compile(f"{CODE_OR_COMMENT.pattern} | {_TAG.pattern}", re.VERBOSE)


def withhold_tagged(text: str, origin: LessonPlace, lesson: Lesson, warnings: ImportWarnings) -> str:
    """The text, with as many lines. A part that is never closed runs to the end."""
    pieces, done = [], 0
    for name, start, end in _parts(text, _is_for_jekyll(lesson)) if _TAG.search(text) else ():
        origin = origin.below(text.count("\n", done, start))
        is_comment = name in ("comment", "kramdown")
        reason = "a comment is not for readers" if is_comment else f"an import cannot evaluate {{% {name} %}}"
        pieces += [text[done:start], withhold(text[start:end], reason, origin, warnings)]
        origin, done = origin.below(text.count("\n", start, end)), end
    return "".join(pieces) + text[done:]


def _is_for_jekyll(lesson: Lesson) -> bool:
    """Jekyll takes only files with front matter, and reads its tags even in their code. A comment counts anywhere."""
    keys = lesson.front_matter.keys()
    is_markdown = lesson.path.suffix.lower() in (".md", ".markdown")
    return is_markdown and bool(keys) and keys.isdisjoint(("jupyter", "jupytext", "kernelspec"))


def _parts(text: str, reads_code: bool) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each outermost pair of tags, but for `raw`, in which tags are text."""
    name, start, depth, done = "", 0, 0, 0
    for tag, is_end, first, last in _tags(text, reads_code):
        if not depth and not is_end:
            name, start, depth = tag, max(first, done), 1
        elif depth and tag == name:
            depth += -1 if is_end else name not in ("raw", "kramdown")
            if not depth and name != "raw" and start < last:
                yield name, start, last
                done = last
    if depth and name != "raw":
        yield name, start, len(text)


def _tags(text: str, reads_code: bool) -> Iterator[tuple[str, bool, int, int]]:
    """Each tag's name, whether it closes, and its extent. Code cannot hold a comment, so there it is the block's."""
    offset, has_raw = 0, "endraw" in text
    for block in split_blocks(text):
        is_prose = block.kind == "prose"
        if is_prose or _is_code(block):
            for tag in (_TAG_IN_PROSE if is_prose else _TAG).finditer(block.text):
                is_read = tag["name"] == "comment" or (tag["name"] and (is_prose or reads_code))
                if (is_read or (is_prose and (tag["kramdown"] or tag["stop"]))) and (tag["name"] != "raw" or has_raw):
                    is_end = bool(tag["end"] or tag["stop"])
                    first, last = tag.span() if is_prose else (0, len(block.text))
                    yield tag["name"] or "kramdown", is_end, offset + first, offset + last
        offset += len(block.text) + 1


def _is_code(block: Block) -> bool:
    """The tags in a container are found when its content is converted."""
    return block.kind == "indented" or (block.kind == "fence" and not block.text.lstrip().startswith(":"))
