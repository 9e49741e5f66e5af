"""The few shapes that every figure is made of. Lengths are CSS pixels, and y runs downward."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal, NamedTuple

from fourfold.figures.descriptions import Point
from fourfold.figures.palette import INK, LINE, PAPER
from fourfold.figures.typesetting import TextBlock

# Two panels fit abreast in a page's column, and one on a phone.
WIDTH = 340
PADDING = 16
INNER = WIDTH - 2 * PADDING
GAP = 12

Anchor = Literal["start", "middle", "end"]
ANCHOR_OFFSET = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Pen(NamedTuple):
    colour: str
    width: float = 1
    dashes: tuple[float, ...] = ()
    round_ends: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None
    pen: Pen | None = None
    radius: float = 0


class Stroke(NamedTuple):
    lines: Sequence[Sequence[Point]]
    pen: Pen


class TextLine(NamedTuple):
    """One line, anchored on its baseline. Rotated text reads upward."""

    x: float
    y: float
    text: str
    size: float
    bold: bool
    colour: str
    anchor: Anchor
    rotated: bool


Shape = Box | Stroke | TextLine


class Panel:
    """Shapes and smaller panels, in painting order."""

    def __init__(self, width: float, height: float = 0) -> None:
        self.width = width
        self.height = height
        self._parts: list[tuple[float, float, Shape | Panel]] = []

    def add(self, part: Shape | Panel, x: float = 0, y: float = 0) -> None:
        self._parts.append((x, y, part))

    def rule(self, start: Point, end: Point, pen: Pen) -> None:
        self.add(Stroke([(start, end)], pen))

    def write(self, block: TextBlock, x: float, top: float, colour: str = INK, anchor: Anchor = "start") -> float:
        """Adds the block's lines, and returns the y below the last."""
        for line, offset in _baselines(block):
            self.add(TextLine(x, top + offset, line, block.size, block.bold, colour, anchor, False))
        return top + block.height

    def write_rotated(self, block: TextBlock, left: float, y: float, colour: str, anchor: Anchor) -> None:
        for line, offset in _baselines(block):
            self.add(TextLine(left + offset, y, line, block.size, block.bold, colour, anchor, True))

    def shapes(self, x: float = 0, y: float = 0) -> Iterator[tuple[float, float, Shape]]:
        """Yields each shape with the x and y of its panel's origin."""
        for left, top, part in self._parts:
            if isinstance(part, Panel):
                yield from part.shapes(x + left, y + top)
            else:
                yield x + left, y + top, part


def _baselines(block: TextBlock) -> Iterator[tuple[str, float]]:
    for index, line in enumerate(block.lines):
        yield line, (index + 0.5) * block.height / len(block.lines) + block.size * 0.35


def disc(x: float, y: float, radius: float, fill: str, pen: Pen | None = None) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, fill, pen, radius)


def framed(height: float) -> Panel:
    """A panel of the usual width with a rounded border."""
    panel = Panel(WIDTH, height)
    panel.add(Box(0.5, 0.5, WIDTH - 1, height - 1, None, Pen(LINE), 10))
    return panel


def in_frame(content: Panel, height: float) -> Panel:
    """A panel of width INNER, given that much height, with padding and a border around it."""
    panel = framed(ceil(height) + 22)
    panel.add(content, PADDING, 12)
    return panel


def sheet_of(panels: Sequence[Panel], across: int) -> Panel:
    """Panels in centred rows on one sheet of paper."""
    rows = [panels[start : start + across] for start in range(0, len(panels), across)]
    widths = [sum(panel.width + GAP for panel in row) + GAP for row in rows]
    heights = [max(panel.height for panel in row) + GAP for row in rows]
    sheet = Panel(max(widths, default=GAP), sum(heights) + GAP)
    sheet.add(Box(0, 0, sheet.width, sheet.height, PAPER))
    for index, row in enumerate(rows):
        x = (sheet.width - widths[index]) / 2 + GAP
        for panel in row:
            sheet.add(panel, x, GAP + sum(heights[:index]))
            x += panel.width + GAP
    return sheet
