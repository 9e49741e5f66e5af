"""Matches the rows of a second file to those of the first: by a shared column of ids, or else by order."""

from collections.abc import Sequence
from itertools import product
from math import inf
from typing import Any, NoReturn

lazy import numpy as np
lazy import pyarrow.compute as pc

from fourfold.predictions.ids import Ids
from fourfold.predictions.names import ROW_NUMBER_NAMES, is_id, plain, role_of
from fourfold.predictions.pairing import BY_ORDER
from fourfold.predictions.sample import Sample
from fourfold.predictions.tables import InputTable
from fourfold.problems import Place, fail

LEAST_SHARED_IDS = 3  # before two columns of different names are suspected of holding the same ids
MOST_ID_CHARACTERS = 100


def id_columns(first: InputTable, second: InputTable) -> tuple[str, str] | None:
    """The column of ids in each: one that both have under the same name, or else each one's own."""
    ours, theirs = _candidates(first.sample), _candidates(second.sample)
    shared = [(one, other) for one in ours for other in theirs if plain(one) == plain(other)]
    own = [(one, other) for one in ours for other in theirs if one and other and is_id(one) and is_id(other)]
    return min([*shared, *own], key=lambda pair: not pair[0] or is_position(first, second, pair), default=None)


def is_position(first: InputTable, second: InputTable, pair: tuple[str, str]) -> bool:
    """Whether a pair of id columns says no more than the order of the rows does."""
    is_numbering = _numbers_rows(first.sample, pair[0]) or _numbers_rows(second.sample, pair[1])
    return is_numbering and any(plain(name) in ROW_NUMBER_NAMES for name in pair)


def own_ids(table: InputTable, free: Sequence[str]) -> str | None:
    """The column among `free` that a file with no ids could be sorted by. Sentences are not taken for ids."""
    sample = table.sample

    def is_key(name: str) -> bool:
        labels = sample.labels(name)
        return len(set(labels)) == len(labels) and (is_id(name) or max(map(len, labels)) <= MOST_ID_CHARACTERS)

    def unlikeliness(name: str) -> tuple[bool, float]:
        """Row numbers lie closer together than any feature with no two values alike."""
        values = sample.values(name)
        return not is_id(name), max(values) - min(values) if values else inf

    names = [name for name in _candidates(sample) if name in free and is_key(name) and not _numbers_rows(sample, name)]
    return min(names, key=unlikeliness, default=None)


def check_same_order(first: InputTable, truth: InputTable, names: Sequence[str], partners: Sequence[str]) -> None:
    """Raises Failure if files that are matched by order show, in these columns, that their orders differ."""
    one, other = first.sample, truth.sample
    ours_as_ids, theirs_as_ids = _candidates(one), _candidates(other)
    for name, partner in product(names, partners):
        if plain(name) == plain(partner):
            least = 2
        elif name in ours_as_ids and partner in theirs_as_ids:
            least = LEAST_SHARED_IDS
        else:
            continue
        if one.has_fractions(name) or (_numbers_rows(one, name) and _numbers_rows(other, partner)):
            continue
        common = one.classes(name) & other.classes(partner)
        pairs = zip(one.labels(name), other.labels(partner), strict=False)
        if len(common) >= least and any(ours != theirs for ours, theirs in pairs if ours in common and theirs):
            raise fail(
                truth.place,
                f"'{partner}' has the values of '{name}' in {first.place.path}, but in another order",
                f"give both files a column of ids called id; or, if the rows are in one order, say {BY_ORDER}",
            )


def _numbers_rows(sample: Sample, name: str) -> bool:
    values = sample.values(name)
    return bool(values) and values[0] <= 1 and values == [values[0] + at for at in range(len(values))]


def _candidates(sample: Sample) -> list[str]:
    """Columns named as ids come first, and among them those that tell the rows apart."""

    def is_unique(name: str) -> bool:
        return len(sample.classes(name)) == len(sample.rows)

    names = [
        name
        for name in sample.header
        if sample.classes(name)
        and (is_id(name) or (role_of(name)[0] is None and is_unique(name) and len(sample.rows) > 2))
        and not sample.has_fractions(name)
    ]
    return sorted(names, key=lambda name: (not is_unique(name), not is_id(name)))


def matching_rows(first: InputTable, second: InputTable, sizes: tuple[int, int], ids: tuple[Ids, Ids] | None) -> Any:
    """For each row of the first file, its position in the second, as a NumPy index; None if they are in one order."""
    paths = first.place.path, second.place.path
    if ids is not None:
        ours, theirs = (column.values.keys() for column in ids)
        if ours.equals(theirs):
            return None
        found = pc.index_in(ours, value_set=theirs)
        if not found.null_count and len(ours) == len(theirs) and np.bincount(rows := np.from_dlpack(found)).max() == 1:
            return rows
        if not _is_numbered_afresh(ids):
            _refuse_ids(ids, paths)
    if sizes[0] != sizes[1]:
        raise fail(
            second.place,
            f"this file has {sizes[1]:,} rows, but {paths[0]} has {sizes[0]:,}",
            "with no column of ids in both, rows are matched by order, so each needs one row for each case",
        )
    return None


def _is_numbered_afresh(ids: tuple[Ids, Ids]) -> bool:
    """pandas saves y_test under the index that it had before the split, and predictions under 0, 1, 2."""
    return not any(column.name for column in ids) and any(
        column.values.keys().to_pylist() == list(map(str, range(len(column.values)))) for column in ids
    )


def _refuse_ids(ids: tuple[Ids, Ids], paths: tuple[str, str]) -> NoReturn:
    """Names the first id that is repeated, or else the first that the other file lacks."""
    lines = [_lines_by_id(column, path) for column, path in zip(ids, paths, strict=True)]
    at = 0 if lines[0].keys() - lines[1].keys() else 1
    unmatched = [key for key in lines[at] if key not in lines[1 - at]]
    raise fail(
        Place(paths[at], lines[at][unmatched[0]]),
        f"the id '{unmatched[0][:60]}' is not in {paths[1 - at]}; {len(unmatched):,} of {len(lines[at]):,} are not",
        f"rows are matched by {ids[at].shown}, so both files need the same ids",
    )


def _lines_by_id(column: Ids, path: str) -> dict[str, int]:
    lines: dict[str, int] = {}
    for key, line in zip(column.values.keys().to_pylist(), column.values.lines, strict=True):
        if key in lines:
            message = f"the id '{key[:60]}' in '{column.name}' is on line {lines[key]} too"
            raise fail(Place(path, line), message, "two files are matched by their ids, so each must come once")
        lines[key] = line
    return lines
