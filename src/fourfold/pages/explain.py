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
    if isinstance(error, TemplateSyntaxError) and (unclosed := _unclosed(error)):
        start, opening, closing = unclosed
        line = (error.source or "").count("\n", 0, start) + 1
        return [Problem(Place(place.path, line), f"this {opening} is never closed", f"add {closing}; {_LITERAL}")]
    return [_as_mistake(error, names, environment).at(place)]


def _unclosed(error: TemplateSyntaxError) -> tuple[int, str, str] | None:
    """Jinja notices a missing end far below the tag that lacks it. This is where that tag starts, and its ends."""
    source = error.source or ""
    if "end of template. Jinja was looking" in (error.message or ""):
        stack: list[re.Match[str]] = []
        for tag in re.finditer(r"\{%[-+]?\s*(end)?(if|for|macro|call|filter|with|block|question)\b", source):
            stack = stack[:-1] if tag[1] else [*stack, tag]
        return (stack[-1].start(), f"{{% {stack[-1][2]} %}}", f"{{% end{stack[-1][2]} %}}") if stack else None
    above = "\n".join(source.split("\n")[: error.lineno - 1])
    start = max(above.rfind("{{"), above.rfind("{%"))
    closing = "}}" if above.startswith("{{", start) else "%}"
    rest = re.split(r"\{[{%]", source[start + 2 :], maxsplit=1)[0]
    return (start, source[start : start + 2], closing) if start >= 0 and closing not in rest else None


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
