"""What to read, and what came of it. Light to import."""

from collections.abc import Callable
from dataclasses import dataclass

from fourfold.metrics.labels import LabelRules
from fourfold.metrics.scenario import Scenario

# Told how much of a file has been read, and of how much.
ReadProgress = Callable[[int, int], None]

# Given in place of a column's name, it says that there is no such column.
NONE = "none"


@dataclass(frozen=True)
class Columns:
    """Column names by role. In a request, None means that the column is to be found.

    `true` and `against` may name a second file instead.
    """

    true: str | None = None
    pred: str | None = None
    score: str | None = None
    count: str | None = None
    weight: str | None = None
    against: str | None = None
    against_score: str | None = None
    by: str | None = None


@dataclass(frozen=True)
class PredictionsFile:
    path: str  # as messages show it
    columns: Columns
    rules: LabelRules
    threshold: float | None = None
    skip_missing: bool = False
    rows: str | None = None  # of a saved matrix: "actual" or "predicted"
    folder: str = ""  # where the name of a second file starts from
    keeps_groups: bool = False  # keep every column that a page could ask for results by
    match: str | None = None  # how a second file's rows are paired with these: "id" or "order"


@dataclass(frozen=True)
class Predictions:
    scenario: Scenario  # with no name or title yet
    columns: Columns  # those used, as the file spells them
