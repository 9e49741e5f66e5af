"""A card for each metric, showing the cells that it is made from, and their legend."""

import re
from typing import NamedTuple

from fourfold.figures.bars import chart, columns
from fourfold.figures.cells import QUIET, Grid, Look
from fourfold.figures.descriptions import Card, Cards, Role
from fourfold.figures.palette import INK, LINE, MUTED, PAPER, pale, strong
from fourfold.figures.shapes import INNER, PADDING, WIDTH, Box, Panel, Pen, framed
from fourfold.figures.typesetting import Block, Typesetter


class Sections(NamedTuple):
    """The parts of a card from top to bottom. Each starts at the same height on every card."""

    head: Panel
    meaning: Panel
    picture: Panel
    sums: Panel
    when: Panel


def cards(setter: Typesetter, figure: Cards) -> list[Panel]:
    shows_cells = any(card.roles for card in figure.cards)
    grid = Grid(setter, figure.headings, figure.cells, INNER, large=False) if shows_cells else None
    parts = [_sections(setter, card, grid) for card in figure.cards]
    heights = [max(section.height for section in alike) for alike in zip(*parts, strict=True)]
    panels = [_card(card, part, heights) for card, part in zip(figure.cards, parts, strict=True)]
    return [*panels, _legend(setter, figure.legend)] if shows_cells else panels


def _looks(colour: str) -> dict[Role, Look]:
    """Dark, dashed and plain, so that the roles survive a black-and-white printer."""
    return {
        "above": Look(colour, None, PAPER),
        "below": Look(pale(colour), Pen(colour, 1.5, (5, 3)), INK),
        "unused": QUIET,
    }


def _sections(setter: Typesetter, card: Card, grid: Grid | None) -> Sections:
    colour = strong(card.metric)
    picture = Panel(INNER)
    if card.roles and grid:
        looks = _looks(colour)
        picture = grid.drawn([looks[role] for role in card.roles])
    elif card.bars:
        picture = chart(setter, card.bars, columns(setter, card.bars), card.mark)
    meaning, when = Panel(INNER), Panel(INNER)
    meaning.height = meaning.write(setter.wrap(card.meaning, 14, INNER), 0, 0)
    when.height = when.write(setter.wrap(card.when, 13, INNER), 0, 0, MUTED)
    return Sections(_head(setter, card), meaning, picture, _sums(setter, card, bool(picture.height)), when)


def _head(setter: Typesetter, card: Card) -> Panel:
    value = setter.wrap(card.value, setter.fitting_size([card.value], 15, 25, 124, bold=True), 150, bold=True)
    room = INNER - value.width - 12
    name = setter.wrap(card.name, setter.fitting_size([card.name], 16, 19, room, bold=True), room, bold=True)
    panel = Panel(INNER, max(34, name.height, value.height) + 14)
    panel.write(name, 0, (panel.height - name.height) / 2, PAPER)
    panel.write(value, INNER, (panel.height - value.height) / 2, PAPER, "end")
    return panel


def _sums(setter: Typesetter, card: Card, under_picture: bool) -> Panel:
    """The formula over its working. Without a picture they are the card's subject, on a pale ground."""
    room, largest, margin = (INNER, 14, 0) if under_picture else (INNER - 20, 17, 12)
    size = min(
        setter.fitting_size([card.formula], 13, largest, room, bold=True),
        setter.fitting_size([card.working], 13, largest, room),
    )
    panel = Panel(INNER)
    formula = _equation(setter, card.formula, size, room, bold=True)
    working = _equation(setter, card.working, size, room, bold=False)
    y = panel.write(formula, INNER / 2, margin, strong(card.metric) if under_picture else INK, "middle")
    panel.height = panel.write(working, INNER / 2, y + 3, INK, "middle") + margin
    return panel


def _equation(setter: Typesetter, text: str, size: float, room: float, bold: bool) -> Block:
    """Broken before a division, a factor or the result, in preference to anywhere else."""
    first, *clauses = re.split(r"(?= [÷=] )|(?<=\))(?=\()", text)
    lines = [first]
    for clause in clauses:
        if setter.wrap(lines[-1] + clause, size, bold=bold).width <= room:
            lines[-1] += clause
        else:
            lines.append(clause)
    return setter.wrap("\n".join(lines), size, room, bold)


def _card(card: Card, parts: Sections, heights: list[float]) -> Panel:
    head, meaning, picture, sums, when = heights
    colour = strong(card.metric)
    picture_top = head + 10 + meaning + 10
    sums_top = picture_top + picture + (10 if picture else 0)
    foot = sums_top + sums + 12
    panel = framed(foot + (when + 20 if when else 4))
    panel.add(Box(0, 0, WIDTH, head, colour, radius=10))
    panel.add(Box(0, head - 10, WIDTH, 10, colour))
    panel.add(parts.head, PADDING, (head - parts.head.height) / 2)
    panel.add(parts.meaning, PADDING, head + 10)
    if parts.picture.height:
        panel.add(parts.picture, PADDING, picture_top + (picture - parts.picture.height) // 2)
        panel.add(parts.sums, PADDING, sums_top)
    else:
        room = sums_top + sums - picture_top
        panel.add(Box(PADDING, picture_top, INNER, room, pale(colour), radius=6))
        panel.add(parts.sums, PADDING, picture_top + (room - parts.sums.height) // 2)
    if parts.when.height:
        panel.rule((PADDING, foot + 0.5), (WIDTH - PADDING, foot + 0.5), Pen(LINE))
        panel.add(parts.when, PADDING, foot + 10)
    return panel


def _legend(setter: Typesetter, words: tuple[str, str, str]) -> Panel:
    """In one row if it fits, and otherwise in a column."""
    swatch, between = 26, 12
    blocks = [setter.wrap(text, 13, INNER - swatch) for text in words]
    row_width = sum(swatch + block.width + between for block in blocks) - between
    in_row = row_width <= WIDTH - 4
    x = (WIDTH - (row_width if in_row else swatch + max(block.width for block in blocks))) // 2
    y = 4.0
    panel = Panel(WIDTH)
    # Slate, which belongs to no metric that has cells.
    for block, look in zip(blocks, _looks(strong("arithmetic_mean")).values(), strict=True):
        panel.add(Box(x, y, 20, 18, look.fill, look.pen, 3))
        bottom = max(y + 18, panel.write(block, x + swatch, y)) + 6
        panel.height = max(panel.height, bottom)
        x, y = (x + round(swatch + block.width + between), y) if in_row else (x, bottom)
    return panel
