"""`explore.*` on a page: the data for the browser's scripts, and a figure for where they cannot run."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from fourfold.document.blocks import Explorer
from fourfold.figures.descriptions import Curves, Line
from fourfold.language.locale import Locale
from fourfold.metrics.labels import DEFAULT_THRESHOLD
from fourfold.metrics.matrix import CELLS, Counts
from fourfold.metrics.measures import MAIN
from fourfold.metrics.ratios import RATIOS
from fourfold.problems import Mistake
from fourfold.vocabulary import curve_points
from fourfold.vocabulary.arguments import call_origin
from fourfold.vocabulary.explore_formula import formula_tree, in_cells, named_metrics
from fourfold.vocabulary.figure import Figures
from fourfold.vocabulary.metric import Metric
from fourfold.vocabulary.slider import SliderPosition, slider_for
from fourfold.vocabulary.view import ScenarioView, as_view

BESIDE_SLIDER = ("precision", "recall", "f1", "fpr", "accuracy")
CURVE_AXES = ("precision", "recall", "fpr")
MOST_COUNT_DIGITS = 16  # what a cell of the matrix explorer has room for
PLOT_SIDE = 1000  # of a curve's square, in SVG units
TALLEST_BAR = 100  # of the histogram, in SVG units


class Explorers:
    """The name `explore`. Each public method is a word of the page vocabulary."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale

    def matrix(self, scenario: object, *metrics: object, caption: object = "") -> Explorer:
        view = as_view(scenario)
        presets = self._presets(view)
        shown = _metrics(view, metrics or MAIN)
        if any(len(count) > MOST_COUNT_DIGITS for _, counts in presets for count in counts):
            message = f"{view.origin} is too large to explore: a class has 10^{MOST_COUNT_DIGITS} cases or more"
            raise Mistake(message, "use smaller counts, or show it with figure.cards")
        cards = [_card(metric) for metric in shown]
        in_bars = [key for metric in shown for key in _bar_keys(metric)]
        data = self._common_data(view, shown, in_bars) | {
            "cards": cards,
            "presets": presets,
            "most_digits": MOST_COUNT_DIGITS,
        }
        figure = Figures(self._locale).cards(view, *metrics, caption=caption)
        return Explorer(call_origin("explore.matrix", view, *_given_keys(shown, metrics)), "matrix", data, figure)

    def threshold(self, scenario: object, *metrics: object, caption: object = "") -> Explorer:
        view = as_view(scenario)
        ranking = view.scenario.ranked
        # Scores alone have no counts, and the formulas are the same at any threshold.
        counted = view if view.has_predictions else view.at(ranking.scores[0])
        shown = _metrics(counted, metrics or BESIDE_SLIDER)
        positions, is_even = slider_for(ranking, view.scenario.threshold)
        counts = [ranking.at(position.threshold) for position in positions]
        data = self._common_data(counted, shown, CURVE_AXES) | {
            "bars": [metric.key for metric in shown],
            "positions": [(at.label, *_as_text(cells)) for at, cells in zip(positions, counts, strict=True)],
            "is_even": is_even,
            "start": _start_index(view, positions, counts),
            "ticks": [(index, position.tick) for index, position in enumerate(positions) if position.tick],
            "positives": _histogram_path([int(cells.tp) for cells in counts], -1),
            "negatives": _histogram_path([int(cells.fp) for cells in counts], 1),
            "plots": [
                _plot("roc", "fpr", "recall", curve_points.roc([view], [view.title])),
                _plot("precision_recall", "recall", "precision", curve_points.precision_recall([view], [view.title])),
            ],
        }
        keys = _given_keys(shown, metrics)
        figure = Figures(self._locale).thresholds(view, *(key for key in keys if key in RATIOS), caption=caption)
        return Explorer(call_origin("explore.threshold", view, *keys), "threshold", data, figure)

    def _common_data(self, view: ScenarioView, shown: Sequence[Metric], also: Sequence[str]) -> dict[str, object]:
        """What both explorers need. `also` are the keys of further metrics for the script to calculate."""
        metrics = {metric.key: metric for metric in (*map(view.metric, also), *shown)}
        formulas = {key: in_cells(metric.measure.formula) for key, metric in metrics.items()}
        return {
            "rules": {
                "formulas": {key: {"text": text, "tree": formula_tree(text)} for key, text in formulas.items()},
                "digits": self._locale.digits,
                "undefined": self._locale.say("undefined"),
            },
            "names": {key: str(metric.name) for key, metric in metrics.items()},
            "classes": (str(view.positive_name), str(view.negative_name)),
        }

    def _presets(self, view: ScenarioView) -> list[tuple[str, list[str]]]:
        """Other models for the same cases, by name. Of two that give the same counts, the first is kept."""
        say, given = self._locale.say, view.scenario.counts
        positives, negatives = given.tp + given.fn, given.fp + given.tn
        sure = min(positives, 1)
        presets: dict[Counts, str] = {given: say("explore.given")}
        for counts, name in (
            (view.always_negative.scenario.counts, view.always_negative.title),
            (view.always_positive.scenario.counts, view.always_positive.title),
            (Counts(positives, 0, 0, negatives), say("explore.perfect")),
            (Counts(sure, positives - sure, 0, negatives), say("explore.cautious")),
        ):
            presets.setdefault(counts, str(name))
        return [(name, _as_text(counts)) for counts, name in presets.items()]


def _metrics(view: ScenarioView, arguments: Sequence[object]) -> list[Metric]:
    """The metrics that the arguments name, each of which must follow from the scenario's four counts."""
    metrics = []
    for argument in arguments:
        metric = argument if isinstance(argument, Metric) else None
        if isinstance(argument, ScenarioView) or (metric is not None and metric.view.origin != view.origin):
            raise Mistake("an explorer shows one scenario, and this names two", "give each an explorer of its own")
        if metric is None:
            metric = view.metric(argument)
        if not metric.measure.formula:
            message = f"an explorer calculates from TP, FN, FP and TN, and '{metric.key}' has no formula in them"
            raise Mistake(message, "show it with figure.cards or table.metrics")
        metrics.append(metric)
    return metrics


def _given_keys(shown: Sequence[Metric], arguments: Sequence[object]) -> list[str]:
    """The keys that the author asked for, which are none when the defaults are shown."""
    return [metric.key for metric in shown] if arguments else []


def _bar_keys(metric: Metric) -> list[str]:
    """The metrics that a card draws as bars beside its own: those that it is made from."""
    if metric.key == "f1" or metric.key.startswith("fbeta"):
        return ["precision", "recall", "arithmetic_mean"]
    return named_metrics(metric.measure.formula)


def _card(metric: Metric) -> dict[str, object]:
    """A card shows bars, or else each cell's role in a ratio, or else only its working."""
    key, bars = metric.key, _bar_keys(metric)
    is_share = not key.startswith("lr_")
    return {
        "key": key,
        "formula": str(metric.formula),
        "bars": [*bars, key] if bars and is_share else bars,
        "roles": {cell: RATIOS[key].role(cell) for cell in CELLS} if key in RATIOS and not bars else {},
    }


def _start_index(view: ScenarioView, positions: Sequence[SliderPosition], counts: Sequence[Counts]) -> int:
    """The position of the scenario's threshold or, for ready-made predictions, the one that is most like them."""
    scenario = view.scenario
    if not view.has_predictions:
        return len(positions) // 2
    if scenario.threshold is not None:
        return min(bisect_left(positions, (scenario.threshold,)), len(positions) - 1)
    tp, _, fp, _ = scenario.counts
    gaps = [
        (abs(cells.tp - tp) + abs(cells.fp - fp), abs(position.threshold - DEFAULT_THRESHOLD))
        for position, cells in zip(positions, counts, strict=True)
    ]
    return gaps.index(min(gaps))


def _as_text(counts: Counts) -> list[str]:
    """Counts for JSON, in which a browser would round a number above 2^53."""
    if any(count != int(count) for count in counts):
        hint = "use figure.matrix or figure.thresholds, or explore the same rows without weights (weight: none)"
        raise Mistake("an explorer counts whole cases, and these are weighted by fractions", hint)
    return [str(int(count)) for count in counts]


def _histogram_path(at_or_above: Sequence[int], direction: int) -> str:
    """An SVG path with a bar between each two positions, so that no bar straddles a threshold."""
    sizes = [more - fewer for more, fewer in pairwise(at_or_above)]
    tallest = max(sizes)
    # Even one case in a million leaves a mark.
    heights = {index: max(TALLEST_BAR * size // tallest, 2) for index, size in enumerate(sizes) if size}
    return "".join(f"M{index} 0v{direction * height}h1V0z" for index, height in heights.items())


def _plot(kind: str, x_metric: str, y_metric: str, curves: Curves) -> dict[str, str]:
    (line,) = curves.lines
    return {
        "kind": kind,
        "x": x_metric,
        "y": y_metric,
        "summary": line.name,
        "curve": _line_path(line),
        "chance": _line_path(curves.guide) if curves.guide else "",
    }


def _line_path(line: Line) -> str:
    points = [(round(x * PLOT_SIDE), round((1 - y) * PLOT_SIDE)) for x, y in line.points]
    moves = (f"V{y}H{x}" if line.steps else f"L{x} {y}" for x, y in points[1:])
    return "M{} {}".format(*points[0]) + "".join(moves) if points else ""
