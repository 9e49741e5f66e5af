"""The bundled font for Hangul, which figures and the plots of a page's code both use."""

from importlib.util import find_spec
from pathlib import Path


def hangul_font(*, bold: bool) -> Path:
    """Found by path, since its package imports distutils, which is gone, and changes matplotlib's settings."""
    package = find_spec("koreanize_matplotlib")
    assert package and package.origin
    return Path(package.origin).parent / "fonts" / ("NanumGothicBold.ttf" if bold else "NanumGothic.ttf")
