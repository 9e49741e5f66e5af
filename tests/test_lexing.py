"""Hiding plain expressions from Jinja's lexer must change nothing that it finds."""

from hypothesis import example, given, settings
from hypothesis import strategies as st
from jinja2 import Environment, TemplateSyntaxError

from fourfold.templating.lexing import parts_of

LEXER = Environment(comment_start_string="{##", comment_end_string="##}").lexer
PIECES = [
    *("{{ a }}", "{{ f('}}', \"{{\") }}", "{{ a\n}}", "{{- a -}}", "{{ {1: {2: 3}} }}", "{{ a - }}", "{{ (a }}"),
    *("{% claim a % 2 %}", "{% claim a\n%}", "{%- claim a -%}", "{% claims %}", "{% set a = '%} {{ b }}' %}"),
    *("{% set a = {1: 2} %}", "{% if a -%}", "{%- endif %}", "{% raw %}", "{% endraw %}", "{%- raw -%}", "{##", "##}"),
    *("{{", "}}", "{%", "%}", "{", "}", "'", '"', "\\", "-", "a", " ", "\n", "\n", "{#"),
]


def outcome(tokens):
    """The tokens, with neighbouring texts joined, or else the first error's line."""
    found = []
    try:
        for line, kind, value in tokens:
            if kind == "data" and found and found[-1][1] == "data":
                line, _, before = found.pop()
                value = before + value
            # The end of a tag holds the spaces that it strips.
            found.append((line, kind, value.strip() if kind.endswith("_end") else value))
    except TemplateSyntaxError as error:
        return error.lineno, error.message.split(" at ")[0]
    return found


def ours(source):
    for part, line in parts_of(source, None, None, LEXER):
        yield from [(line, "data", part)] if isinstance(part, str) else part.tokens()


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
@example("{% raw %}{{ a }}{% endraw %}{{ a }}")
def test_the_parts_hold_jinjas_own_tokens(source):
    assert outcome(ours(source + ".")) == outcome(LEXER.wrap(LEXER.tokeniter(source + ".", None)))
