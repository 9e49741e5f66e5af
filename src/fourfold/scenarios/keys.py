"""The keys of a scenario file."""

from fourfold.metrics.labels import canonical
from fourfold.metrics.matrix import CELLS, MOST_CLASSES, Counts
from fourfold.yamlfiles import fields
from fourfold.yamlfiles.fields import COUNT_SCHEMA, SCALAR_SCHEMA, TEXT_SCHEMA, KeyedValue, YamlField
from fourfold.yamlfiles.nodes import YamlNode

_CELL_FIELDS = {cell: YamlField(fields.read_count, COUNT_SCHEMA, f"How many {cell.upper()}.") for cell in CELLS}


def _counts(node: YamlNode, name: str) -> Counts:
    given = fields.read_map(node, _CELL_FIELDS, f"'{name}'")
    if missing := [cell for cell in CELLS if cell not in given]:
        raise node.failure(f"'counts' lacks {', '.join(missing)}", "give all of tp, fn, fp and tn, even where 0")
    return Counts(*(given[cell].value for cell in CELLS))


def _labels(node: YamlNode, name: str) -> dict[str, KeyedValue | None]:
    """Each class in order, with its name if it has one."""
    entries: list[tuple[YamlNode, YamlNode | None]] = [*node.pairs]
    if not node.is_map:
        for item in fields.read_list(node, name):
            entries += item.pairs or [(item, None)]
    if len(entries) > MOST_CLASSES:
        raise node.failure(f"there are {len(entries):,} classes, over the limit of {MOST_CLASSES:,}", "merge some")
    labels: dict[str, KeyedValue | None] = {}
    for key, value in entries:
        if (label := canonical(fields.read_scalar(key, name))) in labels:
            raise key.failure(
                f"the label '{label}' is listed twice", "1, 1.0 and true are one label, as are 0 and false"
            )
        labels[label] = fields.read_text(value, label) if value and value.value != "" else None
    if len(labels) < 2:
        raise node.failure("'labels' needs two classes or more", "separate them with commas, as in [spam, ham]")
    return labels


def _matrix(node: YamlNode, name: str) -> tuple[tuple[int, ...], ...]:
    rows = node.items
    if len(rows) > MOST_CLASSES:
        raise node.failure(f"there are {len(rows):,} classes, over the limit of {MOST_CLASSES:,}", "merge some")
    if len(rows) < 2:
        raise node.failure("'matrix' must be a list of two rows or more", "write it as [[2, 2], [1, 5]]")
    cells = []
    for row in rows:
        if len(items := fields.read_list(row, name)) != len(rows):
            raise row.failure(
                f"this row has {len(items)} counts, but the matrix has {len(rows)} rows",
                "a matrix is square; inside [ ] a comma ends a value, so write 1820 for 1,820",
            )
        cells.append(tuple(fields.read_count(item, name) for item in items))
    return tuple(cells)


def _column(description: str, item: object) -> YamlField:
    """A list of values, or with `file` the name of a column; which one is settled later."""
    return YamlField(lambda node, _: node, {"type": ["array", "string"], "items": item}, description)


FIELDS = {
    "title": YamlField(fields.read_text, TEXT_SCHEMA, "Names the scenario in figures and tables."),
    "labels": YamlField(
        _labels,
        {"type": ["array", "object"], "items": TEXT_SCHEMA, "additionalProperties": TEXT_SCHEMA},
        "The classes in order: a list, or a map from each label to its name.",
    ),
    "positive": YamlField(fields.read_scalar, SCALAR_SCHEMA, "The label of the positive class."),
    "counts": YamlField(_counts, fields.map_schema(_CELL_FIELDS, CELLS), "The four cells."),
    "y_true": _column("The true labels, their column in 'file', or a file of them.", SCALAR_SCHEMA),
    "y_pred": _column("The predicted labels, or their column in 'file'.", SCALAR_SCHEMA),
    "y_score": _column("Scores for the positive class, or their column in 'file'.", {"type": "number"}),
    "threshold": YamlField(
        fields.read_number, {"type": "number"}, "A score at or above it is positive. The default is 0.5."
    ),
    "matrix": YamlField(
        _matrix,
        {"type": "array", "minItems": 2, "items": {"type": "array", "items": COUNT_SCHEMA}},
        "Rows are actual and columns predicted, in the order of 'labels'.",
    ),
    "file": YamlField(
        fields.read_scalar, {"type": "string"}, "A CSV, TSV, JSON Lines, xlsx or Parquet file, relative to this one."
    ),
    "count": YamlField(
        fields.read_scalar, {"type": "string"}, "The column of 'file' that says how many cases a row stands for."
    ),
    "weight": _column("Sample weights, or their column in 'file'.", {"type": "number", "minimum": 0}),
    "skip_missing": YamlField(
        fields.read_boolean, {"type": "boolean"}, "Leaves out the rows that have no truth or no prediction."
    ),
    "rows": YamlField(
        fields.one_of("actual", "predicted"),
        {"enum": ["actual", "predicted"]},
        "What the rows are, in 'matrix' or in a 'file' that holds a saved matrix.",
    ),
    "match": YamlField(
        fields.one_of("id", "order"), {"enum": ["id", "order"]}, "How a second file's rows are matched with 'file'."
    ),
    "against": YamlField(
        fields.read_scalar, {"type": "string"}, "Another model's predictions: a column of 'file', or a file."
    ),
    "against_score": YamlField(fields.read_scalar, {"type": "string"}, "The column of another model's scores."),
    "by": YamlField(
        fields.read_scalar, {"type": "string"}, "The column of 'file' whose groups a report gives results for."
    ),
    "case": YamlField(
        fields.one_of("keep", "ignore"),
        {"enum": ["keep", "ignore"]},
        "Whether labels that differ only in letter case are separate classes (keep) or one (ignore).",
    ),
}
SCHEMA = fields.map_schema(FIELDS)
