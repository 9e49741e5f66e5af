"""Fills fields from lists, and from the columns of NumPy, pandas and Polars. A row's position stands for its line."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.metrics.cases import packed
from fourfold.metrics.labels import LabelRules, canonical
from fourfold.predictions.alignment import fit, is_plainly_better
from fourfold.predictions.dataset import Model
from fourfold.predictions.fields import Labels, RowCounts, Scores, Weights
from fourfold.predictions.label_checks import missing_spellings
from fourfold.predictions.numerals import is_numeral
from fourfold.predictions.probabilities import find_probabilities
from fourfold.predictions.sample import Sample
from fourfold.problems import Failure, Mistake, Place, listing


def text_of(value: Any) -> str:
    """A value as a file would hold it. None and NaN are empty."""
    return "" if value is None or (isinstance(value, (float, np.floating)) and value != value) else str(value)


def as_array(column: Any, name: str) -> NDArray[Any]:
    """A column with one dimension, or a table with two."""
    if isinstance(column, (str, bytes, Mapping, set)) or not (isinstance(column, Iterable) or hasattr(column, "shape")):
        raise Mistake(
            f"'{name}' must be a list or a column of values, not {type(column).__name__}", "give one for each case"
        )
    if isinstance(column, np.ma.MaskedArray):
        column = column.tolist()  # which has None for what is masked
    if hasattr(column, "__array__"):
        values = np.asarray(column)
    else:
        # As objects, a None or a NaN among words stays what it is.
        items = list(column)
        values = np.array(items, dtype=object)
        if {type(item) for item in values.flat} in ({int}, {float}, {bool}, {int, float}):
            values = np.array(items)
    if values.ndim not in (1, 2):
        raise Mistake(f"'{name}' has {values.ndim} dimensions", "give one value for each case")
    return values[:, 0] if values.shape[1:] == (1,) else values


def fill_field[F: (Labels, Scores, Weights, RowCounts)](field: F, column: Any, size: int | None = None) -> F:
    """`size` is how many values 'y_true' has."""
    values = as_array(column, field.name)
    if values.ndim == 2:
        hint = "give one value for each case; a probability for each class goes in y_score"
        raise Mistake(f"'{field.name}' has {values.shape[1]} columns", hint)
    if size is not None and len(values) != size:
        raise Mistake(f"'y_true' has {size:,} values but '{field.name}' has {len(values):,}", "give one for each case")
    if isinstance(field, Labels):
        _fill_labels(field, values)
        return field
    if values.dtype.kind in "biuf":
        with suppress(ValueError):
            # A float32 is the decimal that it prints as, so that 0.7 is at a threshold of 0.7.
            exact = values.astype(str) if values.dtype in (np.float32, np.float16) else values
            field.values = field.from_floats(exact.astype(np.float64))
            return field
    for row, value in enumerate(values.tolist()):
        try:
            field.values.append(field.from_text(text_of(value), Place(field.name, row)))
        except Mistake as mistake:
            raise Failure(mistake.at(Place(field.name, row))) from None
    return field


def _fill_labels(field: Labels, values: NDArray[Any]) -> None:
    if values.dtype.kind in "biuf":
        distinct, firsts, positions = np.unique(values, return_index=True, return_inverse=True)
        texts = [text_of(value) for value in distinct]
    else:
        cells = [value if type(value) is str else text_of(value) for value in values.tolist()]
        first = dict(zip(reversed(cells), range(len(cells) - 1, -1, -1), strict=True))
        texts, firsts = list(first), np.array(list(first.values()), np.intp)
        position = {text: at for at, text in enumerate(texts)}
        positions = np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))
    codes = np.zeros(len(texts), np.uint16)
    for at in np.argsort(firsts).tolist():
        codes[at] = field.from_text(texts[at], Place(field.name, int(firsts[at])))
    field.values = packed(codes[positions])


def probabilities_of(
    name: str, table: NDArray[Any], headers: Iterable[Any], columns: Sequence[Labels], rules: LabelRules
) -> dict[str, Scores]:
    """A table's columns by class: going by their headers, or else in the order of `labels` or of scikit-learn."""
    missing = missing_spellings([column.spellings for column in columns], rules)
    seen = {canonical(spelling) for column in columns for spelling in column.spellings.keys() - missing}
    header = [str(one) for one in headers]
    sample = Sample(header, [list(map(text_of, row)) for row in table[:200].tolist()], whole=False)
    by_header = find_probabilities(sample, header, {label.casefold() for label in seen})
    if len(by_header) == table.shape[1]:
        order = sorted(by_header, key=lambda label: header.index(by_header[label]))
    elif rules.labels:
        order = list(rules.labels)
    elif seen <= (numbered := {str(at): at for at in range(table.shape[1])}).keys():
        order = list(numbered)
    else:
        order = sorted(seen, key=float if all(map(is_numeral, seen)) else str)
    if len(order) != table.shape[1]:
        raise Mistake(
            f"'{name}' has {table.shape[1]} columns, but there are {len(order)} classes: {listing(order)}",
            "list the classes in the order of its columns, as in labels=model.classes_",
        )
    size = len(columns[0].values)
    found = {label: fill_field(Scores(f"{name}[:, {at}]"), table[:, at], size) for at, label in enumerate(order)}
    stacked = np.array([column.values for column in found.values()])
    if (stacked < 0).any() or (abs(stacked.sum(axis=0) - 1) > 0.006 * len(order)).any():
        hint = "give what predict_proba returns, or the positive class's column alone"
        raise Mistake(f"the columns of '{name}' are not probabilities that add up to 1", hint)
    if len(by_header) != table.shape[1]:
        _check_order(name, order, stacked, columns[0], is_guess=not rules.labels)
    return found


def _check_order(name: str, order: Sequence[str], table: NDArray[Any], true: Labels, *, is_guess: bool) -> None:
    """Raises Mistake if the columns, which are the rows of `table`, plainly follow another order of the classes.

    A stated order is tried against the sorted ones: scikit-learn has '10' before '2'. A guess is tried against any.
    """
    likeliest = table.argmax(axis=0)

    def hits(labels: Sequence[str]) -> tuple[int, float]:
        """How many cases this order gets right, and how many of those are beyond chance."""
        position = {label: at for at, label in enumerate(labels)}
        positions = np.array([position.get(canonical(spelling), len(order)) for spelling in true.spellings])
        actual = positions[np.asarray(true.values)]
        right = int((actual == likeliest).sum())
        return right, right - float(np.bincount(likeliest, minlength=len(order) + 1)[actual].mean())

    rivals = [sorted(order), sorted(order, key=float)] if all(map(is_numeral, order)) else [sorted(order)]
    if is_guess:
        rivals.append(_order_by_fit(table, true))
    ours, our_gain = hits(order)
    for rival in rivals:
        theirs, their_gain = hits(rival)
        if their_gain - our_gain > 3 * sqrt(theirs + ours):
            raise Mistake(
                f"the columns of '{name}' were taken as {listing(order, 5)}, but fit {listing(rival, 5)} far better",
                "give labels=model.classes_, or a DataFrame whose columns are named after the classes",
            )


def _order_by_fit(table: NDArray[Any], true: Labels) -> list[str]:
    """Gives each true class, from the commonest down, the free column that its cases raise most."""
    codes, labels = np.asarray(true.values), list(map(canonical, true.spellings))
    sizes = np.bincount(codes)
    rises = np.array([np.bincount(codes, column) / sizes - column.mean() for column in np.nan_to_num(table)])
    order = ["?"] * len(table)
    for code in np.argsort(-sizes).tolist():
        free = [at for at, label in enumerate(order) if label == "?"]
        if free and labels[code] and labels[code] not in order:
            order[free[rises[free, code].argmax()]] = labels[code]
    return order


def check_indexes(columns: Mapping[str, Any], true: Labels, models: Mapping[str, Model]) -> None:
    """Raises Mistake if pandas would pair two of the columns in another way than by position.

    `models` has each column of a model's output by itself. One that fits plainly better by position than by the
    other's index was only numbered afresh.
    """

    def is_in_place(name: str, rows: NDArray[np.intp]) -> bool:
        model = models.get(name)
        return model is not None and is_plainly_better(fit(true, model), fit(true, model, model_rows=rows))

    indexes = {name: one.index for name, one in columns.items() if hasattr(getattr(one, "index", None), "get_indexer")}
    for (first, ours), (second, theirs) in combinations(indexes.items(), 2):
        if ours.equals(theirs) or ours.nlevels != theirs.nlevels or not (ours.is_unique and theirs.is_unique):
            continue
        rows = theirs.get_indexer(ours)
        # Predictions that were numbered afresh say nothing of where a weight or a group belongs.
        is_afresh = first in models and second not in models and np.array_equal(ours, np.arange(len(ours)))
        if is_afresh or (rows < 0).any():
            continue
        # What is in the truth's own order needs no more proof.
        is_settled = {name: "y_true" in indexes and indexes[name].equals(indexes["y_true"]) for name in (first, second)}
        orders = ((first, ours.get_indexer(theirs)), (second, rows))
        if not all(is_settled[name] or is_in_place(name, order) for name, order in orders):
            raise Mistake(
                f"'{second}' has the index of '{first}', but in another order",
                f"add .loc[{first}.index] to match them by index, or .to_numpy() to match them by position",
            )
