"""Numbers to positions, with round ticks whose labels do not touch."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

from fourfold.figures.typesetting import Block, Typesetter


class Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        """A value beyond the scale lies at its end."""
        share = (value - self.low) / (self.high - self.low)
        return self.start + min(1, max(0, share)) * (self.end - self.start)

    def ticks(self, setter: Typesetter, size: float, most: int) -> list[tuple[float, Block]]:
        """The position and label of each tick, with at most `most` steps between them."""
        for steps in range(most, 0, -1):
            step = _round_up((self.high - self.low) / steps)
            multiples = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
            ticks = [(self.at(k * step), setter.wrap(_numeral(k * step), size)) for k in multiples]
            apart = abs(self.end - self.start) * step / (self.high - self.low)
            if all(label.width + 6 <= apart for _, label in ticks):
                return ticks
        return ticks[:1]


def extent(sizes: Iterable[float]) -> tuple[float, float]:
    """0 to 1, widened to round numbers where a size lies outside."""
    low, *_, high = sorted([0, 1, *sizes])
    if low >= -1 and high <= 1:
        return floor(low), 1
    step = _round_up((high - low) / 4)
    return floor(low / step) * step, ceil(high / step) * step


def _round_up(step: float) -> float:
    power = 10.0 ** floor(log10(step))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= step * (1 - 1e-9))


def _numeral(value: float) -> str:
    return f"{value:,.{12 if abs(value) < 1e6 else 6}g}".replace("-", "−")
