"""Every row of a table is kept or reported. Plain batches go by quickly; others, row by row."""

from collections import Counter, deque
from operator import itemgetter
from typing import Any

from fourfold.predictions import margins, numerals
from fourfold.predictions.columns import plain
from fourfold.predictions.fields import Field, Labels, RowCounts, Scores
from fourfold.predictions.tables import Batch, Row, Table, filled
from fourfold.problems import Mistake, Place, Problem

MOST_PROBLEMS = 10


class Rows:
    """What a table's rows hold. Faults in a score column that may go unused are kept apart."""

    def __init__(self, table: Table, *, spare_score: bool) -> None:
        self._table, self._spare_score = table, spare_score
        names, at, semicolons = table.choice.columns, table.header.index, table.separator == ";"
        assert names.true is not None
        self.true = Labels(names.true, at(names.true))
        self.pred = None if names.pred is None else Labels(names.pred, at(names.pred))
        self.labels = [self.true] if self.pred is None else [self.true, self.pred]
        self.score = self.count = None
        if names.score is not None:
            sample = [row[at(names.score)] for row in table.sample if len(row) > at(names.score)]
            self.score = Scores(names.score, at(names.score), numerals.score_marks(sample, semicolons))
        if names.count is not None:
            self.count = RowCounts(names.count, at(names.count), numerals.count_marks(semicolons))
        self._fields: list[Field] = [f for f in (self.true, self.pred, self.score, self.count) if f]
        self._width, self._padded_width = _widths(table)
        self.problems: list[Problem] = []
        self.score_problems: list[Problem] = []

    def read(self) -> None:
        """Stops early once there is enough to refuse the file."""
        recent: deque[Batch] = deque(maxlen=2)
        for batch in self._table.batches:
            if any(map(filled, batch.rows)):
                recent.append(batch)
            if self._take_plain(batch):
                continue
            for line, row in batch.numbered():
                self._take(row, self._place(line))
                if len(self.problems) >= MOST_PROBLEMS or any(labels.overflowing for labels in self.labels):
                    return
        last_rows = [(self._place(line), row) for batch in recent for line, row in batch.numbered()]
        for found in (
            margins.data_above_header(self._table, self._fields),
            margins.second_header(self.labels),
            margins.footer(last_rows, self.labels),
        ):
            if found:
                self.problems = [found, *(other for other in self.problems if other.place != found.place)]

    def _place(self, line: int) -> Place:
        return Place(self._table.place.path, line)

    def _take_plain(self, batch: Batch) -> bool:
        rows = list(filter(None, batch.rows))
        if self._table.separator and (
            set(map(len, rows)) != {self._padded_width}
            or any(any(map(itemgetter(at), rows)) for at in range(self._width, self._padded_width))
        ):
            return False
        try:
            columns: list[Any] = [field.read_plain([row[field.at] for row in rows]) for field in self._fields]
        except (KeyError, ValueError):
            return False
        for field, values in zip(self._fields, columns, strict=True):
            field.values.fromlist(values)
        return True

    def _take(self, row: Row, place: Place) -> None:
        if mistake := self._misshapen(row):
            self.problems.append(mistake.at(place))
            return
        for field in self._fields:
            try:
                if not row[field.at].strip():
                    raise Mistake(f"the cell in '{field.name}' is empty", "fill it in, or delete the row")
                value: Any = field.read(row[field.at], place)
                field.values.append(value)
            except Mistake as mistake:
                spare = field is self.score and self._spare_score
                (self.score_problems if spare else self.problems).append(mistake.at(place))
                if not spare:
                    return
        if len(self.score_problems) >= MOST_PROBLEMS:
            self._fields = [field for field in self._fields if field is not self.score]

    def _misshapen(self, row: Row) -> Mistake | None:
        width = self._width
        # After an unused last column, an extra empty field may be that column, pushed along by a stray mark.
        padded = len(row) in (width, self._padded_width) or any(f.at == width - 1 for f in self._fields)
        if self._table.separator and (len(row) < width or filled(row) > width or not padded):
            mark = "tab" if self._table.separator == "\t" else f"'{self._table.separator}'"
            hint = f"put quotes around a cell that holds a {mark}"
            if len(row) < width:
                hint = "complete the row, or delete it if it is not data"
            fields = "1 field" if len(row) == 1 else f"{len(row)} fields"
            return Mistake(f"this row has {fields}, but the header has {width}", hint)
        if all(plain(row[field.at]) == plain(field.name) for field in self._fields):
            return Mistake("this row repeats the header", "delete it; it is left over from joining files")
        return None


def _widths(table: Table) -> tuple[int, int]:
    """How many columns there are, and how many fields a row usually has with its trailing separators."""
    width = filled(table.header)
    unnamed = [filled(row) for row in table.sample if width < filled(row) <= len(table.header)]
    if 2 * len(unnamed) > len(table.sample):
        width = max(unnamed)
    lengths = Counter(len(row) for row in table.sample if filled(row) <= width <= len(row))
    return width, max(lengths, key=lambda length: (lengths[length], -length), default=width)
