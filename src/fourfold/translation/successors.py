"""Finds the segments that the lock recorded among a page's present ones, though they were edited or moved."""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from zlib import crc32

from fourfold.translation.lock import Recorded
from fourfold.translation.segments import Segment

SAMPLE_SIZE = 8
MOST_COMPARISONS = 40_000  # of edited segments with recorded ones; beyond it, position alone pairs them


def record_of(segment: Segment) -> Recorded:
    """The segment as the lock keeps it."""
    sample = sorted(_pieces(segment.words))[:SAMPLE_SIZE]
    return Recorded(segment.key, "%04x" * len(sample) % tuple(sample))


def likeness(old: Recorded, new: Segment) -> float:
    """The share of a recorded segment's sample that a segment still holds."""
    sample = [int(old.sample[at : at + 4], 16) for at in range(0, len(old.sample), 4)]
    return sum(piece in _pieces(new.words) for piece in sample) / max(len(sample), 1)


def find_successors(old: Sequence[Recorded], new: Sequence[Segment]) -> dict[int, int]:
    """For each recorded segment that is still there, its index among the new ones. The surest matches come first."""
    old_keys, new_keys = [one.key for one in old], [one.key for one in new]
    if old_keys == new_keys:
        return {at: at for at in range(len(old))}
    matcher = _Matcher(old, new)
    for old_start, new_start, size in SequenceMatcher(None, old_keys, new_keys).get_matching_blocks():
        matcher.found.update((old_start + step, new_start + step) for step in range(size))
    matcher.match_in_order(old_keys, new_keys)  # moved
    matcher.match_alike(0.5, [None] * len(old), [None] * len(new))  # edited, and perhaps moved
    old_gaps, new_gaps = matcher.gaps()
    matcher.match_alike(0, old_gaps, new_gaps)  # much edited
    matcher.match_in_order(old_gaps, new_gaps)  # rewritten in place
    return matcher.found


class _Matcher:
    """Matches segments that have no match yet. Each method gets a group for every segment, and keeps within groups."""

    def __init__(self, old: Sequence[Recorded], new: Sequence[Segment]) -> None:
        self._old, self._new = old, new
        self.found: dict[int, int] = {}

    def match_in_order(self, old_groups: Sequence[Hashable], new_groups: Sequence[Hashable]) -> None:
        lost, fresh = self._unmatched()
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for new in fresh:
            waiting[new_groups[new]].append(new)
        for old in lost:
            if candidates := waiting[old_groups[old]]:
                self.found[old] = candidates.popleft()

    def match_alike(self, least: float, old_groups: Sequence[Hashable], new_groups: Sequence[Hashable]) -> None:
        """Matches those whose likeness is over `least`: the most alike first, and among equals the nearest."""
        lost, fresh = self._unmatched()
        if len(lost) * len(fresh) > MOST_COMPARISONS:
            return
        candidates = []
        for old, new in product(lost, fresh):
            if old_groups[old] == new_groups[new] and (share := likeness(self._old[old], self._new[new])) > least:
                candidates.append((-share, abs(old - new), old, new))
        taken = set()
        for *_, old, new in sorted(candidates):
            if old not in self.found and new not in taken:
                self.found[old] = new
                taken.add(new)

    def gaps(self) -> tuple[list[int], list[int]]:
        """For each old segment and each new one, the new index of the nearest matched segment above it, or -1."""
        old_gaps, new_gaps, taken = [-1], [-1], set(self.found.values())
        for old in range(len(self._old)):
            old_gaps.append(self.found.get(old, old_gaps[-1]))
        for new in range(len(self._new)):
            new_gaps.append(new if new in taken else new_gaps[-1])
        return old_gaps, new_gaps

    def _unmatched(self) -> tuple[list[int], list[int]]:
        taken = set(self.found.values())
        lost = [old for old in range(len(self._old)) if old not in self.found]
        return lost, [new for new in range(len(self._new)) if new not in taken]


@lru_cache(maxsize=1000)
def _pieces(words: str) -> set[int]:
    """A digest of 16 bits for every four letters in a row."""
    letters = "".join(words.split())
    if letters.isascii():
        data = letters.encode()
        return {crc32(data[at : at + 4]) & 0xFFFF for at in range(len(data) - 3)}
    return {crc32(letters[at : at + 4].encode()) & 0xFFFF for at in range(len(letters) - 3)}
