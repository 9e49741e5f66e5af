"""Turns what a template raised into a problem on the author's own line."""

import re
import traceback
from collections.abc import Collection, Iterable

from jinja2 import Environment, TemplateNotFound, TemplateRuntimeError, TemplateSyntaxError, UndefinedError

from fourfold.problems import Failure, Mistake, Place, Problem, nearest

TAGS = ("claim", "question", "set", "if", "for", "include", "import", "from", "macro", "raw", "with", "call")
_LITERAL = "to show {{ or {% as it is, put it between {% raw %} and {% endraw %}"


class AlreadyReported(TemplateRuntimeError):
    """A use of something whose own mistake has its message."""


def place_of(error: Exception, files: Collection[str]) -> Place | None:
    if isinstance(error, TemplateSyntaxError) and error.filename:
        return Place(error.filename, error.lineno)
    frames = [Place(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    return next((place for place in reversed(frames) if place.path in files), None)


def no_such_attribute(owner: object, name: str) -> Mistake:
    kind = type(owner).__name__
    called = getattr(owner, "origin", "") or {
        "Figures": "figure",
        "Tables": "table",
        "Explorers": "explore",
    }.get(kind)
    offered = [known for known in dir(owner) if not known.startswith("_") and known != "origin"]
    return Mistake(f"{called or 'this'} has no '{name}'", nearest(name, offered))


def explain(error: Exception, place: Place, names: Iterable[str], environment: Environment) -> list[Problem]:
    """`names` are those that the template could have meant."""
    if isinstance(error, AlreadyReported):
        return []
    if isinstance(error, Failure):
        return list(error.problems)
    return [_as_mistake(error, names, environment).at(place)]


def _as_mistake(error: Exception, names: Iterable[str], environment: Environment) -> Mistake:
    text = (error.message if isinstance(error, TemplateSyntaxError) else None) or str(error)
    if isinstance(error, Mistake):
        return error
    if isinstance(error, TemplateNotFound):
        return Mistake(f"there is no file '{error.name}' to include", text if text != error.name else "check its name")
    if isinstance(error, UndefinedError) and (name := re.fullmatch(r"'(.*)' is undefined", text)):
        return Mistake(f"unknown name '{name[1]}'", nearest(name[1], names))
    if name := re.match(r"No (filter|test) named '(.*?)'", text):
        known = environment.filters if name[1] == "filter" else environment.tests
        return Mistake(f"unknown {name[1]} '{name[2]}'", nearest(name[2], known))
    if isinstance(error, TemplateSyntaxError):
        tag = re.match(r"Encountered unknown tag '(\w+)'\.$", text)
        hint = nearest(tag[1], TAGS) if tag else f"check that every {{{{, bracket and tag is closed; {_LITERAL}"
        return Mistake(
            text.rstrip(".").replace("end of print statement", "}}").replace("end of statement block", "%}"),
            hint,
        )
    if isinstance(error, RecursionError):
        return Mistake("this includes or calls itself without end, or is nested too deep", "break the circle")
    text = re.sub(r"^(\w+\.|<locals>\.)+(?=\w+\(\))", "", text)
    if keyword := re.match(r"(\w+)\(\) got an unexpected keyword argument '(\w+)'", text):
        options = ("caption", "layout", "highlight", "names", "intervals", "question", "fn", "fp")
        return Mistake(
            f"{keyword[1]} has no option '{keyword[2]}'",
            nearest(keyword[2], (one for one in options if one != keyword[2])),
        )
    return Mistake(f"this cannot be worked out: {text[:300] or type(error).__name__}", "check its values and arguments")
