"""What to read or rank, fully resolved. Light to import."""

from dataclasses import dataclass

from fourfold.metrics.labels import LabelRules, Tally


@dataclass(frozen=True)
class Columns:
    """Column names. In a request, None means: find it by its usual names."""

    true: str | None = None
    pred: str | None = None
    score: str | None = None
    count: str | None = None


@dataclass(frozen=True)
class PredictionsFile:
    path: str  # as messages show it
    columns: Columns
    rules: LabelRules
    threshold: float | None = None


@dataclass(frozen=True)
class Predictions:
    tally: Tally
    columns: Columns  # those used, as the file spells them


@dataclass(frozen=True)
class ScoredRows:
    """Scores typed into a scenario."""

    is_positive: tuple[bool, ...]
    scores: tuple[float, ...]
