"""Puts the rows of a file of true labels, and of another model's file, in the order of the predictions."""

from typing import Any

lazy import numpy as np

from fourfold.predictions.dataset import Dataset
from fourfold.predictions.fields import Labels
from fourfold.predictions.file_fields import FileFields
from fourfold.predictions.ids import Ids
from fourfold.predictions.joining import check_same_order, id_columns, is_position, matching_rows, own_ids
from fourfold.predictions.pairing import Pairing
from fourfold.problems import fail


class SecondFiles:
    """It is made before the files are read, to ask for their ids."""

    def __init__(self, main: FileFields, truth: FileFields | None, other: FileFields | None, match: str | None) -> None:
        self._truth = _Join(main, truth, match, is_only=other is None) if truth else None
        # The other model's file goes by its ids, whichever of the two has them too.
        self._via_truth = bool(truth and other and _share_ids(truth, other) and not _share_ids(main, other))
        self._other = _Join(truth if truth and self._via_truth else main, other, match) if other else None

    def align(self, data: Dataset, own_truth: Labels | None, their_truth: Labels | None) -> None:
        """`own_truth` and `their_truth` are the true labels in each model's file, if it has any."""
        truth, other = self._truth, self._other
        ours = truth and Pairing(truth.places, data.true, data.model, truth_is_second=True)
        theirs = other and data.against and Pairing(other.places, data.true, data.against, truth_is_second=False)
        their_rows = other.align(theirs, their_truth) if other and theirs and self._via_truth else None
        rows = truth.align(ours, own_truth) if truth and ours else None
        if other and theirs and not self._via_truth:
            their_rows = other.align(theirs, their_truth, rows_of_truth=rows)
        elif other and rows is not None:
            other.second.reorder(rows)
        if ours and rows is None and their_rows is not None:
            ours.check_order_of_third_file(their_rows, has_truth_ids=self._via_truth)


def _share_ids(first: FileFields, second: FileFields) -> bool:
    names = id_columns(first.table, second.table)
    return names is not None and not is_position(first.table, second.table, names)


class _Join:
    """Puts a second file's rows in the order of the first."""

    def __init__(self, first: FileFields, second: FileFields, match: str | None, *, is_only: bool = False) -> None:
        """`is_only` says that `match` can only have been meant for the truth's file."""
        self._is_only = is_only
        self._first, self.second, self._match = first, second, match
        self.places = first.table.place, second.table.place
        self._shared: tuple[Ids, Ids] | None = None
        self._own: tuple[Ids | None, Ids | None] = None, None
        if names := None if match == "order" else id_columns(first.table, second.table):
            self._shared = first.ids(names[0]), second.ids(names[1])
        self._by_order = not names or is_position(first.table, second.table, names)
        if self._by_order and match != "order":
            self._own = self._own_ids(first), self._own_ids(second)

    def align(self, pairing: Pairing, own_truth: Labels | None, rows_of_truth: Any = None) -> Any:
        """Returns the NumPy index by which it reordered the second file, if it did.

        `own_truth` holds the true labels in the model's file, if it has any. `rows_of_truth` is that index for a third
        file with the true labels, whose order a second without ids may have.
        """
        first, second = self._first, self.second
        rows = matching_rows(first.table, second.table, (first.size, second.size), self._shared)
        if not first.size or self._match == "order":
            return None
        if rows is not None:
            if self._match is None and self._shared:
                pairing.check_shared_ids(rows, self._shared[0])
        elif self._match == "id" and any(self._own):
            rows = pairing.rows_by_own_ids(self._own)
            if not self._is_only:
                pairing.check_not_in_order(rows, rows_of_truth)
        elif self._match == "id" and not self._shared:
            message = f"neither this file nor {second.table.place.path} has ids that are out of order"
            raise fail(first.table.place, message, "give it a column called id, or leave out --match")
        elif self._by_order and (pairing.truth_is_second or own_truth is None):
            if rows_of_truth is not None:
                pairing.check_order_of_truth(rows_of_truth)
            if pairing.truth_is_second:
                check_same_order(first.table, second.table, first.unused_columns(), second.unused_columns())
            if any(self._own):
                pairing.check_own_ids(self._own)
            if own_truth is not None:
                pairing.check_own_truth(own_truth)
            if pairing.model.score_columns:
                pairing.check_sorted_scores()
        if rows is None or (rows == np.arange(len(rows))).all():
            return None
        second.reorder(rows)
        return rows

    @staticmethod
    def _own_ids(file: FileFields) -> Ids | None:
        name = own_ids(file.table, file.free_columns())
        return None if name is None else file.ids(name)
