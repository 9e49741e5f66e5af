"""Reads a predictions file, and any second file that it is matched with.

1. Open each file as a table (`opening.py`). A saved matrix becomes grouped rows (`matrices.py`).
2. Choose the columns from the header and the first rows (`columns.py`).
3. Read those columns (`rows.py`), and put a second file's in the order of the first (`second_files.py`).
4. Apply the rules that hold for predictions from anywhere (`interpreting.py`).
"""

import posixpath
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from fourfold.metrics.labels import canonical
from fourfold.metrics.scenario import Note
from fourfold.predictions.areas import area_finder
from fourfold.predictions.columns import choose_columns, choose_truth
from fourfold.predictions.counting import find_count, find_weight
from fourfold.predictions.dataset import Dataset, Model
from fourfold.predictions.fields import Labels
from fourfold.predictions.file_fields import FileFields
from fourfold.predictions.interpreting import interpret
from fourfold.predictions.matrices import as_rows, is_matrix, without_outer_headings
from fourfold.predictions.names import Strength, columns_named, is_id, role_of
from fourfold.predictions.opening import open_table, refuse_summary, with_header
from fourfold.predictions.requests import NONE, Columns, Predictions, PredictionsFile, ReadProgress
from fourfold.predictions.second_files import SecondFiles
from fourfold.predictions.stacks import possible_stacks, refuse_candidates, refuse_stack
from fourfold.predictions.tables import InputTable
from fourfold.predictions.totals import possible_totals, refuse_group_of_sums
from fourfold.problems import Failure, Mistake, fail

# Gives the file that a path in a request stands for.
Locate = Callable[[str], Path]


def read_predictions(request: PredictionsFile, locate: Locate, progress: ReadProgress | None = None) -> Predictions:
    with ExitStack() as closing:
        table = open_table(locate(request.path), request.path, request.columns, closing, progress)
        if request.columns.true is None:
            refuse_summary(table)
            table = without_outer_headings(table)
        if is_matrix(table, request):
            table, request = as_rows(table, request)
        second = {}
        for role in ("true", "against"):
            name = getattr(request.columns, role)
            if name is not None and not columns_named(table.header, name):
                path = posixpath.normpath(posixpath.join(request.folder, name.replace("\\", "/")))
                if locate(path).is_file():
                    opened = open_table(locate(path), path, Columns(), closing)
                    second[role] = with_header(opened, "y_true" if role == "true" else "y_pred")
        table = with_header(table, "y_pred" if "true" in second else None)
        data, columns = _dataset(table, second.get("true"), second.get("against"), request)
    scenario = interpret(data)
    if scenario.against is not None:
        scenario = replace(
            scenario, against=replace(scenario.against, name=columns.against or columns.against_score or "")
        )
    if request.rows is not None:
        note = Note(f"{request.rows}_rows", "", f"Read as a saved matrix, whose rows are the {request.rows} classes.")
        return Predictions(replace(scenario, notes=(note, *scenario.notes)), Columns())
    scores = [", ".join(column.name for column in model.score_columns[:20]) or None for model in data.models]
    return Predictions(scenario, replace(columns, score=scores[0], against_score=scores[1] if data.against else None))


def _dataset(
    table: InputTable, truth: InputTable | None, other: InputTable | None, request: PredictionsFile
) -> tuple[Dataset, Columns]:
    """Also returns the columns that were chosen."""
    main, asked, seconds = FileFields(table), request.columns, []
    groups, classes, weights, counts = [], None, None, None
    if other is not None:
        asked = replace(asked, against=None, against_score=None)
    if truth is not None:
        seconds.append(FileFields(truth))
        true = seconds[0].labels(choose_truth(truth.sample, table.header, truth.place))
        asked, classes = replace(asked, true=None), truth.sample.classes(true.name)
        if asked.by is not None and not columns_named(table.header, asked.by):
            groups = seconds[0].groups(columns_named(truth.header, asked.by)[:1])
            asked = replace(asked, by=None) if groups else asked
        if count := _amounts_in(truth, true.name, "count", asked.count, table.header):
            counts, asked = seconds[0].counts(count), replace(asked, count=NONE)
        if weight := _amounts_in(truth, true.name, "weight", asked.weight, table.header):
            weights, asked = seconds[0].weights(weight), replace(asked, weight=NONE)
    choice = choose_columns(table.sample, replace(request, columns=asked), table.place, classes)
    used = choice.columns
    if truth is None:
        assert used.true is not None
        true = main.labels(used.true)
    else:
        used = replace(used, true=f"{true.name} of {truth.place.path}")
    data = Dataset(table.place, request.rules, true, main.chosen_model(choice, asked))
    data.threshold, data.skip_missing = request.threshold, request.skip_missing
    data.count = counts if used.count is None else main.counts(used.count)
    data.weight = weights if used.weight is None else main.weights(used.weight)
    data.groups = groups or main.groups(filter(None, [used.by]))
    data.by = data.groups[0].name if data.groups else None
    their_truth = None
    if other is not None:
        seconds.append(FileFields(other))
        data.against, their_truth = _other_model(seconds[-1], request, classes or table.sample.classes(true.name))
        used = replace(used, against=other.place.path)
    elif used.against is not None or used.against_score is not None:
        data.against = main.model(used.against, used.against_score, choice.against_probabilities)
    joins = SecondFiles(main, seconds[0] if truth else None, seconds[-1] if other else None, request.match)
    if request.keeps_groups:
        data.groups += main.groups(main.possible_groups())
        if truth is not None:
            data.groups += seconds[0].groups(set(seconds[0].possible_groups()) - set(table.header))
    own_truth = main.extra_labels(choice.columns.true) if truth is not None and choice.columns.true else None
    files = [file for file in (main, *seconds) if file.table is not other and request.columns.by is None]
    stacks = [file.extra_labels(name) for file in files for name in possible_stacks(file.table.header)]
    ids = next((main.ids(name) for name in main.free_columns() if stacks and name and is_id(name)), None)
    may_hold_totals = used.count is not None and (request.columns.by is None or data.by is not None)
    names = possible_totals(table.sample, main.unused_columns()) if may_hold_totals else []
    segments = [main.extra_labels(name) for name in names]
    if data.model.score_columns:
        area_finder.get().prepare()
    for file in (main, *seconds):
        file.read()
    joins.align(data, own_truth, their_truth)
    if other is not None and their_truth is not None:
        _check_same_truth(true, their_truth, other)
    for column in filter(None, segments):
        refuse_group_of_sums(column, data)
    try:
        if request.columns.by is None and used.pred is not None:
            refuse_candidates(table.sample, used.pred)
        for column in filter(None, stacks):
            refuse_stack(column, true, ids)
    except Mistake as mistake:
        raise Failure(mistake.at(table.place)) from None
    count, weight = (column.name if column else None for column in (data.count, data.weight))
    return data, replace(used, by=data.by, count=count, weight=weight)


def _amounts_in(truth: InputTable, true: str, role: str, asked: str | None, partners: Sequence[str]) -> str | None:
    """The column of counts or weights in a file of true labels, unless the predictions' `partners` have one."""
    if asked is not None:
        return None if columns_named(partners, asked) else next(iter(columns_named(truth.header, asked)), None)
    # Without the predictions beside them, rows cannot show that a column with a loose name counts cases.
    is_named = role == "weight" or ("count", Strength.EXPLICIT) in map(role_of, truth.header)
    if not is_named or any(role_of(name)[0] == role for name in partners):
        return None
    try:
        return (find_weight if role == "weight" else find_count)(truth.sample, [true])
    except Mistake as mistake:
        raise Failure(mistake.at(truth.place)) from None


def _other_model(file: FileFields, request: PredictionsFile, classes: set[str]) -> tuple[Model, Labels | None]:
    """The model in a file of its own, with the true labels if the file has them too. Its columns may be named alike."""
    table, asked = file.table, request.columns
    alike = {
        role: name
        for role in ("true", "pred", "score")
        if (name := getattr(asked, role)) and columns_named(table.header, name)
    }
    asked = Columns(**alike | ({"score": asked.against_score} if asked.against_score else {}), count=NONE, weight=NONE)
    threshold = None if asked.pred else request.threshold
    choice = choose_columns(table.sample, replace(request, columns=asked, threshold=threshold), table.place, classes)
    return file.chosen_model(choice, asked), None if choice.columns.true is None else file.labels(choice.columns.true)


def _check_same_truth(ours: Labels, theirs: Labels, table: InputTable) -> None:
    first, second = ([canonical(spelling).casefold() for spelling in one.spellings] for one in (ours, theirs))
    for row, (one, other) in enumerate(zip(ours.values, theirs.values, strict=False), 1):
        if first[one] != second[other]:
            raise fail(
                table.place,
                f"the two files differ in the true label of case {row:,}: '{first[one]}' and '{second[other]}'",
                "two models are compared case by case, so give both files the same cases, in one order or with ids",
            )
