"""Tags, expressions and comments with a slip in their brackets, which makes them text for the reader."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from fourfold.checks.numbers.sentences import Passage
from fourfold.problems import Problem
from fourfold.templating.explain import TAGS

_TAG = "|".join(["(?:end)?(?:" + "|".join(TAGS) + ")", "else", "elif", "answer"])
# What is well formed can only be left in the text on purpose, by {% raw %} or an escape, and is passed over.
_SLIP = re.compile(
    rf"""\{{\{{ .*? (?:\}}\}}|$) | \{{% .*? (?:%\}}|$)
    | (?P<tag> [{{｛][\s{{｛]*+ [%％]-?\s*+ (?:{_TAG})\b | [(\[<]%\s*+ (?:{_TAG})\b [^%()]{{0,200}}+ %[)\]>]
        | [{{｛]\s*+ claim\s | \bclaim\s[^{{}}]{{1,200}}?%\s*+\}} )
    | (?P<comment> [<‹] (?: \s*+!\s*+[–—] | \s++!\s*+- | !\s++- | !-(?!-) ) )
    | [{{｛][\s{{｛(]*+ (?P<opened>\w++) (?: \.\w | [(\[] | \s*+\|\s*+\w++\s*+[(|}}｝] | \s*+[}}｝]\s*+[}}｝] )
    | (?<![\w.])(?P<closed>\w++) (?:\.\w[^{{}}]{{0,200}}+|\s*+) \}}\}}""",
    re.VERBOSE,
)
_HAS_BRACKET = re.compile(r"[{}｛<‹]|%[\])>]")  # few passages do, and this is far quicker to find
_HINT = "write {} with no space inside its brackets; to show it as it is, put it in backticks"


def mistyped_tags(passages: Iterable[Passage], names: Collection[str]) -> Iterator[Problem]:
    """At most one warning for a passage. `names` are those that an expression on the page could start with."""
    for passage in passages:
        text = "".join([piece.text for piece in passage.pieces])
        if not _HAS_BRACKET.search(text):
            continue
        slips = (
            one
            for one in _SLIP.finditer(text)
            if one["tag"] or one["comment"] or (one["opened"] or one["closed"]) in names
        )
        if slip := next(slips, None):
            ends = accumulate(len(piece.text) for piece in passage.pieces)
            place = passage.pieces[bisect_right(list(ends), slip.start())].place
            form = "{% … %}" if slip["tag"] else "<!-- … -->" if slip["comment"] else "{{ … }}"
            message = f"this looks like {form}, but its brackets are mistyped, so readers see it as it is"
            yield Problem(place, message, _HINT.format(form), warning=True)
