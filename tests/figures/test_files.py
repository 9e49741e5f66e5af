"""Figures as files: self-contained, repeatable, and clear about a character that no font has."""

import os
import re
import subprocess
import sys
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from figures import samples
from PIL import Image

from fourfold.figures.descriptions import Drawing
from fourfold.figures.font_subset import needs_shaping, write_subset
from fourfold.figures.fonts import Face, family
from fourfold.figures.palette import COLOURS
from fourfold.figures.render import render
from fourfold.problems import Mistake

FORMATS = ["inline", "svg", "png", "pdf"]
# A script letter that neither NanumGothic nor DejaVu Sans has.
RARE = "\U0001d49c"
RARE_FONT = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneralItalic.ttf"))


def labelled(label):
    return samples.four_cells(samples.korean, classes=(label, "정시"))


@pytest.mark.parametrize("name", ["highlight", "f1", "comparison", "classes-100", "thresholds"])
def test_an_svg_needs_no_font_or_theme(name):
    (svg,) = render(Drawing(samples.gallery(samples.korean)[name], "svg"))
    assert b"NanumGothic" in svg
    assert b"<text" not in svg and b"var(" not in svg


def test_a_png_shows_the_four_colours_on_white():
    (png,) = render(Drawing(samples.cards(samples.korean), "png"))
    image = Image.open(BytesIO(png)).convert("RGBA")
    areas = {"#" + bytes(colour[:3]).hex(): area for area, colour in image.getcolors(1 << 20)}
    assert image.getpixel((0, 0)) == (255, 255, 255, 255)
    assert all(areas[COLOURS[f"metric-{key}"].light] > 50_000 for key in ("accuracy", "precision", "recall", "f1"))


def test_a_pdf_embeds_truetype():
    (pdf,) = render(Drawing(labelled("지연"), "pdf"))
    assert b"/FontFile2" in pdf and b"NanumGothic" in pdf
    assert b"/Type3" not in pdf and b"Date" not in pdf


def test_a_font_subset_keeps_each_glyphs_shape_and_width_and_the_copyright(tmp_path):
    text = "지연 Recall 0123 힣÷"
    for whole in (*family(False, (), "").faces, Face(Path(RARE_FONT))):
        held = [character for character in text if whole.advance(character) is not None]
        write_subset(whole, "".join(held), tmp_path / "subset.ttf")
        subset = Face(tmp_path / "subset.ttf")
        for character in held:
            assert subset.advance(character) == pytest.approx(whole.advance(character), abs=1e-3)
            outlines = [face.font.get_path()[0] for face in (subset, whole) if face.advance(character)]
            if character != " ":
                for statistic in (np.min, np.max, np.mean):
                    assert statistic(outlines[0], axis=0) == pytest.approx(statistic(outlines[1], axis=0), abs=0.2)
        assert "Copyright".encode("utf-16-be") in (tmp_path / "subset.ttf").read_bytes()
        assert (tmp_path / "subset.ttf").stat().st_size < 5000


def test_text_that_is_shaped_keeps_its_whole_font():
    assert [needs_shaping(text) for text in ("지연 café", "سلام", "x\u0302")] == [False, True, True]
    assert b"DejaVuSans" in render(Drawing(labelled("سلام"), "pdf"))[0]


def test_dollar_signs_are_drawn_and_not_read_as_mathematics():
    (svg,) = render(Drawing(labelled(r"$\oops$"), "svg"))
    (group, *_) = re.findall(rb'<g aria-label="\$\\oops\$".*?</g>', svg)
    assert group.count(b"<use") == len(r"$\oops$")


@pytest.mark.parametrize("kind", FORMATS)
def test_a_character_that_no_font_has_is_named(kind):
    with pytest.raises(Mistake) as caught:
        render(Drawing(labelled(f"a{RARE}"), kind))
    assert f"'{RARE}' (U+1D49C)" in caught.value.message
    assert "templates/fonts/" in caught.value.hint


@pytest.mark.parametrize("character", ["\x00", "\x07", "\x1b", "\ud800", "\uffff"])
def test_a_character_that_xml_cannot_hold_is_refused(character):
    with pytest.raises(Mistake, match=f"U\\+{ord(character):04X}"):
        render(Drawing(labelled(f"a{character}b"), "inline"))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("kind", FORMATS)
def test_a_courses_font_fills_the_gap_for_that_drawing_alone(kind):
    (drawn,) = render(Drawing(labelled(f"지연 {RARE}"), kind, (RARE_FONT,)))
    assert {"inline": RARE.encode(), "png": b"PNG"}.get(kind, b"STIXGeneral") in drawn
    with pytest.raises(Mistake):
        render(Drawing(labelled(RARE), kind))


def test_a_broken_font_is_named(tmp_path):
    (tmp_path / "broken.ttf").write_text("not a font")
    with pytest.raises(Mistake, match=r"broken\.ttf"):
        render(Drawing(labelled(RARE), "inline", (str(tmp_path / "broken.ttf"),)))


def test_bytes_do_not_depend_on_order_folder_locale_or_settings(tmp_path):
    (tmp_path / "matplotlibrc").write_text(
        "font.family: serif\ntext.usetex: True\nsavefig.bbox: tight\nsavefig.transparent: True\n"
        "svg.fonttype: none\npdf.use14corefonts: True\npath.sketch: 1, 100, 2\npath.snap: False\n"
        "lines.solid_capstyle: round\ntext.antialiased: False\ntext.kerning_factor: 6\n"
    )
    code = f"""
from hashlib import sha256
from figures import samples
from fourfold.figures.descriptions import Drawing
from fourfold.figures.render import render
for kind in {FORMATS[::-1]}:
    print(sha256(render(Drawing(samples.roc(samples.korean), kind))[0]).hexdigest())
"""
    elsewhere = {
        "LC_ALL": "C",
        "TZ": "Asia/Seoul",
        "PYTHONHASHSEED": "7",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[1]), *sys.path]),
    }
    child = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | elsewhere,
        capture_output=True,
        text=True,
        check=True,
    )
    here = [sha256(render(Drawing(samples.roc(samples.korean), kind))[0]).hexdigest() for kind in FORMATS]
    assert child.stdout.split()[::-1] == here
    assert "NOT subset" not in child.stderr


def test_a_page_loads_no_file_backend():
    code = """
import sys
from figures import samples
from fourfold.figures.descriptions import Drawing
from fourfold.figures.render import render
render(Drawing(samples.cards(samples.korean), "inline"))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[1], text=True).split()
    assert "matplotlib" in loaded
    assert not {
        "matplotlib.figure",
        "matplotlib.pyplot",
        "matplotlib.backends.backend_pdf",
        "koreanize_matplotlib",
    } & {*loaded}
