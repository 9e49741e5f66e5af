"""Turns what a template raised into a problem on the author's own line."""

import re
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from inspect import Parameter, signature

from jinja2 import Environment, TemplateNotFound, TemplateRuntimeError, TemplateSyntaxError, UndefinedError

from fourfold.language.locale import Locale
from fourfold.metrics.measures import MEASURES
from fourfold.problems import Failure, Mistake, Place, Problem, did_you_mean, listing, nearest
from fourfold.templating.pitfalls import Pitfall

TAGS = ("claim", "question", "set", "if", "for", "include", "import", "from", "macro", "raw", "with", "call")
_LITERAL = "to show {{ or {% as it is, put it between {% raw %} and {% endraw %}"
# Slips that Jinja's own words do not explain, by how the line looks.
_SLIPS = (
    (r"\{\{\s*claim\b", "a claim is a tag: {% claim ... %}"),
    (r"\{[{%][^}]*[“”‘’]", "use straight quotes inside {{ }} and {% %}"),
    (r"\{[{%][^}]*\"[^\"]*\"[^\W\d][^}]*\"", 'inside quotes, write a quotation mark as \\" or as “ ”'),
    (r"\{%\s*(claim|if)\b[^}]*[0-9]%\s", "write a share as a decimal, as in 0.5"),
    (r"\{%\s*(claim|if)\b[^(}]*[^=<>!]=[^=]", "to compare, write =="),
    (r"\{\{[^}]*:\.?[0-9]", "to set the digits, write | digits(2) or | percent"),
    (r"\{[{%][^}]*&", "combine conditions with and; for a DataFrame, do it in the code"),
    (r"\{%\s*else if\b", "write {% elif ... %}"),
    (r"\{[{%][^}]*\^", "for a power, write **"),
)


class AlreadyReported(TemplateRuntimeError):
    """A use of something whose own mistake has its message."""


def place_of(error: BaseException, files: Collection[str]) -> Place | None:
    if isinstance(error, TemplateSyntaxError) and error.filename:
        return Place(error.filename, error.lineno)
    frames = [Place(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    return next((place for place in reversed(frames) if place.path in files), None)


def is_hidden(owner: object, name: str) -> bool:
    """Whether an attribute is for Fourfold's own code, and not for pages."""
    return name.startswith("_") or name in ("hidden_from_pages", *getattr(type(owner), "hidden_from_pages", ()))


def no_such_attribute(owner: object, name: str, locale: Locale) -> Mistake:
    vocabulary = {"Figures": "figure", "Tables": "table", "Explorers": "explore"}
    called = getattr(owner, "origin", "") or vocabulary.get(type(owner).__name__, "this")
    offered = [known for known in dir(owner) if not is_hidden(owner, known) and known != "origin"]
    return Mistake(f"{called} has no '{name}'", locale.suggest(name, offered) or "print it as it is")


def explain_bad_call(
    function: Callable[..., object], arguments: tuple[object, ...], named: Mapping[str, object]
) -> None:
    """Raises a Mistake if a TypeError came from the call's own shape."""
    if not callable(function):
        raise Mistake(f"{getattr(function, 'origin', 'this')} is a value, not a function", "leave out the brackets")
    try:
        parameters = signature(function).parameters
    except ValueError:
        return
    try:
        signature(function).bind(*arguments, **named)
    except TypeError as error:
        name = getattr(function, "__name__", "this")
        marks: dict[object, str] = {Parameter.KEYWORD_ONLY: "{}=...", Parameter.VAR_POSITIONAL: "{}..."}
        usage = f"write {name}({', '.join(marks.get(one.kind, '{}').format(key) for key, one in parameters.items())})"
        for wrong in named.keys() - parameters.keys():
            raise Mistake(f"{name} has no option '{wrong}'", did_you_mean(wrong, parameters) or usage) from None
        raise Mistake(f"{name} was called wrongly: {error}", usage) from None


def explain(error: BaseException, place: Place, names: Iterable[str], environment: Environment) -> list[Problem]:
    """`names` are those that the template could have meant."""
    if isinstance(error, AlreadyReported):
        return []
    if isinstance(error, Failure):
        return list(error.problems)
    if isinstance(error, Pitfall):
        return [Problem(place, str(error.message), error.hint)]
    if isinstance(error, TemplateSyntaxError):
        return [_syntax(error, place, environment)]
    return [_as_mistake(error, list(names), environment).at(place)]


def _syntax(error: TemplateSyntaxError, place: Place, environment: Environment) -> Problem:
    source, text = error.source or "", (error.message or "").rstrip(".")
    if unclosed := _unclosed(error):
        start, opening, closing = unclosed
        place = Place(place.path, source.count("\n", 0, start) + 1)
        return Problem(place, f"this {opening} is never closed", f"add {closing}; {_LITERAL}")
    if unknown := _unknown_filter(text, environment):
        return unknown.at(place)
    if tag := re.fullmatch(r"Encountered unknown tag '(\w+)'", text):
        return Problem(place, f"unknown tag '{tag[1]}'", nearest(tag[1], TAGS))
    lines = source.split("\n")
    # The end of a tag that stands alone has moved to the next line.
    line = place.line - ("end of statement" in text and "%}" not in "".join(lines[place.line - 1 : place.line]))
    hint = next((hint for slip, hint in _SLIPS if re.search(slip, "".join(lines[line - 1 : line])[:1000])), "")
    text = text.replace("end of print statement", "}}").replace("end of statement block", "%}")
    return Problem(
        Place(place.path, max(line, 1)),
        re.sub(r" at [0-9]+$", "", text),
        hint or f"check that every {{{{, bracket and tag is closed; {_LITERAL}",
    )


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


def _unknown_filter(text: str, environment: Environment) -> Mistake | None:
    if not (name := re.match(r"No (filter|test) named '(.*?)'", text)):
        return None
    known = environment.filters if name[1] == "filter" else environment.tests
    return Mistake(f"unknown {name[1]} '{name[2]}'", nearest(name[2], known))


def _as_mistake(error: BaseException, names: list[str], environment: Environment) -> Mistake:
    text = str(error)
    if isinstance(error, Mistake):
        return error
    if isinstance(error, TemplateNotFound):
        return Mistake(f"there is no file '{error.name}' to include", text if text != error.name else "check its name")
    if isinstance(error, UndefinedError) and (name := re.fullmatch(r"'(.*)' is undefined", text)):
        from_code = f"a variable of the page's code is py.{name[1]}"
        if name[1] in MEASURES:
            hint = f'write SCENARIO.{name[1]}, or as an argument "{name[1]}"; {from_code}'
            return Mistake(f"unknown name '{name[1]}'", hint)
        if name[1] in names:
            return Mistake(f"unknown name '{name[1]}'", "it is set only further down, or inside a loop or a macro")
        if name[1] == "len":
            return Mistake("unknown name 'len'", "write | length after the list")
        known = f"the names here are {listing(names)}; {from_code}; "
        known += f"a scenario is a YAML file in content/scenarios/; {_LITERAL}"
        return Mistake(f"unknown name '{name[1]}'", did_you_mean(name[1], names) or known)
    if isinstance(error, RecursionError):
        hint = 'break the circle; an override extends the original as "fourfold/..."'
        return Mistake("this includes or calls itself without end, or is nested too deep", hint)
    text = re.sub(r"^(\w+\.|<locals>\.)+(?=\w+\(\))", "", text)[:300] or type(error).__name__
    unknown = _unknown_filter(text, environment)
    return unknown or Mistake(f"this cannot be worked out: {text}", "check its values and arguments")
