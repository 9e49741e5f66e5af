"""Holds each translation to its source, section by section and in any order within one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product, zip_longest
lazy from difflib import SequenceMatcher

from fourfold.checks.typed_tables import misplaced_values
from fourfold.course.model import Course, Source
from fourfold.document.outline import Fact, Section
from fourfold.execution.results import Output, output_text
from fourfold.files import digest
from fourfold.jobs.store import Store
from fourfold.problems import Place, Problem
from fourfold.render.draft import Draft, FinishedPage

# Each language may have its own of these, as for plurals. It may not have a near copy of the source's.
LOGIC = ("condition", "loop")
# A language may say one of these twice where another says it once.
REPEATABLE = ("value", "name", "formula", "symbol", "number", "link", "string", *LOGIC)
# A language may leave one of these out, or put it in words. It may not put another in its place.
OPTIONAL = ("name", "symbol", "number", "link", "string", "right option", "slip")
KEEP_NAMES_IN_DATA = (
    "in a 'same' block, a word that names a file, a column or a class of the data must stay: repeat it after the arrow"
)
_PRINTED_NUMBER = re.compile(r"(?<![A-Za-z_0-9])-?[0-9]+(?:\.[0-9]+)?")


def check_translations(course: Course, drafts: Mapping[Source, Draft], store: Store) -> list[Problem]:
    """Warns of each missing translation, and of each that states other facts than its source."""
    problems: list[Problem] = []
    for page in course.pages:
        first, *others = (drafts[source] for source in page.sources.values())
        for language in course.settings.languages:
            if language not in page.sources:
                path = first.source.path
                hint = f"run 'fourfold translate --start {path}'; until then its readers get this page, with a notice"
                problems.append(Problem(Place(path), f"this page has no '{language}' translation", hint, warning=True))
        for other in others:
            if first.is_complete and other.is_complete:
                key = ("comparison", digest(first.packed_sections), digest(other.packed_sections))
                problems += store.remember(key, partial(_compare_drafts, first, other))
    return problems


def compare_outputs(course: Course, pages: Mapping[Source, FinishedPage]) -> Iterator[Problem]:
    """Warns where a translation's code prints other numbers than the source's."""
    for page in course.pages:
        first, *others = (pages[source] for source in page.sources.values())
        for other in others:
            ours, theirs = first.draft.script, other.draft.script
            if not ours or not theirs or ours.job == theirs.job or len(ours.starts) != len(theirs.starts):
                continue
            blocks = zip(ours.starts, theirs.starts, first.ran.outputs, other.ran.outputs, strict=False)
            for there, here, source_output, output in blocks:
                wanted, found = _printed_numbers(source_output), _printed_numbers(output)
                if (missing := list(wanted - found)) and (extra := list(found - wanted)):
                    message = f"this code prints {extra[0]}, where that at {there} prints {missing[0]}"
                    yield _warning(here, message, KEEP_NAMES_IN_DATA)


def _printed_numbers(outputs: Sequence[Output]) -> Counter[str]:
    return Counter(_PRINTED_NUMBER.findall(output_text(outputs)))


def _compare_drafts(source: Draft, translation: Draft) -> list[Problem]:
    return list(_compare(source.sections, translation.sections))


def _compare(source: Sequence[Section], translation: Sequence[Section]) -> Iterator[Problem]:
    pairs: list[list[Section]] = []
    for one, other in _align(source, translation):
        if one and other:
            pairs.append([one, other])
            if one.level != other.level:
                yield _warning(other.place, f"this heading is of level {other.level}, but {one.level} at {one.place}")
        elif alone := one or other:
            side = 1 if one else 0  # the one that lacks the section
            above, own = pairs[-1][side], pairs[-1][1 - side]
            yield _warning(alone.place, f"the section '{alone.title}' has no counterpart after {above.place}")
            # If only the heading is missing, what it holds is in the section above, and is no second mistake.
            moved = {fact.key for fact in alone.facts} - {fact.key for fact in own.facts}
            pairs[-1][side] = above._replace(facts=[fact for fact in above.facts if fact.key not in moved])
    for one, other in pairs:
        yield from _differences(one, other)
        yield from _other_results(one, other)
        for wanted, found in misplaced_values(one, other):
            message = f"this row has {_named(found)} where {wanted.place} has {_named(wanted)}"
            yield _warning(found.place, message, "keep a table's values, rows and columns in the source's order")


def _align(
    source: Sequence[Section], translation: Sequence[Section]
) -> Iterator[tuple[Section | None, Section | None]]:
    """In order when the numbers agree. Otherwise by what the sections hold, so that one gap is one message."""
    yield source[0], translation[0]
    source, translation = source[1:], translation[1:]
    if len(source) == len(translation):
        yield from zip(source, translation, strict=True)
        return
    matcher = SequenceMatcher(None, list(map(_shape, source)), list(map(_shape, translation)))
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        yield from zip_longest(source[start:end], translation[other_start:other_end])


def _shape(section: Section) -> tuple[int, frozenset[tuple[str, str]]]:
    return section.level, frozenset(fact.key for fact in section.facts)


def _differences(one: Section, other: Section) -> Iterator[Problem]:
    if [fact.key for fact in one.facts] == [fact.key for fact in other.facts]:
        return
    missing, extra = _unmatched(one.facts, other.facts), _unmatched(other.facts, one.facts)
    for kind in dict.fromkeys(fact.kind for fact in (*missing, *extra)):
        ours, theirs = ([fact for fact in side if fact.kind == kind] for side in (missing, extra))
        pairs: Iterable[tuple[Fact, Fact]] = _near_copies(ours, theirs) if kind in LOGIC else zip_longest(ours, theirs)
        if kind == "right option":  # one in plain words has no identity, so only its turn tells its counterpart
            in_turn = zip(*([fact for fact in side.facts if fact.kind == kind] for side in (one, other)), strict=False)
            unmatched = {fact.identity for fact in (*ours, *theirs)} - {""}
            pairs = [(a, b) for a, b in in_turn if a.identity != b.identity and {a.identity, b.identity} <= unmatched]
        for wanted, found in pairs:
            if wanted and found and kind == "code block":
                yield _warning(
                    found.place, f"this code differs from that at {wanted.place}, beyond comments and strings"
                )
            elif wanted and found:
                yield _warning(found.place, f"this has {_named(found)}, but {wanted.place} has {_named(wanted)}")
            elif kind not in OPTIONAL:
                alone, section = (wanted, other) if wanted else (found, one)
                message = f"{_named(alone)} is here, but not in the same section at {section.place}"
                yield _warning(alone.place, message, _how_to_add(wanted) if wanted else "")


def _near_copies(wanted: list[Fact], found: list[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """The conditions and loops that have the same words in another order, or that differ by one slip."""
    for one, other in product(wanted, found):
        words, other_words = one.identity.split(), other.identity.split()
        if len(words) == len(other_words):
            changed = [pair for pair in zip(words, other_words, strict=True) if pair[0] != pair[1]]
            if sorted(words) == sorted(other_words) or (len(changed) == 1 and _is_slip(*changed[0])):
                yield one, other


def _is_slip(word: str, other: str) -> bool:
    """Whether one word for another is another number, another value of the same scenario, or another comparison."""
    if _PRINTED_NUMBER.fullmatch(word) and _PRINTED_NUMBER.fullmatch(other):
        return float(word) != float(other)
    if "." in word and "." in other:
        return word.partition(".")[0] == other.partition(".")[0] != "loop"
    # The opposite test may well have its branches the other way round.
    return {word, other} <= {"<", ">", "<=", ">=", "=="} and {word, other} not in ({"<", ">="}, {">", "<="})


def _other_results(one: Section, other: Section) -> Iterator[Problem]:
    """Warns where the same expression comes to another number in the translation."""
    wanted, found = _results_by_fact(one), _results_by_fact(other)
    for key in found:
        if key not in wanted:
            continue
        missing, extra = wanted[key].keys() - found[key].keys(), found[key].keys() - wanted[key].keys()
        if missing and extra:
            here, there = found[key][min(extra)], wanted[key][min(missing)]
            message = f"{_named(here)} comes to {here.result} here, but to {there.result} at {there.place}"
            if " " in here.result:
                message = f"{_named(here)} shows other numbers here than at {there.place}"
            yield _warning(here.place, message, KEEP_NAMES_IN_DATA)


def _results_by_fact(section: Section) -> dict[tuple[str, str], dict[str, Fact]]:
    results: dict[tuple[str, str], dict[str, Fact]] = {}
    for fact in section.facts:
        if fact.result:
            results.setdefault(fact.key, {}).setdefault(fact.result, fact)
    return results


def _unmatched(facts: list[Fact], against: list[Fact]) -> list[Fact]:
    """The facts that `against` lacks. A repeatable one is listed once, and a numeral may match but need not."""
    spare: dict[tuple[str, str], float] = {}
    for kind, identity, *_ in against:
        kind = "number" if kind == "numeral" else kind
        spare[kind, identity] = float("inf") if kind in REPEATABLE else spare.get((kind, identity), 0) + 1
    unmatched = []
    for fact in facts:
        if fact.kind == "numeral":
            continue
        key = fact.key
        spare[key] = spare.get(key, 0) - 1
        if spare[key] == -1 or (spare[key] < 0 and fact.kind not in REPEATABLE):
            unmatched.append(fact)
    return unmatched


def _how_to_add(fact: Fact) -> str:
    if fact.kind == "code block":
        language = fact.identity.split(" ")[0] or "text"
        return f"where it belongs in the translation, add a line ```{language} same, and then a line ```"
    return "copy it to the same place in the translation" if fact.kind in ("figure", "explorer", "formula") else ""


def _named(fact: Fact) -> str:
    return f"the {fact.kind} {'' if fact.kind == 'code block' else fact.identity.removesuffix('.name')}".strip()


def _warning(place: Place, message: str, hint: str = "") -> Problem:
    return Problem(place, message, hint or "make the two languages agree", warning=True)
