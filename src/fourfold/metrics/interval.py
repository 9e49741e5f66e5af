"""95% intervals: Wilson's for a proportion, and the parts from which the other intervals are made."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from fourfold.metrics.exact import square_root

Z = Fraction("1.959963984540054")  # the 97.5th percentile of the standard normal distribution

Ends = tuple[float, float]


def wilson(hits: int | Fraction, trials: int | Fraction) -> tuple[Fraction, Fraction] | None:
    return _wilson(Fraction(hits), Fraction(trials), Z, square_root) if trials else None


def wilson_of_share(share: float, trials: float) -> Ends:
    """The same in floats, for a number of trials that need not be whole."""
    low, high = _wilson(min(max(share, 0.0), 1.0) * trials, trials, float(Z), sqrt)
    return (low if share > 0 else 0.0), (high if share < 1 else 1.0)


def _wilson[Number: (Fraction, float)](
    hits: Number, trials: Number, z: Number, root: Callable[[Number], Number]
) -> tuple[Number, Number]:
    square = z * z
    centre, reach = hits + square / 2, z * root(hits * (trials - hits) / trials + square / 4)
    return (centre - reach) / (trials + square), (centre + reach) / (trials + square)


class Spread(NamedTuple):
    """How much an estimate varies from sample to sample, from each case's influence on it."""

    variance: float  # the sum of the influences' squares
    fourth: float  # the sum of their fourth powers

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval.

        A variance that rests on a few cases is itself uncertain. So this takes Student's t in place of the
        normal percentile, with Satterthwaite's degrees of freedom, by the first terms of its series.
        """
        if not self.fourth:
            return 0.0
        z, freedom = float(Z), 2 * self.variance**2 / self.fourth
        t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        return t * sqrt(self.variance)
