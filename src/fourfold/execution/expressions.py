"""What prose does with an array or a pandas object, as a description that can be remembered or sent to a worker."""

import operator
import pickle
import warnings
from collections.abc import Callable, Iterator, MutableMapping
from dataclasses import dataclass, field
from inspect import isroutine
from typing import Any, NamedTuple

from fourfold.execution.variables import Packed, is_data, save
from fourfold.files import digest


def _call(owner: object, name: str, arguments: tuple[object, ...], named: dict[str, object]) -> object:
    return getattr(owner, name)(*arguments, **named)


def _names(thing: Any) -> list[str]:
    labels = thing.keys() if hasattr(thing, "keys") else ()
    return [name for name in dict.fromkeys([*map(str, labels), *dir(thing)]) if not name.startswith("_")]


OPERATIONS: dict[str, Callable[..., object]] = {
    "load": pickle.loads,
    "attribute": getattr,
    "call": _call,
    "item": operator.getitem,
    "names": _names,
    **{function.__name__: function for function in (len, list, bool, str, abs)},
    "negative": operator.neg,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Expression:
    """Its `repr` is short, and the same exactly when its value is."""

    key: str
    operation: str = field(repr=False)
    operands: tuple[object, ...] = field(repr=False)  # plain values, with expressions among them


def loading(packed: Packed) -> Expression:
    return Expression(digest(packed.data), "load", (packed.data,))


def applying(operation: str, *operands: object) -> Expression:
    return Expression(digest(ascii((operation, operands)).encode()), operation, operands)


class Deferred(NamedTuple):
    """Stands for a result that is itself an array or a pandas object, and is worked out only if it has to be."""

    kind: str  # the name of its type, or "method"


class Evaluator:
    """`remembered` keeps the results by their keys. While it has all that is asked, no library is imported."""

    def __init__(self, remembered: MutableMapping[str, bytes]) -> None:
        self._remembered = remembered
        self._objects: dict[str, object] = {}

    def result(self, expression: Expression) -> object:
        """As a saved variable would load, or `Deferred`."""
        if expression.key not in self._remembered:
            thing = self.evaluate(expression)
            if isroutine(thing):
                data = pickle.dumps(Deferred("method"))
            elif is_data(thing):
                data = pickle.dumps(Deferred(type(thing).__name__))
            else:
                data = save(list(thing) if isinstance(thing, Iterator) else thing).data
            self._remembered[expression.key] = data
        return pickle.loads(self._remembered[expression.key])

    def evaluate(self, thing: Any) -> Any:
        """The real object, with every expression in it worked out."""
        if isinstance(thing, Expression):
            if thing.key not in self._objects:
                with warnings.catch_warnings(action="ignore"):
                    self._objects[thing.key] = OPERATIONS[thing.operation](*map(self.evaluate, thing.operands))
            return self._objects[thing.key]
        if isinstance(thing, (list, tuple)):
            return type(thing)(map(self.evaluate, thing))
        if isinstance(thing, dict):
            return {key: self.evaluate(value) for key, value in thing.items()}
        return thing
