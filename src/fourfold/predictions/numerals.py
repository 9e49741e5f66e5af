"""Scores and counts as people write them: 0.85, 0,85, 85%, 1,820."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from math import isfinite

from fourfold.metrics.exact import MOST_COUNT
from fourfold.problems import Mistake

# What the mark in 1,234 or 1.234 stands for in a column: "." a decimal point, "" a thousands mark.
NumberMarks = Mapping[str, str]

AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,4})?")
WITH_UNIT = re.compile(r"(.*[0-9]) ?([^\W\d_]+)")
# Other letters after a count may multiply it, as in 4k and 3만.
COUNTERS = ("건", "명", "개", "회", "case", "cases", "row", "rows")


def score_marks(cells: Iterable[str], semicolons: bool) -> NumberMarks:
    """A column's habit, going by those of its first cells that can be read only one way."""
    numerals = (cell.strip(" %") for cell in cells)
    clear = "".join(cell for cell in numerals if DECIMAL.fullmatch(cell) and not AMBIGUOUS.fullmatch(cell))
    match "." in clear, "," in clear:
        case True, False:
            return {".": ".", ",": ""}
        case False, True:
            return {".": "", ",": "."}
        case False, False if semicolons:
            return {".": ".", ",": "."}
    return {".": "."}


def count_marks(semicolons: bool) -> NumberMarks:
    return {} if semicolons else {",": ""}


def number(cell: str, marks: NumberMarks) -> Decimal | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip()
    percent = text.endswith("%")
    text = text.removesuffix("%").rstrip()
    if unclear := AMBIGUOUS.fullmatch(text):
        if unclear[1] not in marks:
            raise Mistake(
                f"'{text}' could be {text.replace(unclear[1], '')}, or a number with three decimals",
                "write it with no thousands mark, and with a point before any decimals",
            )
        text = text.replace(unclear[1], marks[unclear[1]])
    elif grouped := GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not DECIMAL.fullmatch(text):
        return None
    value = Decimal(text.replace(",", "."))
    return value / 100 if percent else value


def is_numeral(cell: str) -> bool:
    return number(cell, {".": ".", ",": "."}) is not None


def is_fraction(cell: str) -> bool:
    value = number(cell, {".": ".", ",": "."})
    return value is not None and value != value.to_integral_value()


def score(cell: str, marks: NumberMarks) -> float:
    value = number(cell, marks)
    if value is None or not isfinite(value):
        raise Mistake(f"the score '{cell.strip()[:60]}' is not a number", "write a number such as 0.85")
    return float(value)


def split_unit(cell: str) -> tuple[str, str]:
    """A cell without the word after its last digit, and that word."""
    found = WITH_UNIT.fullmatch(cell.strip())
    return (found[1], found[2]) if found else (cell, "")


def count(cell: str, marks: NumberMarks) -> int:
    numeral, unit = split_unit(cell)
    value, shown = number(numeral if unit in COUNTERS else cell, marks), cell.strip()[:60]
    if value is None or value < 0 or value != value.to_integral_value() or "%" in cell:
        raise Mistake(f"the count '{shown}' is not a whole number of 0 or more", "write how many rows it is")
    if value > MOST_COUNT:
        raise Mistake(f"the count '{shown}' is over the limit of 10^15", "check that this column counts rows")
    return int(value)


def plain_scores(cells: Sequence[str], marks: NumberMarks) -> list[float]:
    """Many scores at once, or a ValueError if any of them needs a closer look."""
    text = "|".join(cells)
    if "_" in text or (marks["."] == "" and "." in text):
        raise ValueError(text)
    if marks.get(",") == "." and "," in text:
        cells = [cell.replace(",", ".") for cell in cells]
    if "%" in text:
        cells = [cell[:-1].rstrip() + "e-2" if cell.endswith("%") else cell for cell in cells]
    scores = list(map(float, cells))
    if not isfinite(sum(scores)):
        raise ValueError(text)
    return scores


def plain_counts(cells: Sequence[str]) -> list[int]:
    """Many counts at once, or a ValueError if any of them needs a closer look."""
    counts = list(map(int, cells))
    if not "".join(cells).isdecimal() or max(counts) > MOST_COUNT:
        raise ValueError(cells)
    return counts
