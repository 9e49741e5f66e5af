"""Decides what readers may see of a cell or a block, by one rule for every format.

What depends on something that an import cannot evaluate, such as a profile or a parameter, is hidden.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from fourfold.importing.lesson import ImportWarnings, LessonPlace, as_comment, excerpt
from fourfold.importing.options import CLASSES, Options, option_at

SOLUTION = "this holds a solution or an instructor's note"
RAW = "this is a raw or removed cell"
_FOR_INSTRUCTORS = re.compile(
    r"(hide.)?(solution|answer)s?(.key)?(.?[0-9]+)?|(speaker.)?notes|(instructor|teacher)s?(.only|.notes?)?",
    re.IGNORECASE,
)
PRIVATE_CLASSES = ("instructor", "notes", "hidden", "content-hidden", "comment")
# nbgrader's and Otter's, which can also end a single line. One in a code span is only being mentioned.
_MARKER = re.compile(
    r"`[^`\n]++`|(BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)|(?<=[^#\s])[ \t]++#[ ]?(SOLUTION)\b"
)
HTML_FORMATS = ("html", "html4", "html5", "html:js")
_ON = ("true", "t", "yes", "fenced", "asis", "markup", "hold", "animate", "high", "all", "first", "last")
_OFF = ("false", "f", "no", "hide", "none")


class Visibility(NamedTuple):
    """What readers see of a cell of code."""

    code: bool
    output: bool
    runs: bool
    loss: str  # why the page may show less than the lesson did

    @property
    def option(self) -> Literal["", "hide-code", "hide"]:
        """Of the block that runs."""
        return "hide" if not self.output else "" if self.code else "hide-code"


def withhold(text: str, reason: str, origin: LessonPlace, warnings: ImportWarnings, first_line: int = 0) -> str:
    """The text as a comment, which is listed: at its solution, if it marks one. It starts `first_line` lines down."""
    if marker := next(_beginnings(text), None):
        origin = origin.below(first_line + text.count("\n", 0, marker.start()))
    warnings.add(origin, f"{reason}, so it is kept as a comment", "take out what readers may see")
    return as_comment(text)


def why_withheld(options: Options, text: str = "", *, is_code: bool = False) -> str:
    """Why a part must stay off the page, or nothing. A cell of code that is only removed from view still runs.

    Give no `text` for a container, whose blocks are judged one by one.
    """
    tags, classes = tags_of(options), options.get(CLASSES, ())
    is_graded = _switch(options.get("nbgrader"), "solution", default=False) is not False
    if (
        begins_solution(text)
        or any(map(_FOR_INSTRUCTORS.fullmatch, tags))
        or option_at(options, "slideshow", "slide_type") == "notes"
        or (is_graded and not re.search("YOUR (CODE|ANSWER) HERE", text))
    ):
        return SOLUTION
    is_inactive = isinstance(formats := options.get("active"), str) and "ipynb" not in formats  # Jupytext's raw cell
    if "raw" in classes or is_inactive or (is_removed(options) and not is_code):
        return RAW
    if options.get("visibility") == "hidden":
        return "a hidden slide is not for readers"
    for name in classes:
        if name in ("content-visible", "content-hidden"):
            if reason := _why_not_shown(name, options):
                return reason
        elif name in PRIVATE_CLASSES:
            return f"a part marked '{name}' is not for readers"
    # Even a hidden block would not do, since a reader of the page's notebook can unfold it.
    return _doubt(options, "include", "echo") if is_code else ""


def cell_visibility(options: Options) -> Visibility:
    """For a cell that is not withheld."""
    tags = tags_of(options)
    is_included = _switch(options, "include") and not is_removed(options) and "hide-cell" not in tags

    def shows(option: str, part: str, setting: str) -> bool:
        is_tagged = f"remove-{part}" in tags or f"hide-{part}" in tags
        is_set = _switch(options.get("mystnb"), setting, default=False) is not False
        return bool(is_included and _switch(options, option) and not is_tagged and not is_set)

    is_folded = option_at(options, "jupyter", "source_hidden") in (True, "true") or options.get("cellView") == "form"
    code = shows("echo", "input", "remove_code_source") and not is_folded
    output = shows("output", "output", "remove_code_outputs")
    loss = _doubt(options, "eval", "output")
    if output and (
        "remove-stdout" in tags or not all(_switch(options, n) for n in ("results", "fig-show", "fig-keep"))
    ):
        output, loss = False, "a page cannot hide only the text or only the plots of a cell"
    return Visibility(code, output, bool(_switch(options, "eval")), loss)


def may_run(options: Options) -> bool:
    """Whether the lesson's own tool could have run the cell."""
    return _switch(options, "eval") is not False


def is_removed(options: Options) -> bool:
    """Whether Jupyter Book or nbsphinx leaves the whole cell out."""
    return "remove-cell" in tags_of(options) or options.get("nbsphinx") == "hidden"


def tags_of(options: Options) -> list[str]:
    """From a list, or from text such as `[a, b]` and R's `c("a", "b")`."""
    tags = options.get("tags")
    text = ",".join(tag for tag in (tags if isinstance(tags, list) else [tags]) if isinstance(tag, str))
    return [tag.strip().replace("_", "-") for tag in re.split(r"""[][(),"']""", text)]


def begins_solution(text: str) -> bool:
    return any(_beginnings(text))


def solution_ends(texts: Iterable[str]) -> dict[int, int]:
    """For each text whose solution runs on into a later one, by its number, the number of the text that ends it."""
    ends, unclosed = {}, []
    for at, text in enumerate(texts):
        for marker in _MARKER.finditer(text):
            if marker[1] == "BEGIN":
                unclosed.append(at)
            elif marker[1] and unclosed and (start := unclosed.pop()) < at:
                ends[start] = at
    return ends


def _beginnings(text: str) -> Iterator[re.Match[str]]:
    return (marker for marker in _MARKER.finditer(text) if marker[1] == "BEGIN" or marker[2])


def _switch(options: object, name: str, *, default: bool = True) -> bool | None:
    """None if the option is an expression."""
    value = option_at(options, name)
    if value is None:
        return default
    word = str(value).lower() if isinstance(value, (str, bool)) else ""
    return True if word in _ON else False if word in _OFF else None


def _doubt(options: Options, *names: str) -> str:
    name = next((name for name in names if _switch(options, name) is None), "")
    return name and _depends_on(name, options[name])


def _depends_on(name: str, value: object) -> str:
    return f"an import cannot evaluate {excerpt(f'{name}={value}' if isinstance(value, str) else name)}"


def _why_not_shown(name: str, options: Options) -> str:
    """Quarto applies the class if all its conditions hold. A page is HTML."""
    conditions = {key: value for key, value in options.items() if key.startswith(("when-", "unless-"))}
    formats = [key for key in conditions if key.endswith("-format")]
    applies = all((conditions[key] in HTML_FORMATS) == key.startswith("when-") for key in formats)
    if applies and (unknown := next((key for key in conditions if key not in formats), "")):
        return _depends_on(unknown, conditions[unknown])
    return "" if applies == (name == "content-visible") else f"a part marked '{name}' is not for readers of HTML"
