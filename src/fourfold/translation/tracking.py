"""Finds what has changed on each side of a translation since the lock recorded it."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from itertools import count, takewhile

from fourfold.translation.alignment import ANY_STEP, ONE_TO_ONE, align
from fourfold.translation.findings import Finding
from fourfold.translation.lock import Pair, Recorded
from fourfold.translation.segments import Segment
from fourfold.translation.successors import find_successors, likeness, record_of

LEAST_KNOWN_BYTES = 20  # shorter words may well translate two different texts
LEAST_LIKENESS = 0.3  # of a source to its earlier form; one changed syllable takes half from a short sentence
# Gives the pairs of the whole lock whose translation starts with a key.
FindPairs = Callable[[str], list[Pair]]


class Side:
    """One language's segments, and what became of those that the lock recorded."""

    def __init__(self, recorded: Sequence[tuple[Recorded, ...]], segments: Sequence[Segment]) -> None:
        self.segments = segments
        successors, numbers = find_successors([one for group in recorded for one in group], segments), count()
        # For each pair, the indexes of the segments that it now has.
        self.members = [[successors[at] for _ in group if (at := next(numbers)) in successors] for group in recorded]
        keys, old_keys = [one.key for one in segments], [one.key for group in recorded for one in group]
        owners = [pair for pair, group in enumerate(recorded) for _ in group]
        # The pairs that have lost a segment, or have an edited one.
        self.changed = {
            pair for at, pair in enumerate(owners) if at not in successors or keys[successors[at]] != old_keys[at]
        }

    def now(self, pair: int) -> list[Segment]:
        return [self.segments[at] for at in self.members[pair]]

    def kinds(self, indexes: Sequence[int]) -> list[str]:
        return [self.segments[at].kind for at in indexes]

    def is_edited(self, pair: int) -> bool:
        return pair in self.changed and bool(self.members[pair])

    def forget(self, pair: int) -> None:
        """Treats the pair's segments as gone, and those that it now has as new."""
        self.members[pair] = []
        self.changed.add(pair)

    def added(self, is_anchor: Callable[[int], bool], ignored: Container[int] = ()) -> dict[int, list[int]]:
        """The indexes of the segments that no pair has, by the nearest pair above them that `is_anchor`, or -1."""
        owners = {at: pair for pair, members in enumerate(self.members) if pair not in ignored for at in members}
        added, above = defaultdict(list), -1
        for at in range(len(self.segments)):
            if at not in owners:
                added[above].append(at)
            elif is_anchor(owners[at]):
                above = owners[at]
        return added


class Tracker:
    """Works out the pairs to record now, and what is stale. A stale pair stays as it was, unless it is accepted."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        source: Sequence[Segment],
        translation: Sequence[Segment],
        is_copy: Callable[[Segment], bool],
        accepted: frozenset[str],
        find_pairs: FindPairs,
    ) -> None:
        self._old, self._is_copy, self._accepted, self._find_pairs = pairs, is_copy, accepted, find_pairs
        self._source = Side([pair.source for pair in pairs], source)
        self._translation = Side([pair.translation for pair in pairs], translation)
        self._pairs: list[tuple[int, Pair]] = []  # each with its source's line, or that of the pair above
        self._samples = {one.key: one for pair in pairs for one in (*pair.source, *pair.translation)}
        self._below = 0  # the last line of the translation that has been dealt with
        self.findings: list[Finding] = []

    def pairs(self) -> list[Pair]:
        """The pairs for the lock, in the source's order. Fills `findings` on the way."""
        source, translation = self._source, self._translation
        self._forget_rewritten()
        added, written = (side.added(self._has_both_sides) for side in (source, translation))
        for at in range(-1, len(self._old)):
            new_source = [source.segments[one] for one in added[at]]
            new_translation = [translation.segments[one] for one in written[at]]
            if at >= 0:
                self._follow(at, [] if new_source else new_translation)
            if new_source or new_translation:
                self._pair_new(new_source, new_translation)
        return [pair for _, pair in sorted(self._pairs, key=lambda placed: placed[0])]

    def _forget_rewritten(self) -> None:
        """Where both languages were reworked into the same shape, their order pairs them better than their past."""
        source, translation = self._source, self._translation
        edited = {pair for pair in source.changed if source.is_edited(pair) and translation.is_edited(pair)}
        if not edited:
            return
        source_runs = source.added(self._has_both_sides, ignored=edited)
        translated_runs = translation.added(self._has_both_sides, ignored=edited)
        for above, run in source_runs.items():
            if source.kinds(run) != translation.kinds(translated_runs[above]):
                continue
            for pair in edited:
                if not set(source.members[pair]).isdisjoint(run):
                    source.forget(pair)
                    translation.forget(pair)

    def _has_both_sides(self, pair: int) -> bool:
        return bool(self._source.members[pair] and self._translation.members[pair])

    def _follow(self, at: int, split_off: list[Segment]) -> None:
        """Deals with a recorded pair. If its translation was edited, it takes the new segments in `split_off`."""
        old, source, translation = self._old[at], self._source.now(at), self._translation.now(at)
        if self._translation.is_edited(at):
            kind = translation[-1].kind
            parts = list(takewhile(lambda one: one.kind == kind != "heading", split_off))
            del split_off[: len(parts)]
            translation += parts
            self._record(source, translation)
        elif at in self._source.changed and (source or translation):
            if self._report(_kind_of_change(source, translation), source, translation):
                self._keep(old, source, translation)
            else:
                self._record(source, translation, old.is_kept)
        elif translation and not any(map(self._is_copy, translation)):
            self._keep(old, source, translation)
        elif translation:
            self._record(source, translation, old.is_kept)
        elif source and old.translation and self._was_joined(at, range(at - 1, -1, -1)):
            line, above = self._pairs.pop()
            self._pairs.append((line, above._replace(source=above.source + old.source)))
        elif (
            source
            and old.translation
            and (self._was_joined(at, range(at + 1, len(self._old))) or not self._report("added", source, []))
        ):
            self._record(source, [])
        elif source:
            self._keep(old, source, translation)  # a translation that was deleted may come back

    def _was_joined(self, at: int, beside: range) -> bool:
        """Whether a translation that is gone has become part of the first that is left among the pairs `beside` it."""
        nearest = next((pair for pair in beside if self._translation.members[pair]), None)
        now = self._translation.now(nearest) if nearest is not None and self._translation.is_edited(nearest) else []
        return any(likeness(self._old[at].translation[0], one) > 0.5 for one in now)

    def _pair_new(self, source: list[Segment], translation: list[Segment]) -> None:
        # In a page that is already tracked, each added segment needs a translation of its own.
        steps = ONE_TO_ONE if self._old and len(source) > len(translation) else ANY_STEP
        for taken, given in align(source, translation, steps):
            ours, theirs = [source[at] for at in taken], [translation[at] for at in given]
            if theirs or not self._report("added", ours, []):
                self._record(ours, theirs)

    def _record(self, source: list[Segment], translation: list[Segment], is_kept: bool = False) -> None:
        """Pairs these segments as they now stand."""
        if not is_kept and source and any(map(self._is_copy, translation)):
            is_kept = not self._report("untranslated", source, translation)
        pair = Pair(tuple(map(self._recorded, source)), tuple(map(self._recorded, translation)), is_kept)
        if (earlier := self._on_another_page(source, translation)) and self._report("changed", source, translation):
            pair = earlier
        self._keep(pair, source, translation)

    def _on_another_page(self, source: list[Segment], translation: list[Segment]) -> Pair | None:
        """The pair in which a translation that was moved or copied here follows an earlier form of this source."""
        if not (source and translation) or (first := translation[0]).key in self._samples:
            return None
        if first.kind == "heading" or len(first.words.encode()) < LEAST_KNOWN_BYTES:
            return None
        same = [one for one in self._find_pairs(first.key) if one.source and len(one.translation) == len(translation)]
        if any(one.source[0].key == source[0].key for one in same):
            return None
        return next((one for one in same if likeness(one.source[0], source[0]) > LEAST_LIKENESS), None)

    def _recorded(self, segment: Segment) -> Recorded:
        known = self._samples.get(segment.key)
        return known or record_of(segment)

    def _keep(self, pair: Pair, source: list[Segment], translation: list[Segment]) -> None:
        self._pairs.append((self._line_of(source), pair))
        self._below = translation[-1].last_line if translation else self._below

    def _line_of(self, source: list[Segment]) -> int:
        """Where a pair's source starts or, if it has none, that of the pair above."""
        if source:
            return source[0].line
        return self._pairs[-1][0] if self._pairs else 0

    def _report(self, kind: str, source: list[Segment], translation: list[Segment]) -> bool:
        """Notes a finding, and says whether it stands."""
        source_line = max(self._line_of(source), 1)
        lines = (source_line, source[-1].last_line if source else source_line)
        own_lines = (translation[0].line, translation[-1].last_line) if translation else (max(self._below, 1),) * 2
        self.findings.append(Finding(kind, (source or translation)[0].kind, lines, own_lines, kind in self._accepted))
        return kind not in self._accepted


def _kind_of_change(source: list[Segment], translation: list[Segment]) -> str:
    if not source:
        return "removed"
    return "changed" if translation else "added"
