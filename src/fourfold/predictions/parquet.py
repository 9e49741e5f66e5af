"""Parquet files, through the optional pyarrow. Only the chosen columns are read."""

from collections.abc import Iterator
from dataclasses import astuple
from itertools import repeat
from typing import Any, BinaryIO

from fourfold.predictions.columns import choose_columns
from fourfold.predictions.requests import PredictionsFile
from fourfold.predictions.tables import Batch, Table, batch_size
from fourfold.problems import Mistake, Place


def read_parquet(file: BinaryIO, request: PredictionsFile) -> Table:
    try:
        import pyarrow.parquet
    except ImportError:
        hint = "install it with: pip install 'fourfold[parquet]'; or save the file as CSV"
        raise Mistake("reading Parquet needs pyarrow, which is not installed", hint) from None
    try:
        source = pyarrow.parquet.ParquetFile(file)
    except (pyarrow.ArrowException, OSError) as error:
        raise _unreadable(error) from None
    place = Place(request.path)
    choice = choose_columns(source.schema_arrow.names, request, place)
    # A list of scores, one for each class, is left to be refused only if it is needed.
    for name in filter(None, (choice.columns.true, choice.columns.pred)):
        if pyarrow.types.is_nested(kind := source.schema_arrow.field(name).type):
            raise Mistake(f"the column '{name}' holds {kind}, not labels", "save one label in each row")
    names = [name for name in astuple(choice.columns) if name is not None]
    return Table(place, names, choice, _batches(source, names), sample=())


def _batches(source: Any, names: list[str]) -> Iterator[Batch]:
    import pyarrow

    line, size = 1, batch_size(len(names))
    try:
        for chunk in source.iter_batches(columns=names, use_threads=False):
            columns = [_texts(chunk.column(name)) for name in names]
            for start in range(0, len(chunk), size):
                # The last cell stands for the unread columns, so that no row passes for an empty one.
                rows = list(zip(*(column[start : start + size] for column in columns), repeat("…")))
                yield Batch(line + start, rows)
            line += len(chunk)
    except (pyarrow.ArrowException, OSError) as error:
        raise _unreadable(error) from None


def _texts(column: Any) -> list[str]:
    """Values as they print, which for a float32 is 0.3 and not 0.30000001192."""
    import pyarrow
    import pyarrow.compute

    if pyarrow.types.is_nested(column.type):
        return [str(column.type)] * len(column)
    missing = column.is_null(nan_is_null=True)
    texts: list[str] = pyarrow.compute.if_else(missing, "", column.cast(pyarrow.string())).to_pylist()
    return texts


def _unreadable(error: Exception) -> Mistake:
    return Mistake(f"cannot read this file as Parquet: {error}", "write it again, or save it as CSV")
