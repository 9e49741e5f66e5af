"""Every metric of a scenario by its key, with the sum that leads to it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from fourfold.metrics.estimates import LOSSES, RANK_METRICS, SCORE_METRICS
from fourfold.metrics.exact import Amount, Exact, amount, divide, square_root
from fourfold.metrics.matrix import Counts
from fourfold.metrics.ratios import RATIOS, Ratio
from fourfold.metrics.scenario import Scenario
from fourfold.problems import Mistake

MAIN = ("accuracy", "precision", "recall", "f1")
PER_CLASS = ("precision", "recall", "f1")
AVERAGES = ("macro", "micro", "weighted")
MOST_TERMS = 10  # in a written sum


@dataclass(frozen=True)
class Measure:
    """A metric's value, and how it was worked out."""

    value: Exact
    formula: str = ""  # with {key} for another metric's name; empty where only words will do
    substitute: Callable[[], str] = str  # called only where the working is shown; a result is pickled with it
    proportion: tuple[Amount, Amount] | None = None  # hits and trials

    @property
    def substituted(self) -> str:
        """The formula with the numbers in, none of them rounded."""
        return self.substitute()


def of_ratio(ratio: Ratio, counts: Counts) -> Measure:
    above, below = ratio.sides(counts)
    proportion = (amount(above), amount(below)) if ratio.is_proportion else None
    return Measure(divide(above, below), ratio.formula, partial(ratio.substituted, counts), proportion)


def mean(first: Fraction, second: Fraction) -> Exact:
    return (first + second) / 2


def harmonic_mean(first: Fraction, second: Fraction) -> Exact:
    """F1 from precision and recall, which is 0 when both are."""
    return divide(2 * first * second, first + second) or Fraction(0)


def _ratio(key: str, scenario: Scenario) -> Measure:
    return of_ratio(RATIOS[key], scenario.counts)


def _fraction(key: str, counts: Counts) -> str:
    return "{}/{}".format(*RATIOS[key].sides(counts))


def _of_two(
    combine: Callable[[Fraction, Fraction], Exact], shape: str, keys: tuple[str, str], scenario: Scenario
) -> Measure:
    first, second = (RATIOS[key].value(scenario.counts) for key in keys)
    return Measure(
        None if first is None or second is None else combine(first, second),
        shape.format(*(f"{{{key}}}" for key in keys)),
        partial(_with_fractions, shape, keys, scenario.counts),
    )


def _with_fractions(shape: str, keys: tuple[str, str], counts: Counts) -> str:
    return shape.format(*(f"({_fraction(key, counts)})" for key in keys))


def _accuracy(scenario: Scenario) -> Measure:
    if scenario.positive is not None:
        return _ratio("accuracy", scenario)
    correct, total = scenario.matrix.correct, scenario.matrix.total
    return Measure(divide(correct, total), "", partial("{:,} ÷ {:,}".format, correct, total), (correct, total))


def _prevalence(scenario: Scenario) -> Measure:
    """It rests on the actual classes alone, so it is known even where there are no predictions."""
    return _ratio("prevalence", scenario if scenario.has_predictions else scenario.always_negative())


def _balanced_accuracy(scenario: Scenario) -> Measure:
    if scenario.positive is not None:
        return _of_two(mean, "({} + {}) ÷ 2", ("recall", "specificity"), scenario)
    matrix = scenario.matrix
    recalls = [Fraction(matrix.cells[at][at], size) for at, size in enumerate(matrix.actual) if size]
    return Measure(divide(sum(recalls), len(recalls)) if len(recalls) > 1 else None)


def _beyond_chance(scenario: Scenario, scale: Callable[..., Fraction | int], shape: str) -> Measure:
    """MCC and kappa share a numerator. `scale` gets the room left by each pairing of the margins."""
    matrix = scenario.matrix
    crossed, actual, predicted = (
        matrix.total**2 - sum(one * other for one, other in zip(*margins, strict=True))
        for margins in ((matrix.actual, matrix.predicted), (matrix.actual,) * 2, (matrix.predicted,) * 2)
    )
    value = divide(crossed - matrix.total * (matrix.total - matrix.correct), scale(crossed, actual, predicted))
    if scenario.positive is None:
        return Measure(value)
    formula = shape.format(*map(str.upper, Counts._fields))
    return Measure(value, formula, partial(shape.replace("}", ":,}").format, *scenario.counts))


def _average(key: str, kind: str, scenario: Scenario) -> Measure:
    """As in scikit-learn, an undefined class counts as 0, and a class in neither column is left out."""
    matrix = scenario.matrix
    present = [at for at in range(len(matrix.labels)) if matrix.actual[at] or matrix.predicted[at]]
    classes = [matrix.counts(at) for at in present]
    if kind == "micro":
        pooled = Counts(*map(sum, zip(*classes, strict=True)))
        return Measure(RATIOS[key].value(pooled), "", partial(RATIOS[key].substituted, pooled))
    weights = [matrix.actual[at] if kind == "weighted" else 1 for at in present]
    values = [RATIOS[key].value(counts) for counts in classes]
    total = sum((weight * (value or 0) for weight, value in zip(weights, values, strict=True)), Fraction(0))
    return Measure(divide(total, sum(weights)), "", partial(_written_average, key, kind, weights, classes))


def _written_average(key: str, kind: str, weights: list[Amount], classes: list[Counts]) -> str:
    terms = (
        (f"{weight:,} × " if kind == "weighted" else "")
        + ("0" if RATIOS[key].value(counts) is None else _fraction(key, counts))
        for weight, counts in zip(weights, classes, strict=True)
    )
    return f"({' + '.join(terms)}) ÷ {sum(weights):,}" if len(classes) <= MOST_TERMS else ""


def _of_scores(key: str, scenario: Scenario) -> Measure:
    if scenario.ranking is not None and key in RANK_METRICS:
        return Measure(getattr(scenario.ranking, key))
    estimates = scenario.score_summary.estimates
    if key in estimates:
        estimate = estimates[key]
        # Fourteen digits drop the sum's rounding error, so that 0.0625 still rounds up.
        return Measure(Fraction(f"{estimate.value:.14g}") if estimate else None)
    if key in LOSSES:
        raise Mistake(f"{key} needs probabilities, but '{scenario.name}' has scores outside 0 to 1", "use roc_auc")
    raise Mistake(f"{key} needs a positive class", f"choose one with {scenario.name}.for_class(...)")


# Each raises Mistake when the scenario lacks what it needs: a positive class, or scores.
MEASURES: dict[str, Callable[[Scenario], Measure]] = {
    **{key: partial(_ratio, key) for key in RATIOS},
    "accuracy": _accuracy,
    "prevalence": _prevalence,
    "arithmetic_mean": partial(_of_two, mean, "({} + {}) ÷ 2", ("precision", "recall")),
    "balanced_accuracy": _balanced_accuracy,
    "lr_plus": partial(_of_two, divide, "{} ÷ {}", ("recall", "fpr")),
    "lr_minus": partial(_of_two, divide, "{} ÷ {}", ("fnr", "specificity")),
    "mcc": partial(
        _beyond_chance,
        scale=lambda _, actual, predicted: square_root(Fraction(actual * predicted)),
        shape="({0} × {3} − {2} × {1}) ÷ √(({0} + {2}) × ({0} + {1}) × ({3} + {2}) × ({3} + {1}))",
    ),
    "kappa": partial(
        _beyond_chance,
        scale=lambda crossed, *_: crossed,
        shape="2 × ({0} × {3} − {2} × {1}) ÷ (({0} + {2}) × ({2} + {3}) + ({0} + {1}) × ({1} + {3}))",
    ),
    **{key: partial(_of_scores, key) for key in SCORE_METRICS},
    **{f"{key}_{kind}": partial(_average, key, kind) for kind in AVERAGES for key in PER_CLASS},
}
