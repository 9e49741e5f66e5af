"""Exact numbers, and the one place where they are rounded."""

from fractions import Fraction
from itertools import count
from math import isqrt
from typing import Any

# None is undefined, as 0 ÷ 0 is.
Exact = Fraction | None

MOST_COUNT = 10**15
MOST_DIGITS = 20


class Weight(Fraction):
    """A sum of sample weights that is not whole. It adds up and prints as a count does, with two decimals or more."""

    __slots__ = ()

    # Every `sum` starts by adding 0, and most ratios multiply by 1, so those two make no new fraction.
    def __add__(self, other: Any) -> Any:
        return self if type(other) is int and other == 0 else _as_weight(super().__add__(other))

    def __sub__(self, other: Any) -> Any:
        return _as_weight(super().__sub__(other))

    def __rsub__(self, other: Any) -> Any:
        return _as_weight(super().__rsub__(other))

    def __mul__(self, other: Any) -> Any:
        return self if type(other) is int and other == 1 else _as_weight(super().__mul__(other))

    __radd__ = __add__
    __rmul__ = __mul__

    @property
    def digits(self) -> int:
        """The decimals that it prints with: two, or three significant digits under 1, less any zeros at the end."""
        digits = 2
        while self and _units(self, digits) < 100 and digits < MOST_DIGITS:
            digits += 1
        return len(rounded(self, digits).rstrip("0").partition(".")[2])

    def __format__(self, spec: str) -> str:
        if spec not in ("", ","):
            return format(float(self), spec)
        return f"{float(rounded(self, self.digits)):{spec}.{self.digits}f}"

    def __str__(self) -> str:
        return format(self)


# What a cell holds: a number of cases, or the sum of their weights.
Amount = int | Weight


def amount(number: int | float | Fraction) -> Amount:
    """A sum as a cell holds it. Twelve digits of a float are kept, so that 0.1 + 0.2 is 0.3."""
    if isinstance(number, float):
        number = int(number) if number.is_integer() else Fraction(f"{number:.12g}")
    return int(number) if number.denominator == 1 else Weight(number)


def _as_weight(result: Any) -> Any:
    return amount(result) if isinstance(result, Fraction) else result


def exactly(number: int | float | Fraction) -> Fraction:
    """A float counts as the decimal that was typed, so that 0.7 is 7/10."""
    return Fraction(repr(number)) if isinstance(number, float) else Fraction(number)


def decimal_places(number: float) -> int:
    """How many decimal places a float has when it is written out in full."""
    decimal = exactly(number)
    return next(places for places in count() if (decimal * 10**places).denominator == 1)


def divide(above: int | Fraction, below: int | Fraction) -> Exact:
    return Fraction(above, below) if below else None


def square_root(number: Fraction) -> Fraction:
    """Exact for a square, and good to forty places otherwise."""
    scale = 10**40
    return Fraction(isqrt(number.numerator * number.denominator * scale**2), number.denominator * scale)


def _units(number: Fraction, digits: int) -> int:
    """The size of a number in units of its last digit."""
    return int((2 * abs(number.numerator) * 10**digits + number.denominator) // (2 * number.denominator))


def rounded(number: Fraction, digits: int) -> str:
    """Half up, as taught at school: 0.625 is 0.63, and -0.625 is -0.63."""
    units = _units(number, digits)
    whole, part = divmod(units, 10**digits)
    return ("-" if number < 0 and units else "") + str(whole) + (f".{part:0{digits}d}" if digits else "")


def telling_digits(number: Fraction, digits: int, whole: int = 1) -> int:
    """At least `digits`, and enough that a near miss does not print as 0 or as the whole."""
    exact = abs(number) in (0, whole)
    while not exact and digits < 2 * MOST_DIGITS and _units(number, digits) in (0, whole * 10**digits):
        digits += 1
    return digits


def as_decimal(number: Fraction, digits: int) -> str:
    """Rounded to `digits` places, or to more where it would pass for 0 or 1."""
    return rounded(number, telling_digits(number, digits))


def as_percent(number: Fraction, digits: int | None = None) -> str:
    """66.7% and 50% when left to itself; exactly `digits` places otherwise."""
    share = number * 100
    if digits is None:
        return rounded(share, telling_digits(share, 1, 100)).removesuffix(".0") + "%"
    return rounded(share, digits) + "%"
