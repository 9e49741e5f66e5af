"""Columns of ids, kept and matched in Arrow: a million Python strings would take several times the time and memory."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

lazy import numpy as np
lazy import pyarrow as pa
lazy import pyarrow.compute as pc

from fourfold.problems import Place


class IdBlock(NamedTuple):
    cells: Any  # an Arrow array of text
    lines: Sequence[int]


@dataclass
class IdCells:
    """Cells in the order read, with the line of each."""

    lines: array[int] = field(default_factory=lambda: array("q"))
    _parts: list[Any] = field(default_factory=list)  # Arrow arrays, and lists of the cells that came one by one

    def __len__(self) -> int:
        return len(self.lines)

    def extend(self, more: IdBlock | list[tuple[str, int]]) -> None:
        if isinstance(more, IdBlock):
            self._parts.append(more.cells)
            self.lines.extend(more.lines)
            return
        if not self._parts or not isinstance(self._parts[-1], list):
            self._parts.append([])
        for cell, line in more:
            self._parts[-1].append(cell)
            self.lines.append(line)

    def keys(self) -> Any:
        """An Arrow array of the ids, unpadded. Whole numbers that have passed through floats give the same ones."""
        parts = [_as_arrow(part) if isinstance(part, list) else part for part in self._parts or [[]]]
        keys = pc.utf8_trim_whitespace(pa.concat_arrays(parts))
        if pc.any(pc.ends_with(keys, pattern=".0")).as_py():
            keys = pc.replace_substring_regex(keys, pattern=r"\.0$", replacement="")
        return keys

    def ascending(self) -> Any:
        """The rows in the order of their ids, as a NumPy index. Digits go by value, so img2 comes before img10."""
        keys = self._numbers()
        if keys is None:
            keys = pc.replace_substring_regex(self.keys(), pattern="([0-9]+)", replacement="0" * 20 + r"\1")
            keys = pc.replace_substring_regex(keys, pattern="0*([0-9]{20,})", replacement=r"\1")
        return np.from_dlpack(pc.sort_indices(keys))

    def are_shuffled_row_numbers(self) -> bool:
        """Whether they are consecutive whole numbers, from any start, in another order than ascending."""
        if (keys := self._numbers()) is None:
            return False
        numbers = np.from_dlpack(keys)
        return bool((np.diff(np.sort(numbers)) == 1).all() and (np.diff(numbers) != 1).any())

    def _numbers(self) -> Any:
        """An Arrow array of the ids as integers, or None if any is not one."""
        try:
            return self.keys().cast("int64")
        except ValueError:
            return None


@dataclass
class Ids:
    """The field that matches the rows of two files."""

    name: str
    values: IdCells = field(default_factory=IdCells)

    @property
    def shown(self) -> str:
        """The column, as a message names it."""
        return f"'{self.name}'" if self.name else "the unnamed column"

    def from_arrow(self, column: Any, place_of: Callable[[int], Place]) -> IdBlock:
        if column.null_count or pa.types.is_nested(column.type):
            raise ValueError("a gap, or no id")
        lines: Sequence[int] = range(place_of(0).line, place_of(len(column) - 1).line + 1)
        if len(lines) != len(column):
            lines = [place_of(row).line for row in range(len(column))]
        return IdBlock(column.cast(pa.large_string()), lines)

    def from_texts(self, cells: Sequence[str]) -> IdBlock:
        raise ValueError("each needs its line")

    def from_text(self, cell: str, place: Place) -> tuple[str, int]:
        return cell, place.line


def _as_arrow(cells: Sequence[str]) -> Any:
    """Built from buffers, since `pyarrow.array` would import pandas."""
    encoded = [cell.encode(errors="replace") for cell in cells]
    offsets = array("q", accumulate(map(len, encoded), initial=0))
    return pa.LargeStringArray.from_buffers(len(cells), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))
