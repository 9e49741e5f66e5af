"""A matrix of many classes: counts while they fit, then shading alone beside the commonest confusions."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from math import ceil

from fourfold.figures.cells import Titles
from fourfold.figures.descriptions import ManyCells, Point
from fourfold.figures.palette import INK, LINE, MUTED, PAPER, SHADES, UNUSED
from fourfold.figures.shapes import INNER, PADDING, Box, Panel, Pen, Stroke, framed
from fourfold.figures.typesetting import Block, Typesetter

WIDEST = 440
SIZE = 14
LINE_HEIGHT = 19
LABEL_ROOM = 116
# A cell's shade is the number of these percentages that it exceeds. Small errors need the finer steps.
EDGES = (0, 5, 10, 25, 50, 75)
FIRST_DARK = 4


def many_cells(setter: Typesetter, figure: ManyCells) -> list[Panel]:
    names, count = figure.headings.classes, len(figure.counts)
    titles = Titles(setter, figure.headings, SIZE)
    rows = [setter.wrap(name, SIZE, LABEL_ROOM, most=max(1, min(4, 20 // count))) for name in names]
    left = titles.left + ceil(max(row.width for row in rows)) + 9
    room = WIDEST - left - 10
    # Past about a hundred classes, neighbours share a square, which shows the darkest of them.
    pooled = ceil(count / (room // 3))
    squares = ceil(count / pooled)
    largest = f"{max(map(max, figure.counts)):,}"
    needed = max(72, 180 / count, setter.width(largest, SIZE, bold=True) + 12)
    width = min(room // squares, ceil(needed))
    widest = setter.wrap(largest, SIZE, width - 3, bold=True)
    numbered = width >= LINE_HEIGHT and len(widest.lines) <= (3 if width >= 56 else 1)
    height = max(min(width, max(48, 120 // count)), widest.height + 4 if numbered else 0)
    every = ceil(LINE_HEIGHT * pooled / width)
    if every == 1:
        height = max(height, *(row.height for row in rows))
    columns, turned = _column_labels(setter, names[::every], width)
    top = titles.top + ceil(max(label.width if turned else label.height for label in columns)) + 8
    area = Box(left, top, width * squares, height * squares, None, Pen(LINE))
    panel = Panel(left + area.width + 10)
    titles.draw(panel, area)
    for index, column in zip(range(0, count, every), columns, strict=True):
        x, y = left + (index + 0.5) / pooled * width, top + (index + 0.5) / pooled * height
        panel.write(rows[index], left - 7, y - rows[index].height / 2, INK, "end")
        if turned:
            panel.write_turned(column, x - column.height / 2, top - 7, INK, "start")
        else:
            panel.write(column, x, top - 5 - column.height, INK, "middle")
        if not numbered:
            panel.add(Stroke([((left - 4, y), (left, y)), ((x, top - 4), (x, top))], Pen(MUTED)))
    levels = _levels(figure.counts, pooled)
    panel.add(_shading(levels, width, height), left, top)
    if numbered:
        panel.add(_numbers(setter, figure.counts, levels, width, height), left, top)
    panel.add(area)
    key = _key(setter, figure.shading)
    panel.add(key, min(left + (area.width - key.width) // 2, panel.width - key.width), top + area.height + 14)
    panel.height = top + area.height + 14 + key.height
    return [panel] if numbered or not figure.confusions else [panel, _confusions(setter, figure)]


def _column_labels(setter: Typesetter, names: Sequence[str], width: float) -> tuple[list[Block], bool]:
    """Level where no word would have to break, and otherwise turned."""
    room = max(width, LINE_HEIGHT + 2) - 2
    level = [setter.wrap(name, SIZE, room, most=4) for name in names]
    if all(" ".join(label.lines) == name for label, name in zip(level, names, strict=True)):
        return level, False
    lines = max(1, min(4, int(width // LINE_HEIGHT)))
    return [setter.wrap(name, SIZE, LABEL_ROOM, most=lines) for name in names], True


def _levels(counts: Sequence[Sequence[int]], pooled: int) -> list[list[int]]:
    squares = ceil(len(counts) / pooled)
    levels = [[0] * squares for _ in range(squares)]
    for index, row in enumerate(counts):
        limits = [edge * total for total in [sum(row)] for edge in EDGES]
        shades = levels[index // pooled]
        for square in range(squares):
            most = max(row[square * pooled : (square + 1) * pooled])
            shades[square] = max(shades[square], bisect_left(limits, 100 * most))
    return levels


def _shading(levels: list[list[int]], width: float, height: float) -> Panel:
    """One thick stroke for each shade, which keeps a large matrix small in a page."""
    runs: list[list[tuple[Point, Point]]] = [[] for _ in SHADES]
    for index, row in enumerate(levels):
        x, y = 0.0, (index + 0.5) * height
        for level, run in groupby(row):
            start, x = x, x + width * len(list(run))
            if level:
                runs[level - 1].append(((start, y), (x, y)))
    panel = Panel(width * len(levels), height * len(levels))
    for shade, lines in zip(SHADES, runs, strict=True):
        panel.add(Stroke(lines, Pen(shade, height)))
    if width >= 12:
        across = [((0, k * height), (panel.width, k * height)) for k in range(1, len(levels))]
        down = [((k * width, 0), (k * width, panel.height)) for k in range(1, len(levels))]
        panel.add(Stroke([*across, *down], Pen(UNUSED)))
    return panel


def _numbers(
    setter: Typesetter, counts: Sequence[Sequence[int]], levels: list[list[int]], width: float, height: float
) -> Panel:
    panel = Panel(width * len(counts), height * len(counts))
    for down, row in enumerate(counts):
        for across, count in enumerate(row):
            block = setter.wrap(f"{count:,}", SIZE, width - 3, bold=down == across)
            colour = PAPER if levels[down][across] >= FIRST_DARK else INK if count else MUTED
            panel.write(
                block, (across + 0.5) * width, (down + 0.5) * height - block.height / 2, colour, "middle"
            )
    return panel


def _key(setter: Typesetter, meaning: str) -> Panel:
    step, margin = 36, 24
    panel = Panel(step * len(SHADES) + 2 * margin)
    y = panel.write(setter.wrap(meaning, SIZE, panel.width), panel.width / 2, 0, MUTED, "middle") + 4
    for index, shade in enumerate(SHADES):
        panel.add(Box(margin + index * step, y, step, 10, shade))
    for index, label in enumerate([*map(str, EDGES), "100%"]):
        panel.height = panel.write(setter.wrap(label, SIZE), margin + index * step, y + 12, MUTED, "middle")
    return panel


def _confusions(setter: Typesetter, figure: ManyCells) -> Panel:
    table = Panel(INNER)
    y = table.write(setter.wrap(figure.confusions_title, 15, INNER, bold=True), 0, 0) + 4
    counts = [setter.wrap(count, 13, 84, bold=True) for *_, count in figure.confusions]
    room = (INNER - max(count.width for count in counts) - 32) // 2
    heads = (
        setter.wrap(text, 13, room, bold=True) for text in (figure.headings.actual, figure.headings.predicted)
    )
    y = max(table.write(head, x, y, MUTED) for head, x in zip(heads, (0, room + 24), strict=True))
    for (actual, predicted, _), count in zip(figure.confusions, counts, strict=True):
        table.rule((0, y + 3.5), (INNER, y + 3.5), Pen(LINE))
        y = max(
            table.write(setter.wrap(actual, 13, room), 0, y + 7),
            table.write(setter.wrap("→", 13), room + 12, y + 7, MUTED, "middle"),
            table.write(setter.wrap(predicted, 13, room), room + 24, y + 7),
            table.write(count, INNER, y + 7, INK, "end"),
        )
    panel = framed(y + 24)
    panel.add(table, PADDING, 12)
    return panel
