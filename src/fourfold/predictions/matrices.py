"""A saved confusion matrix, as a table with a row for each of its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fourfold.metrics.labels import canonical
from fourfold.metrics.matrix import MOST_CLASSES
from fourfold.predictions import numerals
from fourfold.predictions.label_checks import SUBTOTAL
from fourfold.predictions.names import marked_roles, plain, role_of
from fourfold.predictions.requests import NONE, Columns, PredictionsFile
from fourfold.predictions.tables import Batch, InputTable, Row, filled
from fourfold.problems import Mistake, Place, fail

COLUMNS = Columns("actual", "predicted", NONE, "count", NONE)
ROLE_WORD = re.compile(
    r"(?i)(?<![a-z])(?:actual|true|truth|observed|reference|predicted|prediction|pred)(?![a-z])(?:[ ._]as[ ._])?"
    "|실제값?|예측값?|정답"
)
MARKS = " _:=-()[]"  # around a class in a heading


def without_outer_headings(table: InputTable) -> InputTable:
    """A matrix with a word such as Actual in a column before its labels, as one with that word in its corner."""
    top = [*table.above, (table.place.line, table.header)]
    rows = [*(row for _, row in top), *table.first_rows]
    for at, row in enumerate(rows[: len(top) + 1]):
        across, body = row[2 : filled(row)], rows[at + 1 :]
        if len(across) < 2 or len(body) < 2 or not all(_holds_counts(other[2:]) for other in body[:20]):
            continue
        outer = {other[0].strip() for other in body if not SUBTOTAL.fullmatch(plain("".join(other[:1])))} - {""}
        if len(outer) != 1 or role_of(corner := outer.pop())[0] not in ("true", "pred"):
            continue
        down = ["".join(other[1:2]) or other[0] for other in body]
        if len(set(down)) == len(down) and len(set(map(_label, down)) & set(map(_label, across))) > 1:
            (line, _), *below = [*top, *_lines(table)][at:]
            batches = [Batch(line, [["".join(other[1:2]) or other[0], *other[2:]]]) for line, other in below]
            # The heading of the totals may stand a row above those of the classes.
            above = rows[at - 1][filled(row) :] if at else []
            return replace(
                table,
                place=Place(table.place.path, line),
                header=[corner, *across, *(cell for cell in above if SUBTOTAL.fullmatch(plain(cell)))],
                parts=iter(batches),
                first_rows=[batch.rows[0] for batch in batches],
                above=(),
            )
    return table


def is_matrix(table: InputTable, request: PredictionsFile) -> bool:
    """Whether the labels down the first column come again along the header, with numbers between them."""
    if request.rows is not None:
        return True
    rows, width = table.first_rows, filled(table.header)
    if request.columns != Columns() or not rows or not all(_holds_counts(row[1:width]) for row in rows[:20]):
        return False
    if role_of(table.header[0])[0] == "true" and any(map(table.sample.has_fractions, table.header[1:width])):
        return False  # a few rows with a probability for each class
    down, across = [_label(row[0]) for row in rows], [_label(cell) for cell in table.header[1:width]]
    if len(set(down)) == len(down) > 1 and len(across) > 1 and (set(across) <= set(down) or set(down) <= set(across)):
        return True
    # Numbers too large to be classes tell a bare matrix from predictions that lack a header.
    cells = (numerals.number(cell, {".": ".", ",": ""}) or 0 for row in (table.header, *rows) for cell in row)
    return _is_bare(table) and max(cells) >= width


def as_rows(table: InputTable, request: PredictionsFile) -> tuple[InputTable, PredictionsFile]:
    """The matrix as grouped rows, each with the line that it came from, and the request that reads those."""
    lines = _lines(table)
    header = list(table.header[: filled(table.header)])
    if _is_bare(table) or (header[0] and _all_numbers(header) and len(lines) == len(header)):
        # With no labels down its side, the classes are numbered from 0, as scikit-learn orders them.
        if len(lines) < len(header):
            lines.insert(0, (table.place.line, header))
            header = [str(at) for at in range(len(header))]
        lines = [(line, [label, *row]) for label, (line, row) in zip(header, lines, strict=True)]
        header.insert(0, "")
    if not {_label(row[0]) for _, row in lines} & set(map(_label, header[1:])):
        message = "this is not a saved matrix: no label down its first column is in its header"
        raise fail(table.place, message, "mend the labels, or leave out --rows if each row is a prediction")
    for line, row in lines:
        if len(row) < len(header) or not 1 < filled(row) <= len(header):
            message = f"this row of the matrix has {filled(row) - 1} counts, but there are {len(header) - 1} classes"
            raise fail(Place(request.path, line), message, "give a count for each, even where it is 0")
    lines, header = _without_totals(lines, header, table)
    rows = request.rows or _orientation(header, [row[0] for _, row in lines], table.place)
    batches = []
    for line, row in lines:
        for label, count in zip(header[1:], row[1:], strict=False):
            pair = [_label(row[0]), _label(label)]
            batches.append(Batch(line, [[*(pair if rows == "actual" else reversed(pair)), count]]))
    cells = InputTable(table.place, ["actual", "predicted", "count"], iter(batches), [], False, has_margins=False)
    columns = replace(COLUMNS, against=request.columns.against, by=request.columns.by)
    return cells, replace(request, columns=columns, rows=rows)


def _lines(table: InputTable) -> list[tuple[int, Row]]:
    lines: list[tuple[int, Row]] = []
    for part in table.parts:
        for batch in [part] if isinstance(part, Batch) else part.batches(range(len(table.header))):
            lines += batch.numbered()
            if len(lines) > MOST_CLASSES + 1:
                message = f"this has more rows than a matrix of {MOST_CLASSES:,} classes"
                raise fail(table.place, message, "leave out --rows, which is for a saved confusion matrix")
    return lines


def _all_numbers(cells: Sequence[str]) -> bool:
    return all(map(numerals.is_numeral, cells))


def _holds_counts(cells: Sequence[str]) -> bool:
    """A pivot table leaves a cell empty where its count is 0."""
    numbers = [cell for cell in cells if cell.strip()]
    return bool(numbers) and _all_numbers(numbers)


def _is_bare(table: InputTable) -> bool:
    """Whether it is a square of numbers, with no labels at all."""
    rows = [table.header, *table.first_rows]
    return len(rows) > 1 and all(len(row) == len(rows) and _all_numbers(row) for row in rows)


def _label(cell: str) -> str:
    """The class in a heading such as 'Predicted: no' or 'true_1'. In 'Actual True', the first word is the role."""
    rest = ROLE_WORD.sub("", cell, count=1).strip(MARKS)
    return canonical(rest if rest and rest != cell.strip(MARKS) else cell)


def _orientation(header: Row, side: Row, place: Place) -> str:
    """What the rows are, going by the words beside the labels, or by the first such word in the corner."""

    def roles(cells: Row) -> set[str]:
        return {role for cell in cells if _label(cell) != canonical(cell) for role in marked_roles(cell)[:1]}

    opposite = {"true": "pred", "pred": "true"}
    said = roles(side) | {opposite.get(role, "") for role in roles(header[1:])}
    if not said and (corner := marked_roles(header[0])[:1] or [role_of(header[0])[0] or ""]) != [""]:
        said = set(corner)
    if said not in ({"true"}, {"pred"}):
        raise fail(
            place,
            "this looks like a saved confusion matrix, but it does not say which way round it is",
            "say what its rows are with --rows actual, as in scikit-learn, or --rows predicted (rows: in a scenario)",
        )
    return "actual" if said == {"true"} else "predicted"


def _without_totals(
    lines: list[tuple[int, Row]], header: list[str], table: InputTable
) -> tuple[list[tuple[int, Row]], list[str]]:
    """A last row or column called All or Total is left out, if it is the sum of the others."""
    marks, counts = numerals.count_marks(table.separator == ";"), []
    for line, row in lines:
        try:
            counts.append([numerals.count(cell, marks) if cell.strip() else 0 for cell in row[1 : len(header)]])
        except Mistake as mistake:
            hint = "a saved matrix must hold numbers of cases; shares do not say how many there were"
            raise fail(Place(table.place.path, line), mistake.message, hint) from None
    lines = [(line, [row[0], *map(str, found)]) for (line, row), found in zip(lines, counts, strict=True)]
    if SUBTOTAL.fullmatch(plain(header[-1])) and all(sum(row[:-1]) == row[-1] for row in counts):
        header = header[:-1]
    sums = [sum(column) for column in zip(*counts[:-1], strict=True)]
    if lines and SUBTOTAL.fullmatch(plain(lines[-1][1][0])) and counts[-1] == sums:
        lines = lines[:-1]
    return lines, header
