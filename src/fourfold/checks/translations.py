"""Holds each translation to its source, section by section and in any order within one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from fourfold.course.model import Course, Source
from fourfold.emit.draft import Draft
from fourfold.pages.outline import Fact, Section
from fourfold.problems import Place, Problem

# A language may say one of these twice where another says it once.
REPEATABLE = ("value", "claim")


def check_translations(course: Course, drafts: Mapping[Source, Draft]) -> list[Problem]:
    problems: list[Problem] = []
    for page in course.pages:
        first, *others = (drafts[source] for source in page.sources.values())
        for language in course.settings.languages:
            if language not in page.sources:
                path = first.source.path
                hint = f"write {path.rsplit('.', 2)[0]}.{language}.md; until then its readers get this page, with a notice"
                problems.append(
                    Problem(Place(path), f"this page has no '{language}' translation", hint, warning=True)
                )
        for other in others:
            if first.whole and other.whole:
                problems += _compare(first.sections, other.sections)
    return problems


def _compare(source: Sequence[Section], translation: Sequence[Section]) -> Iterator[Problem]:
    pairs = list(_align(source, translation))
    last = source[0], translation[0]
    groups: list[tuple[Section, Section, list[Fact], list[Fact]]] = []
    for one, other in pairs:
        if one and other:
            last = one, other
            groups.append((one, other, [*one.facts], [*other.facts]))
            if one.level != other.level:
                message = f"this heading is of level {other.level}, but of level {one.level} at {one.place}"
                yield _warning(other.place, message)
        elif alone := one or other:
            yield _warning(
                alone.place, f"the section '{alone.title}' has no counterpart after {last[bool(one)].place}"
            )
            # If only the heading is missing, its contents are in the other language's section above.
            known = {fact[:2] for fact in alone.facts}
            kept = {fact[:2] for fact in groups[-1][2 if one else 3]}
            theirs = groups[-1][3 if one else 2]
            theirs[:] = [fact for fact in theirs if fact[:2] not in known or fact[:2] in kept]
    for one, other, ours, theirs in groups:
        yield from _differences(one, other, ours, theirs)


def _align(
    source: Sequence[Section], translation: Sequence[Section]
) -> Iterator[tuple[Section | None, Section | None]]:
    """In order when the numbers agree. Otherwise by what the sections hold, so that one gap is one message."""
    yield source[0], translation[0]
    source, translation = source[1:], translation[1:]
    if len(source) == len(translation):
        yield from zip(source, translation, strict=True)
        return
    from difflib import SequenceMatcher

    shapes = (
        [(one.level, frozenset(fact[:2] for fact in one.facts)) for one in side]
        for side in (source, translation)
    )
    for _, start, end, other_start, other_end in SequenceMatcher(
        None, next(shapes), next(shapes)
    ).get_opcodes():
        yield from zip_longest(source[start:end], translation[other_start:other_end])


def _differences(one: Section, other: Section, ours: list[Fact], theirs: list[Fact]) -> Iterator[Problem]:
    missing, extra = _unmatched(ours, theirs), _unmatched(theirs, ours)
    for kind in dict.fromkeys(fact.kind for fact in (*missing, *extra)):
        of_kind = ([fact for fact in side if fact.kind == kind] for side in (missing, extra))
        for wanted, found in zip_longest(*of_kind):
            if wanted and found and kind == "code block":
                yield _warning(
                    found.place, f"this code differs from that at {wanted.place}, beyond comments and strings"
                )
            elif wanted and found:
                yield _warning(
                    found.place, f"this has {_named(found)}, but {wanted.place} has {_named(wanted)}"
                )
            else:
                alone, section = (wanted, other) if wanted else (found, one)
                yield _warning(
                    alone.place, f"{_named(alone)} is here, but not in the same section at {section.place}"
                )


def _unmatched(facts: list[Fact], against: list[Fact]) -> list[Fact]:
    spare: dict[tuple[str, str], float] = {}
    for kind, identity, _ in against:
        spare[kind, identity] = float("inf") if kind in REPEATABLE else spare.get((kind, identity), 0) + 1
    unmatched = []
    for fact in facts:
        key = fact.kind, fact.identity
        spare[key] = spare.get(key, 0) - 1
        if spare[key] == -1 or (spare[key] < 0 and fact.kind not in REPEATABLE):
            unmatched.append(fact)
    return unmatched


def _named(fact: Fact) -> str:
    return f"the {fact.kind} {'' if fact.kind == 'code block' else fact.identity}".strip()


def _warning(place: Place, message: str) -> Problem:
    return Problem(place, message, "make the two languages agree", warning=True)
