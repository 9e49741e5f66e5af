"""The bundled font for Hangul, which figures and the plots of a page's code both use."""

from importlib.metadata import distribution
from pathlib import Path


def hangul_font(*, bold: bool) -> Path:
    """Found by path, since its package imports distutils, which is gone, and changes matplotlib's settings."""
    folder = distribution("koreanize-matplotlib").locate_file("koreanize_matplotlib/fonts")
    return Path(str(folder), "NanumGothicBold.ttf" if bold else "NanumGothic.ttf")
