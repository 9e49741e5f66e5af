"""Lays a description out as panels, and draws them in the format asked for."""

from fourfold.figures import bars, cards, cells, curves, heatmap
from fourfold.figures.descriptions import (
    Cards,
    Comparison,
    Curves,
    Description,
    Drawing,
    F1VersusMean,
    FourCells,
    ManyCells,
)
from fourfold.figures.inline import inline
from fourfold.figures.outlined import outlined
from fourfold.figures.shapes import Panel, gathered
from fourfold.figures.typesetting import Typesetter


def render(drawing: Drawing) -> tuple[bytes, ...]:
    """One file, or for "inline" an `<svg>` element for each panel. Raises Mistake if a font is lacking."""
    description, setter = drawing.description, Typesetter(drawing.fonts)
    panels = lay_out(description, setter)
    if drawing.format == "inline":
        return tuple(map(inline, panels))
    lone_card = isinstance(description, Cards) and len(description.cards) == 1
    sheet = gathered(panels, across=1 if lone_card else 2)
    if drawing.format == "svg":
        return (outlined(sheet, setter),)
    # Imported here, since a page has no use for matplotlib's Figure and it is slow to load.
    from fourfold.figures.standalone import standalone

    return (standalone(sheet, setter, drawing.format),)


def lay_out(description: Description, setter: Typesetter) -> list[Panel]:
    match description:
        case Cards():
            return cards.cards(setter, description)
        case FourCells():
            return cells.four_cells(setter, description)
        case ManyCells():
            return heatmap.many_cells(setter, description)
        case F1VersusMean():
            return bars.f1_versus_mean(setter, description)
        case Comparison():
            return bars.comparison(setter, description)
        case Curves():
            return curves.curves(setter, description)
