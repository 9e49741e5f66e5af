"""The numbers typed in prose, by their size, so that 10,000 in one language matches 1만 in another."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from math import prod
from typing import NamedTuple

from fourfold.language.locale import Locale

_TERM = re.compile(r"([0-9](?:[0-9.,]*[0-9])?)([^0-9]*)")  # digits, and the words that scale them


class Notation(NamedTuple):
    """How a language writes numbers."""

    point: str
    words: dict[str, int]  # with their sizes, the longest first
    pattern: re.Pattern[str]
    trace: re.Pattern[str]  # tells quickly that a text in lower case has no number


def quantities_in(text: str, notation: Notation) -> list[tuple[str, str]]:
    """The kind and size of each. A "number" has digits. A "numeral" is a word, which may translate a number."""
    point, words, pattern, trace = notation
    if not trace.search(text.lower()):
        return []
    return [
        ("numeral", str(words[found["word"].lower()]))
        if found["word"]
        else ("number", f"{_size(found[0], point, words).normalize():,f}")
        for found in pattern.finditer(text)
    ]


def notation_of(locale: Locale) -> Notation:
    return _notation(locale.say("translation.numerals"), locale.say("translation.decimal_point"))


def _size(number: str, point: str, words: Mapping[str, int]) -> Decimal:
    """The sum of a number's terms, as in 3만 5천."""
    thousands_mark = "." if point == "," else ","
    total = Decimal(0)
    for digits, scale in _TERM.findall(number):
        factors = [words[word] for word in re.findall("|".join(words), scale.lower())]
        total += Decimal(digits.replace(thousands_mark, "").replace(",", ".")) * prod(factors)
    return total


@cache
def _notation(numerals: str, point: str) -> Notation:
    """`numerals` is a language's number words, each followed by its size."""
    words = {word: int(size) for word, size in re.findall(r"([^\W\d]+) +([0-9]+)", numerals.lower())}
    words = dict(sorted(words.items(), key=lambda item: -len(item[0]))) or {"∞": 0}  # no words would match anywhere
    scales = "|".join(word for word, size in words.items() if size >= 100) or "(?!)"
    thousands_mark = r"\." if point == "," else ","
    grouped = rf"[0-9]{{1,3}}(?:{thousands_mark}[0-9]{{3}}(?![0-9])){{1,9}}"
    digits = rf"(?:{grouped}|[0-9]{{1,30}})(?:{re.escape(point)}[0-9]{{1,30}})?"
    scaled = rf"{digits}(?: (?=[a-z]))?(?:{scales}){{1,3}}(?: ?(?=[0-9]))?"  # 3만, or 2 million
    number = rf"(?<![A-Za-z0-9_])(?:(?:{scaled}){{1,3}}(?:{digits})?|{digits})"
    pattern = re.compile(rf"{number}|\b(?P<word>{'|'.join(words)})(?![a-z])", re.IGNORECASE)
    return Notation(point, words, pattern, re.compile("|".join([*"0123456789", *words])))
