"""A worker process: jobs in on one pipe, answers out on another, until the pipe closes."""

import gc
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from fourfold.execution.libraries import preload
from fourfold.files import Reads, fingerprint, locate
from fourfold.jobs.job import Job, JobOutput
from fourfold.problems import Failure, Mistake
lazy from fourfold.execution.expressions import Evaluator
lazy from fourfold.execution.supervisor import Supervisor
lazy from fourfold.figures.descriptions import Drawing
lazy from fourfold.figures.render import render
lazy from fourfold.jobs.store import FOLDER
lazy from fourfold.phases.helping import draft_ahead
lazy from fourfold.predictions.areas import areas
lazy from fourfold.predictions.interpreting import interpret
lazy from fourfold.predictions.reading import read_predictions
lazy from fourfold.scenarios.memory import scenario_from

PARENT = os.getppid()


def main(scratch: str) -> None:
    # Nothing that a library prints or reads may touch the pipes.
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform != "win32":
        # Were a page's code to hold the pipe open, nobody would notice this process dying.
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, answers.fileno()))
    # The first task is mostly imports, where collecting frees nothing and costs a tenth of the time.
    gc.disable()
    with suppress(EOFError, BrokenPipeError):
        while True:
            task = pickle.load(tasks)
            started = time.monotonic()
            pickle.dump((_answer(task, Path(scratch)), time.monotonic() - started), answers)
            answers.flush()
            if not gc.isenabled():
                gc.freeze()
                gc.enable()


def _answer(task: Job | tuple[str, ...], scratch: Path) -> JobOutput | Failure | Mistake | None:
    try:
        if isinstance(task, Job):
            return _run(task, scratch)
        preload(task)
    except (Failure, Mistake) as error:
        return error
    except Exception as error:
        return Mistake(f"Fourfold could not do this: {type(error).__name__}: {error}", "please report it")
    return None


@cache
def _snippet_runner(scratch: Path) -> Callable[[Any], tuple[object, Reads, bool]]:
    return Supervisor(Path.cwd() / "content", Path.cwd() / FOLDER / "writing.lock", scratch, PARENT).run


def _run(job: Job, scratch: Path) -> JobOutput:
    description = pickle.loads(job.packed)
    if job.kind == "figure":
        packed, file_format, fonts = description
        reads = {("content", font): fingerprint(Path(font)) for font in fonts}
        return JobOutput(render(Drawing(pickle.loads(packed), file_format, fonts, "".join(reads.values()))), reads)
    if job.kind == "snippet":
        return JobOutput(*_snippet_runner(scratch)(description))
    if job.kind == "drafts":
        draft_ahead(*description)
        return JobOutput(None, {})
    if job.kind == "columns":
        keys, languages = description
        return JobOutput(scenario_from(**Evaluator({}).evaluate(keys), languages=languages), {})
    if job.kind == "scores":
        return JobOutput(interpret(description), {})
    if job.kind == "areas":
        return JobOutput(areas(description), {})
    return _read_predictions(description)


def _read_predictions(request: Any) -> JobOutput:
    reads: Reads = {}

    def noted(name: str) -> Path:
        path = locate(Path.cwd(), name)
        if ("content", str(path)) not in reads:
            reads["content", str(path)] = fingerprint(path)
        return path

    predictions = read_predictions(request, noted)
    return JobOutput(predictions, reads, all(fingerprint(path) == before for (_, path), before in reads.items()))
