"""A page's source, made ready for Jinja. No line changes its number."""

import re

from fourfold.document.marks import NOTHING
from fourfold.problems import Place, fail

_TAG = r"\{%(?:[^%]|%(?!\}))*+(?:%\}|\Z)"
_TAGS = re.compile(rf"({_TAG}(?:[ \t]*{_TAG})*)([ \t]*\n)?")
_RAW = re.compile(r"\{%[-+]?\s*(end)?raw\s*[-+]?%\}")
# A comment, after the places where one is only being shown: fenced code, a code span, and Jinja's own syntax.
_COMMENT = re.compile(
    r"""^[ \t>]*+(?:[-+*][ ]|[0-9]{1,9}[.)][ ])?(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+(?P=fence)|\Z)
    | (?P<ticks>`++)(?:(?:(?!\n[ \t>]*+(?:\n|[-+*\#|]|[0-9]+[.)]|<!--|\{\#|```)).){1,2000}?(?<!`)(?P=ticks)(?!`))?
    | \{%[-+]?\s*raw.*?(?:endraw|\Z) | \{\{.*?(?:\}\}|\Z) | \{\#\#.*?(?:\#\#\}|\Z) | \\.
    | \{\#[^\s{}\#][^{}\n]*+(?<!\#)\}  # a heading's anchor, or an argument in TeX
    | <!--[ ]*+-->  # an empty one parts two lists
    | (?P<comment><!(?=--).*?-->|\{\#.*?\#\})
    | (?P<unclosed><!--|\{\#).*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def prepare(source: str, path: str) -> str:
    """The source with its comments silenced, and without the blank lines that tags would leave."""
    if "<!--" in source or "{#" in source:
        source = silence_comments(source, path)
    # In \frac{{{ s.tp }}}{2}, the first brace is TeX's.
    return re.sub(r"\{(?<!\{\{)(?=\{\{(?!\{))", "{" + NOTHING, _without_tag_lines(source))


def silence_comments(source: str, path: str) -> str:
    """Turns each comment into one of Jinja's, so that it is not run, checked or published."""

    def silenced(match: re.Match[str]) -> str:
        if opening := match["unclosed"]:
            place = Place(path, source.count("\n", 0, match.start()) + 1)
            raise fail(place, "this comment is never closed", f"end it with {'#}' if opening == '{#' else '-->'}")
        return "{##" + "\n" * match["comment"].count("\n") + " ##}" if match["comment"] else match[0]

    return _COMMENT.sub(silenced, source)


def _without_tag_lines(source: str) -> str:
    """A line of tags alone leaves no line behind: its newline moves inside the last tag."""
    pieces, end, raw = [], 0, False
    for match in _TAGS.finditer(source):
        was_raw, (tags, rest) = raw, match.groups()
        for found in _RAW.finditer(tags):
            raw = not found[1]
        before = source[end : match.start()].rstrip(" \t")
        starts_line = before.endswith("\n") if before else source[end - 1 : end] in ("", "\n")
        alone = starts_line and rest and tags.endswith("%}") and tags[-3] not in "-+"
        keeps_line = re.match(r"\{%\s*(include|question|answer|endquestion)", tags)
        if alone and not keeps_line and not (was_raw and raw):
            pieces.append(f"{before}{tags[:-2]}\n%}}")
        else:
            pieces.append(source[end : match.end()])
        end = match.end()
    return "".join([*pieces, source[end:]])
