"""A scenario as a page sees it, in the page's language."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from fourfold.analysis.comparison import Comparison
from fourfold.analysis.groups import Groups
from fourfold.analysis.memo import Remember
from fourfold.language.locale import Locale
from fourfold.metrics.exact import MOST_COUNT, Amount, as_percent, decimal_places, exactly
from fourfold.metrics.labels import rest_of
from fourfold.metrics.matrix import SUMS
from fourfold.metrics.measures import MEASURES, of_ratio
from fourfold.metrics.ratios import f_beta
from fourfold.metrics.scenario import Scenario
from fourfold.metrics.uncertainty import Uncertainty
from fourfold.problems import Mistake
from fourfold.vocabulary.comparison import ComparisonView
from fourfold.vocabulary.groups import GroupsView
from fourfold.vocabulary.metric import Metric, metric_key
from fourfold.vocabulary.python_lists import labels_as_python
from fourfold.vocabulary.values import Count, Derivation, PythonSource, Value, Word, amount_value, calculate, defined

DERIVED = ("baseline", "always_positive", "always_negative", "swapped")


class CaseRow(NamedTuple):
    """One case of `s.rows`."""

    number: int
    actual: Word
    predicted: Word
    cell: str | None
    score: Value | None


class ScenarioView:
    """Every public attribute is a word of the page vocabulary, apart from those in `hidden_from_pages`."""

    hidden_from_pages = ("scenario", "locale", "metric", "class_name", "uncertainty", "grouped")

    def __init__(self, scenario: Scenario, locale: Locale, remember: Remember | None = None) -> None:
        self.scenario, self.locale, self._remember = scenario, locale, remember
        self._metrics: dict[str, Metric] = {}
        self.uncertainty = Uncertainty(scenario)
        self.origin = scenario.name + "".join(
            f".{kind}" if kind in DERIVED else f".{kind}({detail})" for kind, detail in scenario.steps
        )

    def __getattr__(self, name: str) -> Any:
        if name in MEASURES:
            return self.metric(name)
        if name in ("actual_positive", "actual_negative"):  # known even where there are no predictions
            positive = self.scenario.positive_index
            return self._count(self.scenario.matrix.actual[positive if "tp" in SUMS[name] else 1 - positive], name)
        if name in SUMS:
            return self._count(sum(getattr(self.scenario.counts, cell) for cell in SUMS[name]), name)
        if name in DERIVED:
            return self._derived(getattr(self.scenario, name)())
        raise AttributeError(name)

    def __dir__(self) -> list[str]:
        return [*MEASURES, *SUMS, *DERIVED, *super().__dir__()]

    def fbeta(self, beta: object) -> Metric:
        if (weight := defined(beta)) <= 0:
            raise Mistake("beta must be more than 0", "fbeta(2) favours recall, and fbeta(0.5) precision")
        written = f"{float(weight):g}"
        ratio, name = f_beta(weight), self.locale.say("metrics.fbeta.numbered", beta=written)
        return Metric(self, f"fbeta({written})", of_ratio(ratio, self.scenario.counts), name, ratio)

    def against(self, other: object) -> ComparisonView[ScenarioView]:
        """This model beside another on the same cases."""
        old = as_view(other)
        return ComparisonView(self, old, Comparison(self.scenario, old.scenario, self._remember))

    def by(self, column: object) -> GroupsView[ScenarioView]:
        """A scenario for each value of a column."""
        return self.grouped(Groups(self.scenario, str(column), self._remember))

    def grouped(self, groups: Groups) -> GroupsView[ScenarioView]:
        def view_of(name: str, group: Scenario) -> ScenarioView:
            origin = f"{self.origin}.by({groups.column}).group({name})"
            return self._derived(replace(group, name=origin, title={self.locale.language: name}))

        return GroupsView(self, groups, view_of)

    def for_class(self, label: object) -> ScenarioView:
        return self._derived(self.scenario.for_class(str(label)))

    def at(self, threshold: object) -> ScenarioView:
        return self._derived(self.scenario.at(float(defined(threshold))))

    def cheapest(self, *, fn: object, fp: object) -> ScenarioView:
        return self._derived(self.scenario.cheapest(defined(fn), defined(fp)))

    def at_prevalence(self, share: object) -> ScenarioView:
        return self._derived(self.scenario.at_prevalence(defined(share)))

    def times(self, factor: object) -> ScenarioView:
        if not isinstance(factor, int) or not 1 <= factor <= MOST_COUNT:
            raise Mistake("times needs a whole number from 1 up", "write, for example, times(100)")
        return self._derived(self.scenario.times(int(factor)))

    def cost(self, *, fn: object, fp: object) -> Value | int:
        misses, alarms = (calculate("*", *pair, self.locale) for pair in ((fn, self.fn), (fp, self.fp)))
        total = calculate("+", misses, alarms, self.locale)
        cost = total if isinstance(total, Value) else Count(total, "")
        cost.derivation = Derivation(self.scenario, self.locale, "cost", (fn, fp))
        return cost

    def cell(self, actual: object, predicted: object) -> Count | Value:
        scenario = self.scenario
        row, column = (scenario.class_index(str(label)) for label in (actual, predicted))
        labels = scenario.matrix.labels
        return self._count(scenario.matrix.cells[row][column], f"cell({labels[row]}, {labels[column]})")

    def confusions(self, most: int = 5) -> list[tuple[Word, Word, Count | Value]]:
        """The commonest mistakes: the actual class, the predicted one, and how often."""
        labels = self.scenario.matrix.labels
        return [
            (
                self.class_name(row),
                self.class_name(column),
                self._count(count, f"cell({labels[row]}, {labels[column]})"),
            )
            for row, column, count in self.scenario.matrix.confusions(most)
        ]

    @cached_property
    def rows(self) -> list[CaseRow]:
        """The cases in the order typed."""
        scenario = self.scenario
        scenario.check_predictions()
        if not scenario.rows:
            raise Mistake(f"{self.origin} has no rows of its own to list", "type them as 'y_true' and 'y_pred'")
        return [
            CaseRow(
                number=at + 1,
                actual=self.class_name(actual),
                predicted=self.class_name(predicted),
                cell=self._cell_code(actual, predicted),
                score=self._in_full(scenario.scores[at], f"rows[{at}].score") if scenario.scores else None,
            )
            for at, (actual, predicted) in enumerate(scenario.rows)
        ]

    @property
    def classes(self) -> list[ScenarioView]:
        """Each class in turn as the positive one."""
        return [self.for_class(label) for label in self.scenario.matrix.labels]

    @property
    def total(self) -> Count | Value:
        return self._count(self.scenario.matrix.total, "total")

    @property
    def correct(self) -> Count | Value:
        return self._count(self.scenario.matrix.correct, "correct")

    @property
    def wrong(self) -> Count | Value:
        return self._count(self.scenario.matrix.total - self.scenario.matrix.correct, "wrong")

    @property
    def has_positive(self) -> bool:
        return self.scenario.positive is not None

    @property
    def has_scores(self) -> bool:
        return self.scenario.ranking is not None

    @property
    def has_probabilities(self) -> bool:
        return self.scenario.has_probabilities

    @property
    def has_predictions(self) -> bool:
        return self.scenario.has_predictions

    @property
    def is_weighted(self) -> bool:
        return self.scenario.weighted

    @property
    def skipped(self) -> Count:
        """How many rows `skip_missing` left out."""
        return Count(self.scenario.skipped, f"{self.origin}.skipped")

    @property
    def has_threshold(self) -> bool:
        return self.scenario.threshold is not None

    @property
    def threshold(self) -> Value:
        if (threshold := self.scenario.threshold) is None:
            raise Mistake(f"no threshold made the predictions of {self.origin}", "give 'y_score' without 'y_pred'")
        return self._in_full(threshold, "threshold")

    @property
    def title(self) -> Word:
        scenario = self.scenario
        title = scenario.title.get(self.locale.language, scenario.name)
        for kind, detail in scenario.steps:
            if kind == "at_prevalence":
                detail = as_percent(Fraction(detail))
            elif kind not in ("at", "times", "swapped"):
                detail = self._label_name(detail)
            title = self.locale.say(f"derived.{kind}", title=title, detail=detail)
        return Word(title)

    @property
    def positive(self) -> PythonSource:
        """The positive label, as `y_true` writes it."""
        return PythonSource(repr(self.scenario.python_labels[self.scenario.positive_index]))

    @property
    def positive_name(self) -> Word:
        return self.class_name(self.scenario.positive_index)

    @property
    def negative_name(self) -> Word:
        return self.class_name(1 - self.scenario.positive_index)

    @property
    def y_true(self) -> PythonSource:
        return self._labels(0, "y_true")

    @property
    def y_pred(self) -> PythonSource:
        return self._labels(1, "y_pred")

    @property
    def y_score(self) -> PythonSource:
        if not self.scenario.scores:
            raise Mistake(f"{self.origin} lists no scores of its own", "for a file's scores, read the file in the code")
        return PythonSource(repr(list(self.scenario.scores)), f"{self.origin}.y_score")

    def metric(self, key: object) -> Metric:
        key = metric_key(key, self.locale)
        if key not in self._metrics:
            self._metrics[key] = Metric(self, key, MEASURES[key](self.scenario))
        return self._metrics[key]

    def _derived(self, scenario: Scenario) -> ScenarioView:
        return ScenarioView(scenario, self.locale, self._remember)

    def _count(self, count: Amount, name: str) -> Count | Value:
        made = amount_value(count, self.locale, f"{self.origin}.{name}")
        made.derivation = Derivation(self.scenario, self.locale, name)
        return made

    def _cell_code(self, actual: int, predicted: int) -> str | None:
        """TP, FN, FP or TN for one case. None without a positive class."""
        if not self.has_positive:
            return None
        return ("T" if actual == predicted else "F") + ("P" if predicted == self.scenario.positive else "N")

    def _in_full(self, score: float, name: str) -> Value:
        """Rounded, a score or a threshold would give other counts."""
        return Value(exactly(score), self.locale, f"{self.origin}.{name}").styled("decimal", decimal_places(score))

    def class_name(self, index: int) -> Word:
        label = self.scenario.matrix.labels[index]
        return Word(self._label_name(label), f"class {label!r}.name")

    def _label_name(self, label: str) -> str:
        scenario = self.scenario
        if label in scenario.class_names:
            return scenario.class_names[label][self.locale.language]
        if scenario.bare:
            return self.locale.say("matrix.positive" if label == "1" else "matrix.negative")
        first = scenario.matrix.labels[0]
        if label == rest_of(first):
            return self.locale.say("matrix.rest", name=self._label_name(first))
        return scenario.spelling_of(label)

    def _labels(self, side: int, name: str) -> PythonSource:
        return PythonSource(labels_as_python(self.scenario, side), f"{self.origin}.{name}")


def as_view(thing: object) -> ScenarioView:
    """Returns its argument, and raises Mistake unless that is a scenario."""
    if not isinstance(thing, ScenarioView):
        hint = "pass a scenario by its name, without quotes or a metric after it"
        raise Mistake(f"a scenario is needed here, not {getattr(thing, 'origin', None) or repr(thing)}", hint)
    return thing


def split_arguments(arguments: tuple[object, ...]) -> tuple[list[ScenarioView], list[str]]:
    """Scenarios, and the names of metrics after them."""
    keys = [argument for argument in arguments[1:] if isinstance(argument, str)]
    views = [as_view(argument) for at, argument in enumerate(arguments) if not at or not isinstance(argument, str)]
    if not views:
        raise Mistake("at least one scenario is needed here", "pass one by its name")
    return views, keys
