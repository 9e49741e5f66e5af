"""`scenario(...)` on a page: a scenario from the code's columns, in place of a file."""

import re
from collections.abc import Callable, Mapping, Sequence

from fourfold.analysis.memo import Remember
from fourfold.jobs.job import job
from fourfold.language.locale import Locale
from fourfold.metrics.scenario import Scenario
from fourfold.problems import Mistake, nearest
from fourfold.scenarios.library import ScenarioLibrary
from fourfold.vocabulary.py import as_operand
from fourfold.vocabulary.values import is_number
from fourfold.vocabulary.view import ScenarioView

_COLUMNS = ("y_true", "y_pred", "y_score", "count", "weight", "against", "against_score", "by")
_KEYS = (*_COLUMNS, "threshold", "labels", "positive", "title", "case", "skip_missing")


def scenario_for(
    library: ScenarioLibrary, languages: Sequence[str], locale: Locale, remember: Remember
) -> Callable[..., ScenarioView]:
    """The `scenario` function of one page."""

    def scenario(y_true: object, y_pred: object = None, **keys: object) -> ScenarioView:
        if unknown := [key for key in keys if key not in _KEYS]:
            raise Mistake(f"scenario has no key '{unknown[0]}'", nearest(unknown[0], _KEYS))
        given = {key: value for key, value in {"y_true": y_true, "y_pred": y_pred, **keys}.items() if value is not None}
        # The title is no part of the job, so that rewording it reads nothing again.
        title = given.pop("title", None) or _variable_name(given.get("y_pred", given.get("y_score")))
        if isinstance(title, Mapping):
            title = title.get(locale.language) or next(iter(title.values()))
        made: Scenario = library.result(job("columns", (as_operand(given), tuple(languages))))
        name = f"scenario({', '.join(_written(key, value) for key, value in given.items() if key != 'labels')})"
        return ScenarioView(made.named(name, {locale.language: str(title)}, made.class_names), locale, remember)

    return scenario


def _variable_name(column: object) -> str:
    return _origin(column).removeprefix("py.") or "scenario"


def _origin(column: object) -> str:
    """A list has no origin of its own, but its items from `py` do."""
    if isinstance(column, (list, tuple)) and column:
        return re.sub(r"\[0\]$", "", getattr(column[0], "origin", ""))
    return getattr(column, "origin", "")


def _written(key: str, value: object) -> str:
    """An argument as it is named in every translation, which may reword any string."""
    text = re.sub(r"'[^']*'", "…", _origin(value)) or (repr(value) if is_number(value) else "…")
    return text if key in ("y_true", "y_pred") else f"{key}={text}"
