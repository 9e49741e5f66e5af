"""Completes a scenario with the job that reads its file or ranks its scores."""

from dataclasses import dataclass, replace
from pathlib import Path

from fourfold.files import NOT_A_FILE, Reads, locate
from fourfold.jobs.job import Job, job
from fourfold.jobs.runner import Runner
from fourfold.metrics.scenario import Scenario
from fourfold.predictions.requests import Columns, Predictions, PredictionsFile
from fourfold.problems import Failure, Mistake, Place, Problem, fail, nearest
from fourfold.scenarios.spec import ScenarioSpec, with_rows

# Stands for the scenario's own line in a job, so that editing its title does not read the file again.
_HERE = Place("", 0)


@dataclass(frozen=True)
class StartedScenario:
    """A scenario whose job, if it needs one, has been started."""

    spec: ScenarioSpec
    reads: Reads
    job: Job | None


@dataclass(frozen=True)
class CompletedScenario:
    """A finished scenario, with the files and the columns that it came from."""

    scenario: Scenario
    reads: Reads
    warnings: tuple[Problem, ...]
    columns: Columns | None = None


def start(spec: ScenarioSpec, reads: Reads, runner: Runner) -> StartedScenario:
    request = spec.request
    if request is None:
        return StartedScenario(spec, reads, None)
    if isinstance(request, PredictionsFile):
        if runner.store.observe("content", str(locate(runner.store.root, request.path))) in NOT_A_FILE:
            raise no_such_file(spec, request, runner.store.root)
        work = job("predictions", replace(request, rules=replace(request.rules, place=_HERE), keeps_groups=True))
    else:
        work = job("scores", request)
    runner.start(work)
    return StartedScenario(spec, reads, work)


def complete(started: StartedScenario, runner: Runner) -> CompletedScenario:
    spec = started.spec
    if started.job is None or spec.request is None:
        return CompletedScenario(spec.scenario, started.reads, spec.warnings)
    try:
        value, reads, _ = runner.result(started.job)
    except Mistake as mistake:
        raise Failure(mistake.at(spec.place)) from None
    except Failure as failure:
        here = spec.request.rules.place
        problems = (replace(found, place=here) if found.place == _HERE else found for found in failure.problems)
        raise Failure(*problems) from None
    completed = completed_with(spec, value, started.reads | reads)
    # What the command line says beside its results, a page would not; so the author is told.
    doubts = [note.text for note in completed.scenario.notes if note.kind == "reversed" and completed.columns]
    warnings = (Problem(spec.place, text, warning=True) for text in doubts)
    return replace(completed, warnings=(*completed.warnings, *warnings))


def completed_with(spec: ScenarioSpec, result: Predictions | Scenario, reads: Reads) -> CompletedScenario:
    """`result` is what came of the spec's request."""
    if isinstance(result, Predictions):
        scenario, columns = result.scenario, result.columns
    else:
        scenario, columns = with_rows(result), None
    stated = spec.scenario
    return CompletedScenario(
        scenario.named(stated.name, stated.title, stated.class_names), reads, spec.warnings, columns
    )


def no_such_file(spec: ScenarioSpec, request: PredictionsFile, root: Path) -> Failure:
    path = locate(root, request.path)
    beside = [found.name for found in path.parent.glob("*") if found.suffix == path.suffix]
    return fail(spec.place, f"there is no file {request.path}", nearest(path.name, beside) or "check its path")
