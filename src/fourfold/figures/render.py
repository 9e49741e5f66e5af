"""Lays a description out as panels, and draws them in the format asked for."""

from fourfold.figures import bars, cards, cells, curves, dots, heatmap, intervals
from fourfold.figures.descriptions import (
    Cards,
    Curves,
    Description,
    Dots,
    Drawing,
    F1VersusMean,
    FourCells,
    Intervals,
    ManyCells,
    MetricBars,
    SampleIntervals,
)
from fourfold.figures.shapes import Panel, sheet_of
from fourfold.figures.svg_file import svg_file
from fourfold.figures.svg_inline import inline_svg
from fourfold.figures.typesetting import Typesetter
lazy from fourfold.figures.pdf import pdf
lazy from fourfold.figures.png import LIFE_SIZE, SHARP, png


def render(drawing: Drawing) -> tuple[bytes, ...]:
    """One file, or for "inline" an `<svg>` element for each panel. Raises Mistake if a font is lacking."""
    description, typesetter = drawing.description, Typesetter(drawing.fonts, drawing.fonts_stamp)
    panels = lay_out(description, typesetter)
    if drawing.format == "inline":
        return tuple(map(inline_svg, panels))
    lone_card = isinstance(description, Cards) and len(description.cards) == 1
    sheet = sheet_of(panels, across=1 if lone_card else 2)
    if drawing.format == "svg":
        return (svg_file(sheet, typesetter),)
    if drawing.format == "pdf":
        return (pdf(sheet, typesetter),)
    return (png(sheet, typesetter, SHARP if drawing.format == "png" else LIFE_SIZE),)


def lay_out(description: Description, typesetter: Typesetter) -> list[Panel]:
    match description:
        case Cards():
            return cards.cards(typesetter, description)
        case FourCells():
            return cells.four_cells(typesetter, description)
        case ManyCells():
            return heatmap.many_cells(typesetter, description)
        case F1VersusMean():
            return bars.f1_versus_mean(typesetter, description)
        case MetricBars():
            return bars.metric_bars(typesetter, description)
        case Curves():
            return curves.curves(typesetter, description)
        case Intervals():
            return intervals.intervals(typesetter, description)
        case SampleIntervals():
            return intervals.sample_intervals(typesetter, description)
        case Dots():
            return dots.dots(typesetter, description)
