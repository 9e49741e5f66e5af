"""Draws a scenario anew, with counts near its own.

Scenarios of one population stay so: those with the same class sizes get the same new sizes, and those with the same
rows get the same new rows.
"""

from array import array
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

lazy import numpy as np

from fourfold.metrics.cases import Cases
from fourfold.metrics.exact import decimal_places
from fourfold.metrics.matrix import Matrix
from fourfold.metrics.scenario import Scenario
lazy from fourfold.predictions.ranking import rank

SPREAD = 0.25  # the share by which a count may move
SCORE_SPREAD = 0.05  # the share of their range by which typed scores may move


class Draw(NamedTuple):
    """What decides one set of numbers."""

    seed: str
    reach: int = 3  # how far a small count may move
    own_seed: str = ""  # changes only what a scenario does not share with the others of its population

    def own_chance(self, scenario: Scenario) -> Random:
        return Random(f"{self.seed} {scenario.name}{self.own_seed}")


def population(scenario: Scenario) -> Hashable:
    """Equal for scenarios that a draw gives the same class sizes, or the same rows."""
    cases = scenario.source
    if cases is not None and cases.counts is not None:
        return len(cases.counts)
    sizes = scenario.matrix.actual if cases is None else np.bincount(np.asarray(cases.actual)).tolist()
    return tuple(sorted(filter(None, sizes)))


def redraw(scenario: Scenario, draw: Draw) -> Scenario:
    """The same draw gives the same scenario."""
    if scenario.source is not None:
        return _with_new_rows(scenario, scenario.source, draw)
    matrix, chance = scenario.matrix, draw.own_chance(scenario)
    sizes = _class_sizes([int(size) for size in matrix.actual], draw)
    rows = (
        _split(size, [int(count) for count in row], chance, draw) for size, row in zip(sizes, matrix.cells, strict=True)
    )
    return replace(scenario, matrix=Matrix(matrix.labels, tuple(rows)), rows=(), keeps_order=False)


def _near(count: int, chance: Random, draw: Draw) -> int:
    """Zero stays zero, and no other count becomes it."""
    reach = max(draw.reach, round(count * SPREAD))
    return chance.randint(max(1, count - reach), count + reach) if count else 0


def _class_sizes(sizes: Sequence[int], draw: Draw) -> list[int]:
    chance = Random(f"{draw.seed} {sorted(sizes)}")
    order = sorted(range(len(sizes)), key=sizes.__getitem__)
    drawn = {at: _near(sizes[at], chance, draw) for at in order}
    # Some draws keep the total, so that a claim such as `s.total == 1000` is soon met.
    rest = sum(sizes) - sum(drawn[at] for at in order[:-1])
    if chance.random() < 1 / 3 and rest > sizes[order[-1]] / 2:
        drawn[order[-1]] = rest
    return [drawn[at] for at in range(len(sizes))]


def _split(size: int, counts: Sequence[int], chance: Random, draw: Draw) -> tuple[int, ...]:
    """Gives 1 to each count that is not 0, and shares the rest of `size` out in about their proportions."""
    weights = [_near(count, chance, draw) for count in counts]
    rest = max(size - sum(map(bool, weights)), 0)
    edges = [round(Fraction(rest * reached, sum(weights) or 1)) for reached in accumulate(weights, initial=0)]
    return tuple(
        1 + end - start if weight else 0 for weight, (start, end) in zip(weights, pairwise(edges), strict=True)
    )


def _with_new_rows(scenario: Scenario, cases: Cases, draw: Draw) -> Scenario:
    """Resamples the rows of each class. Rows that carry a count keep their place, and get a new count."""
    if cases.counts is None:
        cases = _resampled(cases, draw)
    else:
        chance = Random(f"{draw.seed} {len(cases.counts)}")
        cases = replace(cases, counts=array("q", [_near(count, chance, draw) for count in cases.counts]))
    if scenario.scores and cases.scores is not None:
        cases = replace(cases, scores=_moved(cases.scores, scenario.scores, draw.own_chance(scenario)))
        if scenario.threshold is not None:
            cases = cases.at(scenario.threshold)
    drawn = replace(scenario, matrix=cases.matrix(), source=cases, summary=None)
    if scenario.rows and cases.predicted is not None:
        drawn = replace(drawn, rows=tuple(zip(cases.actual, cases.predicted, strict=True)))
    if scenario.scores and cases.scores is not None:
        drawn = replace(drawn, scores=tuple(cases.scores))
    if scenario.ranking is not None:
        drawn = replace(drawn, ranking=rank(cases))
    return replace(drawn, against=scenario.against and redraw(scenario.against, draw))


def _resampled(cases: Cases, draw: Draw) -> Cases:
    actual = np.asarray(cases.actual)
    # By first appearance, so that the order of a scenario's labels does not matter.
    classes = [np.flatnonzero(actual == label) for label in dict.fromkeys(cases.actual)]
    sizes = _class_sizes([len(rows) for rows in classes], draw)
    chance = np.random.default_rng(Random(f"{draw.seed} {len(actual)}").getrandbits(64))
    picked = [chance.choice(rows, size) for rows, size in zip(classes, sizes, strict=True)]
    return cases.take(np.sort(np.concatenate(picked)))


def _moved(scores: Sequence[float], typed: Sequence[float], chance: Random) -> Sequence[float]:
    """Scores near these, in the same order of size, and with the range and the decimal places of those typed."""
    places = max(map(decimal_places, typed))
    low, high = min(typed), max(typed)
    reach = max((high - low) * SCORE_SPREAD, 10**-places)
    drawn = sorted(round(min(max(score + chance.uniform(-reach, reach), low), high), places) for score in scores)
    # Of equal scores the first gets the highest, so a list typed from the highest down stays so.
    by_size = sorted(range(len(scores)), key=lambda row: (scores[row], -row))
    moved = dict(zip(by_size, drawn, strict=True))
    return array("d", [moved[row] for row in range(len(scores))])
