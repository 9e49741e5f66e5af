"""The metrics that are a ratio of cells. Value, formula, working, card and browser all come from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from fourfold.metrics.exact import Exact, divide
from fourfold.metrics.matrix import Counts

CellWeights = Mapping[str, int | Fraction]


@dataclass(frozen=True)
class Ratio:
    """Weights on the cells above and below the line, in the order that the formula names them."""

    above: CellWeights
    below: CellWeights

    def sides(self, counts: Counts) -> tuple[int | Fraction, int | Fraction]:
        above, below = (
            sum(weight * getattr(counts, cell) for cell, weight in side.items()) for side in (self.above, self.below)
        )
        return above, below

    def value(self, counts: Counts) -> Exact:
        return divide(*self.sides(counts))

    @cached_property
    def is_proportion(self) -> bool:
        """Whether it is a plain share of cases, which is what a Wilson interval is for."""
        return all(weight == 1 for weight in self.below.values()) and self.above.items() <= self.below.items()

    def role(self, cell: str) -> Literal["above", "below", "unused"]:
        if cell in self.above:
            return "above"
        return "below" if cell in self.below else "unused"

    @cached_property
    def formula(self) -> str:
        return self._written(str.upper, "")

    def substituted(self, counts: Counts) -> str:
        return self._written(lambda cell: f"{getattr(counts, cell):,}", " × ")

    def _written(self, name: Callable[[str], str], times: str) -> str:
        def side(weights: CellWeights) -> str:
            terms = [("" if by == 1 else f"{float(by):.15g}{times}") + name(cell) for cell, by in weights.items()]
            return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"

        return f"{side(self.above)} ÷ {side(self.below)}"


def f_beta(beta: Fraction) -> Ratio:
    return Ratio({"tp": 1 + beta**2}, {"tp": 1 + beta**2, "fp": 1, "fn": beta**2})


RATIOS = {
    "accuracy": Ratio({"tp": 1, "tn": 1}, {"tp": 1, "fn": 1, "fp": 1, "tn": 1}),
    "precision": Ratio({"tp": 1}, {"tp": 1, "fp": 1}),
    "recall": Ratio({"tp": 1}, {"tp": 1, "fn": 1}),
    "f1": f_beta(Fraction(1)),
    "specificity": Ratio({"tn": 1}, {"tn": 1, "fp": 1}),
    "npv": Ratio({"tn": 1}, {"tn": 1, "fn": 1}),
    "fpr": Ratio({"fp": 1}, {"fp": 1, "tn": 1}),
    "fnr": Ratio({"fn": 1}, {"fn": 1, "tp": 1}),
    "prevalence": Ratio({"tp": 1, "fn": 1}, {"tp": 1, "fn": 1, "fp": 1, "tn": 1}),
}
