"""Totals among the rows, told by their values: a row, or a group of counted rows, that adds up the others."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

lazy import numpy as np

from fourfold.metrics.labels import canonical
from fourfold.predictions.dataset import Dataset
from fourfold.predictions.fields import Labels
from fourfold.predictions.label_checks import LIST_THEM, SUBTOTAL
from fourfold.predictions.names import plain
from fourfold.predictions.numerals import number
from fourfold.predictions.sample import Sample
from fourfold.problems import fail

MOST_GROUP_COLUMNS = 4  # that are read only to look for totals


def refuse_row_of_sums(data: Dataset) -> None:
    """Raises Failure for a row whose labels are the sums of their columns, as a spreadsheet's AutoSum gives.

    One 2 beside two 1s is a sum too, so the label must lie apart from the classes, or the row's count be a sum as well.
    """
    columns = data.label_columns
    for labels in columns:
        values = _numbers(labels)
        if len(values) < 3 or len(labels.values) <= len(values) + 1:
            continue
        *_, second, top = sorted(range(len(values)), key=lambda code: abs(values[code]))
        spelling, row = list(labels.spellings)[top], _only_row(labels, top)
        if row is None or canonical(spelling) in data.rules.labels:
            continue
        is_apart = abs(values[top]) > abs(values[second]) + 1
        is_counted = data.count is not None and 2 * data.count.values[row] == sum(data.count.values)
        if (is_apart or is_counted) and all(_is_sum(column, row) for column in columns):
            raise fail(
                labels.spellings[spelling],
                f"'{spelling.strip()}' is the sum of the other rows of '{labels.name}', so this row looks like totals",
                f"delete it; or, if it is a case, {LIST_THEM}",
            )


def _numbers(labels: Labels) -> list[Decimal]:
    """Each spelling's value. A word adds nothing to a sum."""
    return [number(canonical(spelling), {".": ".", ",": ""}) or Decimal(0) for spelling in labels.spellings]


def _only_row(labels: Labels, code: int) -> int | None:
    """The row with this code, unless there are several."""
    row = labels.values.index(code)
    with suppress(ValueError):
        labels.values.index(code, row + 1)
        return None
    return row


def _is_sum(labels: Labels, row: int) -> bool:
    values = _numbers(labels)
    return 2 * values[labels.values[row]] == sum(values[code] * rows for code, rows in Counter(labels.values).items())


def possible_totals(sample: Sample, names: Sequence[str]) -> list[str]:
    """The columns that counted rows may be grouped by."""
    return [name for name in names if sample.repeats(name) and not sample.has_fractions(name)][:MOST_GROUP_COLUMNS]


def refuse_group_of_sums(column: Labels, data: Dataset) -> None:
    """Raises Failure if one group has, for each pair of labels, as many cases as the other groups together.

    Under a name such as Total, any one multiple will do, since subtotals and a grand total repeat each case again.
    """
    if data.count is None or len(column.spellings) < 2:
        return
    groups, counts = np.asarray(column.values), np.asarray(data.count.values, float)
    sizes = np.bincount(groups, counts)
    total, pairs = sizes.sum(), None
    for (spelling, place), size in zip(column.spellings.items(), sizes.tolist(), strict=False):
        is_named = bool(SUBTOTAL.fullmatch(plain(spelling)))
        if not 0 < size < total or not (4 * size >= total if is_named else 2 * size == total and len(sizes) > 2):
            continue
        if pairs is None:
            keys = np.ravel_multi_index(
                [np.asarray(one.values) for one in data.label_columns[:2]],
                [len(one.spellings) for one in data.label_columns[:2]],
            )
            pairs = np.unique(keys, return_inverse=True)[1]
        inside, cells = groups == column.codes[spelling], np.bincount(pairs, counts)
        if not np.array_equal(np.bincount(pairs, counts * inside) * total, cells * size):
            continue
        # Groups that all have one matrix, at several sizes, are made up. So are halves with no pair in common.
        is_scaled = np.array_equal(counts * total, cells[pairs] * sizes[groups])
        if is_named or (not is_scaled and 2 * inside.sum() < len(inside)):
            raise fail(
                place,
                f"the rows with '{spelling.strip()}' in '{column.name}' add up the others, so they look like totals",
                "delete them; or, if they are a group of their own, say --by none (by: none in a scenario)",
            )
