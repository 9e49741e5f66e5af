"""What a translation inherits from its source page: the names that it sets, and its code."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Mapping
from copy import copy

from jinja2.utils import Namespace

from fourfold.course.source_page import SourcePage
from fourfold.document.block_rules import find_blocks
from fourfold.document.code_words import Fence, translate_code
from fourfold.document.marks import MarkedText, Marks
from fourfold.language.scripts import LATIN, share_in
from fourfold.problems import Mistake, Place, Problem
from fourfold.templating.dialect import copy_of


class Inheritance:
    """Filled by running the source's logic in the translation's language, and then asked by the translation."""

    def __init__(self, source_page: SourcePage, path: str, marks: Marks) -> None:
        self.source_page, self._path, self._marks = source_page, path, marks
        self._names: list[Mapping[str, object]] = []  # at the end of each section
        self._code: dict[tuple[int, str], deque[Fence]] = defaultdict(deque)
        self._line = 1  # of the translation, or of its latest include
        self.is_complete = True  # false if the source has a mistake, which the source's own draft reports
        self.problems: list[Problem] = []

    def end_section(self, number: int, names: Mapping[str, object]) -> str:
        """Keeps the names as they stand. Sections that a condition skipped end here too."""
        kept = {name: _as_it_stands(value) for name, value in names.items()}
        self._names += [kept] * (number + 1 - len(self._names))
        return ""

    def take_code(self, text: MarkedText) -> None:
        section = 0
        for token in find_blocks(text.lines)[0]:
            if token.type == "fence" and token.map:
                place, *lines = text.places[slice(*token.map)]
                section = (
                    bisect_right(self.source_page.headings, place.line)
                    if place.path == self.source_page.path
                    else section
                )
                fence = Fence(token.info, token.content.removesuffix("\n"), place, lines[:-1])
                self._code[section, fence.language].append(fence)

    @property
    def names(self) -> Mapping[str, object]:
        """As they stand at the end of the source."""
        return self._names[-1] if self._names else {}

    def names_at(self, place: Place) -> Mapping[str, object]:
        return self._names[self.section_of(place)]

    def note_use(self, name: str, place: Place) -> None:
        """Warns if an inherited name holds words of the source's language."""
        if self.source_page.script != LATIN and share_in(
            _typed_words(self.names_at(place)[name]), self.source_page.script
        ):
            message = f"'{name}' holds words that {self.source_page.path} sets in its own language"
            hint = f"copy its {{% set {name} = ... %}} from there to above this line, and translate the words"
            self.problems.append(Problem(place, message, hint, warning=True))

    def code_for(self, fence: Fence) -> Fence:
        """The block that a translation's fence stands for: its own, or with `same` the source's next."""
        waiting = self._code[self.section_of(fence.place), fence.language]
        source = waiting.popleft() if waiting else None
        if not fence.is_same:
            return fence
        if source is None and not self.is_complete:
            return fence._replace(info="")
        if source is None:
            message = f"there is no further {fence.language} block in this section of {self.source_page.path}"
            raise Mistake(message, "remove this block, or move it to the section that has it there")
        translated, problems = translate_code(source, fence, self.source_page.script, self._marks)
        self.problems += problems
        return translated

    def section_of(self, place: Place) -> int:
        """The source's section for a place. An included file is in that of the line that the page last came to."""
        self._line = place.line if place.path == self._path else self._line
        return self.source_page.sections[bisect_right(self.source_page.own_headings, self._line)]


def _as_it_stands(value: object) -> object:
    """A copy of what a later section could still change."""
    if isinstance(value, Namespace):
        return copy_of(value)
    return copy(value) if type(value) in (list, dict) else value


def _typed_words(value: object) -> str:
    """The strings of a page's own, as against those of scenarios and of code, which are subclasses."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, (list, tuple)):
        return " ".join(map(_typed_words, value[:1000]))
    return value if type(value) is str else ""
