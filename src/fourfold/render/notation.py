"""Code and formulas in their written forms. Each is remembered, so that editing prose imports neither library."""

import html
from collections.abc import Callable
from functools import cache

lazy from pygments import format as format_tokens
lazy from pygments.formatters.html import HtmlFormatter
lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.token import STANDARD_TYPES, Text
lazy from pygments.util import ClassNotFound

from fourfold.jobs.store import Store
from fourfold.render import math

# Pygments' classes for names, punctuation, spaces and plain text. They are most of the tokens, and take no colour.
UNCOLOURED = {"n", "p", "w", ""}


def highlight(code: str, language: str, store: Store) -> str:
    """The code as HTML, with Pygments' class names. Code in an unknown language is only escaped."""
    return store.remember(("highlight", code, language), lambda: _highlighter(language)(code))


def mathml(tex: str, display: bool, store: Store) -> str:
    return store.remember(("mathml", tex, display), lambda: math.to_mathml(tex, display))


def math_text(tex: str, store: Store) -> str:
    return store.remember(("math text", tex), lambda: math.to_plain_text(tex))


@cache
def _highlighter(language: str) -> Callable[[str], str]:
    try:
        lexer, formatter = get_lexer_by_name(language, stripnl=False), HtmlFormatter(nowrap=True)
    except ClassNotFound:
        return html.escape

    def write(code: str) -> str:
        tokens = (
            (Text if STANDARD_TYPES.get(kind) in UNCOLOURED else kind, text) for kind, text in lexer.get_tokens(code)
        )
        return format_tokens(tokens, formatter).removesuffix("\n")

    return write
