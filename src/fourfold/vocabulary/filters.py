"""How a page asks for a number to be printed."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial, reduce, wraps
from math import ceil, floor
from typing import Any

from jinja2 import Undefined
from jinja2.filters import FILTERS, do_float, do_format, do_int

from fourfold.document.marks import NOTHING
from fourfold.language.locale import Locale
from fourfold.metrics.exact import MOST_DIGITS, rounded
from fourfold.problems import Mistake, nearest
from fourfold.vocabulary.values import Interval, Style, Value, calculate, exact


def _giving_a_list(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def listed(*arguments: object, **named: object) -> object:
        result = function(*arguments, **named)
        return list(result) if isinstance(result, Iterator) else result

    return listed


# Jinja's own give an iterator, which is true when it is empty, and is empty once it has been used.
_GIVING_LISTS = {
    name: _giving_a_list(FILTERS[name])
    for name in ("map", "select", "reject", "selectattr", "rejectattr", "reverse", "unique", "batch", "slice", "items")
}


def _read_number(
    convert: Callable[..., object], value: object, default: object = None, *base: int, **named: int
) -> object:
    """Jinja would give 0 for what it cannot read."""
    if (number := convert(value, default, *base, **named)) is None:
        raise Mistake(f"{str(value)[:60]!r} cannot be read as a number", "use the value itself, as in s.recall")
    return number


def filters(locale: Locale) -> dict[str, Callable[..., Any]]:
    """The filters that a page has beyond Jinja's own, or in their place, by name."""

    def styled(thing: object, style: Style | None, digits: int | None) -> Value | Interval:
        if isinstance(thing, Interval):
            low, high = (end.styled(style or end.style, digits) for end in (thing.low, thing.high))
            return Interval(low, high, thing.origin)
        value = thing if isinstance(thing, Value) else Value(exact(thing), locale, getattr(thing, "origin", ""))
        if digits is not None and (not isinstance(digits, int) or not 0 <= digits <= MOST_DIGITS):
            raise Mistake(f"digits must be a whole number from 0 to {MOST_DIGITS}", "write, for example, digits(2)")
        return value.styled(style or value.style, digits)

    def digits(value: object, places: int) -> Value | Interval:
        return styled(value, None, places)

    def percent(value: object, places: int | None = None) -> Value | Interval:
        return styled(value, "percent", places)

    def grouped(value: object) -> Value | Interval:
        return styled(value, "grouped", getattr(value, "digits", None))

    def really_round(value: object, precision: int = 0, method: str = "common") -> Value | Interval:
        """Unlike `digits`, this changes the number, as when a lesson shows the harm of rounding early."""
        methods: dict[str, Callable[[Fraction], int]] = {
            "common": lambda x: int(rounded(x, 0)),
            "ceil": ceil,
            "floor": floor,
        }
        if method not in methods:
            raise Mistake(f"round has no method '{method}'", nearest(method, methods))
        digits(value, precision)  # refuses a precision that is out of range
        number = exact(value)
        number = number and Fraction(methods[method](number * 10**precision), 10**precision)
        return digits(Value(number, locale, getattr(value, "origin", "")), precision)

    def plural(count: object, one: str, many: str | None = None) -> str:
        if exact(count) == 1:
            return one
        return f"{one}s" if many is None else many

    def default(value: object, default_value: object = "", boolean: bool = False) -> object:
        return default_value if is_undefined(value) or (boolean and not value) else value

    def checked_format(value: str, *arguments: object, **named: object) -> str:
        refuse_printf(value, (*arguments, *named.values()))
        return do_format(value, *arguments, **named)

    def exact_sum(values: Iterable[object], attribute: str | None = None, start: object = 0) -> object:
        numbers = (getattr(value, attribute) if attribute else value for value in values)
        return reduce(lambda total, number: calculate("+", total, number, locale), numbers, start)

    return {
        **_GIVING_LISTS,
        "int": partial(_read_number, do_int),
        "float": partial(_read_number, do_float),
        "sum": exact_sum,
        "safe": lambda markdown: NOTHING + str(markdown),
        # Everything is escaped where it lands.
        "escape": str,
        "e": str,
        "default": default,
        "d": default,
        "digits": digits,
        "percent": percent,
        "grouped": grouped,
        "round": really_round,
        "plural": plural,
        "format": checked_format,
    }


def refuse_printf(pattern: str, arguments: tuple[object, ...]) -> None:
    """printf would round 0.625 to 0.62 where every other page says 0.63."""
    formats_a_number = "%" in pattern.replace("%%", "").replace("%s", "")
    if formats_a_number and any(isinstance(argument, Value) for argument in arguments):
        raise Mistake("a % format rounds in another way than the rest of the course", "use | digits(2) or | percent")


def is_undefined(thing: object) -> bool:
    return isinstance(thing, Undefined) or (isinstance(thing, Value) and exact(thing) is None)
