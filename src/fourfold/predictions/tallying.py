"""Scenarios from cases: of all of them, of each group, and of two models side by side."""

from dataclasses import replace
from typing import Any

lazy import numpy as np

from fourfold.metrics.cases import Cases, packed
from fourfold.metrics.scenario import Scenario
from fourfold.predictions.names import columns_named
from fourfold.problems import Mistake, listing, nearest
lazy from fourfold.metrics.score_statistics import summarise
lazy from fourfold.predictions.ranking import rank

MOST_GROUP_CELLS = 20_000_000


def tally(cases: Cases) -> Scenario:
    """A scenario with no name yet."""
    scenario = Scenario("", cases.matrix(), cases.positive, source=cases)
    if cases.scores is None and not cases.probabilities:
        return scenario
    ranking = None if cases.scores is None else rank(cases)
    return replace(scenario, ranking=ranking, summary=summarise(cases, ranking))


def split(scenario: Scenario, column: str) -> dict[str, Scenario]:
    """The scenario of each group, by the group's name."""
    groups = scenario.cases.groups
    if len(names := columns_named(list(groups), column)) != 1:
        raise Mistake(
            f"'{scenario.name}' has no column '{column}' that sorts its cases into groups",
            nearest(column, groups) or "it takes a column with a few values; ids and e-mail addresses are refused",
        )
    count, classes = len(groups[names[0]].names), len(scenario.matrix.labels)
    if count * classes**2 > MOST_GROUP_CELLS:
        message = f"{count} groups of {classes:,} classes are over the limit of {MOST_GROUP_CELLS:,} cells of matrices"
        raise Mistake(message, "merge some groups, or look at one class with --positive LABEL (positive=)")
    codes = np.asarray(groups[names[0]].codes)
    order = np.argsort(codes, kind="stable")
    parts = np.split(order, np.cumsum(np.bincount(codes, minlength=count))[:-1])
    weights = scenario.cases.amounts()

    def of_rows(whole: Scenario, rows: Any) -> Scenario:
        part = tally(whole.cases.take(rows))
        against = whole.against and of_rows(whole.against, rows)
        kept = {key: getattr(whole, key) for key in ("name", "title", "class_names", "spellings", "threshold")}
        return replace(part, against=against, **kept)

    return {
        name: of_rows(scenario, rows)
        for name, rows in zip(groups[names[0]].names, parts, strict=True)
        if weights[rows].any()
    }


def paired(new: Scenario, old: Scenario) -> tuple[Cases, Cases]:
    """The cases of two models on the same rows, both in the labels of `new` and any more that `old` predicts."""
    first, second = new.cases, old.cases
    hint = "two models are compared case by case, so give both the same cases in the same order"
    if len(first.actual) != len(second.actual):
        rows = f"{len(first.actual):,} rows, and '{old.name}' has {len(second.actual):,}"
        raise Mistake(f"'{new.name}' has {rows}", hint)
    positives = [None if one.positive is None else one.labels[one.positive] for one in (first, second)]
    if positives[0] != positives[1]:
        message = f"'{new.name}' and '{old.name}' have different positive classes: {listing(positives)}"
        raise Mistake(message, "give both the same 'positive:'")
    labels = tuple(dict.fromkeys((*first.labels, *second.labels)))
    first, second = _relabelled(first, labels), _relabelled(second, labels)
    differing = np.flatnonzero(np.asarray(first.actual) != np.asarray(second.actual))
    if len(differing):
        raise Mistake(f"'{new.name}' and '{old.name}' differ in the true label of row {differing[0] + 1:,}", hint)
    if not all(np.array_equal(first.amounts(power), second.amounts(power)) for power in (1, 2)):
        raise Mistake(f"'{new.name}' and '{old.name}' count or weigh their rows differently", hint)
    return first, second


def _relabelled(cases: Cases, labels: tuple[str, ...]) -> Cases:
    if cases.labels == labels:
        return cases
    position = np.array([labels.index(label) for label in cases.labels], np.uint16)
    columns = dict(zip(cases.labels, cases.probabilities, strict=False))
    return replace(
        cases,
        labels=labels,
        positive=None if cases.positive is None else int(position[cases.positive]),
        actual=packed(position[np.asarray(cases.actual)]),
        predicted=None if cases.predicted is None else packed(position[np.asarray(cases.predicted)]),
        probabilities=tuple(columns.get(label) or packed(np.zeros(len(cases.actual))) for label in labels if columns),
    )
