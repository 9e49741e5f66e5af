"""A scenario as a page sees it, in the page's language."""

from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from fourfold.language.voice import Voice, fill
from fourfold.metrics.exact import MOST_COUNT, as_percent, exactly
from fourfold.metrics.interval import wilson
from fourfold.metrics.labels import rest_of
from fourfold.metrics.matrix import CELLS
from fourfold.metrics.measures import MEASURES, Measure, of_ratio
from fourfold.metrics.ratios import f_beta
from fourfold.metrics.scenario import Scenario
from fourfold.pages.values import Count, Interval, Python, Value, Word, calculate, defined
from fourfold.problems import Mistake, nearest

MOST_LISTED = 40  # labels in a plain list, before runs of them are multiplied out

# Each is the sum of these cells.
SUMS = {
    **{cell: (cell,) for cell in CELLS},
    "actual_positive": ("tp", "fn"),
    "actual_negative": ("fp", "tn"),
    "predicted_positive": ("tp", "fp"),
    "predicted_negative": ("fn", "tn"),
}
DERIVED = ("baseline", "always_positive", "always_negative", "swapped")


class Row(NamedTuple):
    number: int
    actual: Word
    predicted: Word
    cell: str | None
    score: Value | None


class Metric(Value):
    def __init__(self, view: "View", key: str, measure: Measure, name: str | None = None) -> None:
        super().__init__(measure.value, view._voice, f"{view.origin}.{key}")
        self._view, self._key, self._measure = view, key, measure
        self.name = Word(name or view._voice.metric_name(key))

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


class View:
    def __init__(self, scenario: Scenario, voice: Voice) -> None:
        self._scenario, self._voice = scenario, voice
        self.origin = scenario.name + "".join(
            f".{kind}" if kind in DERIVED else f".{kind}({detail})" for kind, detail in scenario.steps
        )

    def __getattr__(self, name: str) -> Any:
        if name in MEASURES:
            return self._metric(name)
        if name in SUMS:
            return self._count(sum(getattr(self._scenario.counts, cell) for cell in SUMS[name]), name)
        if name in DERIVED:
            return self._view(getattr(self._scenario, name)())
        raise AttributeError(name)

    def __dir__(self) -> list[str]:
        return [*MEASURES, *SUMS, *DERIVED, *super().__dir__()]

    def fbeta(self, beta: object) -> Metric:
        if (weight := defined(beta)) <= 0:
            raise Mistake("beta must be more than 0", "fbeta(2) favours recall, and fbeta(0.5) precision")
        written = f"{float(weight):g}"
        measure = of_ratio(f_beta(weight), self._scenario.counts)
        return Metric(self, f"fbeta({written})", measure, self._voice.say("metrics.fbeta.numbered", beta=written))

    def for_class(self, label: object) -> "View":
        return self._view(self._scenario.for_class(str(label)))

    def at(self, threshold: object) -> "View":
        return self._view(self._scenario.at(float(defined(threshold))))

    def cheapest(self, *, fn: object, fp: object) -> "View":
        return self._view(self._scenario.cheapest(defined(fn), defined(fp)))

    def at_prevalence(self, share: object) -> "View":
        return self._view(self._scenario.at_prevalence(defined(share)))

    def times(self, factor: object) -> "View":
        if not isinstance(factor, int) or not 1 <= factor <= MOST_COUNT:
            raise Mistake("times needs a whole number from 1 up", "write, for example, times(100)")
        return self._view(self._scenario.times(int(factor)))

    def cost(self, *, fn: object, fp: object) -> Value | int:
        misses, alarms = (calculate("*", *pair, self._voice) for pair in ((fn, self.fn), (fp, self.fp)))
        return calculate("+", misses, alarms, self._voice)

    def cell(self, actual: object, predicted: object) -> Count:
        scenario = self._scenario
        row, column = (scenario.class_index(str(label)) for label in (actual, predicted))
        labels = scenario.matrix.labels
        return self._count(scenario.matrix.cells[row][column], f"cell({labels[row]}, {labels[column]})")

    def confusions(self, most: int = 5) -> list[tuple[Word, Word, Count]]:
        """The commonest mistakes: the actual class, the predicted one, and how often."""
        labels = self._scenario.matrix.labels
        return [
            (
                self._name(row),
                self._name(column),
                self._count(count, f"cell({labels[row]}, {labels[column]})"),
            )
            for row, column, count in self._scenario.matrix.confusions(most)
        ]

    @property
    def rows(self) -> list[Row]:
        """The cases in the order typed."""
        scenario = self._scenario
        if not scenario.rows:
            raise Mistake(f"{self.origin} has no rows of its own to list", "type them as 'y_true' and 'y_pred'")
        return [
            Row(
                number=at + 1,
                actual=self._name(actual),
                predicted=self._name(predicted),
                cell=CELLS[2 * (actual != scenario.positive) + (predicted != scenario.positive)].upper()
                if self.has_positive
                else None,
                score=self._in_full(scenario.scores[at], f"rows[{at}].score") if scenario.scores else None,
            )
            for at, (actual, predicted) in enumerate(scenario.rows)
        ]

    @property
    def classes(self) -> list["View"]:
        """Each class in turn as the positive one."""
        return [self.for_class(label) for label in self._scenario.matrix.labels]

    @property
    def total(self) -> Count:
        return self._count(self._scenario.matrix.total, "total")

    @property
    def correct(self) -> Count:
        return self._count(self._scenario.matrix.correct, "correct")

    @property
    def wrong(self) -> Count:
        return self._count(self.total - self.correct, "wrong")

    @property
    def has_positive(self) -> bool:
        return self._scenario.positive is not None

    @property
    def has_scores(self) -> bool:
        return self._scenario.ranking is not None

    @property
    def has_threshold(self) -> bool:
        return self._scenario.threshold is not None

    @property
    def threshold(self) -> Value:
        if (threshold := self._scenario.threshold) is None:
            raise Mistake(f"no threshold made the predictions of {self.origin}", "give 'y_score' without 'y_pred'")
        return self._in_full(threshold, "threshold")

    @property
    def title(self) -> Word:
        scenario = self._scenario
        title = scenario.title.get(self._voice.language, scenario.name)
        for kind, detail in scenario.steps:
            if kind == "at_prevalence":
                detail = as_percent(Fraction(detail))
            elif kind not in ("at", "times", "swapped"):
                detail = self._label_name(detail)
            title = self._voice.say(f"derived.{kind}", title=title, detail=detail)
        return Word(title)

    @property
    def positive(self) -> Python:
        """The positive label, as `y_true` writes it."""
        return Python(self._literals()[self._scenario.positive_index])

    @property
    def positive_name(self) -> Word:
        return self._name(self._scenario.positive_index)

    @property
    def negative_name(self) -> Word:
        return self._name(1 - self._scenario.positive_index)

    @property
    def y_true(self) -> Python:
        return self._labels(0, "y_true")

    @property
    def y_pred(self) -> Python:
        return self._labels(1, "y_pred")

    @property
    def y_score(self) -> Python:
        if not self._scenario.scores:
            raise Mistake(f"{self.origin} lists no scores of its own", "for a file's scores, read the file in the code")
        return Python(repr(list(self._scenario.scores)), f"{self.origin}.y_score")

    def _metric(self, key: object) -> Metric:
        if not isinstance(key, str) or key not in MEASURES:
            raise Mistake(f"there is no metric '{key}'", nearest(str(key), MEASURES))
        return Metric(self, key, MEASURES[key](self._scenario))

    def _view(self, scenario: Scenario) -> "View":
        return View(scenario, self._voice)

    def _count(self, count: int, name: str) -> Count:
        return Count(count, f"{self.origin}.{name}")

    def _in_full(self, score: float, name: str) -> Value:
        """Rounded, a score or a threshold would give other counts."""
        number = exactly(score)
        digits = next(places for places in range(400) if (number * 10**places).denominator == 1)
        return Value(number, self._voice, f"{self.origin}.{name}")._styled("decimal", digits)

    def _name(self, index: int) -> Word:
        return Word(self._label_name(self._scenario.matrix.labels[index]))

    def _label_name(self, label: str) -> str:
        scenario = self._scenario
        if label in scenario.class_names:
            return scenario.class_names[label][self._voice.language]
        if scenario.bare:
            return self._voice.say("matrix.positive" if label == "1" else "matrix.negative")
        first = scenario.matrix.labels[0]
        return self._voice.say("matrix.rest", name=self._label_name(first)) if label == rest_of(first) else label

    def _literals(self) -> list[str]:
        return [repr(label) for label in self._scenario.python_labels]

    def _labels(self, side: int, name: str) -> Python:
        scenario, literals = self._scenario, self._literals()
        if scenario.rows and (scenario.keeps_order or len(scenario.rows) <= MOST_LISTED):
            return Python(f"[{', '.join(literals[row[side]] for row in scenario.rows)}]", f"{self.origin}.{name}")
        cells = [
            ((row, column)[side], count)
            for row, counts in enumerate(scenario.matrix.cells)
            for column, count in enumerate(counts)
            if count
        ]
        runs = [(literals[at], sum(count for _, count in run)) for at, run in groupby(cells, lambda cell: cell[0])]
        if scenario.matrix.total <= MOST_LISTED // 2:
            written = f"[{', '.join(label for label, count in runs for _ in range(count))}]"
        else:
            written = " + ".join(f"[{label}] * {count}" for label, count in runs)
        return Python(written, f"{self.origin}.{name}")


def as_view(thing: object) -> View:
    if not isinstance(thing, View):
        hint = "pass a scenario by its name, without quotes or a metric after it"
        raise Mistake(f"a scenario is needed here, not {getattr(thing, 'origin', None) or repr(thing)}", hint)
    return thing


def split_arguments(arguments: tuple[object, ...]) -> tuple[list[View], list[str]]:
    """Scenarios, and the names of metrics after them."""
    keys = [argument for argument in arguments[1:] if isinstance(argument, str)]
    views = [as_view(argument) for at, argument in enumerate(arguments) if not at or not isinstance(argument, str)]
    if not views:
        raise Mistake("at least one scenario is needed here", "pass one by its name")
    return views, keys
