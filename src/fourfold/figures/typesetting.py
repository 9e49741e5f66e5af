"""Breaks text into lines that fit, by measuring it."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, takewhile
from math import inf
from typing import NamedTuple
from unicodedata import normalize

from fourfold.figures.fonts import family

LEADING = 1.35
MOST_LINES = 24


class TextBlock(NamedTuple):
    """Wrapped text, and the width of its longest line."""

    lines: tuple[str, ...]
    size: float
    bold: bool
    width: float

    @property
    def height(self) -> float:
        return round(self.size * LEADING) * len(self.lines)


class Typesetter:
    """Measures and wraps text. `fonts` and `stamp` are as in a `Drawing`."""

    def __init__(self, fonts: tuple[str, ...] = (), stamp: str = "") -> None:
        self.families = {bold: family(bold, fonts, stamp) for bold in (False, True)}

    def width(self, line: str, size: float, bold: bool = False) -> float:
        return self.families[bold].room(line) * size

    def wrap(self, text: str, size: float, room: float = inf, bold: bool = False, most: int = MOST_LINES) -> TextBlock:
        """Lines break at spaces, and inside a word only when it is too long for a line of its own."""
        text = normalize("NFC", text).strip()
        if text.isprintable() and (width := self.width(text, size, bold)) <= room:
            return TextBlock((text,) if text else (), size, bold, width)
        # "Name: value" and "Name (remark)" read best with a line for each half.
        halves = re.split(r"(?<=:) | ?(?=\()", text, maxsplit=1)
        if most > 1 and text.isprintable() and all(0 < self.width(half, size, bold) <= room for half in halves):
            text = "\n".join(halves)
        lines = list(islice(self._lines(text, size, room, bold), most + 1))
        if len(lines) > most:
            lines[most - 1 :] = [self._elided(lines[most - 1], " ".join(text.split()), size, room, bold)]
        return TextBlock(tuple(lines), size, bold, max(self.width(line, size, bold) for line in lines))

    def fitting_size(self, texts: Iterable[str], least: int, most: int, room: float, bold: bool = False) -> int:
        """The largest size in a range that keeps each text on one line, or else the least."""
        widest = max((self.wrap(text, 1, bold=bold).width for text in texts), default=0)
        return max(least, min(most, int(room / widest))) if widest else most

    def _lines(self, text: str, size: float, room: float, bold: bool) -> Iterator[str]:
        for paragraph in text.splitlines():
            line = ""
            for word in paragraph.split():
                joined = f"{line} {word}" if line else word
                if self.width(joined, size, bold) <= room:
                    line = joined
                    continue
                if line:
                    yield line
                line = word
                while (count := self._characters_that_fit(line, size, room, bold)) < len(line):
                    # After a separator if there is one, so that 1,234,567 keeps its groups.
                    count = max(line.rfind(mark, 1, count) for mark in ",_-/") + 1 or count
                    yield line[:count]
                    line = line[count:]
            if line:
                yield line

    def _characters_that_fit(self, text: str, size: float, room: float, bold: bool) -> int:
        """How many of the first characters fit: one at least."""
        edges = accumulate(self.width(character, size, bold) for character in text)
        return max(1, sum(1 for _ in takewhile(lambda edge: edge <= room, edges)))

    def _elided(self, start: str, end: str, size: float, room: float, bold: bool) -> str:
        """Drops the middle, since long labels often differ only in their endings."""
        room -= self.width("…", size, bold)
        head = start[: self._characters_that_fit(start, size, room * 0.6, bold)].rstrip()
        count = self._characters_that_fit(end[::-1], size, room - self.width(head, size, bold), bold)
        return f"{head}…{end[-count:].lstrip()}"
