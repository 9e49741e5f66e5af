"""The values that a page's code leaves in its names, saved so that prose can quote them without running it again.

A saved value loads as plain Python, with no library imported. Arrays and pandas objects inside it stay `Packed`,
and anything that prose cannot use, such as a model, becomes `Unusable`.
"""

import io
import pickle
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

MOST_VALUE_BYTES = 10_000_000
MOST_PAGE_BYTES = 30_000_000
SMALL_BYTES = 10_000  # a value this small is saved even after the page's limit is reached

# Their objects load without the page's own code and without scikit-learn.
_DATA_PACKAGES = {"builtins", "collections", "copyreg", "datetime", "dateutil", "decimal", "fractions", "zoneinfo"}
_DATA_PACKAGES |= {"numpy", "pandas", "pyarrow", "pytz"}


class Packed(NamedTuple):
    """An array or a pandas object, pickled by itself, so that its library is imported only when it is used."""

    kind: str  # the name of its type
    data: bytes


class Unusable(NamedTuple):
    """Stands for a value that prose cannot use."""

    description: str  # such as "a LogisticRegression"
    too_large: bool = False


class SavedNamedTuple(NamedTuple):
    """A named tuple, such as the result of a SciPy test, without its class."""

    fields: dict[str, object]
    length: int  # SciPy's have more fields than items


class Variable(NamedTuple):
    """The saved value of one name."""

    data: bytes  # a pickle
    number: int | float | None = None  # the value itself, if it is a single number
    is_unusable: bool = False


Variables = Mapping[str, Variable]


_PLAIN_TYPES = {Packed, Unusable, SavedNamedTuple, Counter, bool, int, float, str, list, tuple, dict}


class _TooLarge(Exception):
    pass


class _LimitedBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > MOST_VALUE_BYTES:
            raise _TooLarge
        return super().write(data)


def _package(thing: object) -> str:
    """Of a class or a function itself, and of any other object's class."""
    module = getattr(thing, "__module__", None) if callable(thing) and hasattr(thing, "__qualname__") else None
    return str(module or type(thing).__module__).partition(".")[0]


class _DataPickler(pickle.Pickler):
    """For an array or a pandas object. A model in one of its cells is saved as its text."""

    def reducer_override(self, thing: Any) -> Any:
        return NotImplemented if _package(thing) in _DATA_PACKAGES else (str, (repr(thing),))


class _PlainPickler(pickle.Pickler):
    """Python calls `reducer_override` for everything but the plain numbers, strings and containers."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, float):  # NumPy's, of which a list may hold a great many
            return float, (float(thing),)
        if type(thing) is type and thing in _PLAIN_TYPES:
            return NotImplemented
        if isinstance(thing, (Packed, Unusable, SavedNamedTuple)):
            return type(thing), tuple(thing)
        if (number := _number(thing)) is not None:
            return type(number), (number,)
        if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
            return SavedNamedTuple, (dict(thing._asdict()), len(thing))
        if isinstance(thing, dict):
            return Counter if isinstance(thing, Counter) else dict, (dict(thing),)
        for kind in (str, list, tuple):
            if isinstance(thing, kind):
                return kind, (kind(thing),)
        if isinstance(thing, (range, type({}.keys()), type({}.values()), type({}.items()))):
            return list, (), None, iter(thing)
        if is_data(thing):
            return Packed, (type(thing).__name__, _dump(_DataPickler, thing))
        kind_name = "class" if isinstance(thing, type) else type(thing).__name__
        if _package(thing) == "polars":
            kind_name = f"Polars {kind_name}"
        return Unusable, (f"{'an' if kind_name[0] in 'AEIOUaeiou' else 'a'} {kind_name}",)


def _number(thing: Any) -> bool | int | float | None:
    """The plain number that a NumPy scalar, a Fraction or a Decimal stands for."""
    package, kind = type(thing).__module__.partition(".")[0], type(thing).__name__
    if package == "numpy" and hasattr(thing, "dtype") and thing.shape == () and thing.dtype.kind in "biuf":
        # Through its text, so that a float32 of 0.1 does not become 0.10000000149.
        return float(str(thing)) if thing.dtype.kind == "f" else thing.item()
    if package == "pandas" and kind in ("NAType", "NaTType"):
        return float("nan")
    return float(thing) if kind in ("Fraction", "Decimal") else None


def is_data(thing: object) -> bool:
    """Whether it is an array, a pandas object or a date, which prose can use with its methods."""
    if hasattr(thing, "__qualname__") or _number(thing) is not None or isinstance(thing, (str, tuple)):
        return False
    return _package(thing) in ("pandas", "datetime") or (_package(thing) == "numpy" and hasattr(thing, "shape"))


def _dump(pickler: type[pickle.Pickler], thing: object) -> bytes:
    buffer = _LimitedBuffer()
    pickler(buffer, protocol=5).dump(thing)
    return buffer.getvalue()


def save(thing: object) -> Variable:
    """Pickles any value, as `Unusable` if need be."""
    try:
        data = _dump(_PlainPickler, thing)
    except _TooLarge:
        data = pickle.dumps(Unusable("too large", too_large=True))
    except Exception:  # a page's own objects can fail in any way, which matters only if prose quotes them
        data = pickle.dumps(Unusable(f"a {type(thing).__name__} that cannot be saved"))
    loaded = pickle.loads(data) if len(data) < 200 else None
    return Variable(data, loaded if type(loaded) in (int, float) else None, isinstance(loaded, Unusable))


class VariableSaver:
    """Saves a namespace after each block. A value that has not changed is stored once."""

    def __init__(self) -> None:
        self._saved: dict[bytes, Variable] = {}
        self._room = MOST_PAGE_BYTES

    def snapshot(self, namespace: Mapping[str, object]) -> Variables:
        return {name: self._save(thing) for name, thing in list(namespace.items()) if not name.startswith("_")}

    def _save(self, thing: object) -> Variable:
        variable = save(thing)
        if variable.data not in self._saved:
            if len(variable.data) > max(self._room, SMALL_BYTES):
                return save(Unusable("too large", too_large=True))
            self._room -= len(variable.data)
        return self._saved.setdefault(variable.data, variable)
