"""Pairs the segments of a source with those of its translation, by their order, kinds, lengths and landmarks."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

from fourfold.translation.segments import ScannedPage, Segment

Group = tuple[tuple[int, ...], tuple[int, ...]]  # indexes of source segments, and of those that translate them

# How many segments a step takes from each side, and what it costs beyond their likeness.
ONE_TO_ONE = {(1, 1): 0.0, (1, 0): 1.3, (0, 1): 1.3}
ANY_STEP = {**ONE_TO_ONE, (1, 2): 0.9, (2, 1): 1.1}
LEAST_UNLIKENESS = -1
MOST_DRIFT = 60  # segments by which the two sides may run apart
_LANDMARK = re.compile(r"\{\{[-\s(]*+[\w.]++|`[^`]++`|[0-9]++")


class _Run(NamedTuple):
    """What is compared of the segments that one step takes from a side."""

    kinds: frozenset[str]
    landmarks: frozenset[str]
    size: int


_Runs = dict[tuple[int, int], _Run]  # by the index of the first segment, and of the one after the last


def align(
    source: Sequence[Segment], translation: Sequence[Segment], steps: dict[tuple[int, int], float]
) -> list[Group]:
    """The cheapest way through both sides, in the manner of Gale and Church's sentence alignment."""
    if [one.kind for one in source] == [one.kind for one in translation]:
        return [((at,), (at,)) for at in range(len(source))]
    ours, theirs = (_runs(side, list(map(_landmarks, side))) for side in (source, translation))
    return _cheapest_way(ours, theirs, (len(source), len(translation)), steps)


def _cheapest_way(ours: _Runs, theirs: _Runs, end: tuple[int, int], steps: dict[tuple[int, int], float]) -> list[Group]:
    """`end` is the number of segments on each side."""
    best: dict[tuple[int, int], tuple[float, tuple[int, int]]] = {(0, 0): (0.0, (0, 0))}
    slope = end[1] / max(end[0], 1)
    for i in range(end[0] + 1):
        low, high = int((i - 1) * slope) - MOST_DRIFT, int((i + 1) * slope) + MOST_DRIFT
        for j in range(max(low, 0), min(high, end[1]) + 1):
            cheapest = (inf, (0, 0))
            for (taken, given), price in steps.items():
                if (before := (i - taken, j - given)) not in best:
                    continue
                cost = best[before][0] + price
                if taken and given and cost + LEAST_UNLIKENESS <= cheapest[0]:
                    cost += _unlikeness(ours[before[0], i], theirs[before[1], j])
                if (cost, before) < cheapest:
                    best[i, j] = cheapest = (cost, before)
    groups = []
    while end != (0, 0):
        start = best[end][1]
        groups.append((tuple(range(start[0], end[0])), tuple(range(start[1], end[1]))))
        end = start
    return groups[::-1]


def match_sections(source: ScannedPage, translation: ScannedPage) -> list[int]:
    """For each section of a translation, the number of the source's. Number 0 is what precedes the first heading."""
    by_anchor = {one.key: at for at, one in enumerate(source.sections) if one.key}
    sizes = len(source.sections), len(translation.sections)
    if sizes[0] == sizes[1]:
        matched = {at: at for at in range(sizes[0])}
    else:
        groups = _cheapest_way(_section_runs(source), _section_runs(translation), sizes, ONE_TO_ONE)
        matched = {given[0]: taken[0] for taken, given in groups if taken and given}
    numbers = [0]
    for at, section in enumerate(translation.sections):
        numbers.append(by_anchor.get(section.key, matched.get(at, numbers[-1] - 1)) + 1)
    return numbers


def _landmarks(segment: Segment) -> set[str]:
    """What a translation shares with it: its expressions, code and numbers, or the name that it sets."""
    if segment.kind == "set":
        return set(re.findall(r"set\s+(\w+)", segment.text)[:1])
    return {"".join(found.split()) for found in _LANDMARK.findall(segment.text)}


def _section_runs(page: ScannedPage) -> _Runs:
    """Those of the page's headings, each with the landmarks of its whole section."""
    lines = [heading.line for heading in page.sections]
    landmarks = [set[str]() for _ in range(len(lines) + 1)]
    for segment in page.segments:
        landmarks[bisect_right(lines, segment.line)] |= _landmarks(segment)
    return _runs(page.sections, landmarks[1:])


def _runs(segments: Sequence[Segment], landmarks: list[set[str]]) -> _Runs:
    """Each run of one or two segments, given the landmarks of each."""
    runs = {}
    for start in range(len(segments)):
        for end in (start + 1, start + 2):
            run = segments[start:end]
            # In bytes, a Korean sentence is about as long as an English one.
            size = sum(len(one.words.encode()) for one in run) + 20
            kinds = frozenset(one.kind for one in run)
            runs[start, end] = _Run(kinds, frozenset[str]().union(*landmarks[start:end]), size)
    return runs


def _unlikeness(source: _Run, translation: _Run) -> float:
    kinds = source.kinds | translation.kinds
    if len(kinds) > 1 and not kinds <= {"paragraph", "list item"}:
        return 10.0
    ours, theirs = source.landmarks, translation.landmarks
    shared = 2 * len(ours & theirs) / len(ours | theirs) - 1 if ours or theirs else 0
    return min(2 * abs(log(source.size / translation.size)), 1.5) - shared + (len(kinds) - 1) * 0.5
