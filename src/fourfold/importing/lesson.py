"""The lesson that is being imported, and what the import has to say about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fourfold.problems import Place, Problem

MOST_PLACES = 8  # named for one finding


class LessonPlace(NamedTuple):
    """A place in the lesson's file."""

    line: int
    cell: int = 0  # from 1, in a notebook

    def below(self, lines: int) -> LessonPlace:
        """In a notebook, the cell alone is named."""
        return self if self.cell else LessonPlace(self.line + lines)


class LessonCell(NamedTuple):
    """A notebook's cell, or the whole of a Markdown file."""

    kind: Literal["markdown", "code", "raw"]
    text: str
    origin: LessonPlace
    metadata: Mapping[str, Any] = {}
    error: str = ""  # what it raised when the notebook was saved
    attachments: Mapping[str, Mapping[str, str]] = {}  # by name and then by media type


class Lesson(NamedTuple):
    """A notebook or a Markdown file, as it was read."""

    path: Path
    cells: list[LessonCell]
    front_matter: Mapping[str, Any]
    language: str  # of its code
    is_notebook: bool
    failures: Mapping[int, str] = {}  # why each cell of code failed in a trial run, by its number among those cells


@dataclass
class ImportWarnings:
    """What could not be carried over, and what the page needs. A finding that repeats is listed once."""

    path: Path
    _origins: dict[tuple[str, str], list[LessonPlace]] = field(default_factory=dict)

    def add(self, origin: LessonPlace, message: str, hint: str = "") -> None:
        self._origins.setdefault((message, hint), []).append(origin)

    def problems(self) -> list[Problem]:
        problems = []
        for (message, hint), origins in self._origins.items():
            numbers = [str(number) for number in sorted({origin.cell or origin.line for origin in origins})]
            places = ", ".join(numbers[:MOST_PLACES])
            if len(numbers) > MOST_PLACES:
                places += f" and {len(numbers) - MOST_PLACES:,} more"
            if len(numbers) > 1:
                message = f"{'cells' if origins[0].cell else 'lines'} {places}: {message}"
            elif origins[0].cell:
                message = f"cell {places}: {message}"
            problems.append(Problem(Place(str(self.path), min(origins).line), message, hint, warning=True))
        return problems


def as_typed(text: str, gap: str = "") -> str:
    """Text in which Jinja is to find nothing. `gap` parts it from the tags that say so."""
    if not re.search(r"\{[{%]|\{##", text):
        return text
    text = text.replace("endraw", "end{% endraw %}{% raw %}raw")
    return f"{{% raw %}}{gap}{text}{gap}{{% endraw %}}"


def as_comment(text: str) -> str:
    """Text that stays in the page for its author, and is never published."""
    return f"<!-- {text.replace('-->', '-- >')} -->"


def excerpt(text: str) -> str:
    """The start of a text, in quotes, for a message."""
    text = " ".join(text.split())
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"
