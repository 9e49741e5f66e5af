"""Prepares the libraries that a page's code may use, without importing any that it does not."""

import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from fourfold.imports import import_lightly


def preload(modules: Iterable[str]) -> None:
    """Imports slow libraries ahead of the job that needs them."""
    for module in modules:
        with suppress(Exception):  # whoever needs the module meets the same error, and reports it
            import_lightly(module)
    if "sklearn.metrics" in sys.modules:
        _use_scikit_learn_once()


@cache
def _use_scikit_learn_once() -> None:
    """Its first call searches the installed packages for plug-ins, which every forked child would do again."""
    sys.modules["sklearn.metrics"].f1_score([0, 1], [0, 1])


class ImportHooks(MetaPathFinder):
    """Calls a function with a module as soon as that is imported, by whomever, or at once if it has been."""

    def __init__(self, hooks: dict[str, Callable[[Any], None]]) -> None:
        self._hooks = hooks
        for name, hook in hooks.items():
            if name in sys.modules:
                hook(sys.modules[name])

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self._hooks or (spec := PathFinder.find_spec(name, path)) is None or spec.loader is None:
            return None
        spec.loader = _HookedLoader(spec, spec.loader, self._hooks[name])
        return spec


class _HookedLoader(Loader):
    def __init__(self, spec: ModuleSpec, loader: Loader, hook: Callable[[Any], None]) -> None:
        self._spec, self._loader, self._hook = spec, loader, hook

    def exec_module(self, module: ModuleType) -> None:
        self._spec.loader = module.__loader__ = self._loader  # type: ignore[assignment]
        self._loader.exec_module(module)
        self._hook(module)


def settings() -> dict[str, str]:
    """The global settings of each imported library, to tell whether a page's code has changed any."""
    readers: dict[str, Callable[[Any], object]] = {
        "numpy": lambda numpy: (numpy.get_printoptions(), numpy.geterr(), numpy.geterrcall()),
        "pandas": lambda pandas: _options(pandas.options),
        "matplotlib": lambda matplotlib: list(dict.items(matplotlib.rcParams)),
        "sklearn": lambda sklearn: sklearn.get_config(),
        "scipy.special": lambda special: special.geterr(),
    }
    with warnings.catch_warnings(action="ignore"):  # some of the options are deprecated
        return {name: repr(read(sys.modules[name])) for name, read in readers.items() if name in sys.modules}


def _options(group: Any) -> list[object]:
    values = [getattr(group, name) for name in dir(group)]
    return [_options(value) if type(value) is type(group) else value for value in values]
