"""Cuts a page into text and tags, without reading what is inside an expression until it has to be parsed.

Jinja's lexer is slow both on text and inside tags, and many expressions have been parsed before. So the text, and the
expressions whose end is plain to see, are hidden from it first.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import TemplateSyntaxError
from jinja2.lexer import Lexer, Token

_STRING = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' """
_INSIDE = rf"""[^{{}}%"']++ | %(?!\}}) | {_STRING}"""  # of a tag, with no braces outside its strings
# A plain expression has no braces, and strips no spaces.
_PLAIN = rf"\{{\{{(?![-+])(?:{_INSIDE})*+(?<!-)\}}\}} | \{{%\s*+claim\b(?:{_INSIDE})*+(?<![-+])%\}}"
# Prose is text with such expressions. Raw blocks, comments and statements are passed over, and so is all that follows a
# tag whose end is in doubt.
_PROSE = re.compile(
    rf"""(?P<prose> (?: [^{{]++ | \{{(?![{{%]|\#\#) | {_PLAIN} )++ )
    | \{{%[-+]?\s*+raw\s*+-?%\}} .*? \{{%[-+]?\s*+endraw\s*+[-+]?%\}}
    | \{{\#\# .*? \#\#\}}
    | \{{%(?![-+]?\s*+raw\b) (?:{_INSIDE} | \{{(?:{_INSIDE})*+\}})*+ %\}}
    | \{{\{{ (?:{_INSIDE} | \{{(?:{_INSIDE})*+\}})*+ \}}\}}
    | .+""",
    re.VERBOSE | re.DOTALL,
)
_IN_PROSE = re.compile(f"({_PLAIN})", re.VERBOSE | re.DOTALL)
_HIDDEN = re.compile("\ufdd4\n*\ufdd1")  # stands for some prose, and keeps its lines
_EXPRESSION = re.compile(r"\{\{|\{%[-+]?\s*(?:claim|print)\b")

_CONDITION = re.compile(
    r"\b(?:(?:el)?if\b(?P<condition>.*?)|for\b.*?\bin\b(?P<loop>.*?))(?=\b(?:if|else)\b|[-+]?[%}]\}\s*$)", re.DOTALL
)
_WORD = re.compile(r"[\w.…]+|[<>=!]=|\S")


class Tag(NamedTuple):
    """One statement or expression, as it is typed."""

    text: str
    line: int
    name: str | None  # of its template
    path: str | None
    lexer: Lexer
    error: TemplateSyntaxError | None = None  # what cut it short

    @property
    def is_expression(self) -> bool:
        return _EXPRESSION.match(self.text) is not None

    def conditions(self) -> Iterator[tuple[str, str]]:
        """Each "condition" that it tests or "loop" that it goes through, as typed but for spacing and strings."""
        if "if" in self.text or "for" in self.text:
            for found in _CONDITION.finditer(re.sub(_STRING, "…", self.text, flags=re.VERBOSE | re.DOTALL)):
                yield str(found.lastgroup), " ".join(_WORD.findall(found[str(found.lastgroup)]))

    def tokens(self) -> Iterator[Token]:
        """Raises an error only after the last token, since a mistake before it is nearer to the cause."""
        above = self.line - 1
        try:
            for line, kind, value in self.lexer.wrap(self.lexer.tokeniter(self.text, self.name, self.path)):
                yield Token(line + above, kind, value)
        except TemplateSyntaxError as error:
            raise TemplateSyntaxError(str(error.message), error.lineno + above, self.name, self.path) from None
        if self.error:
            raise self.error


def parts_of(source: str, name: str | None, path: str | None, lexer: Lexer) -> Iterator[tuple[str | Tag, int]]:
    """Each stretch of text and each tag, with its line. Comments are left out, and raw blocks are text."""
    hidden: list[str] = []

    def hide(found: re.Match[str]) -> str:
        if not (prose := (found["prose"] or "").strip()):  # a tag may strip the spaces at either end
            return found[0]
        hidden.append(prose)
        return found[0].replace(prose, "\ufdd4" + "\n" * prose.count("\n") + "\ufdd1", 1)

    words = lexer.tokeniter(_PROSE.sub(hide, source), name, path)
    stretches = iter(hidden)
    for line, kind, text in words:
        if kind == "data":
            shown = _HIDDEN.sub(lambda _: next(stretches), text)
            for at, piece in enumerate([text] if shown == text else _IN_PROSE.split(shown)):
                if piece:
                    yield Tag(piece, line, name, path, lexer) if at % 2 else piece, line
                    line += piece.count("\n")
        elif kind in ("variable_begin", "block_begin"):
            rest, error = _rest_of_tag(words)
            yield Tag(text + rest, line, name, path, lexer, error), line


def _rest_of_tag(words: Iterator[tuple[int, str, str]]) -> tuple[str, TemplateSyntaxError | None]:
    texts = []
    try:
        for _, kind, text in words:
            texts.append(text)
            if kind in ("variable_end", "block_end"):
                break
    except TemplateSyntaxError as error:
        return "".join(texts), error
    return "".join(texts), None
