"""Finds a probability for each class: columns whose names differ only in the class, and that add up to 1."""

import re
from collections.abc import Sequence

from fourfold.metrics.labels import canonical
from fourfold.predictions.names import marked_roles, plain, words
from fourfold.predictions.sample import Sample
from fourfold.problems import Mistake, listing

NEGATIONS = ("not", "non", "no")  # prob_not_spam is not the probability of spam
ROUNDING = 0.006  # that each probability may have lost in being saved
COARSE_ROUNDING = 0.05  # with one decimal
MOST_COARSE_SLACK = 0.3  # or, with many columns, flags that add up to 0 or 2 would pass


def find_probabilities(sample: Sample, free: Sequence[str], classes: set[str]) -> dict[str, str]:
    """The column of each class, by its label. `classes` are those seen so far, in lower case.

    One column by itself counts when its name says that it is a class's score, as prob_spam does.
    """
    spellings = classes | {word for word, label in (("true", "1"), ("false", "0")) if label in classes}
    frames = {frame for name in free for frame in _frames(name, spellings)}
    families: list[dict[str, str]] = []
    singles = []
    for before, after in sorted(frames, key=lambda frame: (-len("".join(frame)), frame)):
        members = {
            label: name for name in free if (label := _inside(name, before, after)) and sample.in_unit_range(name)
        }
        marked = bool({"score", "pred"} & set(marked_roles(f"{before} {after}"))) or plain(before + after) == "p"
        known = {label: name for label, name in members.items() if label.casefold() in classes}
        if not any(map(sample.has_fractions, members.values())) and not (marked and len(members) > 1):
            continue
        family = next((found for found in (members, known) if len(found) > 1 and _adds_up(sample, found)), None)
        if family and all(set(family.values()) != set(other.values()) for other in families):
            families.append(family)
        elif marked and len(members) == len(known) == 1 and not set(words(before)) & set(NEGATIONS):
            singles.append(members)
    if len(families) > 1:
        firsts = [next(iter(family.values())) for family in families]
        raise Mistake(
            f"{len(families)} sets of columns could hold the probabilities of the classes: those of {listing(firsts)}",
            "name one class's column with --score COL (y_score: in a scenario), or go without: --score none",
        )
    if families:
        return families[0]
    # A digit in a name as often numbers a model, as in score_1; only 0 would change whose score it is.
    return singles[0] if len(singles) == 1 and "1" not in singles[0] else {}


def _frames(name: str, spellings: set[str]) -> list[tuple[str, str]]:
    """The text before and after each class that a name holds as a whole word or number."""
    edges = [
        found.start() for found in re.finditer(r"\b|(?<=_)|(?=_)|(?<=\D)(?=\d)|(?<=[a-z])(?=[A-Z])|^|$", name[:100])
    ]
    return [
        (name[:start], name[end:])
        for start in edges
        for end in edges
        if start < end and canonical(name[start:end]).casefold() in spellings
    ]


def _inside(name: str, before: str, after: str) -> str:
    fits = name.startswith(before) and name.endswith(after)
    return canonical(name[len(before) : len(name) - len(after)]) if fits else ""


def _adds_up(sample: Sample, members: dict[str, str]) -> bool:
    rows = [row for row in zip(*map(sample.numbers, members.values()), strict=True) if None not in row]
    is_coarse = len(members) > 2 and all(round(value, 1) == value for row in rows for value in filter(None, row))
    slack = max(ROUNDING * len(members), min(COARSE_ROUNDING * len(members), MOST_COARSE_SLACK) if is_coarse else 0)
    near = [abs(sum(filter(None, row)) - 1) <= slack for row in rows]
    return bool(near) and all(near)
