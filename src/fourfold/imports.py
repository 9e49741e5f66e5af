"""Imports a library without the parts that Fourfold has no use for, by Python's own means of lazy imports.

Nothing is replaced or left out: such a part is imported when something first uses it.
"""

import sys
from importlib import import_module
from types import ModuleType
lazy from importlib.util import LazyLoader, find_spec, module_from_spec

# For each module: whose imports become lazy while it loads, and which of them. Both are prefixes of module names.
DEFERRED: dict[str, tuple[str, str | tuple[str, ...]]] = {
    "bs4.dammit": ("bs4", "bs4.css"),  # CSS selectors, which take longer to compile than all the rest
    "matplotlib": ("matplotlib", ("PIL", "matplotlib.cm")),  # image files and colour maps
    "matplotlib.backend_bases": ("matplotlib.backend_bases", "matplotlib"),  # widgets and tools for windows
    "matplotlib.backends.backend_pdf": ("matplotlib.backends.backend_pdf", "matplotlib"),  # figures, axes and TeX
    "sklearn.metrics": ("sklearn", "scipy"),  # scipy.stats above all, a third of the time
}
# SciPy and scikit-learn run `from numpy import *`, which loads these too: a Fortran compiler's front end, and pytest.
NUMPY_TOOLS = ("numpy.f2py", "numpy.testing")


def import_lightly(module: str) -> ModuleType:
    """Imports a module. If `DEFERRED` lists it, the parts named there wait until they are used."""
    if module.startswith(("sklearn", "scipy")):
        _defer_numpy_tools()
    if module not in DEFERRED or module in sys.modules:
        return import_module(module)
    import_module("logging")  # they all need it, and under the filter its own lazy imports would be eager
    importers, deferred = DEFERRED[module]

    def is_deferred(importer: str | None, imported: str, _names: object) -> bool:
        return (importer or "").startswith(importers) and imported.startswith(deferred)

    mode, chooser = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(is_deferred)
    sys.set_lazy_imports("all")
    try:
        return import_module(module)
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(chooser)


def _defer_numpy_tools() -> None:
    """A star import is never lazy, so each tool is a module that loads when something first looks inside it."""
    for name in NUMPY_TOOLS:
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = tool = module_from_spec(spec)
            spec.loader.exec_module(tool)
            setattr(sys.modules["numpy"], name.rpartition(".")[2], tool)
