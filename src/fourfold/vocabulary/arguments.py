"""Reads the arguments that figures and tables have in common."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fourfold.figures.descriptions import Headings, MatrixCell
from fourfold.language.locale import Locale
from fourfold.metrics.matrix import CELLS
from fourfold.metrics.measures import MAIN, harmonic_mean, mean
from fourfold.problems import Mistake, nearest
from fourfold.vocabulary.values import Value, defined
from fourfold.vocabulary.view import ScenarioView, as_view

F1_AND_MEAN = ("precision", "recall", "arithmetic_mean", "f1")
WITHOUT_POSITIVE = ("accuracy", "precision_macro", "recall_macro", "f1_macro")
Names = Sequence[object] | None  # the `names=` of a figure or a table, in place of the titles
LAYOUTS = ("textbook", "sklearn")


class F1Case(NamedTuple):
    """A precision and a recall, with their mean and F1."""

    title: str
    values: list[Value]  # of F1_AND_MEAN
    origin: str


def call_origin(name: str, *arguments: object) -> str:
    """Names a call by what it was given, so that translations can be compared."""
    return f"{name}({', '.join(str(getattr(given, 'origin', given)) for given in arguments if given)})"


def usual_metrics(views: Iterable[ScenarioView]) -> Sequence[str]:
    """The keys of the metrics to show when a page names none."""
    return MAIN if all(view.has_positive for view in views) else WITHOUT_POSITIVE


def titles(views: Sequence[ScenarioView], names: Names) -> list[str]:
    return chosen_titles([view.title for view in views], names)


def chosen_titles(usual: Sequence[str], names: Names) -> list[str]:
    """The `names=` that a page gave, or else the usual titles."""
    if names is not None and (isinstance(names, str) or len(names) != len(usual)):
        raise Mistake(f"'names' must be a list of {len(usual)}", "give one name for each, in order")
    return [str(name) for name in names or usual]


def f1_cases(given: Sequence[object], names: Names, locale: Locale) -> list[F1Case]:
    if not given:
        raise Mistake("there is nothing to compare", "pass scenarios, or (precision, recall) pairs")
    cases = [_f1_case(case, locale) for case in given]
    renamed = chosen_titles([case.title for case in cases], names)
    return [case._replace(title=title) for case, title in zip(cases, renamed, strict=True)]


def _f1_case(case: object, locale: Locale) -> F1Case:
    if not isinstance(case, (tuple, list)):
        view = as_view(case)
        return F1Case(view.title, [view.metric(key) for key in F1_AND_MEAN], view.origin)
    pair = [defined(number) for number in case]
    if len(pair) != 2 or not all(0 <= number <= 1 for number in pair):
        raise Mistake("a pair is a precision and a recall, each from 0 to 1", "write, for example, (1.0, 0.1)")
    values = [Value(number, locale) for number in (*pair, mean(*pair), harmonic_mean(*pair))]
    title = locale.say("figures.pair", precision=values[0], recall=values[1])
    return F1Case(title, values, f"({pair[0]}, {pair[1]})")


def class_order(view: ScenarioView, layout: str) -> list[int]:
    """The positive class first, as in a textbook, or sorted by label, as scikit-learn prints it."""
    if layout not in LAYOUTS:
        raise Mistake(f"there is no layout '{layout}'", nearest(str(layout), LAYOUTS))
    scenario = view.scenario
    labels, order = scenario.python_labels, range(len(scenario.matrix.labels))
    if layout == "sklearn":
        return sorted(order, key=labels.__getitem__)
    return sorted(order, key=lambda index: index != scenario.positive)


def headings(view: ScenarioView, order: Sequence[int]) -> Headings:
    say = view.locale.say
    return Headings(
        say("matrix.actual"), say("matrix.predicted"), tuple(str(view.class_name(index)) for index in order)
    )


def cells_in_order(view: ScenarioView, order: Sequence[int]) -> tuple[MatrixCell, ...]:
    """The cells in reading order."""
    scenario = view.scenario
    return tuple(
        MatrixCell(
            cell.upper(),
            view.locale.say(f"cells.{cell}"),
            f"{getattr(scenario.counts, cell):,}",
            cell[0] == "t",
        )
        for cell in (CELLS if order[0] == scenario.positive_index else CELLS[::-1])
    )
