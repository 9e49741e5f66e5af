"""The matplotlib backend of a page's code: `plt.show()` and the end of a block put figures on the page."""

import logging
import os
import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from weakref import WeakSet

import matplotlib
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text
lazy from matplotlib import pyplot

from fourfold.execution.request import PlotFormat
from fourfold.execution.results import Plot
from fourfold.files import tidy
from fourfold.hangul_font import hangul_font
from fourfold.problems import Mistake

PIXELS_AN_INCH = 100
SHARPNESS = 2  # dots to a CSS pixel
# Dates and versions would make equal plots differ.
_METADATA: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


@dataclass
class _Page:
    """matplotlib loads a backend by its module's name, so the page's state has to live in the module."""

    show: Callable[[Plot], None] = print
    export: PlotFormat | None = None
    families: list[str] = field(default_factory=list)  # for the characters that the chosen font lacks
    done: WeakSet[Figure] = field(default_factory=WeakSet)  # shown or saved already
    saved: int = 0


_page = _Page()


def _add_fonts(files: Sequence[str]) -> list[str]:
    """Makes font files known to matplotlib, and gives the names of their families."""
    installed = len(fontManager.ttflist)
    for file in files:
        fontManager.addfont(file)
    added = fontManager.ttflist[installed:]
    # They go first, so that they win over a font of the same name on this machine.
    fontManager.ttflist = added + fontManager.ttflist[:installed]
    return list(dict.fromkeys(font.name for font in added))


# Added on import, so that a worker does it once for all pages.
_HANGUL_FAMILIES = _add_fonts([str(hangul_font(bold=bold)) for bold in (False, True)])


def set_up(show: Callable[[Plot], None], fonts: Sequence[str], export: PlotFormat | None) -> None:
    """Gives matplotlib this backend, the same settings on every machine, and the course's own fonts."""
    global _page
    _page = _Page(show, export, _HANGUL_FAMILIES + _add_fonts(fonts))
    # Lessons name fonts that this machine may lack, such as Malgun Gothic. Ours stand in without a word.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    matplotlib.rcdefaults()
    matplotlib.rcParams.update({"svg.hashsalt": "fourfold", "pdf.fonttype": 42})
    os.environ["SOURCE_DATE_EPOCH"] = "0"  # for the SVG and PDF files that the code saves
    matplotlib.use(f"module://{__name__}")
    _add_fallback_fonts()


def saved_count() -> int:
    """How many figures the code has saved to files."""
    return _page.saved


def show_open_figures() -> None:
    for figure in map(pyplot.figure, pyplot.get_fignums()):
        # Code that chose another backend shows nothing, as in a notebook.
        if isinstance(figure.canvas, FigureCanvas):
            if figure not in _page.done and not _is_empty(figure):
                _page.show(as_plot(figure))
            pyplot.close(figure)


def as_plot(figure: Figure) -> Plot:
    _page.done.add(figure)
    kind, output = _page.export or "png", BytesIO()
    figure.savefig(
        output,
        format=kind,
        dpi=PIXELS_AN_INCH * SHARPNESS,
        bbox_inches="tight",
        metadata=_METADATA[kind],
    )
    data = output.getvalue()
    width, height = struct.unpack(">II", data[16:24]) if kind == "png" else (0, 0)
    return Plot(data, width // SHARPNESS, height // SHARPNESS, _title(figure), kind)


def _is_empty(figure: Figure) -> bool:
    return figure.get_children() == [figure.patch]


def _title(figure: Figure) -> str:
    titles = [figure.get_suptitle()]
    titles += [axes.get_title(side) for axes in figure.axes for side in ("left", "center", "right")]
    labels = [label for axes in figure.axes for label in (axes.get_ylabel(), axes.get_xlabel())]
    words = [text for text in titles if text] or [text for text in labels if text]
    return tidy(" ".join(", ".join(dict.fromkeys(words)).split()))


def _add_fallback_fonts() -> None:
    chosen = matplotlib.rcParams["font.family"]
    matplotlib.rcParams["font.family"] = list(dict.fromkeys([*chosen, "DejaVu Sans", *_page.families]))


def _mend_fonts(figure: Figure) -> None:
    """For text that names its own font, and for text with math, which matplotlib sets in its first font alone."""
    for text in figure.findobj(Text):
        if re.search("[가-힣]", text.get_text()):
            chosen = text.get_fontfamily()
            has_math = text.get_text().count("$") > 1
            families = [*_page.families, *chosen] if has_math else [*chosen, *_page.families]
            text.set_fontfamily(list(dict.fromkeys(families)))


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        """`figure.show()` leaves the figure for the end of the block."""

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_open_figures()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager

    def __init__(self, figure: Figure | None = None) -> None:
        _add_fallback_fonts()  # again, since a style or a theme replaces the list of fonts
        super().__init__(figure)

    def print_figure(self, filename: Any, *arguments: Any, **options: Any) -> Any:
        is_file = isinstance(filename, (str, os.PathLike)) or hasattr(filename, "name")
        if is_file and _is_empty(self.figure):
            hint = "plt.show() and the end of a block close a figure, as in a notebook: save it before either"
            raise Mistake("this saves an empty figure", hint)
        _mend_fonts(self.figure)
        result = super().print_figure(filename, *arguments, **options)
        if is_file and self.figure not in _page.done:
            _page.done.add(self.figure)
            _page.saved += 1
            if _page.export:
                _page.show(as_plot(self.figure))
        return result
