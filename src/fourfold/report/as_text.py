"""An evaluation as tables for a terminal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction

from fourfold.analysis.comparison import Comparison
from fourfold.analysis.costs import Costs
from fourfold.analysis.evaluation import Evaluation
from fourfold.analysis.groups import Groups
from fourfold.analysis.verdict import Verdict
from fourfold.console import printable
from fourfold.metrics.exact import amount, as_decimal
from fourfold.metrics.measures import MAIN, MEASURES, PER_CLASS
from fourfold.metrics.ratios import RATIOS
from fourfold.metrics.scenario import Scenario

MOST_SHOWN_CLASSES = 20  # in the matrix
FIRST = (*MAIN, "f1_macro", "roc_auc")
DECIDED_BY = {"accuracy": "accuracy", "class": "each class's recall", "roc_auc": "ROC AUC", "cost": "cost"}


def as_text(evaluation: Evaluation) -> str:
    scenario, parts = evaluation.scenario, []
    if evaluation.comparison and evaluation.verdict:
        parts += _comparison(evaluation.comparison, evaluation.verdict, evaluation.costs)
    parts += [_matrix(scenario), _metrics(evaluation)]
    if scenario.has_predictions:
        parts.append(_classes(scenario))
    if evaluation.costs:
        parts.append(_cost(scenario, evaluation.costs))
    if evaluation.groups:
        parts += _groups(evaluation, evaluation.groups)
    if scenario.weighted:
        parts.append(f"The counts are sums of weights, over {scenario.size:,} cases.")
    if scenario.skipped:
        parts.append(f"Rows left out for a missing value: {scenario.skipped:,}.")
    return "\n\n".join(parts)


def _matrix(scenario: Scenario) -> str:
    matrix = scenario.matrix
    if not scenario.has_predictions:
        return "The scores are not on a scale of 0 to 1. Give a threshold for the matrix and its metrics."
    if len(matrix.labels) > MOST_SHOWN_CLASSES:
        return f"{len(matrix.labels):,} classes: --json prints the matrix."
    rows = [[_class_name(scenario, at), *(f"{count:,}" for count in row)] for at, row in enumerate(matrix.cells)]
    return _aligned(
        [["actual \\ predicted", *(_quoted(scenario.spelling_of(label)) for label in matrix.labels)], *rows]
    )


def _metrics(evaluation: Evaluation) -> str:
    rows = [["metric", "value", "95% interval"]]
    for key in _in_order(list(evaluation.measures), evaluation.scenario):
        bounds = evaluation.interval(key)
        rows.append([key, _number(evaluation.measures[key].value), _range(bounds[:2] if bounds else None)])
    return _aligned(rows)


def _classes(scenario: Scenario) -> str:
    matrix = scenario.matrix
    rows = [
        [_class_name(scenario, at), *(_number(RATIOS[key].value(matrix.counts(at))) for key in PER_CLASS), f"{size:,}"]
        for at, size in enumerate(matrix.actual)
    ]
    return _aligned([["class", *PER_CLASS, "support"], *rows])


def _comparison(comparison: Comparison, verdict: Verdict, costs: Costs | None) -> list[str]:
    lines = [f"Against the other model: {verdict.outcome}, by {DECIDED_BY[verdict.basis]}."]
    if costs and verdict.basis != "cost":
        lines.append("The costs play no part in this, since scores with no threshold give no mistakes to price.")
    if comparison.has_predictions:
        if comparison.old.threshold is not None and comparison.new.threshold is None:
            lines.append(f"The other model's scores were cut at {comparison.old.threshold}.")
        overall = comparison.overall
        lines.append(
            f"Only this model is right in {overall.won:,}, and only the other in {overall.lost:,} "
            f"(McNemar's exact test: {_p(overall.p)})."
        )
    if comparison.has_scores and (p := comparison.delong_p) is not None:
        lines.append(f"DeLong's test of equal ROC AUC: {_p(p)}.")
    if verdict.more_cases:
        lines.append(f"About {verdict.more_cases:,} more cases would probably settle it.")
    rows = [["metric", "this", "other", "difference", "95% interval"]]
    models = (comparison.new, comparison.old)
    for key in _main(comparison.keys, comparison.new):
        found = comparison.difference(key)
        values = [*(MEASURES[key](model).value for model in models), comparison.exact_difference(key)]
        rows.append([key, *map(_number, values), _range(found.interval if found else None)])
    if costs and comparison.has_predictions:
        extra = comparison.cost_difference(costs)
        totals = [*(float(costs.total(model.counts)) for model in models), extra.value]
        rows.append(["cost", *map(_money, totals), " to ".join(map(_money, extra.interval or ()))])
    return ["\n".join(lines), _aligned(rows)]


def _cost(scenario: Scenario, costs: Costs) -> str:
    lines = [f"A miss costs {_money(costs.fn)}, and a false alarm {_money(costs.fp)}."]
    if scenario.has_predictions:
        lines.append(f"These predictions cost {_money(costs.total(scenario.counts))}.")
    if scenario.ranking:
        threshold = costs.cheapest_threshold(scenario.ranking)
        lines.append(
            f"The lowest cost is {_money(costs.total(scenario.ranking.at(threshold)))}, at threshold {threshold}. "
            "It was chosen on these rows, so expect more on new ones."
        )
    return "\n".join(lines)


def _groups(evaluation: Evaluation, groups: Groups) -> list[str]:
    keys = [key for key in _in_order(list(evaluation.measures), groups.overall)[:5] if key in FIRST]
    rows = [[_quoted(groups.column), "cases", *keys]]
    for name, group in evaluation.of_groups.items():
        cells = []
        for key in keys:
            bounds = group.interval(key)
            cells.append(_number(group.measures[key].value) + (f" ({_range(bounds[:2])})" if bounds else ""))
        rows.append([_quoted(name), f"{group.scenario.size:,}", *cells])
    rows.append(["mean", "", *(_number(groups.mean(key)) for key in keys)])
    rows.append(["standard deviation", "", *(_number(groups.standard_deviation(key)) for key in keys)])
    return [_aligned(rows), "\n".join(_singled_out(groups))]


def _singled_out(groups: Groups) -> Iterator[str]:
    findings = {"Worse than the other groups": [(one.name, one.key) for one in groups.weak]}
    if groups.comparisons:
        findings["Worse than the other model"] = [(one.name, one.key) for one in groups.changed(-1)]
        findings["Better than the other model"] = [(one.name, one.key) for one in groups.changed(1)]
    for title, found in findings.items():
        keys: dict[str, list[str]] = {}
        for name, key in found:
            keys.setdefault(name, []).append(key)
        named = ", ".join(f"{_quoted(name)} ({', '.join(listed)})" for name, listed in keys.items())
        yield f"{title}, beyond chance: {named or 'none'}."


def _in_order(keys: Sequence[str], scenario: Scenario) -> list[str]:
    """The most used come first."""
    first = [key for key in FIRST if key in keys and (key != "f1_macro" or scenario.positive is None)]
    return first + [key for key in keys if key not in first]


def _main(keys: Sequence[str], scenario: Scenario) -> list[str]:
    shown = (*MAIN, "specificity", "balanced_accuracy", "mcc", "roc_auc", "average_precision", "brier", "log_loss")
    extra = ("f1_macro",) if scenario.positive is None else ()
    return [key for key in _in_order(keys, scenario) if key in (*shown, *extra)]


def _class_name(scenario: Scenario, index: int) -> str:
    name = _quoted(scenario.spelling_of(scenario.matrix.labels[index]))
    return f"{name} (positive)" if index == scenario.positive else name


def _quoted(name: str) -> str:
    """A name from the data, written so that a CI log cannot take it for a command."""
    name = printable(name)
    return '"' + name.replace("##[", "## [") + '"' if re.search(r"^\s*::|##\[", name) else name


def _number(value: Fraction | float | None) -> str:
    return "undefined" if value is None else as_decimal(Fraction(value), 3)


def _money(value: Fraction | float) -> str:
    return f"{amount(Fraction(value)):,}"


def _range(ends: Sequence[Fraction | float] | None) -> str:
    return " to ".join(map(_number, ends or ()))


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:], strict=True)]).rstrip())
    return "\n".join(lines)
