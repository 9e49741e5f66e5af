"""A file's rows as text below a header, whatever its format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from fourfold.files import nfc
from fourfold.predictions.columns import Choice, choose_columns, header_likeness
from fourfold.predictions.numerals import is_number
from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.problems import Place, fail

Row = Sequence[str]

# The header, and the habits of the rows below it, are looked for in this many rows.
HEAD_ROWS = 200


@dataclass(frozen=True)
class Batch:
    """Consecutive rows, empty ones included. In a text file, a quoted cell can take several lines."""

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
            line += 1 + (len(re.findall(r"\r\n?|\n", text)) if self.in_text else 0)


@dataclass(frozen=True)
class Table:
    place: Place  # of the header
    header: Row
    choice: Choice
    batches: Iterator[Batch]
    sample: Sequence[Row]  # the first rows of `batches`
    above: Sequence[tuple[int, Row]] = ()
    separator: str | None = None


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
    likeness = []
    for at, row in enumerate(rows):
        likeness.append(header_likeness(row, asked))
        if likeness[at] == 2:
            return 2, at
    # Further down, half a match is more likely a label such as 'true'.
    return likeness[first_full], first_full


def table_below(head: Batch, rest: Iterator[Batch], request: PredictionsFile, separator: str | None = None) -> Table:
    """The table that starts somewhere in `head`, under any titles and notes."""
    rows = list(head.numbered())
    if not rows:
        raise fail(Place(request.path), "this file is empty", "it needs a header, and rows below that")
    likeness, at = find_header(head, request.columns)
    line, cells = rows[at]
    place, below = Place(request.path, line), [row for _, row in rows[at + 1 :]]
    header = [" ".join(nfc(cell).split()) for cell in cells]
    if likeness < 2 and _is_data(cells, below):
        raise fail(place, "this row looks like data, so the file has no header", "add one, such as y_true,y_pred")
    if separator and filled(cells) == 1:
        hint = "separate the truth from the prediction with a comma, tab, semicolon or |"
        raise fail(place, f"there is only one column, '{header[0][:60]}'", hint)
    if _has_row_names(header, below):
        header.insert(0, "")
    choice = choose_columns(header, request, place)
    if below:
        start = next(index for index, row in enumerate(head.rows) if row is below[0])
        rest = chain([Batch(rows[at + 1][0], head.rows[start:], head.in_text)], rest)
    return Table(place, header, choice, rest, below, rows[:at], separator)


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether each cell is a number, or comes again in its column."""
    return all(
        is_number(cell) or any(cell in other[at : at + 1] for other in below)
        for at, cell in enumerate(row)
        if cell.strip()
    )


def _has_row_names(header: Row, below: Sequence[Row]) -> bool:
    """R numbers the rows that it writes, and gives that column no place in the header."""
    numbered = all(filled(row) == len(header) + 1 and row[0] == str(at) for at, row in enumerate(below, 1))
    return numbered and len(below) > 1
