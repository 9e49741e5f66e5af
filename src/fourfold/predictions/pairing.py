"""Chooses between matching two files by order and by ids, where both are possible. `--match` overrules it."""

from dataclasses import dataclass
from typing import Any, NoReturn

lazy import numpy as np

from fourfold.predictions.dataset import Model
from fourfold.predictions.fields import Labels
from fourfold.predictions.ids import Ids
from fourfold.problems import Place, fail
lazy from fourfold.predictions.alignment import BEYOND_CHANCE, class_codes, fit, is_plainly_better, sorted_scores

BY_ORDER = "--match order (match: in a scenario)"


@dataclass(frozen=True)
class Pairing:
    """A truth and a model with as many rows, of which one is in the first file and the other in the second."""

    places: tuple[Place, Place]
    true: Labels
    model: Model
    truth_is_second: bool

    def check_shared_ids(self, rows: Any, ids: Ids) -> None:
        """Raises Failure if the order fits plainly better than the ids, as when one file was numbered afresh."""
        if is_plainly_better(self._fit(), self._fit(rows)):
            raise fail(
                self.places[0],
                f"the predictions fit the truth far better row by row than when matched by {ids.shown}",
                f"say which is right: --match id, or {BY_ORDER}",
            )

    def rows_by_own_ids(self, ids: tuple[Ids | None, Ids | None]) -> Any:
        """The second file's rows for the first's, if a file without ids is sorted by those of the other."""
        rows = np.empty(len(self.true.values), np.intp)
        ours, theirs = (np.arange(len(rows)) if column is None else column.values.ascending() for column in ids)
        rows[ours] = theirs
        return rows

    def check_own_ids(self, ids: tuple[Ids | None, Ids | None]) -> None:
        """Raises Failure if ids that only one file has may say where its rows belong in the other.

        Shuffled row numbers may, unless the order fits plainly better. Other ids are usually left over from a split,
        so they must fit plainly better themselves.
        """
        rows = self.rows_by_own_ids(ids)
        if (rows == np.arange(len(rows))).all():
            return
        by_order, by_ids = self._fit(), self._fit(rows)
        for at, column in enumerate(ids):
            if column is None:
                continue
            if is_plainly_better(by_ids, by_order):
                self._ask(at, f"the predictions fit the truth far better with the rows sorted by {column.shown}")
            if not is_plainly_better(by_order, by_ids) and column.values.are_shuffled_row_numbers():
                self._ask(at, f"{column.shown} holds row numbers in shuffled order")

    def check_not_in_order(self, rows: Any, rows_of_truth: Any = None) -> None:
        """Raises Failure if a file with no ids plainly fits as it stands, though it was said to be in their order."""
        as_it_stands = [self._fit()] if rows_of_truth is None else [self._fit(), self._fit(rows_of_truth)]
        if is_plainly_better(max(as_it_stands), self._fit(rows)):
            message = "this file fits far better row by row than in the order of the ids"
            raise fail(self.places[1], message, "give every file a column called id")

    def check_order_of_truth(self, rows: Any) -> None:
        """Raises Failure if a file with no ids may be in the truth's order, which is not that of the first file."""
        if not is_plainly_better(self._fit(), self._fit(rows)):
            message = (
                f"this file has no ids, and may be in the order of the true labels or in that of {self.places[0].path}"
            )
            raise fail(self.places[1], message, "give every file a column called id")

    def check_order_of_third_file(self, rows: Any, *, has_truth_ids: bool) -> None:
        """Raises Failure if the one of the two with no ids is plainly in the order of the other model's file."""
        by_third = fit(self.true, self.model, model_rows=rows) if has_truth_ids else self._fit(rows)
        if is_plainly_better(by_third, self._fit()):
            message = "this file has no ids, and fits far better in the order of the other model's file"
            raise fail(self.places[0 if has_truth_ids else 1], message, "give every file a column called id")

    def check_sorted_scores(self) -> None:
        """Raises Failure if the model's rows were sorted by score, and nothing shows that the truth's were too."""
        if (name := sorted_scores(self.model)) and self._fit() < BEYOND_CHANCE:
            self._refuse_order(f"the rows are sorted by '{name}', and those of the truth may not be")

    def check_own_truth(self, own: Labels) -> None:
        """Raises Failure if the model's file has true labels too, and they are the same ones in another order."""
        classes: dict[str, int] = {}
        ours, theirs = class_codes(own, classes), class_codes(self.true, classes)
        if (ours != theirs).any() and np.array_equal(np.bincount(ours), np.bincount(theirs)):
            self._refuse_order(f"'{own.name}' has the true labels of {self.places[1].path}, but in another order")

    def _fit(self, rows: Any = slice(None)) -> float:
        if self.truth_is_second:
            return fit(self.true, self.model, true_rows=rows)
        return fit(self.true, self.model, model_rows=rows)

    def _ask(self, at: int, seen: str) -> NoReturn:
        raise fail(
            self.places[at],
            f"{seen}, and {self.places[1 - at].path} has no ids under that name",
            f"if that file is in the order of the ids, say --match id; if the rows are in one order, {BY_ORDER}",
        )

    def _refuse_order(self, message: str) -> NoReturn:
        hint = f"give both files a column called id; or, if the rows are in one order, say {BY_ORDER}"
        raise fail(self.places[0 if self.truth_is_second else 1], message, hint)
