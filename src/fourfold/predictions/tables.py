"""A file's rows below a header, whatever its format."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from fourfold.files import nfc
from fourfold.predictions.names import header_likeness, role_of
from fourfold.predictions.numerals import is_numeral
from fourfold.predictions.requests import Columns
from fourfold.predictions.sample import Sample
from fourfold.problems import Place, fail

Row = Sequence[str]

# The header, and the habits of the rows below it, are looked for in this many rows.
HEAD_ROWS = 500


@dataclass(frozen=True)
class Batch:
    """Consecutive rows as text, empty ones included. In a text file, a quoted cell can take several lines."""

    first_line: int
    rows: Sequence[Row]
    in_text: bool = False

    def numbered(self) -> Iterator[tuple[int, Row]]:
        """Each row that holds anything, with the line that it starts on."""
        line = self.first_line
        for row in self.rows:
            text = " ".join(row)
            if text.strip():
                yield line, row
            line += 1 + (text.count("\n") + text.count("\r") - text.count("\r\n") if self.in_text else 0)


@dataclass(frozen=True)
class ColumnarBlock:
    """Many rows that a columnar reader can parse.

    `columns` is told which positions are wanted, each as "label", "number", "text", "empty" or "unused". It gives Arrow
    arrays, or raises ValueError. Rows that need a closer look, as a faulty one does, are read again from `batches`.
    """

    columns: Callable[[Mapping[int, str]], Mapping[int, Any]]
    line_of: Callable[[int], int]
    batches: Callable[[Sequence[int]], Iterator[Batch]]  # given the positions that must be filled in


@dataclass(frozen=True)
class InputTable:
    """An open file: its header, its first rows, and a stream of all its rows."""

    place: Place  # of the header
    header: Row
    parts: Iterator[Batch | ColumnarBlock]
    first_rows: Sequence[Row]  # which `parts` has too
    whole: bool  # whether those are all the rows
    above: Sequence[tuple[int, Row]] = ()
    separator: str | None = None
    has_margins: bool = True  # whether a person may have added rows of units or totals

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.header, self.first_rows, whole=self.whole)


def batch_size(width: int) -> int:
    """Few enough rows to stay in the processor's cache, and to leave the garbage collector asleep."""
    return max(1, min(500, 50_000 // width))


def filled(row: Row) -> int:
    """How many cells a row has, up to the last that holds anything."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1].strip()), 0)


def find_header(head: Batch, asked: Columns) -> tuple[int, int]:
    """How like a header the likeliest row is, and its place among the rows that hold anything."""
    rows = [row for _, row in head.numbered()]
    if not rows:
        return -1, 0
    widths = Counter(map(filled, rows))
    usual = max(widths, key=lambda width: (width > 1, widths[width]))
    first_full = next(at for at, row in enumerate(rows) if filled(row) >= usual)
    # A title may well hold the words "actual" and "predicted", so only a row as wide as the table is read loosely.
    for at, row in enumerate(rows):
        if at > first_full and any(map(is_numeral, row[:20])):
            continue
        if header_likeness(row, asked, loosely=filled(row) >= usual - 1 > 1 or filled(row) == usual) == 2:
            return 2, at
    # Further down, half a match is more likely a label such as 'true'.
    return header_likeness(rows[first_full], asked, loosely=True), first_full


def table_below(
    head: Batch, rest: Iterator[Batch | ColumnarBlock], path: str, asked: Columns, separator: str | None = None
) -> InputTable:
    """The table that starts somewhere in `head`, under any titles and notes."""
    rows = list(head.numbered())
    if not rows:
        raise fail(Place(path), "this file is empty", "it needs a header, and rows below that")
    _, at = find_header(head, asked)
    line, cells = rows[at]
    below = [row for _, row in rows[at + 1 :]]
    header = [" ".join(nfc(cell).split()) for cell in cells]
    if _has_row_names(header, below):
        header.insert(0, "")
    if below:
        start = next(index for index, row in enumerate(head.rows) if row is below[0])
        rest = chain([Batch(rows[at + 1][0], head.rows[start:], head.in_text)], rest)
    return InputTable(Place(path, line), header, rest, below, len(head.rows) < HEAD_ROWS, rows[:at], separator)


def lacks_header(table: InputTable) -> bool:
    """Whether each cell of the first row is a number, or comes again in its column."""
    # pandas leaves the name of its index empty, and numbers the columns that have none.
    if not table.header[0] or {"true", "pred"} <= {role_of(name)[0] for name in table.header}:
        return False
    return all(
        is_numeral(cell) or any(cell in other[at : at + 1] for other in table.first_rows)
        for at, cell in enumerate(table.header)
        if cell.strip()
    )


def _has_row_names(header: Row, below: Sequence[Row]) -> bool:
    """R numbers the rows that it writes, and gives that column no place in the header."""
    numbered = all(filled(row) == len(header) + 1 and row[0] == str(at) for at, row in enumerate(below, 1))
    return numbered and len(below) > 1
