"""Fills the chosen columns. Every row is kept or reported: regular ones by the block, and others one by one."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any

from fourfold.predictions import margins
from fourfold.predictions.fields import MOST_PROBLEMS, Field, Labels, Numbers, RowCounts
from fourfold.predictions.names import plain
from fourfold.predictions.tables import Batch, ColumnarBlock, InputTable, Row, filled
from fourfold.problems import Failure, Mistake, Place, Problem
lazy from fourfold.predictions.arrow import encoded


def read_rows(table: InputTable, needed: Mapping[int, Field], extra: Mapping[int, Field]) -> None:
    """Fills the fields, each from the column at its position. `needed` are those of the truth and the models."""
    if problems := _Rows(table, needed, extra).read():
        raise Failure(*sorted(problems))


class _Rows:
    def __init__(self, table: InputTable, needed: Mapping[int, Field], extra: Mapping[int, Field]) -> None:
        self._table, self._needed, self._fields = table, needed, {**needed, **extra}
        self._labels = {at: field for at, field in needed.items() if isinstance(field, Labels)}
        self._width, self._padded_width = _widths(table)
        self._problems: list[Problem] = []

    def read(self) -> list[Problem]:
        """Stops early once there is enough to refuse the file."""
        recent: deque[Batch] = deque(maxlen=2)
        for batch in self._batches():
            if any(map(filled, batch.rows)):
                recent.append(batch)
            if self._take_batch(batch):
                continue
            for line, row in batch.numbered():
                self._take_row(row, self._place(line))
                if len(self._problems) >= MOST_PROBLEMS:
                    return self._problems
            if any(labels.overflowing for labels in self._labels.values()):
                return self._problems
        if self._table.has_margins:
            last_rows = [(self._place(line), row) for batch in recent for line, row in batch.numbered()]
            for found in (
                margins.data_above_header(self._table, self._needed),
                margins.second_header(list(self._labels.values())),
                margins.footer(last_rows, self._labels),
            ):
                if found:
                    self._problems = [found, *(other for other in self._problems if other.place != found.place)]
        return self._problems

    def _batches(self) -> Iterator[Batch]:
        """The rows as text, apart from the blocks that could be taken whole."""
        for part in self._table.parts:
            if isinstance(part, Batch):
                yield part
            elif not self._take_block(part):
                yield from part.batches(list(self._fields))

    def _place(self, line: int) -> Place:
        return Place(self._table.place.path, line)

    def _take_block(self, block: ColumnarBlock) -> bool:
        wanted = {at: _kind(field) for at, field in self._fields.items()}
        if self._table.separator:
            wanted = {at: "unused" if at < self._width else "empty" for at in range(self._padded_width)} | wanted
        try:
            columns = block.columns(wanted)
            if self._may_be_no_data(columns):
                return False
            converted = [
                field.from_arrow(columns[at], lambda row: self._place(block.line_of(row)))
                for at, field in self._fields.items()
            ]
        except ValueError:
            return False
        self._extend(converted)
        return True

    def _may_be_no_data(self, columns: Mapping[int, Any]) -> bool:
        """Whether a row could be an empty one, or the header again."""
        return self._table.separator is not None and all(
            any(plain(spelling) in ("", plain(labels.name)) for spelling in encoded(columns[at])[0])
            for at, labels in self._labels.items()
        )

    def _take_batch(self, batch: Batch) -> bool:
        rows = list(filter(None, batch.rows))
        if self._table.separator and (
            set(map(len, rows)) != {self._padded_width}
            or any(any(map(itemgetter(at), rows)) for at in range(self._width, self._padded_width))
        ):
            return False
        try:
            cells = {at: [row[at] for row in rows] for at in self._fields}
            if not all(map(str.strip, next(iter(cells.values())))):  # the whole row may be empty
                return False
            converted = [field.from_texts(cells[at]) for at, field in self._fields.items()]
        except ValueError, IndexError:
            return False
        self._extend(converted)
        return True

    def _extend(self, converted: list[Any]) -> None:
        for field, values in zip(self._fields.values(), converted, strict=True):
            field.values.extend(values)

    def _take_row(self, row: Row, place: Place) -> None:
        try:
            self._check_shape(row)
            self._extend([[field.from_text(row[at], place)] for at, field in self._fields.items()])
        except Mistake as mistake:
            self._problems.append(mistake.at(place))

    def _check_shape(self, row: Row) -> None:
        width, separator = self._width, self._table.separator
        # After an unused last column, an extra empty field may be that column, pushed along by a stray mark.
        padded = len(row) in (width, self._padded_width) or width - 1 in self._needed
        if separator and (len(row) < width or (len(row) > width and filled(row) > width) or not padded):
            hint = "put quotes around a cell that holds a " + ("tab" if separator == "\t" else f"'{separator}'")
            if len(row) < width:
                hint = "complete the row, or delete it if it is not data"
            fields = "1 field" if len(row) == 1 else f"{len(row)} fields"
            raise Mistake(f"this row has {fields}, but the header has {width}", hint)
        if all(plain(row[at]) == plain(field.name) for at, field in self._fields.items()):
            raise Mistake("this row repeats the header", "delete it; it is left over from joining files")


def _kind(field: Field) -> str:
    """How a columnar reader is to parse a field. Numbers with other marks than a decimal point come as text."""
    if isinstance(field, Labels):
        return "label"
    plain_marks = isinstance(field, Numbers) and field.marks.get(".") == "." and field.marks.get(",") != "."
    return "number" if plain_marks and not isinstance(field, RowCounts) else "text"


def _widths(table: InputTable) -> tuple[int, int]:
    """How many columns there are, and how many fields a row usually has with its trailing separators."""
    width, rows = filled(table.header), table.first_rows
    unnamed = [filled(row) for row in rows if width < filled(row) <= len(table.header)]
    if 2 * len(unnamed) > len(rows):
        width = max(unnamed)
    lengths = Counter(len(row) for row in rows if filled(row) <= width <= len(row))
    return width, max(lengths, key=lambda length: (lengths[length], -length), default=width)
