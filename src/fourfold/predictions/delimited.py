"""CSV, TSV and their kin: the separator, and rows with their true lines."""

import csv
import re
from array import array
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.compute as pc
lazy from pyarrow import csv as arrow_csv

from fourfold.predictions.requests import Columns
from fourfold.predictions.tables import (
    HEAD_ROWS,
    Batch,
    ColumnarBlock,
    InputTable,
    Row,
    batch_size,
    find_header,
    table_below,
)
from fourfold.predictions.text import TextFile, count_lines, lines_of
from fourfold.problems import Mistake, Place, fail

SEPARATORS = ",\t;|"
MOST_CELL_CHARACTERS = 10_000_000


def read_delimited(text: TextFile, lines: list[str], path: str, asked: Columns) -> InputTable:
    """`lines` are the head of `text`."""
    if any("\0" in line for line in lines[:HEAD_ROWS]):
        raise Mistake("this file holds NUL bytes, so it is not plain text", "unpack it, or save it as CSV in UTF-8")
    csv.field_size_limit(MOST_CELL_CHARACTERS)
    if declared := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t]*\s*', "".join(lines[:1]), re.IGNORECASE):
        separator, lines[0] = declared[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(lines[:100], separator, asked))
    reader = _Reader(text, separator, path)
    batches = reader.batches(lines)
    return table_below(next(batches, Batch(1, [])), reader.parts(batches), path, asked, separator)


def _fit(lines: list[str], separator: str, asked: Columns) -> tuple[int, int]:
    """How well a separator suits: by the header that it finds, then by the rows as wide as that."""
    if not any(separator in line for line in lines):
        return 0, 0
    try:
        head = Batch(1, list(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return -1, 0
    likeness, at = find_header(head, asked)
    widths = [len(row) for _, row in head.numbered()][at:]
    return max(likeness, 0), sum(1 < width == widths[0] for width in widths)


class _Reader:
    def __init__(self, text: TextFile, separator: str, path: str) -> None:
        self._text, self._separator, self._path = text, separator, path
        self._line = 1  # where the next rows start

    def parts(self, first: Iterator[Batch]) -> Iterator[Batch | ColumnarBlock]:
        yield from first
        while data := self._text.block():
            if self._text.ended:
                yield from self.batches(lines_of(data))
                continue
            block = _TextBlock(data, self._line, self._separator)
            yield ColumnarBlock(block.columns, block.line_of, lambda _, data=data: self.batches(lines_of(data)))  # type: ignore[misc]
            # Reading the rows one by one has moved the line on already.
            self._line = max(self._line, block.first_line + block.lines)

    def batches(self, lines: Sequence[str]) -> Iterator[Batch]:
        """The rows that start in these lines. A quoted cell that runs on takes the next block with it."""
        waiting = deque(lines)

        def feed() -> Iterator[str]:
            while True:
                if not waiting:
                    waiting.extend(lines_of(self._text.block()))
                if not waiting:
                    return
                yield waiting.popleft()

        # Unless it is strict, an unclosed quote swallows the rows after it.
        reader = csv.reader(feed(), delimiter=self._separator, skipinitialspace=True, strict=True)
        start, size = self._line, HEAD_ROWS
        while waiting:
            rows: list[Row] = []
            first_line = self._line
            try:
                while waiting and len(rows) < size:
                    rows.append(next(reader))
            except csv.Error:
                *_, (line, _) = Batch(first_line, [*rows, ["the broken row"]], in_text=True).numbered()
                raise fail(
                    Place(self._path, line),
                    "a quoted cell in this row is not closed, or has text after its closing quote",
                    'put the whole cell in quotes, and write any quote inside it twice: "a ""b"" c"',
                ) from None
            self._line = start + reader.line_num
            yield Batch(first_line, rows, in_text=True)
            size = batch_size(max(len(rows[0]), len(rows[-1]), 1))


class _TextBlock:
    """Whole lines, for Arrow to parse if they are regular: all of one width, with quotes only around whole cells."""

    def __init__(self, data: bytes, first_line: int, separator: str) -> None:
        self._data, self.first_line, self._separator = data, first_line, separator
        self.lines = self._rows = 0

    def columns(self, wanted: Mapping[int, str]) -> dict[int, Any]:
        data, quoted = pa.py_buffer(self._data), b'"' in self._data
        if quoted:
            mark = f"\\x{ord(self._separator):02x}"
            whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, pa.py_buffer(array("q", [0, len(data)])), data])
            regular = f'^(?:(?:"(?:[^"]|"")*"|[^"{mark}\\r\\n]*)[{mark}\\r\\n])*$'
            if not pc.match_substring_regex(whole, regular)[0].as_py():
                raise ValueError("a stray quote")
        kinds = {
            "label": pa.dictionary(pa.int32(), pa.binary()),
            "number": pa.float64(),
            "text": pa.string(),
            "empty": pa.null(),
        }
        types = {str(at): kinds[kind] for at, kind in wanted.items() if kind in kinds}
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=[str(at) for at in range(max(wanted) + 1)]),
            arrow_csv.ParseOptions(delimiter=self._separator, newlines_in_values=quoted, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[""]),
        )
        self._rows = len(table)
        self.lines = count_lines(self._data) if quoted else len(table)
        return {int(name): table[name].combine_chunks() for name in types}

    def line_of(self, row: int) -> int:
        return self.first_line + (row if self.lines == self._rows else self._row_starts[row])

    @cached_property
    def _row_starts(self) -> list[int]:
        reader = csv.reader(lines_of(self._data), delimiter=self._separator)
        return [0, *(reader.line_num for _ in reader)]
