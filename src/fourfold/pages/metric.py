"""A metric as a page sees it: a value with its name, formula, working and interval."""

from typing import TYPE_CHECKING

from fourfold.language.voice import fill
from fourfold.metrics.interval import wilson
from fourfold.metrics.measures import MEASURES, Measure
from fourfold.pages.values import Interval, Value, Word
from fourfold.problems import Mistake

if TYPE_CHECKING:
    from fourfold.pages.view import View


class Metric(Value):
    def __init__(self, view: "View", key: str, measure: Measure, name: str | None = None) -> None:
        super().__init__(measure.value, view._voice, f"{view.origin}.{key}")
        self._view, self._key, self._measure = view, key, measure
        self.name = Word(name or view._voice.metric_name(key), f"{key}.name")
        self.inline_name = Word(name or view._voice.metric_name(key, inline=True), f"{key}.name")

    @property
    def formula(self) -> Word:
        if written := self._measure.formula:
            names = {key: self._voice.metric_name(key) for key in MEASURES if f"{{{key}}}" in written}
            return Word(fill(written, names), f"the formula of {self._key}")
        return Word(self._about("formula"), f"the formula of {self._key}")

    @property
    def working(self) -> Word:
        return Word(f"{self._measure.substituted or self.formula} = {self}", self.origin)

    @property
    def meaning(self) -> Word:
        return Word(self._about("meaning"))

    @property
    def when(self) -> Word:
        return Word(self._about("when"))

    @property
    def interval(self) -> Interval:
        if self._measure.proportion is None:
            hint = "ask for that of a proportion, such as accuracy, precision or recall"
            raise Mistake(f"{self._key} is not a share of cases, so it has no Wilson interval", hint)
        if not self._view._scenario.observed:
            raise Mistake(
                "the counts of at_prevalence were never observed, so they give no interval",
                "use the original",
            )
        low, high = wilson(*self._measure.proportion) or (None, None)
        origin = f"{self.origin}.interval"
        return Interval(Value(low, self._voice, f"{origin}.low"), Value(high, self._voice, f"{origin}.high"), origin)

    def _about(self, field: str) -> str:
        key, view = self._key.partition("(")[0], self._view
        section = f"metrics.{key}" if f"metrics.{key}.name" in self._voice.strings else f"averages.{key.split('_')[-1]}"
        if view._scenario.positive is None:
            return self._voice.say(f"{section}.{field}")
        return self._voice.say(f"{section}.{field}", positive=view.positive_name, negative=view.negative_name)
