"""Imports the slow libraries in a worker, as quickly as they allow.

scikit-learn spends half of its import on scipy.stats and pandas, which its metrics seldom use. While it loads, it
gets stand-ins for them. They are gone before any page's code runs, so that code only ever sees the real modules.
"""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any


class StandIn(ModuleType):
    """Imports the real module when asked for anything but what it was given."""

    def __init__(self, name: str, **given: object) -> None:
        super().__init__(name)
        vars(self).update(given)

    def __getattr__(self, name: str) -> Any:
        self.step_aside()
        return getattr(import_module(self.__name__), name)

    def step_aside(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def preload(modules: Iterable[str]) -> None:
    for module in modules:
        with suppress(Exception):  # whoever needs the module meets the same error, and reports it
            if module.partition(".")[0] == "sklearn" and "sklearn" not in sys.modules:
                _import_metrics()
            import_module(module)


def _import_metrics() -> None:
    def rankdata(*arguments: Any, **named: Any) -> Any:
        return stats.__getattr__("rankdata")(*arguments, **named)

    stats = StandIn("scipy.stats", __path__=[], rankdata=rankdata)
    stand_ins = [stats, StandIn("pandas")]
    for stand_in in stand_ins:
        sys.modules.setdefault(stand_in.__name__, stand_in)
    try:
        import_module("sklearn.metrics")
    finally:
        for stand_in in stand_ins:
            stand_in.step_aside()
