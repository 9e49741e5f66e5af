"""A formula's TeX, written for each place that shows it.

1. `tex` reads the author's TeX into tokens of one plain dialect. `github` writes those out again.
2. `elements` has latex2mathml turn them into an element tree. `text` reads that aloud as a line.
3. `core`, with `letters`, `spacing` and `tables`, restates the tree in MathML Core, which is all that Chromium draws.
"""

from fourfold.problems import Mistake
lazy from fourfold.render.math.core import write_mathml
lazy from fourfold.render.math.elements import read_elements
lazy from fourfold.render.math.github import write_tex
lazy from fourfold.render.math.text import write_text

__all__ = ["for_github", "mathml", "plain_text"]


def to_mathml(tex: str, display: bool) -> str:
    """The formula as HTML. Raises `Mistake` if it would not look right."""
    markup = write_mathml(read_elements(tex), display)
    return f'<span class="math" tabindex="0">{markup}</span>' if display else markup


def to_plain_text(tex: str) -> str:
    """The formula as a readable line, such as `F1 = 2PR/(P + R)`. TeX that cannot be read stays as typed."""
    try:
        return write_text(read_elements(tex))
    except Mistake:
        return " ".join(tex.split())


def for_github(tex: str) -> str:
    """The same formula in the TeX that GitHub shows. TeX that cannot be read stays as typed."""
    try:
        return write_tex(tex)
    except Mistake:
        return tex
