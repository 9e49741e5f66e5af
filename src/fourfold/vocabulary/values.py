"""Numbers as a page sees them: exact through its arithmetic, and rounded only when printed."""

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from math import isfinite
from typing import Literal, NamedTuple, NoReturn, Self

from fourfold.language.locale import Locale
from fourfold.metrics.exact import Amount, Exact, as_decimal, as_percent, divide, exactly, rounded
from fourfold.metrics.scenario import Scenario
from fourfold.problems import Mistake

Style = Literal["decimal", "percent", "grouped"]
MOST_POWER = 1000


class Derivation(NamedTuple):
    """How a count or a cost was worked out, from which an exercise makes its question, working and slips."""

    scenario: Scenario
    locale: Locale
    name: str  # as a page writes it, such as "fn" or "cost"
    costs: tuple[object, object] | None = None  # of a miss and of a false alarm


class Count(int):
    """A plain integer that knows where it came from."""

    hidden_from_pages = ("derivation",)
    origin: str
    derivation: Derivation | None = None

    def __new__(cls, count: int, origin: str) -> Self:
        made = super().__new__(cls, count)
        made.origin = origin
        return made


class Word(str):
    """Text that Fourfold supplies, as against text that the page holds. `origin` is the expression that gave it."""

    origin: str

    def __new__(cls, text: str, origin: str = "") -> Self:
        made = super().__new__(cls, text)
        made.origin = origin
        return made


class PythonSource(Word):
    """A Python expression, to be printed. It looks like a list, so it refuses to be taken apart as the text it is."""

    hidden_from_pages = tuple(dir(str))  # count and index would read its characters

    def _refuse(self, *_: object) -> NoReturn:
        hint = "for the number of cases use .total, and to go through them .rows"
        raise Mistake(f"{self.origin or 'this'} is text for Python code, and not a list", hint)

    __len__ = __iter__ = __getitem__ = __contains__ = _refuse
    __hash__ = str.__hash__

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        """A label equals both the text that spells it and the label itself."""
        if isinstance(other, (list, tuple)):
            self._refuse()
        return str(self) in (str(other), repr(other))

    def __ne__(self, other: object) -> bool:
        return not self == other


class PrintedNumber(str):
    """A number as a macro has printed it. As text, 5 would be more than 29, and the two would add up to 529."""

    def refuse(self, *_: object) -> NoReturn:
        hint = "a macro gives text: work the number out with {% set %}, or read it back with | int or | float"
        raise Mistake(f"this {self} is text, and not a number", hint)

    __lt__ = __le__ = __gt__ = __ge__ = __mul__ = __rmul__ = refuse
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return self.refuse() if is_number(other) else str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def lower(self) -> Self:
        """Jinja's max, min and sort compare this."""
        return self


def is_number(thing: object) -> bool:
    return isinstance(thing, (Value, int, float)) and not isinstance(thing, bool)


def exact(thing: object) -> Exact:
    """Any of a page's numbers as a fraction, or None if it is undefined. Raises Mistake for what is no number."""
    if isinstance(thing, Value):
        return thing.exact
    if isinstance(thing, int) or (isinstance(thing, float) and isfinite(thing)):
        return exactly(thing)
    # For an unknown name, str() raises Jinja's own error, which is the better one.
    raise Mistake(f"a number is needed here, not {str(thing)[:60]!r}", "write a metric, as in s.recall, or a number")


def defined(thing: object) -> Fraction:
    """As `exact`, but raises Mistake for an undefined value too."""
    if (number := exact(thing)) is None:
        name = getattr(thing, "origin", "") or "this value"
        raise Mistake(f"{name} is undefined (0 ÷ 0), so it has no size", "ask whether it 'is undefined' instead")
    return number


def size_of(number: object) -> str:
    """A number to twelve significant digits, however the page prints it."""
    size = exact(number)
    return "undefined" if size is None else f"{float(size):.12g}"


def identity(number: object) -> str:
    """What a number is called in every translation.

    It is known by its size if arithmetic made it, or if it was looked up in `py` by a string, which may be translated.
    """
    origin = getattr(number, "origin", "")
    return size_of(number) if not origin or re.search(r"\bpy\..*'", origin) else origin


def _power(base: Fraction, exponent: Fraction) -> Exact:
    if abs(exponent) > MOST_POWER or (base < 0 and exponent.denominator > 1):
        raise Mistake("this power is too large, or is not a real number", f"keep an exponent within {MOST_POWER}")
    return None if base == 0 and exponent < 0 else exactly(base**exponent)


OPERATIONS: dict[str, Callable[[Fraction, Fraction], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "**": _power,
}


def calculate(sign: str, left: object, right: object, locale: Locale) -> Value | int:
    """Undefined spreads through arithmetic. Whole numbers stay whole, except through division."""
    first, second = exact(left), exact(right)
    result = None if first is None or second is None else OPERATIONS[sign](first, second)
    whole = isinstance(left, int) and isinstance(right, int) and sign != "/"
    return int(result) if whole and result is not None and result.denominator == 1 else Value(result, locale)


def _ordering(compare: Callable[[Fraction, Fraction], bool]) -> Callable[[Value, object], bool]:
    return lambda self, other: compare(defined(self), defined(other))


class Value:
    """An exact number, with the way that it is to be printed."""

    hidden_from_pages: tuple[str, ...] = ("exact", "locale", "style", "digits", "styled", "derivation")
    derivation: Derivation | None = None

    def __init__(self, number: Exact, locale: Locale, origin: str = "") -> None:
        self.exact = number
        self.locale = locale
        self.style: Style = "decimal"
        self.digits: int | None = None
        self.origin = origin

    def styled(self, style: Style, digits: int | None) -> Self:
        styled = object.__new__(type(self))
        vars(styled).update(vars(self), style=style, digits=digits)
        return styled

    def __str__(self) -> str:
        number, digits = self.exact, self.digits
        if number is None:
            return self.locale.say("undefined")
        if self.style == "percent":
            return as_percent(number, digits)
        if self.style == "grouped" and number.denominator == 1:
            digits = digits or 0
        text = as_decimal(number, self.locale.digits) if digits is None else rounded(number, digits)
        return re.sub(r"[0-9]+", lambda whole: f"{int(whole[0]):,}", text, count=1) if self.style == "grouped" else text

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        if spec == ",":  # as for a count, which a sum of weights stands in for
            return str(self.styled("grouped", self.digits))
        if not (match := re.fullmatch(r"(?:\.([0-9])([f%]))?", spec)):
            raise Mistake(f"a value cannot take the format '{spec}'", "use | digits(2) or | percent")
        return str(self.styled("percent" if match[2] == "%" else "decimal", int(match[1])) if spec else self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            raise Mistake(f"a number is compared with the text '{other}'", "leave out the quotes")
        return self.exact is not None and is_number(other) and self.exact == exact(other)

    def __hash__(self) -> int:
        return hash(self.exact)

    __lt__ = _ordering(operator.lt)
    __le__ = _ordering(operator.le)
    __gt__ = _ordering(operator.gt)
    __ge__ = _ordering(operator.ge)

    def __bool__(self) -> bool:
        return bool(self.exact)

    def __float__(self) -> float:
        return float(defined(self))

    def __int__(self) -> int:
        return int(defined(self))

    def __neg__(self) -> Value:
        return Value(self.exact and -self.exact, self.locale)

    def __abs__(self) -> Value:
        return Value(self.exact and abs(self.exact), self.locale)


class Interval:
    """Two values that print as a range."""

    def __init__(self, low: Value, high: Value, origin: str) -> None:
        self.low, self.high, self.origin = low, high, origin

    @property
    def width(self) -> Value | int:
        return calculate("-", self.high, self.low, self.low.locale)

    def __str__(self) -> str:
        if (low := exact(self.low)) is None:
            return str(self.low)
        # A dash between the ends could be taken for a minus sign.
        return self.low.locale.say("signed_range" if low < 0 else "range", low=self.low, high=self.high)


def interval_of(ends: tuple[Fraction, Fraction] | None, locale: Locale, origin: str) -> Interval:
    """The interval of the value called `origin`. Without `ends`, both are undefined."""
    low, high = ends or (None, None)
    origin += ".interval"
    return Interval(Value(low, locale, f"{origin}.low"), Value(high, locale, f"{origin}.high"), origin)


def amount_value(count: Amount, locale: Locale, origin: str) -> Count | Value:
    """A number of cases, or a sum of weights."""
    if isinstance(count, int):
        return Count(count, origin)
    return Value(count, locale, origin).styled("decimal", count.digits)


class PValue(Value):
    """Prints as “< 0.001” when it is smaller than that, unless a page asks for digits."""

    def __init__(self, p: float | None, locale: Locale, origin: str) -> None:
        super().__init__(None if p is None else Fraction(f"{p:.12g}"), locale, origin)

    def __str__(self) -> str:
        if self.exact is not None and self.exact < Fraction(1, 1000) and self.digits is None:
            return "< 0.1%" if self.style == "percent" else "< 0.001"
        return super().__str__()
