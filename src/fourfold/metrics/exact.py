"""Exact numbers, and the one place where they are rounded."""

from fractions import Fraction
from math import isqrt

# None is undefined, as 0 ÷ 0 is.
Exact = Fraction | None

MOST_COUNT = 10**15
MOST_DIGITS = 20


def exactly(number: int | float | Fraction) -> Fraction:
    """A float counts as the decimal that was typed, so that 0.7 is 7/10."""
    return Fraction(repr(number)) if isinstance(number, float) else Fraction(number)


def divide(above: int | Fraction, below: int | Fraction) -> Exact:
    return Fraction(above) / below if below else None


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
    return rounded(number, telling_digits(number, digits))


def as_percent(number: Fraction, digits: int | None = None) -> str:
    """66.7% and 50% when left to itself; exactly `digits` places otherwise."""
    share = number * 100
    if digits is None:
        return rounded(share, telling_digits(share, 1, 100)).removesuffix(".0") + "%"
    return rounded(share, digits) + "%"
