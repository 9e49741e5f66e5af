"""Spreadsheets: the one sheet that holds predictions, with its own row numbers."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fourfold.predictions.requests import PredictionsFile
from fourfold.predictions.tables import HEAD_ROWS, Batch, Table, batch_size, find_header, table_below
from fourfold.problems import Mistake, listing


def read_workbook(file: BinaryIO, request: PredictionsFile) -> Table:
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        sheets = {
            about.name: _batches(workbook.get_sheet_by_name(about.name, load_merged_cells=False))
            for about in workbook.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        hint = "save it again as xlsx with no password, or as CSV; unpack it if it is an archive"
        raise Mistake(f"cannot read this file as a workbook: {error}", hint) from None
    heads = {name: next(batches, Batch(1, [])) for name, batches in sheets.items()}
    likeness = {name: find_header(head, request.columns)[0] for name, head in heads.items()}
    best = [name for name in sheets if likeness[name] == max(likeness.values()) >= 0]
    if not best:
        raise Mistake("this workbook is empty", "it needs a visible sheet with a header, and rows below that")
    if len(best) > 1:
        hint = "save the one you mean as a file of its own, or hide the others"
        raise Mistake(f"{len(best)} sheets could hold the predictions: {listing(best)}", hint)
    return table_below(heads[best[0]], sheets[best[0]], request)


def _batches(sheet: CalamineSheet) -> Iterator[Batch]:
    if sheet.start is None:
        return
    # Rows come from the top of the sheet, however far down its first cell is.
    line = sheet.start[0] + 1
    rows, size = islice(sheet.iter_rows(), line - 1, None), HEAD_ROWS
    while batch := [list(map(_text, row)) for row in islice(rows, size)]:
        yield Batch(line, batch)
        line, size = line + len(batch), batch_size(sheet.width)


def _text(cell: object) -> str:
    """A sheet keeps every number as a float, so 3 arrives as 3.0."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
