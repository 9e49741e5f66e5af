"""Opens a file as a table. Its first bytes tell the format, whatever it is called."""

from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path

from fourfold.predictions.delimited import read_delimited
from fourfold.predictions.jsonlines import read_json_lines
from fourfold.predictions.names import role_of, words
from fourfold.predictions.requests import Columns, ReadProgress
from fourfold.predictions.tables import Batch, InputTable, filled, lacks_header
from fourfold.predictions.text import TextFile
from fourfold.problems import Failure, Mistake, Place, fail
lazy from fourfold.predictions.parquet import read_parquet
lazy from fourfold.predictions.workbooks import read_workbook


def open_table(
    file: Path, path: str, asked: Columns, closing: ExitStack, progress: ReadProgress | None = None
) -> InputTable:
    """Messages call the file `path`. It stays open until `closing` is closed."""
    try:
        opened = closing.enter_context(file.open("rb"))
        start = opened.read(4)
        opened.seek(0)
        if start == b"PAR1":
            return read_parquet(opened, path, progress)
        if start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            return read_workbook(opened, path, asked)
        text = TextFile(opened, closing, progress)
        lines = text.head()
        if "".join("".join(lines[:20])[:200].split()).startswith(('{"', '[{"')):
            return read_json_lines(text, lines, path)
        return read_delimited(text, lines, path, asked)
    except OSError as error:
        message = f"cannot read this file: {error.strerror or error}"
        raise fail(Place(path), message, "check its name and permissions") from None
    except Mistake as mistake:
        raise Failure(mistake.at(Place(path))) from None


def refuse_summary(table: InputTable) -> None:
    """Raises Failure for scikit-learn's classification_report, saved as a table either way round or as text."""
    if any(role_of(name)[0] == "true" for name in table.header):
        return
    top = [*(row for _, row in table.above), table.header]
    for cells in (*top, [cell for row in table.first_rows[:4] for cell in row[:1]]):
        if {"precision", "recall", "support"} <= set(words(" ".join(cells)[:200])):
            raise fail(
                table.place,
                "this is a classification report: a summary of results, which holds no predictions",
                "give a row for each case, with its true label and its prediction; or a saved confusion matrix",
            )


def with_header(table: InputTable, lone_name: str | None) -> InputTable:
    """Refuses a table with no header. One of two files may be a lone column, and then needs none."""
    is_lone = filled(table.header) == 1
    if is_lone and lone_name is not None:
        if not lacks_header(table):
            return table
        parts = chain([Batch(table.place.line, [table.header])], table.parts)
        return replace(table, header=[lone_name], parts=parts, first_rows=[table.header, *table.first_rows])
    if table.has_margins and lacks_header(table):
        message = "this row looks like data, so the file has no header"
        raise fail(table.place, message, "add one, such as y_true,y_pred")
    if is_lone and table.separator:
        hint = "separate the truth from the prediction with a comma, tab, semicolon or |; or give --true FILE"
        raise fail(table.place, f"there is only one column, '{table.header[0][:60]}'", hint)
    return table
