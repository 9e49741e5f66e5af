"""What an expression's result looks like on the page."""

import re

from fourfold.files import tidy
from fourfold.language.voice import Voice
from fourfold.pages.marks import Printed
from fourfold.pages.values import Interval, Python, Value, Word, exact, identity, is_number
from fourfold.pages.view import View
from fourfold.problems import Mistake, Place


def printed(thing: object, place: Place, voice: Voice) -> Printed:
    origin = getattr(thing, "origin", "")
    if is_number(thing):
        text = str(Value(exact(thing), voice) if isinstance(thing, float) else thing)
        return Printed(text, "word" if exact(thing) is None else "number", place, identity(thing))
    if isinstance(thing, Word | Interval):
        return Printed(str(thing), "python" if isinstance(thing, Python) else "word", place, origin)
    if isinstance(thing, str):
        return Printed(tidy(thing), "text", place, thing if re.fullmatch(r"[0-9]*\.[0-9]+%?|[0-9]+%", thing) else "")
    if isinstance(thing, bool | list | tuple | dict):
        return Printed(repr(thing), "python", place)
    if isinstance(thing, View):
        raise Mistake(
            f"{origin} is a whole scenario, and cannot be printed", f"choose a value, as in {origin}.accuracy"
        )
    if callable(thing):
        name = getattr(thing, "__name__", None) or getattr(thing, "name", "it")
        raise Mistake(f"{name} must be called", f"write {name}(...)")
    raise Mistake("this gives nothing that a page can show", "write a value, a figure or a table")
