"""Numbers as they are written in prose and in a program's output."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_DIGIT = re.compile("[0-9]")
_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3}){1,5}(?![0-9])(?:\.[0-9]{1,20})?|0,[0-9]{2,20}|[0-9]{0,18}\.[0-9]{1,20}|[0-9]{1,18}"
# Not part of a name, a price, a version such as 0.24.2, a date, a time or an exponent.
_NUMERAL = (
    r"(?=[-−0-9.])(?<![0-9A-Za-z_.$€£₩#§^])(?<![0-9A-Za-z]:)(?<![0-9][eE]-)(?<![A-Za-z]-)"
    rf"(?P<sign>(?<![0-9%)])[-−])?(?P<digits>{_DIGITS})(?![0-9]|[.:][0-9]|[eE][-+]?[0-9]|-[0-9]+-[0-9])"
)


class Numeral(NamedTuple):
    """A number as it is written, and where it is in its text."""

    start: int
    end: int
    text: str
    value: float  # 0.75 for 75%
    places: int  # of the value: 2 for 75%
    style: Literal["whole", "decimal", "percent"]

    @property
    def is_share(self) -> bool:
        """Whether it is written as metrics are."""
        return self.style != "whole" and abs(self.value) <= 1

    @property
    def figures(self) -> str:
        """Its significant digits: 75 for 0.750."""
        return f"{abs(self.value):.{self.places}f}".replace(".", "").strip("0")

    @property
    def is_round(self) -> bool:
        """Whether it is a number that people choose, such as 0.3, 25% or 99.9%, more often than they measure it."""
        figures = self.figures
        return len(figures) < 2 or (len(figures) == 2 and figures[1] == "5") or not figures.strip("9")


def find_numerals(text: str, percent: str = "(?!)") -> Iterator[Numeral]:
    """`percent` is a pattern for the words that mean %."""
    if not _DIGIT.search(text):
        return
    for found in re.finditer(rf"{_NUMERAL}(?P<percent>\s?(?:[%％]|{percent}))?", text, re.IGNORECASE):
        digits = found["digits"]
        digits = digits.replace(",", "." if digits.startswith("0,") else "")
        value, places = -float(digits) if found["sign"] else float(digits), len(digits.partition(".")[2])
        if found["percent"]:
            yield Numeral(*found.span(), found[0], value / 100, places + 2, "percent")
        else:
            yield Numeral(*found.span(), found[0], value, places, "decimal" if places else "whole")
