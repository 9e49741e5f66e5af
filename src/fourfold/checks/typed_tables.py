"""Finds the values that stand in other cells of a translation's typed table than of its source's."""

from collections.abc import Iterator, Sequence

from fourfold.document.outline import Cell, Fact, Section

Row = tuple[Cell, ...]


def misplaced_values(source: Section, translation: Section) -> Iterator[tuple[Fact, Fact]]:
    """For each table, the first cell whose value belongs in another: what the source has there, and what was found."""
    ours, theirs = ([fact for fact in section.facts if fact.cells] for section in (source, translation))
    if [table.key for table in ours] != [table.key for table in theirs]:
        return  # their number or sizes differ, which has its own warning
    for table, other in zip(ours, theirs, strict=True):
        rows = zip(table.cells, _in_order_of(table.cells, other.cells), strict=True)
        values = [
            (_value(one), _value(two)) for row, other_row in rows for one, two in zip(row, other_row, strict=False)
        ]
        wanted_keys = {wanted.key for wanted, _ in values if wanted}
        found_keys = {found.key for _, found in values if found}
        for wanted, found in values:
            if wanted and found and wanted.key != found.key and found.key in wanted_keys and wanted.key in found_keys:
                yield wanted, found
                break


def _in_order_of(source: Sequence[Row], rows: Sequence[Row]) -> Sequence[Row]:
    """The rows in the source's order, if each is known by its first cell, as by a computed name. Else as they stand."""
    by_heading = {_heading(row): row for row in rows[1:]}
    headings = [_heading(row) for row in source[1:]]
    if len(by_heading) == len(headings) and by_heading.keys() == set(headings):
        return [rows[0], *(by_heading[heading] for heading in headings)]
    return rows


def _heading(row: Row) -> frozenset[tuple[str, str]]:
    return frozenset(fact.key for fact in row[0])


def _value(cell: Cell) -> Fact | None:
    """The cell's one value, number or formula. None if it has none or several, as a sentence may."""
    values = {fact.key: fact for fact in cell if fact.kind in ("value", "number", "formula")}
    return next(iter(values.values())) if len(values) == 1 else None
