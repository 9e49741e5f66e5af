"""`exercise(...)` on a page: a question whose answer is a number, with feedback for the usual slips."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from fourfold.document.blocks import Exercise
from fourfold.metrics.estimates import SCORE_METRICS
from fourfold.metrics.exact import as_decimal
from fourfold.metrics.marking import passes_for, places_needed
from fourfold.metrics.matrix import CELLS, SUMS
from fourfold.problems import Mistake
from fourfold.vocabulary.exercise_cells import named_cells, unrounded
from fourfold.vocabulary.metric import Metric
from fourfold.vocabulary.slips import (
    Slip,
    cost_slips,
    count_slips,
    metric_slips,
    same_metric,
    threshold_slips,
)
from fourfold.vocabulary.values import Derivation, Value, exact, identity, is_number, size_of
from fourfold.vocabulary.view import ScenarioView, as_view


class Wording(NamedTuple):
    """A question, and the cells that it gives."""

    text: str
    gives: tuple[tuple[str, str], ...] = ()


class Defaults(NamedTuple):
    """What Fourfold can say about a number by itself."""

    question: Wording | None
    working: str
    slips: list[Slip]


def exercise(answer: object, question: object = None, *, working: object = None, slips: object = None) -> Exercise:
    """Asks for a number. `slips` maps the author's own wrong answers to the feedback for each."""
    if not is_number(answer):
        hint = "write exercise(s.recall); for an answer in words use choice(...) or {% question %}"
        raise Mistake("an exercise's answer must be a number", hint)
    defaults = _defaults(answer, own_question=question is not None)
    asked = defaults.question if question is None else Wording(str(question).strip())
    if asked is None or not asked.text:
        raise Mistake("this exercise does not say what it asks for", 'add question="..."')
    right, places = exact(answer), _places(answer)
    feedback: dict[Fraction, str] = {}
    ambiguity = ""
    for slip in [*_own_slips(slips), *defaults.slips]:
        if slip.value is None:
            continue
        if right is None or not passes_for(slip.value, right, places):
            feedback.setdefault(slip.value, slip.feedback)
        elif slip.cause and not ambiguity:
            ambiguity = f"{slip.cause} gives {_printed(slip.value)}, which passes for {_printed(right)}"
    return Exercise(
        origin=f"exercise({identity(answer)})",
        question=asked.text,
        working=defaults.working if working is None else str(working),
        answer=None if right is None else right.as_integer_ratio(),
        slips=tuple((wrong.as_integer_ratio(), text) for wrong, text in feedback.items()),
        slip_origins=tuple(map(identity, slips)) if isinstance(slips, Mapping) else (),
        places=places,
        kind=_kind(answer, places),
        states_places=getattr(answer, "digits", None) is not None,
        is_percent=isinstance(answer, Value) and answer.style == "percent",
        gives=asked.gives,
        ambiguity=ambiguity and f"a usual slip gives the right answer: {ambiguity}",
    )


def _places(answer: object) -> int | None:
    """The decimal places that a learner must give, or None for a whole number."""
    number = exact(answer) or Fraction(0)
    if not isinstance(answer, Value):
        return None if isinstance(answer, int) else places_needed(number)
    if answer.digits is not None:
        return answer.digits + (2 if answer.style == "percent" else 0)
    return None if answer.style == "grouped" and number.denominator == 1 else places_needed(number)


def _kind(answer: object, places: int | None) -> Literal["metric", "whole", "number"]:
    if places is None:
        return "whole"
    return "metric" if isinstance(answer, Metric) else "number"


def _printed(number: Fraction) -> str:
    return f"{int(number):,}" if number.denominator == 1 else as_decimal(number, max(3, places_needed(number)))


def _result(answer: object) -> str:
    """The answer as the last step of its working."""
    return str(answer) if isinstance(answer, Value) else _printed(exact(answer) or Fraction(0))


def _own_slips(slips: object) -> list[Slip]:
    if slips is None:
        return []
    if not isinstance(slips, Mapping) or not all(map(is_number, slips)):
        raise Mistake("'slips' pairs each wrong number with its feedback", 'write slips={s.fp: "Those are alarms."}')
    return [Slip(exact(wrong), str(text), f"the slip '{text}'") for wrong, text in slips.items()]


def _defaults(answer: object, own_question: bool) -> Defaults:
    if isinstance(answer, Metric):
        return _of_metric(answer, own_question)
    derivation: Derivation | None = getattr(answer, "derivation", None)
    if derivation is None:
        return Defaults(None, _result(answer), [])
    view = ScenarioView(derivation.scenario, derivation.locale)
    if derivation.costs:
        return _of_cost(view, *derivation.costs, own_question)
    return _of_count(view, derivation.name, _result(answer))


def _of_metric(metric: Metric, own_question: bool) -> Defaults:
    view, say = as_view(metric.view), metric.locale.say
    steps: list[str] = [metric.name, metric.formula]
    if metric.measure.substituted:
        steps.append((same_metric(metric, unrounded(view)) if view.is_weighted else metric).measure.substituted)
    working = " = ".join([*steps, str(metric)])
    if view.has_positive and metric.key not in SCORE_METRICS:
        question = _from_cells(view, "exercise.from_counts", metric=metric.inline_name)
    else:
        question = Wording(say("exercise.from_scenario", title=view.title, metric=metric.inline_name))
    slips = metric_slips(metric)
    if own_question and metric.key not in SCORE_METRICS:  # our own question gives the counts, and no threshold
        slips = [*_at_other_thresholds(view, lambda other: same_metric(metric, other)), *slips]
    return Defaults(question, working, slips)


def _of_count(view: ScenarioView, name: str, result: str) -> Defaults:
    say = view.locale.say
    if f"exercise.counts.{name}" not in view.locale.strings:
        return Defaults(None, result, [])
    cells = SUMS.get(name, ())
    steps = [" + ".join(map(str.upper, cells))] if cells else []
    if len(cells) > 1:
        counts = unrounded(view).scenario.counts
        steps.append(" + ".join(f"{getattr(counts, cell):,}" for cell in cells))
    count = say(f"exercise.counts.{name}")
    if name not in CELLS and _has_rounded_cells(view):  # those of a table may add up to another number
        question = _from_cells(view, "exercise.from_cells", count=count)
    else:
        question = Wording(say("exercise.from_count", title=view.title, count=count))
    return Defaults(
        question,
        " = ".join([*steps, result]),
        [*_at_other_thresholds(view, lambda other: getattr(other, name)), *count_slips(view, name)],
    )


def _of_cost(view: ScenarioView, miss: object, alarm: object, own_question: bool) -> Defaults:
    fn, fp, counts = _price(miss), _price(alarm), unrounded(view).scenario.counts
    total = _result(view.cost(fn=miss, fp=alarm))
    slips = list(cost_slips(view, miss, alarm))
    if own_question:
        slips = [*_at_other_thresholds(view, lambda other: other.cost(fn=miss, fp=alarm)), *slips]
    return Defaults(
        _from_cells(view, "exercise.from_costs", fn=fn, fp=fp),
        f"{fn} × FN + {fp} × FP = {fn} × {counts.fn:,} + {fp} × {counts.fp:,} = {total}",
        slips,
    )


def _price(cost: object) -> str:
    return f"{cost:,}" if isinstance(cost, int) else size_of(cost)


def _at_other_thresholds(view: ScenarioView, answer_of: Callable[[ScenarioView], object]) -> Iterable[Slip]:
    return [Slip(exact(answer_of(other)), feedback, cause) for other, feedback, cause in threshold_slips(view)]


def _has_rounded_cells(view: ScenarioView) -> bool:
    full = unrounded(view)
    return full is not view and view.has_positive and named_cells(full) != named_cells(view)


def _from_cells(view: ScenarioView, key: str, **fields: str) -> Wording:
    """A question that gives the four cells. It names the positive class, if the page chose it with `for_class`."""
    question = view.locale.say(key, counts=", ".join(named_cells(unrounded(view))), **fields)
    if any(kind == "for_class" for kind, _ in view.scenario.steps):
        question = view.locale.say("exercise.for_class", name=view.positive_name, question=question)
    return Wording(question, tuple(zip((f"{view.origin}.{cell}" for cell in CELLS), named_cells(view), strict=True)))
