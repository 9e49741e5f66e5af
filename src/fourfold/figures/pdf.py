"""A figure as a PDF file that looks the same on any machine."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D

from fourfold.figures.font_subset import needs_shaping, write_subset
from fourfold.figures.fonts import Face
from fourfold.figures.painting import graphics_context, paint
from fourfold.figures.shapes import ANCHOR_OFFSET, Panel, Pen, TextLine
from fourfold.figures.typesetting import Typesetter
from fourfold.imports import import_lightly

POINTS = 0.75  # in a CSS pixel
SETTINGS: dict[Any, Any] = {"pdf.fonttype": 42, "text.hinting": "no_hinting"}
METADATA = {"CreationDate": None, "Creator": None, "Producer": None}  # these would make equal figures differ


def pdf(sheet: Panel, typesetter: Typesetter) -> bytes:
    """Its text can be selected and searched, in embedded TrueType fonts."""
    # Otherwise each PDF prints a list of the font tables that it has no use for.
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    used: dict[Face, str] = defaultdict(str)
    for *_, shape in sheet.shapes():
        if isinstance(shape, TextLine):
            for face, run in typesetter.families[shape.bold].runs(shape.text):
                used[face] += run
    # matplotlib keeps a font's file open, and Windows cannot remove an open file.
    with TemporaryDirectory(prefix="fourfold-fonts-", ignore_cleanup_errors=True) as folder:
        subsets = {face: Path(folder, f"{k}.ttf") for k, face in enumerate(used) if not needs_shaping(used[face])}
        for face, path in subsets.items():
            write_subset(face, used[face], path)
        return _document(sheet, typesetter, subsets)


def _document(sheet: Panel, typesetter: Typesetter, subsets: Mapping[Face, Path]) -> bytes:
    """`subsets` stand in for the files of some faces. A matplotlib Figure would only add its slow import."""
    backend = import_lightly("matplotlib.backends.backend_pdf")
    settings: dict[Any, Any] = {**matplotlib.rcParamsDefault, **SETTINGS}
    del settings["backend"]
    width, height = sheet.width * POINTS / 72, sheet.height * POINTS / 72
    upward = Affine2D().translate(0, -sheet.height).scale(POINTS, -POINTS)
    with matplotlib.rc_context(settings), closing(backend.PdfFile(output := BytesIO(), METADATA)) as file:
        file.newPage(width, height)
        renderer = backend.RendererPdf(file, 72, height, width)
        paint(sheet, renderer, upward, POINTS, partial(_write, renderer, upward, typesetter, subsets))
        renderer.finalize()
        file.finalize()
    return output.getvalue()


def _write(
    renderer: RendererBase, transform: Affine2D, typesetter: Typesetter, subsets: Mapping[Face, Path], text: TextLine
) -> None:
    """Run by run, each from a named file, so that matplotlib never looks for a font."""
    family = typesetter.families[text.bold]
    ink = graphics_context(renderer, Pen(text.colour, 0), POINTS)
    along = -family.ems(text.text) * text.size * ANCHOR_OFFSET[text.anchor]
    for face, run in family.runs(text.text):
        x, y = transform.transform((text.x, text.y - along) if text.rotated else (text.x + along, text.y))
        font = FontProperties(fname=subsets.get(face, face.path), size=text.size * POINTS)
        renderer.draw_text(ink, x, y, run, font, 90 if text.rotated else 0)
        along += family.ems(run) * text.size
