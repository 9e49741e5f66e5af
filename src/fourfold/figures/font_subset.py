"""A small TrueType font that holds only the characters of one figure.

matplotlib subsets a font for each PDF by parsing the whole file, which for Hangul takes ten times as long as
the drawing. FreeType reads single glyphs, so a font built from those is quick both to make and to embed.
"""

import unicodedata
from functools import lru_cache
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph
from matplotlib.ft2font import LoadFlags
from matplotlib.path import Path as Outline

from fourfold.figures.fonts import EM, Face

COPYRIGHT = 0  # the number of that entry in a font's table of names
WINDOWS_PLATFORM = 3  # whose names are in UTF-16
FIXED_DATE = timestampSinceEpoch(0)  # today's would make equal figures differ


def needs_shaping(text: str) -> bool:
    """Whether glyphs join, stack or change order in this text, for which a font needs tables that a subset lacks."""
    return any(
        unicodedata.category(character) in ("Mn", "Mc", "Cf") or unicodedata.bidirectional(character) in ("R", "AL")
        for character in text
    )


def write_subset(face: Face, text: str, path: Path) -> None:
    """Saves the face's outlines and widths for the text's characters, under the face's name and copyright."""
    font = face.font
    names = {ord(character): f"u{ord(character):04X}" for character in sorted(set(text))}
    glyphs = {".notdef": (TTGlyphPen(None).glyph(), 0)} | {name: _glyph(face, code) for code, name in names.items()}
    builder = FontBuilder(font.units_per_EM, isTTF=True)
    builder.updateHead(created=FIXED_DATE, modified=FIXED_DATE)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: glyph for name, (glyph, _) in glyphs.items()})
    builder.setupHorizontalMetrics({name: (width, glyph.xMin) for name, (glyph, width) in glyphs.items()})
    builder.setupHorizontalHeader(ascent=font.ascender, descent=font.descender)
    notices = [
        value.decode("utf-16-be", "replace")
        for (platform, _, _, entry), value in sorted(font.get_sfnt().items())
        if (platform, entry) == (WINDOWS_PLATFORM, COPYRIGHT)
    ]
    builder.setupNameTable(
        {"copyright": "".join(notices[:1]), "familyName": font.family_name, "psName": font.postscript_name}, mac=False
    )
    builder.setupPost(keepGlyphNames=False)
    builder.save(path)


@lru_cache(4096)
def _glyph(face: Face, code: int) -> tuple[Glyph, int]:
    """A character's outline and advance, in the font's own units."""
    font = face.font
    scale = font.units_per_EM / EM
    width = round(font.load_char(code, LoadFlags.NO_HINTING).linearHoriAdvance / 65536 * scale)
    vertices, codes = font.get_path()
    glyph = TTGlyphPen(None)
    pen = Cu2QuPen(glyph, max_err=1)
    steps = {
        Outline.MOVETO: pen.moveTo,
        Outline.LINETO: pen.lineTo,
        Outline.CURVE3: pen.qCurveTo,
        Outline.CURVE4: pen.curveTo,
    }
    sizes = Outline.NUM_VERTICES_FOR_CODE
    points, index = [tuple(point) for point in (scale * vertices).tolist()], 0
    while index < len(points):
        kind = codes[index]
        if kind == Outline.CLOSEPOLY:
            pen.closePath()
        else:
            steps[kind](*points[index : index + sizes[kind]])
        index += sizes[kind]
    return glyph.glyph(), width
