"""What to run. It holds no comment and no line of the page, so rewording or moving a block runs nothing again."""

import io
import re
from typing import Literal, NamedTuple
lazy import tokenize

PlotFormat = Literal["png", "svg", "pdf"]

# Slow to import and safe to fork, so they are imported once for all pages.
_SHARED = re.compile(r"^(?:from|import) +((?:sklearn|numpy|pandas|scipy|matplotlib)(?:\.\w+)*)\b", re.MULTILINE)


class Snippet(NamedTuple):
    """All the code of one page."""

    folder: str
    blocks: tuple[str, ...]
    seconds: float
    fonts: tuple[str, ...] = ()  # the course's own font files, for plots
    export: PlotFormat | None = None  # gives the plots in this format, even those that the code saves itself


def without_comments(code: str) -> tuple[str, list[int]]:
    """The code without its comments and blank lines, and the index in the original of each line that is left."""
    lines = dict(enumerate(code.split("\n")))
    if "#" not in code and all(line.strip() for line in lines.values()):
        return code, list(lines)
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(code + "\n").readline))
    except tokenize.TokenError, SyntaxError:
        return code, list(lines)  # running it reports the error
    for token in tokens:
        index, column = token.start[0] - 1, token.start[1]
        if token.type == tokenize.COMMENT:
            lines[index] = lines[index][:column].rstrip()
        elif token.type == tokenize.NL and not lines[index].strip():
            del lines[index]
    return "\n".join(lines.values()), list(lines)


def shared_imports(code: str) -> list[str]:
    """The modules in the code that are worth importing before it starts."""
    return _SHARED.findall(code)
