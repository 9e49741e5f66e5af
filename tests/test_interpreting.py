"""An interpreted expression must give what Jinja's own compiled code gives."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jinja2 import StrictUndefined, TemplateRuntimeError, Undefined
from jinja2.parser import Parser

from fourfold.language.locale import Locale
from fourfold.problems import Place
from fourfold.templating.interpreting import Interpreter
from fourfold.templating.sandbox import ValueSandbox

ENVIRONMENT = ValueSandbox(Locale("en", {"undefined": "undefined"}), Place("page"), undefined=StrictUndefined)
NAMES = {"n": 7, "word": "recall", "row": [3, 0, 2], "cells": {"tp": 2}, "echo": lambda *given, **named: [given, named]}
# Jinja would work out constants as it compiles, so most values come from names.
LEAVES = ["n", "n", "word", "row", "cells", "cells.tp", "row[1]", "row[0]", "2", "'a'", "none", "true"]
OPERATORS = ["+", "-", "*", "/", "//", "%", "and", "or", "==", "!=", "<", "<=", ">", ">=", "in", "not in"]
SHAPES = [
    *(f"(@ {operator} @)" for operator in OPERATORS),
    *("(not @)", "(-@)", "(+@)", "(n ** 2)", "(@ < @ <= @)", "(@ if @ else @)", "(@ if @)", "(word ~ n)"),
    *("[@, @]", "(@, @)", "{'k': @}", "row[@]", "row[@:]", "word[:@]", "row[::@]", "cells[@]", "word.upper()"),
    *("echo(@, class=@)", "echo(@, *row, **cells)", "echo(*@)", "echo(**@)", "n(@)"),
    *("(@ | length)", "(@ | default(@, boolean=true))", "(row | select('gt', @) | list)", "(row | join(@))"),
    *("(@ is number)", "(@ is not in(@))"),
]


def filled(shape, parts):
    for part in parts:
        shape = shape.replace("@", part, 1)
    return shape


EXPRESSIONS = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.builds(filled, st.sampled_from(SHAPES), st.tuples(inner, inner, inner)),
    max_leaves=9,
)


def interpreted(text):
    context = ENVIRONMENT.from_string("").new_context()
    return Interpreter(ENVIRONMENT, context, NAMES).value(Parser(ENVIRONMENT, text, state="variable").parse_tuple())


def compiled(text):
    return ENVIRONMENT.compile_expression(text, undefined_to_none=False)(NAMES)


def outcome(evaluate, text):
    try:
        value = evaluate(text)
    except Exception as error:
        return type(error)
    return "nothing" if isinstance(value, Undefined) else repr(value)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@settings(max_examples=400)
@given(EXPRESSIONS)
@example("n < 2 < word")  # a chain stops at its first false link
@example("row[1] and n // row[1]")
def test_the_interpreter_agrees_with_jinjas_compiler(text):
    assert outcome(interpreted, text) == outcome(compiled, text)


@pytest.mark.parametrize("text", ["echo(tp=1, tp=2)", "echo(tp=1, **cells)"])
def test_an_option_given_twice_is_refused(text):
    with pytest.raises(TemplateRuntimeError, match="'tp' is given twice"):
        interpreted(text)
