"""One open file, and the fields that are filled from its columns."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from fourfold.predictions import numerals
from fourfold.predictions.columns import ChosenColumns
from fourfold.predictions.dataset import Model
from fourfold.predictions.fields import Field, Labels, Numbers, RowCounts, Scores, Weights
from fourfold.predictions.groups import why_no_groups
from fourfold.predictions.ids import Ids
from fourfold.predictions.requests import Columns
from fourfold.predictions.rows import read_rows
from fourfold.predictions.tables import InputTable
from fourfold.problems import Failure, Mistake, fail


class FileFields:
    """A table, and the fields that are to be filled from its columns."""

    def __init__(self, table: InputTable) -> None:
        self.table = table
        self._needed: dict[int, Field] = {}
        self._extra: dict[int, Field] = {}

    def labels(self, name: str) -> Labels:
        return self._add(self._needed, Labels(name))

    def model(self, pred: str | None, score: str | None, probabilities: Mapping[str, str]) -> Model:
        return Model(
            None if pred is None else self.labels(pred),
            None if score is None else self._scores(score),
            {label: self._scores(name) for label, name in probabilities.items()},
        )

    def chosen_model(self, choice: ChosenColumns, asked: Columns) -> Model:
        return replace(
            self.model(choice.columns.pred, choice.columns.score, choice.probabilities),
            pred_found=asked.pred is None,
            score_found=asked.score is None,
            rival_scores=choice.rival_scores,
        )

    def counts(self, name: str) -> RowCounts:
        return self._add(self._needed, RowCounts(name, numerals.count_marks(self.table.separator == ";")))

    def weights(self, name: str) -> Weights:
        return self._add(self._needed, Weights(name, self._marks(name)))

    def ids(self, name: str) -> Ids:
        field = self._extra.get(self.table.header.index(name))
        return field if isinstance(field, Ids) else self._add(self._extra, Ids(name))

    def groups(self, names: Iterable[str]) -> list[Labels]:
        return [self._add(self._extra, Labels(name)) for name in names]

    def unused_columns(self) -> list[str]:
        """The named columns that hold neither the truth nor a model's output."""
        return [name for at, name in enumerate(self.table.header) if name and at not in self._needed]

    def free_columns(self) -> list[str]:
        """The columns that no field is filled from, or only ids are."""
        taken = {at for at, field in (self._needed | self._extra).items() if not isinstance(field, Ids)}
        return [name for at, name in enumerate(self.table.header) if at not in taken]

    def extra_labels(self, name: str) -> Labels | None:
        """A column that is only looked at, and may be one of the groups too. None if it has another purpose."""
        at = self.table.header.index(name)
        field = (self._needed | self._extra).get(at) or self._add(self._extra, Labels(name))
        return field if isinstance(field, Labels) and at in self._extra else None

    def possible_groups(self) -> list[str]:
        """The columns not yet taken whose first rows could be groups."""
        sample = self.table.sample
        taken = self._needed | self._extra
        names = [name for at, name in enumerate(sample.header) if name and at not in taken]
        return [name for name in dict.fromkeys(names) if not why_no_groups(sample.classes(name), None)]

    def read(self) -> None:
        try:
            read_rows(self.table, self._needed, self._extra)
        except Mistake as mistake:
            raise Failure(mistake.at(self.table.place)) from None

    @property
    def size(self) -> int:
        return len(next(iter(self._needed.values())).values)

    def reorder(self, rows: Any) -> None:
        """Puts the rows in the order of a NumPy index."""
        for field in (self._needed | self._extra).values():
            if isinstance(field, (Labels, Numbers)):
                field.keep(rows)

    def _scores(self, name: str) -> Scores:
        return self._add(self._needed, Scores(name, self._marks(name)))

    def _marks(self, name: str) -> numerals.NumberMarks:
        return numerals.score_marks(self.table.sample.cells(name), self.table.separator == ";")

    def _add[F: Field](self, fields: dict[int, Field], field: F) -> F:
        at = self.table.header.index(field.name)
        if at in self._needed or at in self._extra:
            message = f"the column '{field.name}' would serve two purposes"
            raise fail(self.table.place, message, "give each its own column")
        fields[at] = field
        return field
