"""Chooses the few thresholds that are enough to draw a curve, however many distinct scores there are."""

from collections.abc import Callable, Sequence

from fourfold.metrics.matrix import Counts
from fourfold.metrics.ranking import Ranking

# Drawing adds a little more, and the sum must stay under 0.01 of an axis.
TOLERANCE = 0.005

# A point's place along one axis, from 0 to 1, or None where it is undefined.
Coordinate = Callable[[Counts], float | None]


def thinned(ranking: Ranking, coordinates: Sequence[Coordinate]) -> list[int]:
    """Ascending arguments for `ranking.counts`, from no score called positive to all of them.

    Between two neighbours, either no threshold was left out or no coordinate moves by more than TOLERANCE.
    A range of thresholds is halved until that holds, so the work grows with the logarithm of the scores.
    """
    kept = [(0, ranking.counts(0))]
    pending = [(len(ranking.scores), ranking.counts(len(ranking.scores)))]
    while pending:
        (start, first), (end, last) = kept[-1], pending[-1]
        if end - start <= 1 or all(_is_steady(coordinate, first, last) for coordinate in coordinates):
            kept.append(pending.pop())
        else:
            middle = (start + end) // 2
            pending.append((middle, ranking.counts(middle)))
    return [taken for taken, _ in kept]


def _is_steady(coordinate: Coordinate, first: Counts, last: Counts) -> bool:
    """Whether a coordinate stays within TOLERANCE at every threshold between two.

    TP and FP only grow as the threshold falls, so the counts in between lie in a rectangle. A ratio or a
    weighted sum of cells has its extremes at that rectangle's corners.
    """
    corners = (first, last, Counts(last.tp, last.fn, first.fp, first.tn), Counts(first.tp, first.fn, last.fp, last.tn))
    values = [value for value in map(coordinate, corners) if value is not None]
    if not values:
        return True
    return len(values) == len(corners) and max(values) - min(values) <= TOLERANCE
