"""Puts a lesson's cells together as the text of a page."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from fourfold.document.block_rules import find_blocks
from fourfold.document.links import slug
from fourfold.importing.lesson import ImportWarnings, Lesson, LessonCell, LessonPlace, as_typed
from fourfold.importing.links import Links
from fourfold.importing.structure import MarkdownConverter
from fourfold.importing.visibility import RAW, SOLUTION, solution_ends, why_withheld, withhold


class ImportedPage(NamedTuple):
    """A page that is ready to be written."""

    text: str
    files: dict[Path, bytes]  # its images and data
    warnings: ImportWarnings
    origins: list[tuple[int, LessonPlace]]  # the line of the page on which each cell starts
    running: list[int]  # for each block that runs, its cell's number among the cells of code


def convert_lesson(lesson: Lesson, page: Path, content: Path) -> ImportedPage:
    """The lesson is converted twice, since a link may lead to an anchor further down."""
    return _convert(lesson, page, content, _anchors(_convert(lesson, page, content, None).text))


def _convert(lesson: Lesson, page: Path, content: Path, anchors: set[str] | None) -> ImportedPage:
    warnings = ImportWarnings(lesson.path)
    links = Links(lesson.path, page, content, warnings, anchors)
    converter = MarkdownConverter(lesson, warnings, links)
    parts = []
    ends, last_of_solution = solution_ends(cell.text for cell in lesson.cells), -1
    for at, cell in enumerate(lesson.cells):
        links.attachments, last_of_solution = cell.attachments, max(last_of_solution, ends.get(at, -1))
        in_solution = at <= last_of_solution
        if cell.text.strip() and (text := _cell(cell, in_solution, lesson, converter, warnings).strip("\n")):
            parts.append((text, cell.origin))
    top = _top(lesson, "\n\n".join(text for text, _ in parts), converter)
    origins, line = [], top.count("\n") + 1
    for text, origin in parts:
        origins.append((line, origin))
        line += text.count("\n") + 2
    return ImportedPage(
        top + "\n".join(f"{text}\n" for text, _ in parts), links.files, warnings, origins, converter.code.running
    )


def _cell(
    cell: LessonCell, in_solution: bool, lesson: Lesson, converter: MarkdownConverter, warnings: ImportWarnings
) -> str:
    if in_solution:
        return withhold(cell.text, SOLUTION, cell.origin, warnings)
    if cell.kind == "code":
        return converter.code.block(cell.text, lesson.language, cell.metadata, cell.origin, cell.error)
    if reason := RAW if cell.kind == "raw" else why_withheld(cell.metadata, cell.text if lesson.is_notebook else ""):
        return withhold(cell.text, reason, cell.origin, warnings)
    return _without_spare_lines(converter.convert(cell.text, cell.origin))


def _without_spare_lines(text: str) -> str:
    """One blank line between blocks, where something was taken out."""
    lines = text.split("\n")
    code = (token.map for token in find_blocks(lines)[0] if token.type in ("fence", "code_block") and token.map)
    kept = {at for start, end in code for at in range(start, end)}
    return "\n".join(line for at, line in enumerate(lines) if line.strip() or at in kept or lines[at - 1].strip())


def _top(lesson: Lesson, body: str, converter: MarkdownConverter) -> str:
    """The description, and a title unless the lesson opens with its own."""
    title, description = (lesson.front_matter.get(key) for key in ("title", "description"))
    top = ""
    if isinstance(description, str) and description.strip():
        top = f"---\ndescription: {as_typed(json.dumps(description.strip(), ensure_ascii=False))}\n---\n\n"
    has_title = isinstance(title, str) and title.strip()
    first = next((token for token in find_blocks(body.split("\n"))[0] if token.type == "heading_open"), None)
    if has_title and not body.startswith(f"# {title}\n"):
        top += f"# {converter.inline.convert(' '.join(str(title).split()), LessonPlace(1))}\n\n"
    elif first is None:
        top += f"# {converter.inline.convert(lesson.path.stem, LessonPlace(1))}\n\n"
    return top


def _anchors(text: str) -> set[str]:
    tokens = find_blocks(text.split("\n"))[0]
    names = re.findall(r"""<\w[^<>]*?\s(?:id|name)\s*=\s*["']?([^"'<>]+)""", re.sub(r"(?s)<!--.*?-->", "", text))
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            title = tokens[at + 1].content
            own = re.search(r"\{#([^{}]+)\}$", title)
            names.append(own[1] if own else re.sub(r"\]\([^()]*\)|<[^<>]*>", "", title))
    return set(map(slug, names))
