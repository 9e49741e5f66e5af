"""Which font file draws each character, and how wide it is. The machine's fonts are never used."""

import unicodedata
from functools import cache, cached_property, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib import get_data_path
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path as Outline
lazy from matplotlib.textpath import text_to_path

from fourfold.figures.path_data import path_data
from fourfold.hangul_font import hangul_font
from fourfold.problems import Mistake

EM = 100  # the size at which glyphs are measured and traced
# Hangul is this much wider in some system fonts. For Latin, DejaVu Sans is the wide case.
FONT_ALLOWANCE = 1.065
# NanumGothic draws a backslash as the won sign, a full stop much like a comma, and the rest oddly.
_ODDLY_DRAWN = "\\.,<>√→…"
_INVISIBLE = ("Zs", "Cf", "Mn")


class Face:
    """One font file."""

    def __init__(self, path: Path, without: str = "") -> None:
        self.path = path
        self._without = without
        self._glyphs: dict[str, Any] = {}
        self._outlines: dict[str, str] = {}
        self.outlines = lru_cache(4096)(self._trace)

    def advance(self, character: str) -> float | None:
        """The character's width in ems, or None if this font cannot draw the character."""
        font = self.font
        if character in self._without or not (index := font.get_char_index(ord(character))):
            return None
        glyph = font.load_glyph(index, LoadFlags.NO_HINTING)
        # Some fonts list characters for which they have only a blank.
        if not glyph.width and unicodedata.category(character) not in _INVISIBLE:
            return None
        return glyph.linearHoriAdvance / 65536 / EM

    def _trace(self, run: str) -> list[tuple[str, str, float, float]]:
        """Each visible glyph's name, its SVG path data, and where it goes. A glyph is traced once."""
        placed, fresh, _ = text_to_path.get_glyphs_with_font(self.font, run, self._glyphs, return_new_glyphs_only=True)
        self._glyphs |= fresh
        for name, (vertices, codes) in fresh.items():
            self._outlines[name] = path_data(Outline(vertices, codes)) if len(vertices) else ""
        return [(name, self._outlines[name], x, y) for name, x, y, _ in placed if self._outlines[name]]

    @cached_property
    def font(self) -> FT2Font:
        try:
            # From memory, since forked processes would share an open file's position.
            font = FT2Font(BytesIO(self.path.read_bytes()))
            font.set_size(EM, 72)
        except (OSError, RuntimeError) as error:
            raise Mistake(
                f"cannot read the font {self.path.name}", "use a TrueType or OpenType file with outlines"
            ) from error
        return font


class Glyph(NamedTuple):
    face: Face
    advance: float
    room: float  # the width to allow in a page, where the reader's font may be wider than ours


class Family(dict[str, Glyph]):
    """Each character's glyph, from the first face that has it, found on first use."""

    def __init__(self, usual: Face, wide: Face, *extra: Face) -> None:
        self.faces = (usual, wide, *extra)
        self._wide = wide

    def __missing__(self, character: str) -> Glyph:
        for face in self.faces:
            if (advance := face.advance(character)) is not None:
                room = max(advance * FONT_ALLOWANCE, self._wide.advance(character) or 0)
                return self.setdefault(character, Glyph(face, advance, room))
        shown = f"'{character}' " if character.isprintable() else ""
        raise Mistake(
            f"no font has the character {shown}(U+{ord(character):04X}), which a figure needs",
            "put a font that has it in templates/fonts/",
        )

    def ems(self, text: str) -> float:
        """The text's width in these fonts."""
        return sum([self[character].advance for character in text])

    def room(self, text: str) -> float:
        """The width in ems that the text may need in a reader's own font."""
        return sum([self[character].room for character in text])

    def runs(self, text: str) -> list[tuple[Face, str]]:
        """The text, cut wherever its font changes."""
        return [(face, "".join(run)) for face, run in groupby(text, lambda character: self[character].face)]


def family(bold: bool, extra: tuple[str, ...], stamp: str) -> Family:
    ours = _built_in(bold)
    return Family(*ours.faces, *(_own_face(path, stamp) for path in extra)) if extra else ours


@lru_cache(16)
def _own_face(path: str, _stamp: str) -> Face:
    """The stamp changes with the content, since a course's files can change while a preview runs."""
    return Face(Path(path))


@cache
def _built_in(bold: bool) -> Family:
    dejavu = Path(get_data_path(), "fonts", "ttf")
    return Family(
        Face(hangul_font(bold=bold), without=_ODDLY_DRAWN),
        Face(dejavu / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")),
    )
