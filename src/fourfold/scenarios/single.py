"""One scenario or predictions file by itself, outside any course. Nothing in it is run, and nothing cached."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fourfold.files import locate, nfc
from fourfold.jobs.runner import Runner
from fourfold.metrics.labels import LabelRules
from fourfold.metrics.scenario import Scenario
from fourfold.predictions.interpreting import interpret
from fourfold.predictions.reading import read_predictions
from fourfold.predictions.requests import Columns, PredictionsFile, ReadProgress
from fourfold.problems import Failure, Mistake, Place, counted
from fourfold.scenarios.completion import CompletedScenario, completed_with, no_such_file
from fourfold.scenarios.reading import UNREAD, read_scenario
from fourfold.scenarios.spec import ScenarioSpec


@dataclass(frozen=True)
class ReadingOptions:
    """How to read a predictions file."""

    columns: Columns = field(default_factory=Columns)
    positive: str | None = None
    labels: tuple[str, ...] = ()
    threshold: float | None = None
    case: str | None = None
    skip_missing: bool = False
    rows: str | None = None
    match: str | None = None
    progress: ReadProgress | None = None


def is_scenario(file: Path) -> bool:
    return file.suffix.lower() in (".yaml", ".yml")


def load_single(file: Path, options: ReadingOptions, languages: Sequence[str], runner: Runner) -> CompletedScenario:
    """Reads in this process, since passing a large file's columns on from a worker would double their cost."""
    path, name, root = file.as_posix(), nfc(file.stem), runner.store.root
    if is_scenario(file):
        try:
            spec = read_scenario(runner.store.read(locate(root, path)), path, name, languages)
        except Mistake as mistake:
            raise Failure(mistake.at(Place(path))) from None
    else:
        rules = LabelRules(Place(path), options.labels, options.positive, options.case)
        stated = PredictionsFile(
            path, options.columns, rules, options.threshold, options.skip_missing, options.rows, match=options.match
        )
        spec = ScenarioSpec(Scenario(name, UNREAD, None), Place(path), stated)
    request = spec.request
    if request is None:
        return CompletedScenario(spec.scenario, {}, spec.warnings)
    if not isinstance(request, PredictionsFile):
        return completed_with(spec, interpret(request), {})
    if not locate(root, request.path).is_file():
        raise no_such_file(spec, request, root)
    return completed_with(spec, read_predictions(request, partial(locate, root), options.progress), {})


def how_it_was_read(completed: CompletedScenario) -> list[str]:
    """Lines that say which columns were used, and what else a reader of the results should know."""
    scenario, lines = completed.scenario, []
    if completed.columns is not None:
        roles = {role.replace("_", " "): name for role, name in vars(completed.columns).items()}
        used = [f"{role} '{name}'" for role, name in roles.items() if name is not None]
        if scenario.positive is not None:
            used.append(f"positive class '{scenario.spelling_of(scenario.matrix.labels[scenario.positive])}'")
        if scenario.threshold is not None:
            used.append(f"threshold {scenario.threshold:g}")
        if used:
            lines.append(f"{'Columns used' if any(roles.values()) else 'Used'}: {', '.join(used)}.")
    if scenario.skipped:
        lines.append(f"Left out {counted(scenario.skipped, 'row')} with a missing value.")
    if not scenario.has_predictions:
        lines.append(
            "The scores are not on a scale of 0 to 1. For results that need a threshold, "
            "give --threshold X (threshold: in a scenario)."
        )
    return [*lines, *(note.text for note in scenario.notes)]
