"""Reads a scenario file, in any of its forms, as far as it can be read without a job."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from fourfold.metrics.labels import LabelRules, find_classes, rest_of
from fourfold.metrics.matrix import CELLS, Matrix
from fourfold.metrics.scenario import Scenario
from fourfold.predictions.dataset import Dataset, Model
from fourfold.predictions.fields import Labels, Scores, Weights
from fourfold.predictions.interpreting import interpret
from fourfold.predictions.names import KEYS
from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.problems import Failure, Mistake, Problem, fail, listing
from fourfold.scenarios.keys import FIELDS
from fourfold.scenarios.spec import ScenarioSpec, with_rows
from fourfold.yamlfiles import fields
from fourfold.yamlfiles.fields import KeyedValue
from fourfold.yamlfiles.nodes import YamlNode, parse_yaml

LISTS = ("y_true", "y_pred", "y_score", "weight")
# The key that chooses each form, and the other data keys that go with it.
FORMS = {
    "file": (*LISTS, "count", "threshold", "skip_missing", "rows", "match", "against", "against_score", "by"),
    "counts": (),
    "matrix": ("rows",),
    "y_true": (*LISTS, "threshold", "skip_missing"),
}
UNREAD = Matrix((), ())


def read_scenario(data: bytes, path: str, name: str, languages: Sequence[str]) -> ScenarioSpec:
    top = parse_yaml(data, path)
    if loose := [key for key, _ in top.pairs if str(key.value).lower() in CELLS]:
        raise loose[0].failure(
            f"'{loose[0].value}' belongs under 'counts'", "write counts: {tp: 2, fn: 2, fp: 1, tn: 5}"
        )
    given = fields.read_map(top, FIELDS, "a scenario")
    form = _form(top, given)
    value = {key: found.value for key, found in given.items()}
    place = given[form].key.place
    rules = LabelRules(
        given.get("positive", given[form]).key.place,
        tuple(value.get("labels", ())),
        value.get("positive"),
        value.get("case"),
    )
    warnings: list[Problem] = []
    title = fields.in_languages(value["title"], "the title", languages, warnings) if "title" in value else {}
    names = {
        label: fields.in_languages(text, f"the label '{label}'", languages, warnings)
        for label, text in value.get("labels", {}).items()
        if text
    }
    spec = ScenarioSpec(Scenario(name, UNREAD, None, title, names), place, warnings=tuple(warnings))
    if form == "file":
        return replace(spec, request=_file_request(path, given, rules))
    spec = _from_rows(spec, given, rules) if form == "y_true" else _from_cells(spec, given, rules)
    if spec.request is None and not spec.scenario.matrix.total:
        raise fail(place, "this scenario has no rows: every count is 0", "give it at least one case")
    return spec


def _file_request(path: str, given: dict[str, KeyedValue], rules: LabelRules) -> PredictionsFile:
    value = {key: found.value for key, found in given.items()}
    value |= {key: fields.read_scalar(value[key], key) for key in LISTS if key in value}
    folder = posixpath.dirname(path)
    return PredictionsFile(
        posixpath.normpath(posixpath.join(folder, value["file"].replace("\\", "/"))),
        Columns(**{role: value.get(KEYS.get(role, role)) for role in vars(Columns())}),
        rules,
        value.get("threshold"),
        value.get("skip_missing", False),
        value.get("rows"),
        folder,
        match=value.get("match"),
    )


def _form(top: YamlNode, given: dict[str, KeyedValue]) -> str:
    form = next((key for key in FORMS if key in given), None)
    if form is None:
        raise top.failure(
            "this scenario has no rows of data", "give 'counts', 'y_true' with 'y_pred', 'matrix' or 'file'"
        )
    for key in given:
        if key not in (form, *FORMS[form]) and key in (*FORMS, *FORMS["file"]):
            hint = "state the data in one form only" if key in (*FORMS, *LISTS) else f"'{key}' is for a 'file'"
            raise given[key].key.failure(f"'{key}' does not go with '{form}'", hint)
    return form


def _from_cells(spec: ScenarioSpec, given: dict[str, KeyedValue], rules: LabelRules) -> ScenarioSpec:
    size = len(given["matrix"].value) if "matrix" in given else 2
    if rules.labels and len(rules.labels) != size:
        message = f"there are {len(rules.labels)} labels, but the data has {size} classes"
        raise given["labels"].key.failure(message, "list one label for each")
    if "matrix" in given:
        if not rules.labels:
            raise fail(
                spec.place,
                "'matrix' needs 'labels' to say which row is which",
                "list the classes in the order of the rows; scikit-learn's order is labels: [0, 1]",
            )
        classes = find_classes([], rules)
        matrix = Matrix(classes.labels, given["matrix"].value)
        if "rows" in given and given["rows"].value == "predicted":
            matrix = matrix.transposed()
        if size > 2 and classes.positive is not None:
            label = classes.labels[classes.positive]
            matrix = Matrix.of_counts(matrix.counts(classes.positive), (label, rest_of(label)), 0)
            classes = replace(classes, positive=0)
    else:
        classes = find_classes([{} if rules.labels else {rules.positive or "1": spec.place}], rules)
        if classes.positive is None:
            raise fail(
                spec.place,
                "'counts' needs to know the positive class",
                f"add 'positive:' with one of {listing(classes.labels)}",
            )
        matrix = Matrix.of_counts(given["counts"].value, classes.labels, classes.positive)
    bare = not rules.labels and rules.positive is None
    return replace(spec, scenario=replace(spec.scenario, matrix=matrix, positive=classes.positive, bare=bare))


def _from_rows(spec: ScenarioSpec, given: dict[str, KeyedValue], rules: LabelRules) -> ScenarioSpec:
    lists = {key: fields.read_list(given[key].value, key) for key in LISTS if key in given}
    _check_lists(lists, given)
    true, model = Labels("y_true"), Model()
    data = Dataset(spec.place, rules, true, model)
    model.pred = Labels("y_pred") if "y_pred" in lists else None
    model.score = Scores("y_score") if "y_score" in lists else None
    data.weight = Weights("weight") if "weight" in lists else None
    data.threshold = given["threshold"].value if "threshold" in given else None
    data.skip_missing = "skip_missing" in given and given["skip_missing"].value
    for column in (true, model.pred, model.score, data.weight):
        if column is not None:
            _fill(column, lists[column.name])
    if model.score is not None or data.weight is not None:
        return replace(spec, request=data)
    stated = spec.scenario
    return replace(spec, scenario=with_rows(interpret(data)).named(stated.name, stated.title, stated.class_names))


def _fill(column: Labels | Scores | Weights, nodes: list[YamlNode]) -> None:
    for node in nodes:
        try:
            column.values.append(column.from_text(fields.read_scalar(node, column.name), node.place))  # type: ignore[arg-type]
        except Mistake as mistake:
            raise Failure(mistake.at(node.place)) from None


def _check_lists(lists: dict[str, list[YamlNode]], given: dict[str, KeyedValue]) -> None:
    size = len(lists["y_true"])
    if not lists.keys() & {"y_pred", "y_score"}:
        raise given["y_true"].key.failure("'y_true' has nothing to be compared with", "add 'y_pred' or 'y_score'")
    if all(isinstance(given[key].value.value, str) and len(lists[key]) == 1 for key in lists):
        raise given["y_true"].key.failure("'y_true' is one word, not a list", "to name columns, add 'file:' too")
    for key, nodes in lists.items():
        if len(nodes) != size:
            raise given[key].key.failure(
                f"'y_true' has {size} values but '{key}' has {len(nodes)}", "give one for each case"
            )
    if not size:
        raise given["y_true"].key.failure("this scenario has no rows: 'y_true' is empty", "give it at least one case")
    if "threshold" in given and "y_pred" in given:
        raise given["threshold"].key.failure(
            "'threshold' does not go with 'y_pred'", "keep one: each decides the predictions"
        )
