"""Rows with no truth or no prediction: an error that counts them or, if the user says so, left out."""

lazy import numpy as np

from fourfold.metrics.labels import canonical
from fourfold.metrics.scenario import Note
from fourfold.predictions.dataset import Dataset
from fourfold.predictions.fields import MOST_PROBLEMS
from fourfold.predictions.label_checks import SKIP, missing_spellings, unlisted_marks
from fourfold.problems import Failure, fail
lazy from fourfold.predictions.scores import unused


def drop_missing(data: Dataset, notes: list[Note]) -> int:
    """Returns how many cases were left out. A row with a prediction is never lost for a score that nobody asked for."""
    spellings = [labels.spellings for labels in data.label_columns]
    missing = missing_spellings(spellings, data.rules)
    if data.skip_missing:
        missing |= unlisted_marks(spellings, data.rules)
    scores = [column for model in data.models for column in model.score_columns]
    if faults := [fault for column in scores for fault in column.faults]:
        raise Failure(*sorted(faults)[:MOST_PROBLEMS])
    gaps = [(column.first_gap, f"'{column.name}' has no number") for column in scores if column.first_gap]
    for labels in data.label_columns:
        for spelling in missing & labels.spellings.keys():
            held = f"is '{spelling.strip()}'" if canonical(spelling) else "is empty"
            gaps.append((labels.spellings[spelling], f"the cell in '{labels.name}' {held}"))
    if not gaps:
        return 0
    lacking = np.zeros(len(data.true.values), bool)
    for labels in data.label_columns:
        lacking |= np.array([spelling in missing for spelling in labels.spellings])[np.asarray(labels.values)]
    for model in data.models:
        unscored = np.any([np.isnan(np.asarray(column.values)) for column in model.score_columns], axis=0)
        if data.skip_missing and model.pred and model.score_found and (unscored & ~lacking).any():
            notes.append(unused(model.score_columns[0].name, "some of its cells hold no number"))
            model.drop_scores()
        else:
            lacking |= unscored
    rows, (place, cause) = int(lacking.sum()), min(gaps)
    if rows == len(lacking):
        raise fail(place, f"{cause}, and no row has all its values", "check that these are the right columns")
    if not data.skip_missing:
        message = f"{cause}; {rows:,} of {len(lacking):,} rows {'lacks' if rows == 1 else 'lack'} a value"
        raise fail(place, message, f"fill in what is missing, or leave such rows out with {SKIP}")
    skipped = rows if data.count is None else int(np.asarray(data.count.values)[lacking].sum())
    data.keep(~lacking)
    return skipped
