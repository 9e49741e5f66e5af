"""Lines on axes, such as the ROC curve, with their legend below."""

from collections.abc import Iterator
from itertools import groupby
from math import dist, isnan

from fourfold.figures.descriptions import Curves, Line, Point
from fourfold.figures.palette import INK, MUTED, PAPER, SERIES, UNUSED, strong
from fourfold.figures.scales import Scale
from fourfold.figures.shapes import Box, Panel, Pen, Stroke
from fourfold.figures.typesetting import Typesetter

WIDTH = 390
SIZE = 14
SIDE = 300
GUIDE = Pen(MUTED, 1.2, (4, 4))
# Lines differ in more than colour. There are five, against four colours, so pairs seldom repeat.
DASHES = ((), (8, 6), (2.5, 2.5), (10, 3, 2.5, 3), (5, 5))
FINEST = 0.5


def curves(setter: Typesetter, figure: Curves) -> list[Panel]:
    panel = Panel(WIDTH)
    y_title = setter.wrap(figure.y_title, SIZE, SIDE, bold=True, most=3)
    low, high = figure.x_range
    if high - low <= 1e-9 * max(abs(low), abs(high)):
        low, high = low - max(0.5, abs(low) / 2), high + max(0.5, abs(high) / 2)
    across = Scale(low, high, y_title.height + 38.5, WIDTH - 24.5)
    up = Scale(0, 1, SIDE + 12.5, 12.5)
    panel.write_turned(y_title, 0, up.at(0.5), INK, "middle")
    y = _axes(setter, panel, across, up)
    x_title = setter.wrap(figure.x_title, SIZE, across.end - across.start, bold=True)
    y = panel.write(x_title, (across.start + across.end) / 2, y + 2, INK, "middle")
    lines = [
        (
            line,
            Pen(strong(line.metric) if line.metric else SERIES[k % len(SERIES)], 2.5, DASHES[k % len(DASHES)]),
        )
        for k, line in enumerate(figure.lines)
    ]
    guides = [(figure.guide, GUIDE)] if figure.guide else []
    # Dashes go over the solid first line, so that two lines that coincide both show.
    for line, pen in guides + lines:
        pieces = _pieces(line, across, up)
        panel.add(Stroke([piece for piece in pieces if len(piece) > 1], pen))
        for x, level in (piece[0] for piece in pieces if len(piece) == 1):
            panel.add(Box(x - 2.5, level - 2.5, 5, 5, pen.colour, radius=2.5))
    for x, level in figure.spots:
        panel.add(_spot(across.at(x), up.at(level)))
    entries: list[tuple[str, Pen | None]] = [(line.name, pen) for line, pen in lines + guides]
    if figure.spots:
        entries.append((figure.spot_name, None))
    legend = _legend(setter, entries, WIDTH - across.start)
    panel.add(legend, across.start, y + 8)
    panel.height = y + 8 + legend.height
    return [panel]


def _axes(setter: Typesetter, panel: Panel, across: Scale, up: Scale) -> float:
    """Returns the y below the labels."""
    bottom = up.start
    for y, label in up.ticks(setter, SIZE, 5):
        panel.rule((across.start, y), (across.end, y), Pen(UNUSED))
        panel.write(label, across.start - 7, y - label.height / 2, MUTED, "end")
    for x, label in across.ticks(setter, SIZE, 6):
        panel.rule((x, up.start), (x, up.end), Pen(UNUSED))
        panel.rule((x, up.start), (x, up.start + 4), Pen(MUTED))
        inside = min(max(x, label.width / 2), WIDTH - label.width / 2)
        bottom = panel.write(label, inside, up.start + 7, MUTED, "middle")
    panel.add(Stroke([((across.start, up.end), (across.start, up.start), (across.end, up.start))], Pen(MUTED)))
    return bottom


def _pieces(line: Line, across: Scale, up: Scale) -> list[list[Point]]:
    """The line on the page, broken where it is undefined, without detail too fine to see."""
    pieces = []
    for undefined, points in groupby(line.points, lambda point: isnan(point[0]) or isnan(point[1])):
        if not undefined:
            first, *rest = _corners([(across.at(x), up.at(y)) for x, y in points], line.steps)
            kept = [first]
            for point in rest:
                if dist(point, kept[-1]) >= FINEST:
                    kept.append(point)
            pieces.append(kept)
    return pieces


def _corners(points: list[Point], steps: str) -> Iterator[Point]:
    last = points[0]
    for point in points:
        if steps:
            yield (point[0], last[1]) if steps == "post" else (last[0], point[1])
        yield point
        last = point


def _spot(x: float, y: float) -> Box:
    return Box(x - 6, y - 6, 12, 12, INK, Pen(PAPER, 2), 6)


def _legend(setter: Typesetter, entries: list[tuple[str, Pen | None]], width: float) -> Panel:
    """Entries flow like words. One without a pen stands for the spots."""
    sample = 34
    panel = Panel(width)
    x = y = 0.0
    for name, pen in entries:
        label = setter.wrap(name, SIZE, width - sample)
        if not label.lines:
            continue
        if x + sample + label.width > width:
            x, y = 0, panel.height
        if pen:
            panel.rule((x, y + 10), (x + 28, y + 10), pen)
        else:
            panel.add(_spot(x + 14, y + 10))
        panel.height = max(panel.height, panel.write(label, x + sample, y) + 3)
        x += round(sample + label.width + 12)
    return panel
