"""Remembers what is worked out from a scenario's rows, so that an edit to a page's prose needs no NumPy."""

import pickle
from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from fourfold.files import digest
from fourfold.metrics.scenario import Scenario

# Takes a key and the function that computes its value, as `Store.remember` does.
Remember = Callable[[tuple[object, ...], Callable[[], Any]], Any]


class Memo:
    """Results that depend on these scenarios alone. Without `remember`, each is computed when it is asked for."""

    def __init__(self, remember: Remember | None, *scenarios: Scenario) -> None:
        self._remember, self._scenarios = remember, scenarios

    def __call__[T](self, question: str, compute: Callable[[], T]) -> T:
        if self._remember is None:
            return compute()
        return cast(T, self._remember(("analysis", question, self._fingerprints), compute))

    @cached_property
    def _fingerprints(self) -> list[object]:
        return list(map(_fingerprint, self._scenarios))


def _fingerprint(scenario: Scenario) -> object:
    about = scenario.name, scenario.title, scenario.class_names, scenario.spellings, scenario.threshold, scenario.steps
    return about, digest(pickle.dumps(scenario.source)), scenario.against and _fingerprint(scenario.against)
