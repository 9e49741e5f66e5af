"""What a report says about a new model against an old one."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from fourfold.analysis.comparison import Comparison
from fourfold.analysis.costs import Costs
from fourfold.analysis.verdict import SMALL_GAP, Verdict
from fourfold.metrics.exact import exactly
from fourfold.metrics.significance import LEVEL, POWER
from fourfold.report.model_findings import points
from fourfold.report.score_findings import CostFindings, money
from fourfold.vocabulary.comparison import ComparisonView
from fourfold.vocabulary.values import Count, PValue, Value, Word, defined, exact
from fourfold.vocabulary.view import ScenarioView

SHOWN = ("accuracy", "precision", "recall", "f1", "specificity", "roc_auc", "average_precision", "brier", "log_loss")
SHOWN_WITHOUT_POSITIVE = ("accuracy", "balanced_accuracy", "f1_macro", "mcc", "roc_auc", "brier", "log_loss")
SHARES = ("accuracy", "precision", "recall", "f1", "specificity", "balanced_accuracy", "f1_macro", "roc_auc")


class Change(NamedTuple):
    """Of one kind of mistake: misses, or false alarms."""

    direction: Literal["fewer", "more", "same"]
    is_sure: bool  # beyond chance
    new: object
    old: object
    p: PValue


class ComparisonFindings:
    """The report's `versus`. `s` is the new model."""

    def __init__(self, s: ScenarioView, comparison: Comparison, verdict: Verdict, costs: Costs | None) -> None:
        self._s, self._comparison, self._verdict = s, comparison, verdict
        self.old = old = ScenarioView(replace(comparison.old, name="old"), s.locale)
        self.c = ComparisonView(s, old, comparison, costs)
        self.outcome, self.basis = verdict.outcome, verdict.basis
        self.more_cases = Count(verdict.more_cases or 0, "more_cases")
        self.has_predictions, self.has_scores = comparison.has_predictions, comparison.has_scores
        self.level, self.power, self.small_gap = LEVEL, POWER, points(exactly(SMALL_GAP), s)
        self.keys = [key for key in (SHOWN if s.has_positive else SHOWN_WITHOUT_POSITIVE) if key in comparison.keys]
        self.drawn = [key for key in self.keys if key in SHARES and self.c.metric(key).has_interval]
        self.lead_key = "accuracy" if self.has_predictions else "roc_auc"
        self.lead_metric = self.c.metric(self.lead_key)
        self.classes_up, self.classes_down = (
            [(s.for_class(label), old.for_class(label)) for label in (s.scenario.matrix.labels[at] for at in indices)]
            for indices in (verdict.classes_up, verdict.classes_down)
        )
        self.old_cost = CostFindings(old, costs) if costs else None

    @property
    def is_sure(self) -> bool:
        """Whether McNemar's test finds the difference in accuracy beyond chance."""
        return self._comparison.overall.p < LEVEL

    @property
    def misses(self) -> Change | None:
        return self._change(self._s.scenario.positive_index, "fn")

    @property
    def false_alarms(self) -> Change | None:
        return self._change(1 - self._s.scenario.positive_index, "fp")

    @property
    def doubt(self) -> Literal["misses", "false alarms", "classes"] | None:
        """The kind of mistake that moved against a "better" or "worse", though that could be chance.

        With no positive class, it is "classes" if their mean recall did.
        """
        if self.outcome not in ("better", "worse") or self.basis == "cost":
            return None
        if not self.has_predictions:
            return None
        if not self._s.has_positive:
            gain = self._comparison.exact_difference("balanced_accuracy") or 0
            return "classes" if (gain < 0 if self.outcome == "better" else gain > 0) else None
        against = "more" if self.outcome == "better" else "fewer"
        if self.misses and self.misses.direction == against:
            return "misses"
        return "false alarms" if self.false_alarms and self.false_alarms.direction == against else None

    @property
    def break_even(self) -> Value | None:
        """How many false alarms a miss must be worth for the two models to cost the same."""
        new, old = self._comparison.new.counts, self._comparison.old.counts
        misses, alarms = Fraction(new.fn) - Fraction(old.fn), Fraction(new.fp) - Fraction(old.fp)
        if misses * alarms >= 0:
            return None
        return money(Fraction(f"{float(-alarms / misses):.2g}"), self._s)

    @property
    def ranking(self) -> Literal["better", "worse", "unclear"] | None:
        """By DeLong's test. None where it cannot be made."""
        if (test := self._comparison.ranking_test) is None:
            return None
        p, difference = test
        if p >= LEVEL:
            return "unclear"
        return "better" if difference > 0 else "worse"

    @property
    def is_near_tie(self) -> bool:
        """Whether the data leaves room for no more than a small gap either way, even in a rare class."""
        keys = ("accuracy", "balanced_accuracy") if self.has_predictions else ("roc_auc",)
        intervals = (self.c.metric(key).interval for key in keys)
        ends = [exact(end) for interval in intervals for end in (interval.low, interval.high)]
        is_narrow = all(end is not None and abs(end) < SMALL_GAP for end in ends)
        return is_narrow and self.basis != "cost" and (self.has_predictions or self.ranking is not None)

    def signed(self, difference: Value) -> Word:
        """In percentage points."""
        size = defined(difference)
        return Word(f"{'−' if size < 0 else '+'}{points(size, self._s)}", difference.origin)

    def money(self, cost: Value) -> Value:
        """The size of an end of an interval, to three digits."""
        return money(Fraction(f"{abs(float(cost)):.3g}"), self._s)

    def _change(self, index: int, cell: str) -> Change | None:
        """None where the class has no cases."""
        if (found := self._comparison.by_class.get(index)) is None:
            return None
        direction: Literal["fewer", "more", "same"] = "same"
        if found.lead:
            direction = "fewer" if found.lead > 0 else "more"
        is_sure = index in (*self._verdict.classes_up, *self._verdict.classes_down)
        p = PValue(found.p, self._s.locale, f"{cell}.p")
        return Change(direction, is_sure, getattr(self._s, cell), getattr(self.old, cell), p)
