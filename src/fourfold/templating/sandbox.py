"""How a page's expressions treat values: exact arithmetic, hidden attributes, marked text, and limits."""

import re
from collections.abc import Iterable, Sized
from typing import Any

from jinja2 import Undefined
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment

from fourfold.document import marks
from fourfold.files import MOST_BYTES
from fourfold.language.locale import Locale
from fourfold.problems import Mistake, Place
from fourfold.templating.explain import explain_bad_call, is_hidden, no_such_attribute
from fourfold.templating.printing import as_marked_text, concatenated
from fourfold.vocabulary.filters import refuse_printf
from fourfold.vocabulary.py import Data, usable
from fourfold.vocabulary.values import OPERATIONS, PrintedNumber, Value, calculate, is_number

MOST_STEPS = 1_000_000  # turns of loops and calls of macros
STEPS_IN_A_CALL = 10
_NUMBER = re.compile(r"\s*-?[0-9][0-9,.]*%?\s*")


class ValueSandbox(SandboxedEnvironment):
    """Jinja's sandbox is here for its hooks on arithmetic, attributes and calls, and not for security."""

    intercepted_binops = frozenset([*OPERATIONS, "%"])
    slice = staticmethod(slice)

    def __init__(self, locale: Locale, start: Place, **options: Any) -> None:
        super().__init__(**options)
        self.locale, self.start, self.marks = locale, start, marks.Marks()
        self._steps = 0

    @property
    def is_exhausted(self) -> bool:
        return self._steps > MOST_STEPS

    def known(self, thing: Any) -> Any:
        """Returns its argument, and raises Jinja's error if that is or holds an unknown name."""
        parts = thing if isinstance(thing, (list, tuple)) else [thing]
        for part in parts:
            if isinstance(part, Undefined):
                part()  # any use of it raises
        return thing

    def plain(self, thing: object) -> object:
        """A macro's or a block's output as the text that a reader would see."""
        if isinstance(thing, (list, tuple)) and any(map(marks.has_marks, thing)):
            return list(map(self.plain, thing))
        if not marks.has_marks(thing):
            return thing
        text = self.marks.plain(str(thing))
        return PrintedNumber(text) if _NUMBER.fullmatch(text) else text

    def join(self, *parts: object) -> str:
        """What ~ gives."""
        self.known(parts)
        if any(map(marks.has_marks, parts)):
            return "".join(as_marked_text(part, self.start, self.marks, self.locale) for part in parts)
        return concatenated(parts, self.locale)

    def counted(self, items: Iterable[object]) -> Iterable[object]:
        """What a loop goes through, once its turns are counted against the limit."""
        items = items if isinstance(items, Sized) else list(items)
        self._steps += len(items)
        if self._steps > MOST_STEPS:
            raise Mistake(f"this page's loops and macros are over the limit of {MOST_STEPS:,} steps", "check its loops")
        return items

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return not is_hidden(obj, attr) and super().is_safe_attribute(obj, attr, value)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, Data):
            return obj.attribute(attribute)
        found = usable(super().getattr(obj if attribute == "strip" else self.plain(usable(obj)), attribute))
        if isinstance(found, Undefined) and not isinstance(obj, dict):
            raise no_such_attribute(obj, attribute, self.locale)
        return found

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        for argument in (function, *arguments, *named.values()):
            self.known(argument)
        if isinstance(function, (Macro, LoopContext)):
            self.counted(range(STEPS_IN_A_CALL))
        if not isinstance(function, Macro):
            arguments, named = tuple(map(self.plain, arguments)), {key: self.plain(one) for key, one in named.items()}
        try:
            return super().call(context, function, *arguments, **named)
        except TypeError:
            explain_bad_call(function, arguments, {key: one for key, one in named.items() if not key.startswith("_")})
            raise

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        self.known((left, right))
        for side in (left, right):
            if isinstance(side, Data):
                return side.combine(operator, left, right)
        if operator in OPERATIONS and is_number(left) and is_number(right):
            return calculate(operator, left, right, self.locale)
        if operator == "+" and isinstance(left, str) and isinstance(right, str):
            if isinstance(first := self.plain(left), PrintedNumber) and isinstance(self.plain(right), PrintedNumber):
                first.refuse()
            return self.join(left, right)
        left, right = self.plain(left), self.plain(right)
        for text, other in ((left, right), (right, left)):
            if isinstance(text, PrintedNumber) and is_number(other):
                text.refuse()
        if operator == "%" and isinstance(left, str):
            refuse_printf(left, right if isinstance(right, tuple) else (right,))
        elif operator == "*" and any(isinstance(side, int) and side > MOST_BYTES for side in (left, right)):
            raise Mistake("this would be far over the limit of 5 MB", "repeat it fewer times")
        elif isinstance(left, Value) or isinstance(right, Value):
            raise Mistake(f"'{operator}' needs a number on each side", "to join text, use ~")
        return super().call_binop(context, operator, left, right)
