"""`py.NAME` on a page: the values that its code has left, as the page's own numbers, words and lists."""

import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from math import isinf, isnan
from typing import Any, NoReturn

from fourfold.execution.expressions import Deferred, Evaluator, Expression, applying, loading
from fourfold.execution.variables import Packed, SavedNamedTuple, Unusable, Variables
from fourfold.files import tidy
from fourfold.language.locale import Locale
from fourfold.metrics.exact import Exact, exactly
from fourfold.problems import Mistake, did_you_mean, listing, nearest
from fourfold.vocabulary.filters import filters
from fourfold.vocabulary.values import Count, Value, Word, exact

MOST_DENOMINATOR = 10**7
MOST_PRINTED = 1000  # items of an array, in a sentence
IN_A_BLOCK = "work out what you need in a block, give it a name, and quote that"
_PRINTS_AS_TEXT = re.compile(r"Timestamp|Period|Interval|date|datetime|timedelta|\w*dtype", re.IGNORECASE)
_ROUNDING = re.compile(r"\.round\((?:decimals=)?([0-9])\)")
# These change their object, write a file, draw, or answer differently each time.
_FOR_CODE_ONLY = re.compile(
    r"sort|fill|put|resize|partition|pop|insert|update|sample|plot|hist|boxplot|tofile|dump|setfield|setflags"
    r"|now|today|to_(csv|excel|parquet|feather|pickle|hdf|sql|stata|orc|clipboard|json|html|latex|xml)"
)


class Py:
    """The name `py`. Jinja reads `py.NAME` as `py["NAME"]`, so no name of its own can hide one of the code's."""

    def __init__(
        self, variables: Sequence[Variables], blocks_above: Callable[[], int], evaluator: Evaluator, locale: Locale
    ) -> None:
        self._variables, self._blocks_above = variables, blocks_above
        self._converter = Converter(evaluator, locale)
        self._converted: dict[tuple[str, bytes], object] = {}

    def __getitem__(self, name: str) -> object:
        above = self._blocks_above()
        known = self._variables[above - 1] if above else {}
        if name not in known:
            self._refuse(name, known, self._variables[above:])
        key = name, known[name].data
        if key not in self._converted:
            self._converted[key] = self._converter.convert(pickle.loads(known[name].data), f"py.{name}")
        return usable(self._converted[key])

    def __iter__(self) -> NoReturn:
        raise Mistake("py cannot be used by itself", "choose a name from the code, as in py.score")

    def _refuse(self, name: str, known: Variables, below: Sequence[Variables]) -> NoReturn:
        if not self._variables:
            raise Mistake(f"py.{name} needs code, and this page has none", "put a ```python run block above it")
        if any(name in variables for variables in below):
            raise Mistake(f"py.{name} is not set until a block further down", "move this below that block")
        if str(name).startswith("_"):
            raise Mistake(f"py.{name} starts with _, so it is private to the code", "rename it there")
        names = [name for name, variable in known.items() if not variable.is_unusable]
        hint = did_you_mean(str(name), known) or (f"the names so far are {listing(names)}" if names else IN_A_BLOCK)
        raise Mistake(f"the code above has left no '{name}'", hint)


class Float(Value):
    """A float from the code. One that is the nearest to a simple fraction is that fraction, so 2 / 3 equals 2/3."""

    hidden_from_pages = (*Value.hidden_from_pages, "number")

    def __init__(self, number: float, locale: Locale, origin: str) -> None:
        self.number, self.locale, self.origin = number, locale, origin
        self.style, self.digits = "decimal", None
        # One of an array that prose has rounded to 0.62 must not print as 0.620.
        if (places := _ROUNDING.findall(origin)) and round(number, int(places[-1])) == number:
            self.digits = int(places[-1])

    @cached_property
    def exact(self) -> Exact:  # type: ignore[override]
        if isnan(self.number):
            return None
        simple = Fraction(self.number).limit_denominator(MOST_DENOMINATOR)
        return simple if float(simple) == self.number else exactly(self.number)

    def __hash__(self) -> int:
        return hash(self.number)  # so that it finds its entry in a dictionary from the code

    # The two methods that are usually called on a NumPy scalar.

    def item(self) -> Float:
        return self

    def round(self, decimals: int = 0) -> object:
        return filters(self.locale)["round"](self, decimals)


class Refused:
    """Holds the place, in a list or a dictionary, of something that prose cannot use."""

    def __init__(self, unusable: Unusable, origin: str) -> None:
        self._unusable, self.origin = unusable, origin

    def refuse(self) -> NoReturn:
        if self._unusable.too_large:
            message = f"{self.origin} is over the limit of 10 MB for a value, or of 30 MB for a page's values"
            raise Mistake(message, IN_A_BLOCK)
        message = f"{self.origin} is {self._unusable.description}, which prose cannot use"
        raise Mistake(message, f"{IN_A_BLOCK}: a number, text, a list, a dict, an array or a pandas object")

    def __repr__(self) -> NoReturn:
        self.refuse()


def usable(thing: object) -> object:
    """Returns its argument, and raises Mistake if that is something that prose cannot use."""
    if isinstance(thing, Refused):
        thing.refuse()
    return thing


class Converter:
    """Turns saved values into a page's."""

    def __init__(self, evaluator: Evaluator, locale: Locale) -> None:
        self._evaluator, self._locale = evaluator, locale

    def convert(self, thing: Any, origin: str) -> object:
        match thing:
            case None | bool():
                return thing
            case int():
                return Count(thing, origin)
            case float():
                is_number = not isinf(thing)
                return Float(thing, self._locale, origin) if is_number else Word("∞" if thing > 0 else "−∞", origin)
            case str():
                return Word(tidy(thing), "" if "'" in origin else origin)  # a translation may reword the key
            case Packed():
                return Data(loading(thing), thing.kind, origin, self)
            case Unusable():
                return Refused(thing, origin)
            case SavedNamedTuple():
                fields = {name: self.convert(value, f"{origin}.{name}") for name, value in thing.fields.items()}
                return type("Record", (tuple,), fields)(list(fields.values())[: thing.length])
            case dict():
                items = {key: self.convert(value, f"{origin}[{key!r}]") for key, value in thing.items()}
                return Counter(items) if isinstance(thing, Counter) else items
            case list() | tuple() | set() | frozenset():
                # A set has no order of its own, and every build must print the same.
                ordered = thing if isinstance(thing, (list, tuple)) else sorted(thing, key=_numbers_then_text)
                converted = [self.convert(item, f"{origin}[{index}]") for index, item in enumerate(ordered)]
                return tuple(converted) if isinstance(thing, tuple) else converted
        return Refused(Unusable(f"a {type(thing).__name__} object"), origin)

    def apply(self, origin: str, operation: str, *operands: object) -> Any:
        """The result of one of `expressions.OPERATIONS`, as a page's value."""
        expression = applying(operation, *map(as_operand, operands))
        try:
            result = self._evaluator.result(expression)
        except Exception as error:
            if isinstance(error, (AttributeError, KeyError)) and operation in ("attribute", "item"):
                owner, name = operands
                names = self.apply(origin, "names", owner)
                hint = did_you_mean(str(name), names) or nearest("", names[:12])
                raise Mistake(f"{getattr(owner, 'origin', origin)} has no '{name}'", hint) from None
            summary = " ".join(tidy(str(error)).split())[:300]
            raise Mistake(f"{origin} raised {type(error).__name__}: {summary}", IN_A_BLOCK) from None
        if isinstance(result, Deferred):
            return Data(expression, result.kind, origin, self)
        return usable(self.convert(result, origin))


def _numbers_then_text(item: object) -> tuple[float, str]:
    return (item, "") if isinstance(item, (int, float)) else (float("inf"), repr(item))


def as_operand(thing: object) -> object:
    """A page's value as plain Python, with an `Expression` for each array or pandas object."""
    match usable(thing):
        case Data() as data:
            return data.expression
        case None | bool():
            return thing
        case Value():
            return float("nan") if (number := exact(thing)) is None else float(number)
        case int() as whole:
            return int(whole)
        case float():
            return thing
        case str() as text:
            return str(text)
        case slice() as part:
            return slice(*map(as_operand, (part.start, part.stop, part.step)))
        case dict() as items:
            return {as_operand(key): as_operand(value) for key, value in items.items()}
        case tuple() as items:
            return tuple(map(as_operand, items))
        case list() | range() | Iterator() as items:
            return list(map(as_operand, items))
    raise Mistake(f"{getattr(thing, 'origin', 'this')} cannot be passed here", "pass numbers, text or py values")


def _written(thing: object) -> str:
    """An argument or an index, as the author might have typed it."""
    if isinstance(thing, slice):
        ends = (thing.start, thing.stop) if thing.step is None else (thing.start, thing.stop, thing.step)
        return ":".join("" if end is None else str(end) for end in ends)
    return getattr(thing, "origin", "") or repr(thing)


def _operator(sign: str) -> Callable[[Data, object], Any]:
    return lambda self, other: self.combine(sign, self, other)


class Data:
    """An array or a pandas object. Whatever is done to it is done by its own library, once, and then remembered."""

    def __init__(self, expression: Expression, kind: str, origin: str, converter: Converter) -> None:
        self.expression, self.kind, self.origin = expression, kind, origin
        self._converter = converter

    def attribute(self, name: str) -> object:
        origin = f"{self.origin}.{name}"
        if name.startswith("_"):
            raise Mistake(f"{origin} is private", IN_A_BLOCK)
        found = self._converter.apply(origin, "attribute", self, name)
        is_method = isinstance(found, Data) and found.kind == "method"
        if isinstance(found, Data) and _FOR_CODE_ONLY.fullmatch(name) and (is_method or name == "plot"):
            raise Mistake(f"{origin} does more than work out a value, so it belongs in code", IN_A_BLOCK)
        if not is_method:
            return found
        method = partial(self._call, name)
        method.__name__ = origin  # type: ignore[attr-defined]
        return method

    def combine(self, sign: str, left: object, right: object) -> Any:
        return self._converter.apply(f"({_written(left)} {sign} {_written(right)})", sign, left, right)

    def printable(self) -> object:
        """What stands for it in a sentence: an array's list, or the text of a date or a dtype."""
        if self.kind in ("ndarray", "Index", "RangeIndex") and self.attribute("size") <= MOST_PRINTED:  # type: ignore[operator]
            return self._call("tolist")
        if _PRINTS_AS_TEXT.fullmatch(self.kind):
            return self._converter.apply(self.origin, "str", self)
        hint = "choose one value from it, or show it all as the last line of a block"
        raise Mistake(f"{self.origin} is a whole {self.kind}, and cannot be printed in prose", hint)

    def _call(self, name: str, /, *arguments: object, **named: object) -> object:
        if named.get("inplace") or "out" in named:
            raise Mistake(f"this would change {self.origin}, and prose only reads it", IN_A_BLOCK)
        written = [*map(_written, arguments), *(f"{key}={_written(value)}" for key, value in named.items())]
        origin = f"{self.origin}.{name}({', '.join(written)})"
        return self._converter.apply(origin, "call", self, name, arguments, named)

    def __getitem__(self, index: object) -> object:
        written = ", ".join(map(_written, index)) if isinstance(index, tuple) else _written(index)
        return self._converter.apply(f"{self.origin}[{written}]", "item", self, index)

    def __len__(self) -> int:
        return int(self._converter.apply(self.origin, "len", self))

    def __iter__(self) -> Iterator[object]:
        items: list[object] = self._converter.apply(self.origin, "list", self)
        return iter(items)

    def __reversed__(self) -> Iterator[object]:
        return reversed(list(self))

    def __bool__(self) -> bool:
        return bool(self._converter.apply(self.origin, "bool", self))

    def __neg__(self) -> object:
        return self._converter.apply(f"-{self.origin}", "negative", self)

    def __abs__(self) -> object:
        return self._converter.apply(f"abs({self.origin})", "abs", self)

    def __str__(self) -> str:
        return str(self.printable())

    def __repr__(self) -> str:
        return repr(self.printable())

    __eq__, __ne__, __floordiv__ = _operator("=="), _operator("!="), _operator("//")
    __lt__, __le__, __gt__, __ge__ = _operator("<"), _operator("<="), _operator(">"), _operator(">=")
