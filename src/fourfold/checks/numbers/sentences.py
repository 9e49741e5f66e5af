"""Finds the numbers in a passage, and what its words say that each one is."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import nan
from typing import NamedTuple

from fourfold.checks.numbers.numerals import Numeral, find_numerals
from fourfold.checks.numbers.wording import Wording
from fourfold.problems import Place

COMPUTED = "◇"  # stands for a computed value in a passage's text
OPAQUE = "▢"  # stands for code, an address or computed text, and counts as one word
REACH = 200  # characters on each side of a number, beyond which no word bears on it
_SENTENCE_END = re.compile(r"[.!?][)’”\"']*\s|[。！？]")
_WORD_OR_SIGN = re.compile(r"[^\W\d_]+|[,;×÷+−*/▢]")
_LAST_WORD = re.compile(r"([^\W\d_]+|[,·/])[\s-]*$")
_OPERATOR = re.compile(r"[×÷+−*/]|\s-\s")


class Piece(NamedTuple):
    """Text that the author typed or, if it has an origin such as `s.recall`, a computed number."""

    text: str
    place: Place
    origin: str | None = None


class Passage(NamedTuple):
    """A paragraph, heading, caption or cell. A cell's `headings` are those of its column and its row."""

    pieces: Sequence[Piece]
    headings: Sequence[str] = ()


class Topic(NamedTuple):
    """A word that says what a number may be."""

    start: int
    end: int
    text: str
    kind: str  # metric, outcome or setting
    key: str  # the metric or cell that it names, if Fourfold computes that


class Mention(NamedTuple):
    """A number in its sentence."""

    numeral: Numeral
    place: Place
    origin: str | None  # None if it was typed
    sentence: tuple[int, int]  # the number of its passage, and of its sentence there
    topic: Topic | None = None  # the nearest
    distance: float = 0  # in words, without the likes of "is" and "the"
    named: frozenset[str] = frozenset()  # the keys of all metrics that the sentence names
    has_outcome: bool = False  # the sentence tells of finding, missing or being right
    is_label: bool = False  # as in Section 1.2, or 0.5 km
    is_part: bool = False  # as in 3 of 4, or 3/4
    is_bound: bool = False  # as in at least 90%
    is_listed: bool = False  # it follows another number of a list or range
    is_in_sum: bool = False  # it, or its topic, is a term of some arithmetic
    has_owner: bool = False  # its topic belongs to something, as in "the other class's recall"
    is_qualified: bool = False  # a word before its topic may change it, as in "macro and weighted F1"
    is_supposed: bool = False  # the sentence sets a goal, supposes or defines
    is_conditional: bool = False  # the sentence says what holds in some kind of case


def find_mentions(passages: Iterable[Passage], wording: Wording) -> list[Mention]:
    return [mention for at, passage in enumerate(passages) for mention in _mentions(passage, at, wording)]


def _mentions(passage: Passage, passage_number: int, wording: Wording) -> Iterator[Mention]:
    texts = [piece.text if piece.origin is None else COMPUTED for piece in passage.pieces]
    text, starts = "".join(texts), [0, *accumulate(map(len, texts))]
    numerals = [*find_numerals(text, wording.percent), *_spelled_percentages(text, wording)]
    has_typed = bool(numerals)
    for start, piece in zip(starts, passage.pieces, strict=False):
        if piece.origin is not None:
            numerals.append(Numeral(start, start + 1, piece.text, nan, 0, "decimal"))
    if not numerals:
        return
    # A computed value needs its sentence read only where that could name a metric.
    is_cut = has_typed or wording.name.search(" ".join([text, *passage.headings]).lower())
    ends = [0, *(_sentence_ends(text, wording) if is_cut else ()), len(text)]
    by_sentence: dict[int, list[Numeral]] = {}
    for numeral in sorted(numerals, key=lambda numeral: numeral.start):
        by_sentence.setdefault(bisect_right(ends, numeral.start), []).append(numeral)
    for at, found in by_sentence.items():
        # A question names the topic of its answer, and the headings name that of a cell.
        earlier = text[ends[max(at - 2, 0)] : ends[at - 1]].rstrip()
        context = [earlier[-REACH:]] if earlier.endswith("?") else passage.headings
        words = " ".join([text[ends[at - 1] : ends[at]], *context]).lower()
        is_read = is_cut and (any(text[one.start] != COMPUTED for one in found) or wording.name.search(words))
        sentence = _Sentence(text, ends[at - 1], ends[at], found, wording) if is_read else None
        for index, numeral in enumerate(found):
            piece = passage.pieces[bisect_right(starts, numeral.start) - 1]
            mention = Mention(numeral, piece.place, piece.origin, (passage_number, at))
            yield sentence.describe(mention, index, context) if sentence else mention


def _spelled_percentages(text: str, wording: Wording) -> Iterator[Numeral]:
    if not wording.percent_word.search(text.lower()):
        return
    for found in re.finditer(rf"(?:(?:{wording.spelled})[ -]?){{1,4}}(?:{wording.percent})", text, re.IGNORECASE):
        yield Numeral(*found.span(), found[0], nan, 2, "percent")


def _sentence_ends(text: str, wording: Wording) -> Iterator[int]:
    for end in _SENTENCE_END.finditer(text):
        if not wording.abbreviation.search(text, max(end.start() - 12, 0), end.start()):
            yield end.end()


def _find_topics(text: str, start: int, end: int, wording: Wording) -> list[Topic]:
    topics = (
        Topic(*found.span(), found[0], wording.kind_of(found[0]), wording.keys.get(found[0].lower(), ""))
        for found in wording.topic.finditer(text, start, end)
    )
    return [topic for topic in topics if topic.kind != "idiom"]


class _Sentence:
    def __init__(self, text: str, start: int, end: int, numerals: list[Numeral], wording: Wording) -> None:
        self.text, self.start, self.end, self.numerals, self.wording = text, start, end, numerals, wording
        self.topics = _find_topics(text, start, end, wording)
        self.topic_starts = [topic.start for topic in self.topics]
        self.numeral_lists = self._lists(numerals)
        self.topic_lists = self._lists(self.topics)
        self.named = frozenset(topic.key for topic in self.topics)
        self.has_outcome = any(topic.kind == "outcome" for topic in self.topics)
        self.is_supposed = bool(wording.supposition.search(text, start, end))
        self.is_conditional = bool(wording.condition.search(text, start, end))

    def describe(self, mention: Mention, index: int, context: Sequence[str]) -> Mention:
        wording, numeral, listed = self.wording, mention.numeral, self.numeral_lists[index]
        first, last = self.numerals[listed[0]], self.numerals[listed[-1]]
        before = self.text[max(first.start - 30, self.start) : first.start]
        after = self.text[last.end : min(last.end + 30, self.end)]
        topic, distance, is_paired = self._nearest_topic(index)
        sides = [self.text[max(at - 2, 0) : at + 2] for at in (numeral.start, numeral.end)]
        before_topic = self.text[max(topic.start - 20, self.start) : topic.start] if topic else ""
        if topic is None:
            topic, distance = self._topic_of_context(context)
        qualifier = _LAST_WORD.findall(before_topic)
        near = " ".join([*before.split()[-2:], COMPUTED, *after.split()[:2]])
        return mention._replace(
            topic=topic,
            distance=distance,
            named=self.named,
            has_outcome=self.has_outcome,
            is_label=bool(wording.label.search(before) or wording.unit.match(after)) and numeral.style != "percent",
            is_part=any(self._is_part(*pair) for pair in pairwise(self.numerals[max(index - 1, 0) : index + 2])),
            is_bound=bool(wording.bound.search(near)),
            is_listed=index != listed[0] and not is_paired,
            is_in_sum=any(map(_OPERATOR.search, [*sides, before_topic[-3:]])),
            has_owner=bool(wording.owner.search(before_topic)),
            is_qualified=bool(qualifier) and qualifier[0].lower() not in wording.links - wording.conjunctions,
            is_supposed=self.is_supposed,
            is_conditional=self.is_conditional,
        )

    def _lists(self, items: Sequence[Numeral | Topic]) -> list[range]:
        """For each item, the run of items that only commas and conjunctions part from it."""
        breaks = [at + 1 for at, pair in enumerate(pairwise(items)) if not self._are_listed(*pair)]
        return [range(*ends) for ends in pairwise([0, *breaks, len(items)]) for _ in range(*ends)]

    def _are_listed(self, first: Numeral | Topic, second: Numeral | Topic) -> bool:
        gap = self.text[first.end : second.start].lower()
        words = gap.translate(str.maketrans(",·~–-±", "      ")).split()
        return bool(gap.strip()) and self.wording.conjunctions.issuperset(words)

    def _is_part(self, first: Numeral, second: Numeral) -> bool:
        gap = self.text[first.end : second.start]
        if not (first.style == second.style == "whole" and min(first.value, second.value) > 1):
            return False
        return gap.strip() in ("/", "÷") or (len(gap.split()) <= 4 and bool(self.wording.part_of.search(gap)))

    def _nearest_topic(self, index: int) -> tuple[Topic | None, float, bool]:
        """The topic, how far it is, and whether a list of topics was paired in order with a list of numbers."""
        listed = self.numeral_lists[index]
        first, last = self.numerals[listed[0]], self.numerals[listed[-1]]
        following = bisect_right(self.topic_starts, last.start)
        choices = []
        for at in range(max(following - 2, 0), min(following + 2, len(self.topics))):
            topic, names = self.topics[at], self.topic_lists[at]
            if at < following:
                distance = self._distance(topic.end, first.start)
            elif topic.kind == "setting" and not self.text[last.end : topic.start].strip():
                return topic, 0, False  # as in "95% interval"
            else:
                distance = self._distance(last.end, topic.start) + 0.5
            is_paired = len(names) == len(listed) > 1
            if is_paired:
                topic = self.topics[names[index - listed[0]]]
            elif len(names) > 1:  # as in "the mean of precision and recall"
                topic = topic._replace(key="")
            # A verb yields to a noun beside it: "misses fall at a threshold of 0.3".
            choices.append((distance + (topic.kind == "outcome"), distance, topic, is_paired))
        if not choices:
            return None, 0, False
        _, distance, topic, is_paired = min(choices, key=lambda choice: choice[0])
        return topic, distance, is_paired

    def _distance(self, start: int, end: int) -> float:
        if end - start > REACH:
            return REACH
        words = _WORD_OR_SIGN.findall(self.text[start:end].lower())
        return sum(2 if word in ",;" else 1 for word in words if word not in self.wording.links)

    def _topic_of_context(self, context: Sequence[str]) -> tuple[Topic | None, float]:
        """The topic is as far as there are other words, here and around it."""
        for text in context:
            if topics := _find_topics(text, 0, len(text), self.wording):
                is_bare = topics[-1].text == text.strip() and self._distance(self.start, self.end) == 0
                return topics[-1], 0 if is_bare else 1
        return None, 0
