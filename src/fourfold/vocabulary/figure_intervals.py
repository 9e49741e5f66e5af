"""`figure.intervals`: metrics with their 95% intervals, for scenarios, for groups, or as differences."""

from collections.abc import Sequence

from fourfold.figures.axis_ranges import fitted_range, round_range
from fourfold.figures.descriptions import IntervalBar, IntervalGroup, Intervals, Reference
from fourfold.language.locale import Locale
from fourfold.problems import Mistake
from fourfold.vocabulary import arguments
from fourfold.vocabulary.arguments import Names
from fourfold.vocabulary.comparison import ComparisonView, DifferenceValue
from fourfold.vocabulary.groups import GroupsView
from fourfold.vocabulary.metric import Metric
from fourfold.vocabulary.values import exact
from fourfold.vocabulary.view import ScenarioView, as_view


def describe_intervals(
    sources: Sequence[object], keys: Sequence[str], names: Names, locale: Locale
) -> tuple[Intervals, list[str]]:
    """The figure, and the facts for its alt text. The sources are scenarios, comparisons, or one set of groups."""
    if not sources:
        raise Mistake("at least one scenario is needed here", "pass one by its name")
    comparisons = [source for source in sources if isinstance(source, ComparisonView)]
    if len(sources) == 1 and isinstance(sources[0], GroupsView):
        panels = _of_groups(sources[0], keys, names)
    elif len(comparisons) == len(sources):
        panels = _of_differences(comparisons, keys, names)
    elif any(isinstance(source, (ComparisonView, GroupsView)) for source in sources):
        raise Mistake("one figure cannot mix scenarios, groups and comparisons", "give each a figure of its own")
    else:
        panels = _of_scenarios([as_view(source) for source in sources], keys, names)
    facts = [f"{panel.title}: {', '.join(f'{bar.name} {bar.text}' for bar in panel.bars)}" for panel in panels]
    return Intervals(tuple(panels), locale.say("figures.intervals.legend")), facts


def _of_scenarios(views: Sequence[ScenarioView], keys: Sequence[str], names: Names) -> list[IntervalGroup]:
    titles = arguments.titles(views, names)
    return [_on_own_axis(*panel) for panel in _arranged(views, titles, keys or arguments.usual_metrics(views))]


def _of_groups(groups: GroupsView[ScenarioView], keys: Sequence[str], names: Names) -> list[IntervalGroup]:
    """A panel for each metric, with the overall value as a line and the groups that are worse flagged."""
    views, say, panels = list(groups), groups.locale.say, []
    titles = arguments.titles(views, names)
    for key in keys or arguments.usual_metrics(views):
        overall, worse = groups.overall.metric(key), groups.worse(key)
        bars = [
            _bar(key, view.metric(key), say("figures.intervals.worse", name=title), flagged=True)
            if view in worse
            else _bar(key, view.metric(key), title)
            for view, title in zip(views, titles, strict=True)
        ]
        line = None
        if exact(overall) is not None:
            line = Reference(say("figures.intervals.overall", value=overall), float(overall))
        panels.append(_on_own_axis(str(overall.name), bars, line))
    return panels


def _of_differences(
    comparisons: Sequence[ComparisonView[ScenarioView]], keys: Sequence[str], names: Names
) -> list[IntervalGroup]:
    """On axes that have no difference in the middle."""
    say = comparisons[0].locale.say
    usual = [say("figures.intervals.difference", new=each.new.title, old=each.old.title) for each in comparisons]
    keys = keys or arguments.usual_metrics(each.new for each in comparisons)
    panels = []
    for title, bars in _arranged(comparisons, arguments.chosen_titles(usual, names), keys):
        reach = max(map(abs, _ends(bars)), default=0) or 0.1
        zero = Reference(say("figures.intervals.zero"), 0)
        panels.append(IntervalGroup(title, tuple(bars), round_range(-reach, reach, steps=6), zero))
    return panels


def _arranged(
    sources: Sequence[ScenarioView | ComparisonView[ScenarioView]], titles: Sequence[str], keys: Sequence[str]
) -> list[tuple[str, list[IntervalBar]]]:
    """Each panel's title and bars: a lone source has a bar for each metric, and several a panel for each metric."""
    first = sources[0]
    if len(sources) == 1:
        values = [first.metric(key) for key in keys]
        return [(titles[0], [_bar(key, value, str(value.name)) for key, value in zip(keys, values, strict=True)])]
    return [
        (
            str(first.metric(key).name),
            [_bar(key, source.metric(key), title) for source, title in zip(sources, titles, strict=True)],
        )
        for key in keys
    ]


def _on_own_axis(title: str, bars: Sequence[IntervalBar], reference: Reference | None = None) -> IntervalGroup:
    ends = _ends(bars)
    if reference:
        ends.append(reference.value)
    return IntervalGroup(title, tuple(bars), fitted_range(min(ends, default=0), max(ends, default=1)), reference)


def _ends(bars: Sequence[IntervalBar]) -> list[float]:
    return [end for bar in bars for end in (bar.value, *(bar.interval or ())) if end is not None]


def _bar(key: str, value: Metric | DifferenceValue, name: str, flagged: bool = False) -> IntervalBar:
    say = value.locale.say
    if exact(value) is None:
        return IntervalBar(key, name, None, None, str(value), flagged)
    if not value.has_interval:
        return IntervalBar(key, name, float(value), None, say("figures.intervals.without", value=value), flagged)
    low, high = value.interval.low, value.interval.high
    text = say("figures.intervals.value", value=value, low=low, high=high)
    return IntervalBar(key, name, float(value), (float(low), float(high)), text, flagged)
