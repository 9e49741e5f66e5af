"""Finds the texts that a page gives for each language in one place, as in {"ko": "지연", "en": "late"}."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fourfold.files import digest
from fourfold.language.locale import LANGUAGE_CODE
from fourfold.translation.segments import LanguageMap, Wording

LANGUAGE_KEY = re.compile(rf"""["']({LANGUAGE_CODE})["']\s*:""")
STRING = re.compile(r""""((?:\\.|[^"\\])*+)"|'((?:\\.|[^'\\])*+)'""")
_TOKEN = re.compile(rf"{STRING.pattern}|[][(){{}},]")
_ITEM = re.compile(rf"\s*{LANGUAGE_KEY.pattern}\s*(.*)", re.DOTALL)


def maps_in_tags(text: str, starts: Iterable[int]) -> Iterator[LanguageMap]:
    """Those in the tags of Jinja that start at these places in a page."""
    end, line, counted = 0, 1, 0
    for start in starts:
        if start < end:
            continue
        maps, end = _innermost_braces(text, start)
        context, read = "", start
        for cuts in maps:
            before, read = "".join(STRING.sub("", text[read : cuts[0]]).split()), cuts[0]
            context = digest((context + before).encode())
            texts = {}
            for after, stop in pairwise(cuts):
                if (item := _ITEM.match(text, after + 1, stop)) and STRING.search(item[2]):
                    line, counted = line + text.count("\n", counted, item.start(2)), item.start(2)
                    texts[item[1]] = Wording.of(line, item[2].strip())
            # The keys of `labels` are classes, though these may well be languages.
            if len(texts) > 1 and not before.endswith("labels="):
                yield LanguageMap(texts, context)


def _innermost_braces(text: str, start: int) -> tuple[list[list[int]], int]:
    """For each pair of braces that holds no other, the places of both and of its commas; and where the tag ends."""
    found: list[list[int]] = []
    brackets: list[list[int]] = []  # those that are open: the place of each, and of its commas so far
    for token in _TOKEN.finditer(text, start):
        if token[0] in ("(", "[", "{"):
            brackets.append([token.start()])
        elif token[0] == ",":
            brackets[-1].append(token.start())
        elif token[0] in (")", "]", "}"):
            cuts = brackets.pop()
            if not brackets:
                return found, token.end()
            if token[0] == "}" and not (found and found[-1][0] > cuts[0]):
                found.append([*cuts, token.start()])
    return found, len(text)
