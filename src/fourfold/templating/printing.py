"""What an expression's result looks like on the page."""

import re
from collections.abc import Iterable

from fourfold.document.blocks import Block
from fourfold.document.marks import Edge, Marks, has_marks
from fourfold.document.nodes import Computed
from fourfold.files import tidy
from fourfold.language.locale import Locale
from fourfold.problems import Mistake, Place
from fourfold.vocabulary.py import Data, Py, usable
from fourfold.vocabulary.values import Interval, PythonSource, Value, Word, exact, identity, is_number, size_of
from fourfold.vocabulary.view import ScenarioView


def as_marked_text(thing: object, place: Place, marks: Marks, locale: Locale) -> str:
    """The text that stands for a result in the template's output."""
    if isinstance(thing, (Block, Edge)):
        return marks.block(thing, place)
    if has_marks(thing):  # the author's own Markdown: a macro's, or marked safe
        if has_marks(marks.plain(str(thing))):
            raise Mistake("a macro's output cannot be cut into pieces", "cut the text before it goes in")
        return str(thing)
    value = printed(thing, place, locale)
    return marks.inline(value) if value.text else ""


def concatenated(parts: Iterable[object], locale: Locale) -> str:
    """What ~ gives: the parts as they would print, remembering the values among them."""
    values = [printed(part, Place(""), locale) for part in parts]
    origins = [value.origin for value in values if value.origin and not value.origin.endswith("name")]
    text = "".join(value.text for value in values)
    return Word(text, "\n".join(origins)) if origins else text


def printed(thing: object, place: Place, locale: Locale) -> Computed:
    """The node that shows a result in a sentence. Raises Mistake for one that cannot be shown."""
    if isinstance(thing, Py):
        raise Mistake("py cannot be printed by itself", "choose a name from the code, as in py.score")
    thing = thing.printable() if isinstance(thing, Data) else usable(thing)
    origin = getattr(thing, "origin", "")
    if is_number(thing):
        text = str(Value(exact(thing), locale) if isinstance(thing, float) else thing)
        return Computed(place, text, "word" if exact(thing) is None else "number", identity(thing), size_of(thing))
    if isinstance(thing, (Word, Interval)):
        return Computed(place, str(thing), "python" if isinstance(thing, PythonSource) else "word", origin)
    if isinstance(thing, str):
        return Computed(place, tidy(thing), "text", thing if re.fullmatch(r"[0-9]*\.[0-9]+%?|[0-9]+%", thing) else "")
    if isinstance(thing, (bool, list, tuple, dict)):
        return Computed(place, repr(thing), "python")
    if isinstance(thing, ScenarioView):
        raise Mistake(
            f"{origin} is a whole scenario, and cannot be printed", f"choose a value, as in {origin}.accuracy"
        )
    if callable(thing):
        name = getattr(thing, "__name__", None) or getattr(thing, "name", "it")
        raise Mistake(f"{name} must be called", f"write {name}(...)")
    raise Mistake("this gives nothing that a page can show", "write a value, a figure or a table")
