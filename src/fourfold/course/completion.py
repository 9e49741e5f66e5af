"""Completes a scenario with the job that reads its file or ranks its scores."""

from dataclasses import dataclass, replace

from fourfold.course.scenario_file import Stated
from fourfold.files import Reads, locate
from fourfold.jobs.runner import Job, Runner, job
from fourfold.metrics.scenario import Scenario
from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.problems import Failure, Mistake, Place, Problem, fail, nearest

# Stands for the scenario's own line in a job, so that editing its title does not read the file again.
_HERE = Place("", 0)


@dataclass(frozen=True)
class Started:
    stated: Stated
    reads: Reads
    job: Job | None


@dataclass(frozen=True)
class Completed:
    scenario: Scenario
    reads: Reads
    warnings: tuple[Problem, ...]
    columns: Columns | None = None


def start(stated: Stated, reads: Reads, runner: Runner) -> Started:
    request = stated.request
    if request is None:
        return Started(stated, reads, None)
    if isinstance(request, PredictionsFile):
        path = locate(runner.store.root, request.path)
        if runner.store.observe("content", str(path)) in ("missing", "folder"):
            beside = [found.name for found in path.parent.glob("*") if found.suffix == path.suffix]
            raise fail(
                stated.place,
                f"there is no file {request.path}",
                nearest(path.name, beside) or "check its path",
            )
        work = job("predictions", replace(request, rules=replace(request.rules, place=_HERE)))
    else:
        work = job("scores", request)
    runner.start(work)
    return Started(stated, reads, work)


def complete(started: Started, runner: Runner) -> Completed:
    stated, request = started.stated, started.stated.request
    if started.job is None:
        return Completed(stated.scenario, started.reads, stated.warnings)
    here = request.rules.place if isinstance(request, PredictionsFile) else stated.place
    try:
        value, reads, _ = runner.result(started.job)
    except Mistake as mistake:
        raise Failure(mistake.at(stated.place)) from None
    except Failure as failure:
        problems = (replace(found, place=here) if found.place == _HERE else found for found in failure.problems)
        raise Failure(*problems) from None
    if not isinstance(request, PredictionsFile):
        return Completed(replace(stated.scenario, ranking=value), started.reads, stated.warnings)
    scenario = replace(stated.scenario, **vars(value.tally))
    return Completed(scenario, started.reads | reads, stated.warnings, value.columns)
