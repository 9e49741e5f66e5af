"""A matplotlib renderer for SVG that is set in a page: themed colours, real text, and no ids."""

from functools import lru_cache
from html import escape
from math import ceil

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from fourfold.figures.painting import draw
from fourfold.figures.path_data import path_data
from fourfold.figures.shapes import Box, Panel, Stroke, TextLine


def inline_svg(panel: Panel) -> bytes:
    renderer = InlineRenderer()
    for x, y, shape in panel.shapes():
        if isinstance(shape, TextLine):
            renderer.write(TextLine(x + shape.x, y + shape.y, *shape[2:]))
        else:
            frozen = Stroke(tuple(map(tuple, shape.lines)), shape.pen) if isinstance(shape, Stroke) else shape
            renderer.elements += _elements(frozen, x, y)
    width, height = ceil(panel.width), ceil(panel.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" fill="none" stroke-linejoin="round">{"".join(renderer.elements)}</svg>'
    ).encode()


@lru_cache(2048)
def _elements(shape: Box | Stroke, x: float, y: float) -> list[str]:
    """Drawn once, since the frames, cells and axes of one kind of figure are mostly the same whatever its numbers."""
    renderer = InlineRenderer()
    draw(shape, x, y, renderer, Affine2D(), 1)
    return renderer.elements


class InlineRenderer(RendererBase):
    """Collects an SVG element for each path and each line of text."""

    def __init__(self) -> None:
        # No `super().__init__()`: it only sets up the drawing of text, a quarter of matplotlib's import time.
        self.elements: list[str] = []

    def colour(self, name: str) -> str:
        return f"var(--{name})"

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: object = None) -> None:
        colour = self.colour(str(gc.get_gid()))
        attributes = f'fill="{colour}"' if rgbFace else f'stroke="{colour}" stroke-width="{gc.get_linewidth():g}"'
        if (dashes := gc.get_dashes()[1]) is not None:
            pattern = " ".join(map(str, dashes))  # type: ignore[arg-type]
            attributes += f' stroke-dasharray="{pattern}"'
        if gc.get_capstyle() == "round":
            attributes += ' stroke-linecap="round"'
        self.elements.append(f'<path d="{path_data(path)}" {attributes}/>')

    def write(self, text: TextLine) -> None:
        x, y = round(text.x), round(text.y)
        place = f'transform="translate({x} {y})rotate(-90)"' if text.rotated else f'x="{x}" y="{y}"'
        anchor = "" if text.anchor == "start" else f' text-anchor="{text.anchor}"'
        weight = ' font-weight="700"' if text.bold else ""
        self.elements.append(
            f'<text {place} font-size="{text.size:g}"{weight}{anchor} fill="{self.colour(text.colour)}">'
            f"{escape(text.text, quote=False)}</text>"
        )
