"""`figure.*` on a page: describes a figure in the page's language. A job draws it later."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fourfold.document.blocks import Figure
from fourfold.figures.descriptions import Bar, BarGroup, Card, Cards, Curves, Description, F1VersusMean, MetricBars
from fourfold.language.locale import Locale
from fourfold.metrics.matrix import CELLS
from fourfold.metrics.measures import MAIN, PER_CLASS
from fourfold.metrics.ratios import RATIOS
from fourfold.problems import Mistake
from fourfold.vocabulary import arguments, curve_points
from fourfold.vocabulary.arguments import Names, call_origin
from fourfold.vocabulary.figure_calibration import describe_calibration
from fourfold.vocabulary.figure_costs import describe_costs
from fourfold.vocabulary.figure_dots import describe_dots
from fourfold.vocabulary.figure_intervals import describe_intervals
from fourfold.vocabulary.figure_matrix import describe_matrix
from fourfold.vocabulary.figure_samples import describe_samples
from fourfold.vocabulary.metric import Metric
from fourfold.vocabulary.values import Value, defined, exact, identity
from fourfold.vocabulary.view import ScenarioView, as_view, split_arguments


class Figures:
    """The name `figure`. Each public method is a word of the page vocabulary."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale

    def cards(self, scenario: object, *metrics: object, caption: object = "") -> Figure:
        view = as_view(scenario)
        order = arguments.class_order(view, "textbook")
        cells = arguments.cells_in_order(view, order)
        shown = [key if isinstance(key, Metric) else view.metric(key) for key in metrics or MAIN]
        if any(metric.view.origin != view.origin for metric in shown):
            raise Mistake("these cards would mix two scenarios", 'name each metric in quotes, as in "recall"')
        above, below, unused = (self._locale.say(f"figures.legend.{role}") for role in ("above", "below", "unused"))
        cards = tuple(self._card(view, metric) for metric in shown)
        description = Cards(cards, arguments.headings(view, order), cells, (above, below, unused))
        facts = [
            *(f"{cell.code} {cell.text}" for cell in cells),
            *(f"{card.name} {card.value}" for card in cards),
        ]
        return self._figure("cards", [view, *(metric.key for metric in shown if metrics)], description, facts, caption)

    def f1_vs_mean(self, *cases: object, names: Names = None, caption: object = "") -> Figure:
        found = arguments.f1_cases(cases, names, self._locale)
        groups = tuple(
            BarGroup(case.title, tuple(map(self._bar, arguments.F1_AND_MEAN, case.values, strict=True)))
            for case in found
        )
        return self._figure("f1_vs_mean", found, F1VersusMean(groups), _bar_facts(groups), caption)

    def matrix(
        self,
        scenario: object,
        *,
        layout: str = "textbook",
        highlight: object = None,
        normalize: object = None,
        confusions: object = True,
        caption: object = "",
    ) -> Figure:
        view = as_view(scenario)
        description, facts = describe_matrix(view, layout, highlight, normalize, bool(confusions))
        given = [view, layout != "textbook" and layout, highlight, normalize]
        return self._figure("matrix", given, description, facts, caption)

    def compare(self, *scenarios: object, names: Names = None, caption: object = "") -> Figure:
        views, keys = split_arguments(scenarios)
        titled = list(zip(views, arguments.titles(views, names), strict=True))
        groups = tuple(
            BarGroup(
                str(views[0].metric(key).name),
                tuple(self._bar(key, view.metric(key), title) for view, title in titled),
            )
            for key in keys or arguments.usual_metrics(views)
        )
        return self._figure("compare", [*views, *keys], MetricBars(groups), _bar_facts(groups), caption)

    def roc(self, *scenarios: object, names: Names = None, caption: object = "") -> Figure:
        views = _only_scenarios(scenarios)
        return self._curves("roc", views, curve_points.roc(views, arguments.titles(views, names)), caption)

    def precision_recall(self, *scenarios: object, names: Names = None, caption: object = "") -> Figure:
        views = _only_scenarios(scenarios)
        description = curve_points.precision_recall(views, arguments.titles(views, names))
        return self._curves("precision_recall", views, description, caption)

    def thresholds(self, scenario: object, *metrics: str, caption: object = "") -> Figure:
        view, keys = as_view(scenario), metrics or PER_CLASS
        description = curve_points.thresholds(view, keys)
        facts = [
            f"{line.name} {view.metric(line.metric)}" if view.has_predictions else line.name
            for line in description.lines
        ]
        if view.has_threshold:
            facts.insert(0, self._locale.say("figures.threshold_at", threshold=view.threshold))
        return self._figure("thresholds", [view, *metrics], description, facts, caption)

    def costs(self, *scenarios: object, fn: object, fp: object, names: Names = None, caption: object = "") -> Figure:
        views, miss, alarm = _only_scenarios(scenarios), defined(fn), defined(fp)
        description, facts = describe_costs(views, arguments.titles(views, names), miss, alarm)
        return self._figure("costs", [*views, f"fn={miss}", f"fp={alarm}"], description, facts, caption)

    def intervals(self, *given: object, names: Names = None, caption: object = "") -> Figure:
        """Takes scenarios, comparisons, a list of either, or groups, and then the names of metrics."""
        items = [item for each in given for item in (each if isinstance(each, (list, tuple)) else [each])]
        keys = [item for item in items[1:] if isinstance(item, str)]
        sources = items[:1] + [item for item in items[1:] if not isinstance(item, str)]
        description, facts = describe_intervals(sources, keys, names, self._locale)
        return self._figure("intervals", [*sources, *keys], description, facts, caption)

    def calibration(self, *scenarios: object, names: Names = None, caption: object = "") -> Figure:
        views = _only_scenarios(scenarios)
        description, facts = describe_calibration(views, arguments.titles(views, names))
        return self._figure("calibration", views, description, facts, caption)

    def dots(self, scenario: object, *, by: object = "predicted", caption: object = "") -> Figure:
        view = as_view(scenario)
        description, facts = describe_dots(view, by)
        return self._figure("dots", [view, by != "predicted" and by], description, facts, caption)

    def samples(
        self, truth: object, *, cases: object = None, samples: object = 20, seed: object = 0, caption: object = ""
    ) -> Figure:
        description, facts = describe_samples(truth, cases, samples, seed, self._locale)
        figure = self._figure("samples", [identity(truth), cases, samples, seed], description, facts, caption)
        count, misses = len(description.samples), sum(sample.misses for sample in description.samples)
        return replace(figure, counts={"samples": count, "hits": count - misses, "misses": misses})

    def _curves(self, kind: str, views: list[ScenarioView], description: Curves, caption: object) -> Figure:
        return self._figure(kind, views, description, [line.name for line in description.lines], caption)

    def _card(self, view: ScenarioView, metric: Metric) -> Card:
        key = metric.key
        of_both = key in ("f1", "arithmetic_mean") or key.startswith("fbeta")
        bars = []
        if of_both:
            bars = [self._bar(part, view.metric(part)) for part in ("precision", "recall")]
            bars.append(self._bar(key, metric, metric.name))
        return Card(
            metric=key,
            name=str(metric.name),
            value=str(metric),
            formula=str(metric.formula),
            working=str(metric.working) if metric.measure.substituted else "",
            meaning=str(metric.meaning),
            when=str(metric.when),
            roles=tuple(map(RATIOS[key].role, CELLS)) if key in RATIOS and not of_both else (),
            bars=tuple(bars),
            mark=self._bar("arithmetic_mean", view.arithmetic_mean) if key == "f1" else None,
        )

    def _bar(self, key: str, value: Value, name: str = "") -> Bar:
        size = None if exact(value) is None else float(value)
        return Bar(key, str(name or self._locale.metric_name(key)), size, str(value))

    def _figure(
        self,
        kind: str,
        given: Sequence[object],
        description: Description,
        facts: Iterable[str],
        caption: object,
    ) -> Figure:
        alt = self._locale.say(f"figures.alt.{kind}", facts="; ".join(facts))
        return Figure(call_origin(f"figure.{kind}", *given), kind, description, alt, str(caption))


def _only_scenarios(given: tuple[object, ...]) -> list[ScenarioView]:
    views, keys = split_arguments(given)
    if keys:
        raise Mistake(f"this figure takes scenarios only, not '{keys[0]}'", "leave out the names of metrics")
    return views


def _bar_facts(groups: Iterable[BarGroup]) -> list[str]:
    return [f"{group.title}: {', '.join(f'{bar.name} {bar.text}' for bar in group.bars)}" for group in groups]
