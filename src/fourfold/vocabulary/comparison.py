"""`new.against(old)` on a page: two models on the same cases."""

from fractions import Fraction
from typing import Any, Protocol

from fourfold.analysis.comparison import Comparison
from fourfold.analysis.costs import Costs
from fourfold.analysis.verdict import judge
from fourfold.language.locale import Locale
from fourfold.metrics.exact import Exact
from fourfold.metrics.interval import Ends
from fourfold.metrics.measures import MEASURES
from fourfold.problems import Mistake
from fourfold.vocabulary.metric import metric_key
from fourfold.vocabulary.values import Count, Interval, PValue, Value, Word, amount_value, defined, interval_of


class Named(Protocol):
    """What comparisons and groups need of a `ScenarioView`, which imports them and so cannot be imported here."""

    origin: str
    locale: Locale


class DifferenceValue(Value):
    """The new model's value less the old one's, with its paired interval."""

    def __init__(self, number: Exact, ends: Ends | None, name: Word, locale: Locale, origin: str) -> None:
        super().__init__(number, locale, origin)
        self.name = name
        self.has_interval = ends is not None
        self.interval: Interval = interval_of(ends and (Fraction(ends[0]), Fraction(ends[1])), locale, origin)


class ComparisonView[V: Named]:
    """Every public attribute is a word of the page vocabulary, apart from those in `hidden_from_pages`."""

    hidden_from_pages = ("comparison", "locale", "metric")

    def __init__(self, new: V, old: V, comparison: Comparison, costs: Costs | None = None) -> None:
        self.new, self.old, self.comparison, self.locale = new, old, comparison, new.locale
        self.origin = f"{new.origin}.against({old.origin})" + (f".at_cost({costs.fn}, {costs.fp})" if costs else "")
        self._costs = costs

    def __getattr__(self, name: str) -> Any:
        if name in MEASURES:
            return self.metric(name)
        raise AttributeError(name)

    def __dir__(self) -> list[str]:
        return [*MEASURES, *super().__dir__()]

    def metric(self, key: object) -> DifferenceValue:
        key = metric_key(key, self.locale)
        found = self.comparison.difference(key)
        name = Word(self.locale.metric_name(key), f"{key}.name")
        number = self.comparison.exact_difference(key)
        return DifferenceValue(number, found.interval if found else None, name, self.locale, f"{self.origin}.{key}")

    def at_cost(self, *, fn: object, fp: object) -> ComparisonView[V]:
        """The same comparison, decided by what the mistakes cost."""
        return ComparisonView(self.new, self.old, self.comparison, Costs(defined(fn), defined(fp)))

    @property
    def cost(self) -> DifferenceValue:
        """Over all the cases."""
        if self._costs is None:
            raise Mistake("this comparison has no costs", "give them first, as in .at_cost(fn=10, fp=1).cost")
        number = self._costs.total(self.comparison.new.counts) - self._costs.total(self.comparison.old.counts)
        ends = self.comparison.cost_difference(self._costs).interval
        name = Word(self.locale.say("comparison.cost"), "cost.name")
        return DifferenceValue(number, ends, name, self.locale, f"{self.origin}.cost").styled("grouped", None)

    @property
    def only_this_right(self) -> Count | Value:
        return amount_value(self.comparison.overall.won, self.locale, f"{self.origin}.only_this_right")

    @property
    def only_other_right(self) -> Count | Value:
        return amount_value(self.comparison.overall.lost, self.locale, f"{self.origin}.only_other_right")

    @property
    def only_one_right(self) -> Count | Value:
        overall = self.comparison.overall
        return amount_value(overall.won + overall.lost, self.locale, f"{self.origin}.only_one_right")

    @property
    def both_right(self) -> Count | Value:
        both = self.comparison.new.matrix.correct - self.comparison.overall.won
        return amount_value(both, self.locale, f"{self.origin}.both_right")

    @property
    def both_wrong(self) -> Count | Value:
        matrix = self.comparison.new.matrix
        both = matrix.total - matrix.correct - self.comparison.overall.lost
        return amount_value(both, self.locale, f"{self.origin}.both_wrong")

    @property
    def mcnemar_p(self) -> PValue:
        return PValue(self.comparison.overall.p, self.locale, f"{self.origin}.mcnemar_p")

    @property
    def delong_p(self) -> PValue:
        return PValue(self.comparison.delong_p, self.locale, f"{self.origin}.delong_p")

    @property
    def outcome(self) -> str:
        """The verdict in English, whatever the page's language, for claims and conditions."""
        return judge(self.comparison, self._costs).outcome

    @property
    def verdict(self) -> Word:
        return Word(self.locale.say(f"comparison.{self.outcome.replace(' ', '_')}"), f"{self.origin}.verdict")

    @property
    def more_cases(self) -> Count:
        """About how many more would settle it: 0 once it is settled, or where no number would."""
        return Count(judge(self.comparison, self._costs).more_cases or 0, f"{self.origin}.more_cases")
