"""Spreadsheets: the one sheet that holds predictions, with its own row numbers."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from fourfold.predictions.names import role_of
from fourfold.predictions.requests import Columns
from fourfold.predictions.tables import HEAD_ROWS, Batch, InputTable, batch_size, find_header, table_below
from fourfold.problems import Mistake, Place, fail, listing

# calamine holds every cell up to a sheet's last, at 32 bytes each, however few of them are filled.
MOST_EMPTY_CELLS = 1_000_000
SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
EXTENT = re.compile(rb'<dimension ref="(?:[A-Z]+[0-9]+:)?([A-Z]+)([0-9]+)"')
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)([0-9]+)"[^>]*(?<!/)><(?:v|is|f)')

Cell = tuple[int, int]  # a row and a column, from 0


def read_workbook(file: IO[bytes], path: str, asked: Columns) -> InputTable:
    try:
        _refuse_stray_cells(file, path)
        merges = _may_have_merged_cells(file)
        workbook = CalamineWorkbook.from_filelike(file)
        sheets = {
            about.name: _batches(workbook.get_sheet_by_name(about.name, load_merged_cells=merges), merges)
            for about in workbook.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        hint = "save it again as xlsx with no password, or as CSV; unpack it if it is an archive"
        raise Mistake(f"cannot read this file as a workbook: {error}", hint) from None
    heads = {name: next(batches, Batch(1, [])) for name, batches in sheets.items()}
    likeness = {name: find_header(head, asked)[0] for name, head in heads.items()}
    best = [name for name in sheets if likeness[name] == max(likeness.values()) >= 0]
    if not best:
        raise Mistake("this workbook is empty", "it needs a visible sheet with a header, and rows below that")
    if len(best) > 1:
        hint = "save the one you mean as a file of its own, or hide the others"
        raise Mistake(f"{len(best)} sheets could hold the predictions: {listing(best)}", hint)
    return table_below(heads[best[0]], sheets[best[0]], path, asked)


def _refuse_stray_cells(file: IO[bytes], path: str) -> None:
    """One cell far from the rest would make a small xlsx file take gigabytes."""
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            for sheet in archive.infolist():
                if not SHEET.fullmatch(sheet.filename):
                    continue
                room = MOST_EMPTY_CELLS + sheet.file_size
                with archive.open(sheet) as xml:
                    stated = EXTENT.search(start := xml.read(4000))
                    if stated and _column_number(stated[1]) * int(stated[2]) <= room:
                        continue
                    cells = [(_column_number(c), int(row), c) for c, row in FILLED_CELL.findall(start + xml.read())]
                if cells and max(cells)[0] * max(row for _, row, _ in cells) > room:
                    _, row, column = max(cells, key=lambda cell: cell[0] * cell[1])
                    message = f"the cell {column.decode()}{row} is filled in, far away from the others"
                    raise fail(Place(path, row), message, "delete it; Ctrl+End goes to a sheet's last cell")
    file.seek(0)


def _may_have_merged_cells(file: IO[bytes]) -> bool:
    """calamine parses an xlsx sheet a second time to find them, which costs far more than this search."""
    try:
        if not zipfile.is_zipfile(file):
            return True
        with zipfile.ZipFile(file) as archive:
            for name in filter(SHEET.fullmatch, archive.namelist()):
                with archive.open(name) as xml:
                    # The word comes at least three times, so one that is split between two blocks does not matter.
                    if any(b"mergeCell" in block for block in iter(partial(xml.read, 1 << 20), b"")):
                        return True
        return False
    finally:
        file.seek(0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _batches(sheet: CalamineSheet, merges: bool) -> Iterator[Batch]:
    if sheet.start is None:
        return
    # Rows come from the top of the sheet, however far down its first cell is.
    line = sheet.start[0] + 1
    cells: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    rows: Iterator[list[str]] = (list(map(_text, row)) for row in islice(cells, line - 1, None))
    if merges:
        rows = _filled_down(rows, sheet.merged_cell_ranges, sheet.start)
    size = HEAD_ROWS
    while batch := list(islice(rows, size)):
        yield Batch(line, batch)
        line, size = line + len(batch), batch_size(sheet.width)


def _filled_down(rows: Iterator[list[str]], merged: Iterable[tuple[Cell, Cell]], start: Cell) -> Iterator[list[str]]:
    """A merged cell is saved in its first row only, but belongs to each of its rows that holds anything else.

    That is so of an outer label. Several cells over the very same rows are one tall row, and a heading is no label.
    """
    columns = defaultdict(list)
    for (first, column), (last, _) in merged:
        columns[first, last].append(column - start[1])
    starting = defaultdict(list)
    for (first, last), (column, *others) in columns.items():
        if not others and first < last:
            starting[first].append((column, last))
    spans: dict[int, tuple[int, str]] = {}  # by column: the last row, and the text
    for number, row in enumerate(rows, start[0]):
        if any(row):
            for at, (last, text) in spans.items():
                if number <= last:
                    row[at] = text
        spans |= {
            at: (last, row[at])
            for at, last in starting.get(number, ())
            if 0 <= at < len(row) and not _is_heading(row[at])
        }
        yield row


def _is_heading(text: str) -> bool:
    """Whether it names the truth or the predictions. TRUE is a label."""
    return role_of(text)[0] in ("true", "pred") and text.casefold() != "true"


def _text(cell: object) -> str:
    """A sheet keeps every number as a float, so 3 arrives as 3.0."""
    if isinstance(cell, CellError):
        return cell.value
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
