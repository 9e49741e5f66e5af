"""A figure as a PNG file that looks the same on any machine.

It needs no matplotlib Figure, and fills each glyph's outline, traced once, where Agg would rasterize it every time.
"""

from functools import lru_cache, partial
from io import BytesIO
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from fourfold.figures.fonts import EM, Face
from fourfold.figures.painting import graphics_context, paint
from fourfold.figures.shapes import ANCHOR_OFFSET, Panel, Pen, TextLine
from fourfold.figures.typesetting import Typesetter

CSS_PIXELS_IN_AN_INCH = 96
# Dots to a CSS pixel.
SHARP = 2.0  # keeps thin rules sharp
LIFE_SIZE = 1.25  # for a notebook. Markdown cannot give an image a width, so more would show it too large.


def png(sheet: Panel, typesetter: Typesetter, scale: float) -> bytes:
    size = ceil(sheet.width * scale), ceil(sheet.height * scale)
    renderer: Any = RendererAgg(*size, 72)  # type: ignore[no-untyped-call]
    np.asarray(renderer.buffer_rgba())[:] = 255
    upward = Affine2D().translate(0, -sheet.height).scale(scale, -scale)
    paint(sheet, renderer, upward, scale, partial(_write, renderer, upward, scale, typesetter))
    image, output = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB"), BytesIO()
    image.save(output, "png", compress_level=3, dpi=(scale * CSS_PIXELS_IN_AN_INCH,) * 2)
    return output.getvalue()


def _write(renderer: RendererBase, transform: Affine2D, scale: float, typesetter: Typesetter, text: TextLine) -> None:
    family, ink = typesetter.families[text.bold], graphics_context(renderer, Pen(text.colour, 0), scale)
    ink.set_snap(False)
    along = -family.ems(text.text) * ANCHOR_OFFSET[text.anchor] * EM
    x, y = transform.transform((text.x, text.y))
    for face, run in family.runs(text.text):
        place = Affine2D().translate(along, 0).scale(text.size * scale / EM).rotate_deg(90 if text.rotated else 0)
        if (outline := _outline(face, run)) is not None:
            renderer.draw_path(ink, outline, place.translate(x, y), ink.get_rgb())
        along += family.ems(run) * EM


@lru_cache(4096)
def _outline(face: Face, run: str) -> Path | None:
    glyphs = _traced(face)
    placed, fresh, _ = text_to_path.get_glyphs_with_font(face.font, run, glyphs, return_new_glyphs_only=True)
    glyphs |= fresh
    shapes = [(glyphs[name][0] + (x, y), glyphs[name][1]) for name, x, y, _ in placed if len(glyphs[name][0])]
    if not shapes:
        return None
    vertices, codes = map(np.concatenate, zip(*shapes, strict=True))
    return Path(vertices, codes)


@lru_cache(16)
def _traced(_face: Face) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """The vertices and codes of the face's glyphs that have been traced so far."""
    return {}
