"""CSV, TSV and their kin: the encoding, the separator, and rows with their true lines."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from fourfold.files import encoding_of
from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.predictions.tables import HEAD_ROWS, Batch, Row, Table, batch_size, find_header, table_below
from fourfold.problems import Mistake, Place, fail

SEPARATORS = ",\t;|"
MOST_CELL_CHARACTERS = 10_000_000
BLOCK_BYTES = 1 << 20


def read_delimited(file: BinaryIO, request: PredictionsFile) -> Table:
    encoding = encoding_of(_telling_bytes(file))
    file.seek(0)
    # Stray bytes do no harm in an unused column, and are reported with their line in a used one.
    text = io.TextIOWrapper(file, encoding, errors="replace", newline="")
    lines = [text.readline().removeprefix("\ufeff"), *islice(text, HEAD_ROWS)]
    if any("\0" in line for line in lines):
        raise Mistake("this file holds NUL bytes, so it is not plain text", "unpack it, or save it as CSV in UTF-8")
    csv.field_size_limit(MOST_CELL_CHARACTERS)
    if declared := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t]*\s*', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(lines, separator, request.columns))
    batches = _batches(chain(lines, text), separator, request.path)
    return table_below(next(batches, Batch(1, [])), batches, request, separator)


def _telling_bytes(file: BinaryIO) -> bytes:
    """Whole lines that show the encoding, however late in the file the first of them comes."""
    block = file.read(BLOCK_BYTES)
    if b"\0" in block[:100]:
        # A line of UTF-16 ends on an even byte.
        return block[: block.rfind(b"\n") // 2 * 2 + 2] if len(block) == BLOCK_BYTES else block
    lines: list[bytes] = []
    while block and len(lines) < HEAD_ROWS:
        block += file.readline(BLOCK_BYTES)
        if not block.isascii():
            lines += (line for line in block.splitlines() if not line.isascii())
        block = file.read(BLOCK_BYTES)
    return b"\n".join(lines[:HEAD_ROWS])


def _fit(lines: list[str], separator: str, asked: Columns) -> tuple[int, int]:
    """How well a separator suits: by the header that it finds, then by the rows as wide as that."""
    try:
        head = Batch(1, list(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return -1, 0
    likeness, at = find_header(head, asked)
    widths = [len(row) for _, row in head.numbered()][at:]
    return max(likeness, 0), sum(1 < width == widths[0] for width in widths)


def _batches(lines: Iterable[str], separator: str, path: str) -> Iterator[Batch]:
    # Unless it is strict, an unclosed quote swallows the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    size = HEAD_ROWS
    while True:
        rows: list[Row] = []
        first_line = reader.line_num + 1
        try:
            rows.extend(islice(reader, size))
        except csv.Error:
            *_, (line, _) = Batch(first_line, [*rows, ["the broken row"]], in_text=True).numbered()
            raise fail(
                Place(path, line),
                "a quoted cell in this row is not closed, or has text after its closing quote",
                'put the whole cell in quotes, and write any quote inside it twice: "a ""b"" c"',
            ) from None
        if not rows:
            return
        yield Batch(first_line, rows, in_text=True)
        size = batch_size(max(len(rows[0]), len(rows[-1]), 1))
