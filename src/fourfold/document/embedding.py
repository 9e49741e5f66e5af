"""Computed text inside Python and TeX, where it must stay text too."""

import re

from fourfold.document.marks import INLINE, MARK, Marks
from fourfold.document.nodes import Computed
from fourfold.problems import Mistake

# The comments and strings of Python code, and the marks outside them.
PYTHON_PARTS = re.compile(
    r"""(?P<comment>\#.*)
    | (?P<prefix>(?<!\w)[rRfFbBuU]{1,2})?(?P<quote>'''|\"\"\"|'|")(?P<body>(?s:\\.|(?!(?P=quote)).)*+)(?P=quote)?
    | \ufdd0[0-9]+\ufdd1""",
    re.VERBOSE,
)
_FIELD = re.compile(r"\{\{|(\{[^{}]*\})")  # of an f-string, in which a doubled brace is only text
_POWER = re.compile(r"\s{0,18}\*\*")


def in_python(code: str, marks: Marks) -> str:
    """The code with its values written in. A scenario's words are escaped in a string, and quoted anywhere else."""

    def piece(match: re.Match[str]) -> str:
        if match["comment"]:
            return marks.plain(match[0]).replace("\n", " ")
        if match["quote"]:
            prefix, quote = (match["prefix"] or "").lower(), match["quote"][0]
            return INLINE.sub(lambda mark: _in_string(marks.plain(mark[0]), prefix, quote), match[0])
        value = marks.nodes[int(match[0][1:-1])]
        assert isinstance(value, Computed)
        if value.kind == "word" or (value.kind == "text" and not re.fullmatch(r"[\w., ]*", value.text)):
            return repr(value.text)
        needs_brackets = value.text.startswith("-") and _POWER.match(code, match.end())  # -3 ** 2 is -9
        return f"({value.text})" if needs_brackets else value.text

    return PYTHON_PARTS.sub(piece, code)


def _in_string(text: str, prefix: str, quote: str) -> str:
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote).replace("\n", "\\n")
    if "r" in prefix and escaped != text:
        raise Mistake(f"{text!r} cannot be written inside a raw string", "leave out the r before the quote")
    return escaped.replace("{", "{{").replace("}", "}}") if "f" in prefix else escaped


def code_without_words(code: str) -> str:
    """Python without what a translation changes: comments, the words in strings, and spacing."""

    def piece(match: re.Match[str]) -> str:
        fields = _FIELD.findall(match["body"]) if "f" in (match["prefix"] or "").lower() else []
        return "".join(sorted(map(code_without_words, fields)))

    return "".join(PYTHON_PARTS.sub(piece, code).split())


def in_tex(tex: str, marks: Marks) -> str:
    """The formula with its computed values written in. Raises Mistake for one that TeX would act on."""

    def piece(match: re.Match[str]) -> str:
        value = marks.nodes[int(match[1])]
        assert isinstance(value, Computed)
        if re.search(r"[\\{}$<>&#^_]", value.text):
            raise Mistake(f"'{value.text}' has characters that TeX would act on", "write it outside the formula")
        text = value.text.replace("%", "\\%")
        text = text.replace(",", "{,}") if value.kind == "number" else text
        # An argument without braces is one character: \frac{{ s.tp }}{{ s.total }} must not become \frac210.
        before = match.string[max(match.start() - 30, 0) : match.start()]
        is_argument = re.search(rf"(?:[}}^_]|\\[A-Za-z]+|{MARK}) *$", before)
        return f"{{{text}}}" if is_argument else text

    # TeX would take the % of 50% for the start of a comment.
    return INLINE.sub(piece, re.sub(rf"([0-9]|{MARK})%", r"\1\\%", tex))
