"""The scenarios of a course, each completed by its job only when something needs it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fourfold.files import Reads
from fourfold.jobs.job import Job
from fourfold.jobs.runner import Runner
from fourfold.problems import Failure, Mistake, Place, Problem
lazy from fourfold.scenarios.completion import CompletedScenario, StartedScenario, complete, start
lazy from fourfold.scenarios.reading import read_scenario
lazy from fourfold.scenarios.spec import ScenarioSpec


class ScenarioLibrary:
    """A course's scenarios by name."""

    def __init__(self, paths: Mapping[str, str], languages: Sequence[str], runner: Runner) -> None:
        """`paths` gives each scenario's file by its name."""
        self.paths = paths
        self._languages = tuple(languages)
        self._runner = runner
        self._started: dict[str, StartedScenario | Failure] = {}
        self._completed: dict[str, CompletedScenario] = {}
        self._problems: dict[str, tuple[Problem, ...]] = {}

    def changed(self) -> list[str]:
        """The scenarios that have not yet been found sound as they now stand."""
        for name in self.paths:
            if entry := self._runner.store.get(self._key(name)):
                self._problems[name] = entry.value
        return [name for name in self.paths if name not in self._problems]

    def start(self, name: str) -> StartedScenario | Failure:
        def read(data: bytes) -> ScenarioSpec:
            return read_scenario(data, self.paths[name], name, self._languages)

        if name not in self._started:
            store, path = self._runner.store, self.paths[name]
            reads: Reads = {}
            try:
                data = store.read(store.root / Path(path), reads)
                spec = store.remember(("scenario", path, name, self._languages, reads), partial(read, data))
                self._started[name] = start(spec, reads, self._runner)
            except Mistake as mistake:
                self._started[name] = Failure(mistake.at(Place(path)))
            except Failure as failure:
                self._started[name] = failure
        return self._started[name]

    def get(self, name: str) -> CompletedScenario:
        """Raises Failure for a scenario that is wrong."""
        if name not in self._completed:
            if isinstance(started := self.start(name), Failure):
                raise started
            self._completed[name] = complete(started, self._runner)
        return self._completed[name]

    def result(self, job: Job) -> Any:
        """Waits for a job that makes a scenario, and raises what it raised."""
        return self._runner.result(job).value

    def problems(self) -> list[Problem]:
        """Of every scenario, whether a page uses it or not."""
        for name in self.changed():
            try:
                completed = self.get(name)
                self._problems[name] = completed.warnings
                self._runner.store.put(self._key(name), completed.warnings, completed.reads)
            except Failure as failure:
                self._problems[name] = failure.problems
        return [problem for problems in self._problems.values() for problem in problems]

    def _key(self, name: str) -> str:
        return self._runner.store.key("scenario problems", self.paths[name], self._languages)
