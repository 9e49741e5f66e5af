"""One example, and the examples derived from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import lcm, prod

from fourfold.metrics.cases import Cases
from fourfold.metrics.estimates import ScoreSummary
from fourfold.metrics.exact import amount
from fourfold.metrics.labels import canonical, match_label, rest_of
from fourfold.metrics.matrix import NO_THRESHOLD, ClassSizes, Counts, Matrix
from fourfold.metrics.ranking import Ranking
from fourfold.metrics.ratios import RATIOS
from fourfold.problems import Mistake, listing, nearest
lazy from fourfold.metrics.score_statistics import summarise

LocalizedText = Mapping[str, str]  # by language
DerivationStep = tuple[str, str]  # how a scenario was derived, and with what


@dataclass(frozen=True)
class Note:
    """Something about how the data was read that a reader of the results should know. `text` says it in English."""

    kind: str  # confidence, reversed, unused_score, one_against_rest, actual_rows or predicted_rows
    column: str
    text: str


@dataclass(frozen=True)
class Scenario:
    """One model's results on one set of cases. Its methods derive others, and note how in `steps`."""

    name: str
    matrix: Matrix
    positive: int | None
    title: LocalizedText = field(default_factory=dict)
    class_names: Mapping[str, LocalizedText] = field(default_factory=dict)
    bare: bool = False  # four counts with no classes named
    ranking: Ranking | None = None
    summary: ScoreSummary | None = field(default=None, repr=False, compare=False)  # where a job made it already
    threshold: float | None = None
    previous_threshold: float | None = None  # the one that `at` moved it from
    rows: tuple[tuple[int, int], ...] = ()  # (actual, predicted) in the order typed, if they were
    scores: tuple[float, ...] = ()  # of those rows
    keeps_order: bool = False  # code must list the rows as typed, to match a list of scores
    steps: tuple[DerivationStep, ...] = ()
    source: Cases | None = field(default=None, repr=False, compare=False)  # the rows as read, before `steps`
    against: Scenario | None = None  # another model on the same rows
    by: str | None = None  # the column of groups that results were asked for
    skipped: int = 0  # rows left out for a missing value
    notes: tuple[Note, ...] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)  # such as True for the label 1

    @property
    def has_predictions(self) -> bool:
        """False for scores that no threshold has been given for."""
        return not isinstance(self.matrix, ClassSizes)

    @property
    def weighted(self) -> bool:
        """Whether the cells are sums of sample weights, and not numbers of cases."""
        return self.source is not None and self.source.weights is not None and self.observed

    @property
    def has_cases(self) -> bool:
        return self.source is not None and all(kind not in ("at_prevalence", "times") for kind, _ in self.steps)

    @cached_property
    def cases(self) -> Cases:
        """The rows behind the matrix, with every step applied."""
        if self.source is None or not self.has_cases:
            raise Mistake(
                f"'{self.name}' has counts, but no cases of its own", "give it 'y_true' with 'y_pred', or a 'file'"
            )
        cases = self.source
        for kind, detail in self.steps:
            if kind == "at":
                cases = cases.at(float(detail))
            elif kind == "swapped":
                cases = cases.swapped()
            elif kind == "for_class":
                cases = cases.for_class(cases.labels.index(detail))
            else:
                cases = cases.answering(cases.labels.index(detail))
        return cases

    @property
    def size(self) -> int:
        """How many cases there are, whatever they weigh."""
        if self.source is None or not self.weighted:
            return int(self.matrix.total)
        return self.source.size * prod(int(detail) for kind, detail in self.steps if kind == "times")

    @cached_property
    def squares(self) -> Matrix:
        """The sum of the squared weights in each cell, from which the effective number of cases follows."""
        if not self.weighted:
            return self.matrix
        once = replace(self, steps=tuple(step for step in self.steps if step[0] != "times"))
        factor, squares = self.size // once.size, once.cases.matrix(power=2)
        if factor == 1:
            return squares
        return Matrix(squares.labels, tuple(tuple(amount(cell * factor) for cell in row) for row in squares.cells))

    def check_predictions(self) -> None:
        """Raises Mistake for scores that no threshold has been given for."""
        if not self.has_predictions:
            raise Mistake(*NO_THRESHOLD)

    def named(self, name: str, title: LocalizedText, class_names: Mapping[str, LocalizedText]) -> Scenario:
        """The same data under a name, with a title and names for its classes."""
        against = self.against and self.against.named(self.against.name or "other", {}, class_names)
        return replace(self, name=name, title=title, class_names=class_names, against=against)

    def spelling_of(self, label: str) -> str:
        """A label as the data spells it."""
        return self.spellings.get(label, label)

    @property
    def positive_index(self) -> int:
        labels = self.matrix.labels
        if self.positive is not None:
            return self.positive
        if len(labels) > 2:
            raise Mistake(
                f"'{self.name}' has {len(labels)} classes, so none is the positive one: {listing(labels)}",
                f"choose one, as in {self.name}.for_class({labels[0]!r}), or use an average such as f1_macro",
            )
        raise Mistake(
            f"'{self.name}' does not say which of {listing(labels)} is the positive class",
            f"name it with 'positive:' in a scenario's file, or positive=\"{labels[-1]}\" in scenario(...); "
            "or choose it with .for_class(...)",
        )

    @cached_property
    def counts(self) -> Counts:
        return self.matrix.counts(self.positive_index)

    @property
    def ranked(self) -> Ranking:
        if self.ranking is not None:
            return self.ranking
        if self.has_scores:
            message = f"'{self.name}' has a probability for each class, and a curve or a threshold needs one class's"
            raise Mistake(message, "make a second scenario of the same data, and name that class with 'positive:'")
        if self.steps:
            raise Mistake(f"this scenario derived from '{self.name}' has no scores", "ask the original for it")
        raise Mistake(f"'{self.name}' has no scores", "give the scenario 'y_score'")

    @property
    def has_scores(self) -> bool:
        """Whether it has scores for the positive class, or a probability for each class."""
        if self.ranking is not None:
            return True
        if self.source is None or not self.source.probabilities:
            return False
        return all(kind == "for_class" for kind, _ in self.steps)

    @cached_property
    def score_summary(self) -> ScoreSummary:
        if self.summary is not None:
            return self.summary
        ranking = self.ranking if self.has_scores else self.ranked  # which says what is missing
        return summarise(self.cases, ranking)

    @property
    def has_probabilities(self) -> bool:
        return self.has_scores and "brier" in self.score_summary.estimates

    @property
    def observed(self) -> bool:
        """False when the counts were scaled up, so that their size says nothing of certainty."""
        return all(kind != "at_prevalence" for kind, _ in self.steps)

    @property
    def python_labels(self) -> list[int] | list[str]:
        """The labels as code would hold them: integers if they all are."""
        labels = self.matrix.labels
        return list(map(int, labels)) if all(re.fullmatch("0|-?[1-9][0-9]{0,17}", x) for x in labels) else list(labels)

    def baseline(self) -> Scenario:
        """Always the commonest class. On a tie it is the negative one."""
        actual = self.matrix.actual
        return self._answering(max(range(len(actual)), key=lambda at: (actual[at], at != self.positive)), "baseline")

    def always_positive(self) -> Scenario:
        return self._answering(self.positive_index, "always_positive")

    def always_negative(self) -> Scenario:
        return self._answering(1 - self.positive_index, "always_negative")

    def swapped(self) -> Scenario:
        rows = tuple((predicted, actual) for actual, predicted in self.rows)
        return self._derived(("swapped", ""), self.matrix.transposed(), rows)

    def class_index(self, spelling: str) -> int:
        """Finds a class by its label, or by its name in any language."""
        labels = self.matrix.labels
        named = {name: label for label, text in self.class_names.items() for name in text.values()}
        label = match_label(canonical(spelling), labels) or named.get(spelling)
        if label is None:
            raise Mistake(f"'{self.name}' has no class '{spelling}'", nearest(spelling, labels))
        return labels.index(label)

    def for_class(self, spelling: str) -> Scenario:
        labels, index = self.matrix.labels, self.class_index(spelling)
        label = labels[index]
        step = ("for_class", label)
        if index == self.positive:
            return self
        against = self.against and self.against.for_class(label)
        if len(labels) == 2:
            return replace(self._derived(step, self.matrix, self.rows), positive=index, against=against)
        matrix = Matrix.of_counts(self.matrix.counts(index), (label, rest_of(label)), 0)
        rows = tuple((int(actual != index), int(predicted != index)) for actual, predicted in self.rows)
        return replace(self._derived(step, matrix, rows), positive=0, against=against)

    def at(self, threshold: float) -> Scenario:
        matrix = self._with_counts(self.ranked.at(threshold))
        positive = self.positive_index
        rows = tuple(
            (actual, positive if score >= threshold else 1 - positive)
            for (actual, _), score in zip(self.rows, self.scores, strict=True)
        )
        steps = (*self.steps, ("at", repr(threshold)))
        return replace(
            self, matrix=matrix, rows=rows, threshold=threshold, previous_threshold=self.threshold, steps=steps
        )

    def cheapest(self, miss: Fraction, alarm: Fraction) -> Scenario:
        if miss < 0 or alarm < 0:
            raise Mistake("a cost cannot be negative", "write, for example, cheapest(fn=10, fp=1)")
        return self.at(self.ranked.cheapest(miss, alarm))

    def at_prevalence(self, share: Fraction) -> Scenario:
        """The same recall and specificity, in the smallest population that keeps every count whole."""
        recall, specificity = (RATIOS[key].value(self.counts) for key in ("recall", "specificity"))
        if not 0 <= share <= 1:
            raise Mistake("a prevalence is a share from 0 to 1", "for one in a thousand, write 0.001")
        if recall is None or specificity is None:
            raise Mistake(f"'{self.name}' has cases of one class only", "at_prevalence needs cases of both")
        cells = (
            share * recall,
            share * (1 - recall),
            (1 - share) * (1 - specificity),
            (1 - share) * specificity,
        )
        size = lcm(*(cell.denominator for cell in cells))
        counts = Counts(*(int(cell * size) for cell in cells))
        return self._derived(("at_prevalence", str(share)), self._with_counts(counts), ())

    def times(self, factor: int) -> Scenario:
        """The same shares, had there been `factor` times as many cases."""
        cells = tuple(tuple(count * factor for count in row) for row in self.matrix.cells)
        return self._derived(("times", str(factor)), Matrix(self.matrix.labels, cells), ())

    def _with_counts(self, counts: Counts) -> Matrix:
        return Matrix.of_counts(counts, self.matrix.labels, self.positive_index)

    def _answering(self, index: int, kind: str) -> Scenario:
        rows = tuple((actual, index) for actual, _ in self.rows)
        return self._derived((kind, self.matrix.labels[index]), self.matrix.answering(index), rows)

    def _derived(self, step: DerivationStep, matrix: Matrix, rows: tuple[tuple[int, int], ...]) -> Scenario:
        steps = (*self.steps, step)
        unscored = replace(self, ranking=None, summary=None, threshold=None, scores=(), against=None)
        return replace(unscored, matrix=matrix, rows=rows, steps=steps)
