"""What `fourfold.evaluate` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import nan
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from fourfold.analysis.evaluation import Evaluation
from fourfold.analysis.verdict import Outcome
from fourfold.api.errors import InputError, as_input_error
from fourfold.metrics.estimates import LOSSES, SCORE_METRICS
from fourfold.metrics.interval import Ends
from fourfold.problems import nearest
from fourfold.report.as_json import as_json
lazy from fourfold.course.model import LANGUAGES
lazy from fourfold.files import tidy
lazy from fourfold.jobs.runner import Runner
lazy from fourfold.jobs.store import Store
lazy from fourfold.output.document import write_document
lazy from fourfold.render.formats import suffix_for
lazy from fourfold.report.as_text import as_text
lazy from fourfold.report.document import Report, make_report
lazy from fourfold.report.findings import DataSource

Language = Literal["ko", "en"]


class MetricValue(float):
    """A float with its 95% `interval`, or None for that where there is none. An undefined metric is NaN."""

    interval: Ends | None

    def __new__(cls, value: float | None, interval: Sequence[float] | None = None) -> Self:
        made = super().__new__(cls, nan if value is None else value)
        made.interval = None if interval is None else (interval[0], interval[1])
        return made


@dataclass(frozen=True)
class ComparisonResult:
    """This model against the other one. What needs predictions or scores that one of them lacks is None."""

    verdict: Outcome
    more_cases: int | None  # that would probably settle a "cannot tell"
    only_this_right: float | None
    only_other_right: float | None
    mcnemar_p: float | None
    delong_p: float | None
    differences: dict[str, MetricValue]  # this model's metrics less the other's, with paired intervals
    other: Result


class _Metric:
    """Makes an attribute of Result read the metric of its name."""

    def __set_name__(self, _owner: type, name: str) -> None:
        self._key = name

    def __get__(self, result: Result | None, _owner: type) -> MetricValue:
        return self if result is None else result.metric(self._key)  # type: ignore[return-value]


class _NoSuchMetric(InputError, AttributeError):
    """Also an AttributeError, so that `hasattr` and a debugger can ask."""


class Result:
    """A model's evaluation. In a notebook it shows its report, and `print` gives the tables of `fourfold metrics`."""

    accuracy, balanced_accuracy, mcc, kappa = _Metric(), _Metric(), _Metric(), _Metric()
    precision, recall, f1, arithmetic_mean = _Metric(), _Metric(), _Metric(), _Metric()
    specificity, npv, fpr, fnr = _Metric(), _Metric(), _Metric(), _Metric()
    prevalence, lr_plus, lr_minus = _Metric(), _Metric(), _Metric()
    roc_auc, average_precision, brier, log_loss = _Metric(), _Metric(), _Metric(), _Metric()
    precision_macro, recall_macro, f1_macro = _Metric(), _Metric(), _Metric()
    precision_micro, recall_micro, f1_micro = _Metric(), _Metric(), _Metric()
    precision_weighted, recall_weighted, f1_weighted = _Metric(), _Metric(), _Metric()

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation

    def metric(self, name: str) -> MetricValue:
        """Raises InputError for a metric that needs scores, predictions or a positive class that were not given."""
        if (measure := self._evaluation.measures.get(name)) is None:
            raise _NoSuchMetric(f"this result has no metric '{name}'", self._what_is_missing(name))
        bounds = self._evaluation.interval(name)
        value = None if measure.value is None else float(measure.value)
        return MetricValue(value, bounds and (float(bounds.low), float(bounds.high)))

    @property
    def labels(self) -> list[str]:
        """The classes as text, in the order of `matrix`."""
        return list(self._evaluation.scenario.matrix.labels)

    @property
    def matrix(self) -> list[list[float]] | None:
        """Rows are actual classes. None for scores with no threshold."""
        matrix: list[list[float]] | None = self._data["matrix"]
        return matrix

    @property
    def counts(self) -> dict[str, float] | None:
        """TP, FN, FP and TN, by their names in lower case. None without a positive class or predictions."""
        counts: dict[str, float] | None = self._data["counts"]
        return counts

    @cached_property
    def against(self) -> ComparisonResult | None:
        """None unless `against` or `against_score` was given."""
        if (comparison := self._evaluation.comparison) is None:
            return None
        found = self._data["against"]
        facts = ("verdict", "more_cases", "only_this_right", "only_other_right", "mcnemar_p", "delong_p")
        return ComparisonResult(
            **{name: found[name] for name in facts},
            differences={key: MetricValue(**one) for key, one in found["differences"].items()},
            other=Result(Evaluation(comparison.old, self._evaluation.costs)),
        )

    @cached_property
    def groups(self) -> dict[str, Result]:
        """The result for each group of `by`, by the group's name as text."""
        return {name: Result(group) for name, group in self._evaluation.of_groups.items()}

    @property
    def worse_groups(self) -> list[str]:
        """The groups that do worse than the rest, beyond chance."""
        groups = self._evaluation.groups
        return list(dict.fromkeys(weak.name for weak in groups.weak)) if groups else []

    def to_dict(self) -> dict[str, Any]:
        """What `fourfold metrics --json` prints."""
        return as_json(self._evaluation)

    def report(self, path: str | PathLike[str], lang: Language | None = None, *, overwrite: bool = False) -> Path:
        """Writes the report as HTML or Markdown, by the path's ending, in one language or both. Returns the path.

        Raises InputError, and changes nothing, if a file there is not an unedited report, unless `overwrite` is set.
        """
        out = Path(path).expanduser()
        if (suffix := suffix_for(out)) is None:
            raise InputError(f"{out}: a report is HTML or Markdown", "end the path in .html or .md")
        with as_input_error():
            write_document(out, *self._report(out.stem, lang, suffix), overwrite=overwrite)
        return out

    def to_html(self, lang: Language | None = None) -> str:
        """The report as a whole HTML document."""
        return self._report("report", lang, "html").document.decode()

    def _repr_html_(self) -> str:
        return self._frame

    def __repr__(self) -> str:
        return as_text(self._evaluation)

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self.to_dict()

    @cached_property
    def _frame(self) -> str:
        """In a frame, the report's styles and the notebook's cannot reach each other."""
        style = "width:100%;height:40rem;border:0"
        return f'<div><iframe title="Fourfold report" style="{style}" srcdoc="{escape(self.to_html())}"></iframe></div>'

    def _report(self, stem: str, lang: str | None, suffix: str) -> Report:
        if lang not in (None, *LANGUAGES):
            raise InputError(f"there is no report in the language {lang!r}", "choose 'ko' or 'en', or None for both")
        with as_input_error(), Runner(Store(Path.cwd(), on_disk=False)) as runner:
            runner.warm_figures()
            return make_report(
                self._evaluation, DataSource(), tidy(stem), (lang,) if lang else LANGUAGES, suffix, runner
            )

    def _what_is_missing(self, name: str) -> str:
        scenario = self._evaluation.scenario
        if not isinstance(vars(Result).get(name), _Metric):
            return nearest(name, self._evaluation.measures)
        if name in SCORE_METRICS and not scenario.has_scores:
            return "give y_score="
        if name in LOSSES:
            return "it needs probabilities, and these scores lie outside 0 to 1"
        return "name a class with positive=" if scenario.has_predictions else "give threshold="
