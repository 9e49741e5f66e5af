"""JSON Lines: an object on each line. A nested value becomes columns such as probabilities.cat or probabilities.0."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

lazy import pyarrow as pa
lazy from pyarrow import json as arrow_json

from fourfold.predictions.tables import HEAD_ROWS, Batch, ColumnarBlock, InputTable
from fourfold.predictions.text import TextFile, count_lines, lines_of
from fourfold.problems import Place, fail

ONE_A_LINE = 'write one object on each line, as in {"label": 1, "pred": 0}; pandas does with to_json(lines=True)'


def read_json_lines(text: TextFile, lines: list[str], path: str) -> InputTable:
    """`lines` are the head of `text`. The columns are the keys that its objects have."""
    records = [_record(line, Place(path, number)) for number, line in enumerate(lines[:HEAD_ROWS], 1)]
    header = list(dict.fromkeys(key for record in records for key in record))
    first_rows = [[record.get(key, "") for key in header] for record in records if record]
    whole = len(lines) <= HEAD_ROWS and text.ended
    return InputTable(Place(path), header, _parts(text, lines, header, path), first_rows, whole, has_margins=False)


def _parts(text: TextFile, lines: list[str], header: list[str], path: str) -> Iterator[Batch | ColumnarBlock]:
    yield from _batches(lines, 1, header, path)
    line = len(lines) + 1
    while data := text.block():
        size = count_lines(data) + (not data.endswith((b"\n", b"\r")))
        yield ColumnarBlock(
            partial(_columns, data, size, header), line.__add__, partial(_reread, data, line, header, path)
        )
        line += size


def _columns(data: bytes, size: int, header: list[str], wanted: Mapping[int, str]) -> dict[int, Any]:
    table = arrow_json.read_json(pa.BufferReader(data)).flatten()
    if len(table) != size or any(header[at] not in table.column_names for at in wanted):
        raise ValueError("an empty line, or a nested value")
    columns = {at: table[header[at]].combine_chunks() for at in wanted}
    if any(pa.types.is_temporal(column.type) for column in columns.values()):
        raise ValueError("a date would be spelt anew")
    return columns


def _reread(data: bytes, first_line: int, header: list[str], path: str, _: Sequence[int]) -> Iterator[Batch]:
    return _batches(lines_of(data), first_line, header, path)


def _batches(lines: Sequence[str], first_line: int, header: list[str], path: str) -> Iterator[Batch]:
    for start in range(0, len(lines), HEAD_ROWS):
        rows = []
        for number, line in enumerate(lines[start : start + HEAD_ROWS], first_line + start):
            record = _record(line, Place(path, number))
            # The last cell keeps an object of nulls from passing for an empty line.
            rows.append([*(record.get(key, "") for key in header), "…"] if line.strip() else [])
        yield Batch(first_line + start, rows)


def _record(line: str, place: Place) -> dict[str, str]:
    try:
        value = json.loads(line.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise fail(place, f"this line is not JSON: {getattr(error, 'msg', error)}", ONE_A_LINE) from None
    if not isinstance(value, dict):
        raise fail(place, "this line is not a JSON object", ONE_A_LINE)
    return dict(_cells(value, ""))


def _cells(values: dict[Any, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, (dict, list)):
            yield from _cells(value if isinstance(value, dict) else dict(enumerate(value)), f"{prefix}{key}.")
        elif isinstance(value, bool):
            yield f"{prefix}{key}", json.dumps(value)
        else:
            yield f"{prefix}{key}", "" if value is None else str(value)
