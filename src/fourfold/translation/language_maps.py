"""Finds the texts that a page gives for each language in one place, in braces or with dict()."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fourfold.files import digest
from fourfold.language.locale import LANGUAGE_CODE
from fourfold.translation.segments import LanguageMap, Wording

_QUOTED_KEY = rf"""["']({LANGUAGE_CODE})["']\s*:"""
MAY_HOLD_MAP = re.compile(rf"{_QUOTED_KEY}|dict\(")
STRING = re.compile(r""""((?:\\.|[^"\\])*+)"|'((?:\\.|[^'\\])*+)'""")
_TOKEN = re.compile(rf"{STRING.pattern}|(?:\bdict)?\(|[][){{}},]")
_ITEM = re.compile(rf"\s*(?:{_QUOTED_KEY}|({LANGUAGE_CODE})\s*=(?!=))\s*(.*)", re.DOTALL)


def maps_in_tags(text: str, starts: Iterable[int]) -> Iterator[LanguageMap]:
    """Those in the tags of Jinja that start at these places in a page."""
    end, line, counted = 0, 1, 0
    for start in starts:
        if start < end:
            continue
        maps, end = _innermost_maps(text, start)
        context, read = "", start
        for cuts in maps:
            before, read = "".join(STRING.sub("", text[read : cuts[0]]).split()), cuts[0]
            context = digest((context + before).encode())
            texts = {}
            for after, stop in pairwise(cuts):
                if (item := _ITEM.match(text, after + 1, stop)) and STRING.search(item[3]):
                    line, counted = line + text.count("\n", counted, item.start(3)), item.start(3)
                    texts[item[1] or item[2]] = Wording.of(line, item[3].strip())
            # The keys of `labels` are classes, though these may well be languages.
            if len(texts) > 1 and not before.endswith(("labels=", "labels=dict")):
                yield LanguageMap(texts, context)


def _innermost_maps(text: str, start: int) -> tuple[list[list[int]], int]:
    """For each map that holds no other, the places of its two brackets and its commas; and where the tag ends."""
    found: list[list[int]] = []
    brackets: list[tuple[str, list[int]]] = []  # those that are open: each with its place, and those of its commas
    for token in _TOKEN.finditer(text, start):
        if token[0] in ("(", "[", "{", "dict("):
            brackets.append((token[0], [token.end() - 1]))
        elif token[0] == ",":
            brackets[-1][1].append(token.start())
        elif token[0] in (")", "]", "}"):
            opening, cuts = brackets.pop()
            if not brackets:
                return found, token.end()
            if opening in ("{", "dict(") and not (found and found[-1][0] > cuts[0]):
                found.append([*cuts, token.start()])
    return found, len(text)
