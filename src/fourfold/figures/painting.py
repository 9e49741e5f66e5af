"""Paints a panel's shapes on any matplotlib renderer."""

from collections.abc import Callable
from functools import cache

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from fourfold.figures.palette import COLOURS
from fourfold.figures.shapes import Box, Panel, Pen, Stroke, TextLine

# How far a Bézier handle lies from the corner that it rounds, as a share of the radius.
HANDLE = 0.448
ROUNDED = [Path.MOVETO, *[Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4] * 4, Path.CLOSEPOLY]
SQUARE = [Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY]


def paint(
    panel: Panel, renderer: RendererBase, transform: Affine2D, points: float, write: Callable[[TextLine], None]
) -> None:
    """Draws boxes and strokes, and hands each line of text to `write`. `points` is the size of a pixel in points."""
    for x, y, shape in panel.shapes():
        if isinstance(shape, TextLine):
            write(TextLine(x + shape.x, y + shape.y, *shape[2:]))
        else:
            draw(shape, x, y, renderer, transform, points)


def draw(shape: Box | Stroke, x: float, y: float, renderer: RendererBase, transform: Affine2D, points: float) -> None:
    """Draws one shape of a panel whose origin is at `x` and `y`."""
    if isinstance(shape, Stroke) and not shape.lines:
        return
    path = _outline(shape, x, y) if isinstance(shape, Box) else _lines(shape, x, y)
    if isinstance(shape, Box) and shape.fill:
        fill = graphics_context(renderer, Pen(shape.fill, 0), points)
        renderer.draw_path(fill, path, transform, fill.get_rgb())
    if shape.pen:
        renderer.draw_path(graphics_context(renderer, shape.pen, points), path, transform)


def graphics_context(renderer: RendererBase, pen: Pen, points: float) -> GraphicsContextBase:
    """The pen in its light-theme colour. The colour's name is the id, from which inline SVG makes a CSS variable."""
    state = renderer.new_gc()
    state.set_foreground(_light(pen.colour), isRGBA=True)
    state.set_gid(pen.colour)  # type: ignore[arg-type]
    state.set_linewidth(pen.width * points)
    if pen.round_ends:
        state.set_capstyle("round")
    if pen.dashes:
        state.set_dashes(0, [length * points for length in pen.dashes])
    return state


@cache
def _light(colour: str) -> tuple[float, float, float, float]:
    return to_rgba(COLOURS[colour].light)


def _lines(stroke: Stroke, left: float, top: float) -> Path:
    vertices = [(left + x, top + y) for line in stroke.lines for x, y in line]
    codes = [Path.LINETO if index else Path.MOVETO for line in stroke.lines for index in range(len(line))]
    return Path(vertices, codes)


def _outline(box: Box, x: float, y: float) -> Path:
    left, top = x + box.x, y + box.y
    right, bottom = left + box.width, top + box.height
    if not box.radius:
        return Path([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], SQUARE)
    r, h = box.radius, box.radius * HANDLE
    vertices = [
        (left + r, top),
        *((right - r, top), (right - h, top), (right, top + h), (right, top + r)),
        *((right, bottom - r), (right, bottom - h), (right - h, bottom), (right - r, bottom)),
        *((left + r, bottom), (left + h, bottom), (left, bottom - h), (left, bottom - r)),
        *((left, top + r), (left, top + h), (left + h, top), (left + r, top)),
        (left + r, top),
    ]
    return Path(vertices, ROUNDED)
