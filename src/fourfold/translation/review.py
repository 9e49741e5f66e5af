"""Holds every translation of a course against the lock."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from fourfold.course.model import Course, Source
from fourfold.files import nfc
from fourfold.jobs.store import Store
from fourfold.language.scripts import LATIN, script_of, share_in
from fourfold.problems import Failure, Problem
from fourfold.translation.findings import Finding, warnings_for
from fourfold.translation.lock import (
    PATH,
    Lock,
    Pair,
    entry_of,
    entry_of_keys,
    keys_of,
    pairs_by_translation,
    pairs_of,
    read_lock,
    write_lock,
)
from fourfold.translation.map_files import find_map_files
from fourfold.translation.map_tracking import StaleText, text_pairs, track_texts
from fourfold.translation.scans import scan_page
from fourfold.translation.segments import ScannedPage, Segment
lazy from fourfold.translation.tracking import FindPairs, Tracker

LEAST_COPIED_WORDS = 5  # fewer words in Latin letters may well be the same in two languages
_MAPS = " /"  # in the name of an entry, it comes before the path of a file with maps; no address starts so

# For each published page, the files that it includes or imports, each with the page's lines that lead to it.
Included = Mapping[Source, Mapping[str, list[int]]]


class Review(NamedTuple):
    """What is stale in a course's translations, and what the lock should now say."""

    store: Store
    lock: Lock
    entries: dict[str, str]  # what the lock should now hold
    findings: dict[tuple[Source, Source], list[Finding]]  # by the source and its translation
    problems: list[Problem]  # of the lock, and of the translations that the site shows
    stale: list[tuple[Source, int]]  # the lines of published pages that are stale, or that include what is
    stale_texts: list[StaleText]  # in maps by language

    def stale_lines(self) -> dict[Source, list[int]]:
        lines: dict[Source, list[int]] = {}
        for page, line in self.stale:
            lines.setdefault(page, []).append(line)
        return lines

    def record(self) -> str:
        """Brings the lock up to date, if the course can be written to. Returns a line to print, or nothing."""
        try:
            if not write_lock(self.store, self.lock, self.entries):
                return ""
            if self.lock.is_missing:
                return f"Created {PATH}, which takes today's translations as current. Commit it."
            if self.lock.has_conflict:
                return f"Merged both sides of the conflict in {PATH}. Commit it."
        except OSError:
            self.store.is_repeatable = False  # so that the next build tries again
        return ""


class _Tracked(NamedTuple):
    """What came of holding a translation against its entry in the lock."""

    old_entry: str | None
    old_lock: str  # its fingerprint, since a paragraph may have come from another entry
    settled: frozenset[str]  # the kinds of finding that were accepted
    entry: str
    findings: list[Finding]


def review_translations(
    course: Course,
    store: Store,
    accepted: Mapping[Source, frozenset[str]] | None = None,
    included: Included | None = None,
) -> Review:
    """Compares each translation with the lock. `accepted` gives, for a translation, the kinds of finding to settle.

    Of the files that are no pages, only those in `included` draw warnings. Without it, all do.
    """
    try:
        lock = read_lock(store)
    except Failure as failure:
        return Review(store, Lock({}, "missing"), {}, {}, list(failure.problems), [], [])
    # The entry of a page that is gone stays, since the page may only be held back as a draft.
    review = Review(store, lock, dict(lock.entries), {}, [], [], [])
    _review_pages(review, course, accepted or {}, included)
    if len(course.settings.languages) > 1:
        _review_maps(review, course, included)
    return review


def _review_pages(
    review: Review, course: Course, accepted: Mapping[Source, frozenset[str]], included: Included | None
) -> None:
    store, lock = review.store, review.lock
    names: dict[tuple[Source, Source], str] = {}  # of the entry for each source and translation
    for page in (*course.pages, *course.unpublished):
        first, *others = page.sources.values()
        names |= {(first, other): f"{first.language} {other.language} {other.address}" for other in others}
    unclaimed = {name for name in lock.entries.keys() - names.values() if _MAPS not in name}
    scripts = {language: script_of(locale) for language, locale in course.locales.items()}
    # A course's first lock cannot know what is missing, since a translator may have joined paragraphs.
    always_settled = frozenset(["added"] if lock.is_missing else [])
    recorded = cache(partial(pairs_by_translation, lock.entries))

    def find_pairs(languages: str, key: str) -> list[Pair]:
        return pairs_of("\n".join(recorded(languages).get(key, ())))

    for (source, translation), name in names.items():
        if name not in lock.entries and unclaimed:
            keys = {one.key for file in (source, translation) for one in scan_page(course, file, store).segments}
            _follow_renaming(review, name, keys, unclaimed)
        settled = always_settled.union(accepted.get(translation, ()))
        find = partial(find_pairs, f"{source.language} {translation.language}")
        entry, findings = _follow(review, course, source, translation, scripts, review.entries.get(name), settled, find)
        if entry is not None:
            review.entries[name] = entry
        if findings := [one for one in findings if not one.is_accepted or accepted]:
            review.findings[source, translation] = findings
            standing = [one for one in findings if not one.is_accepted]
            shown = [(translation, one.lines[0]) for one in findings]
            if translation not in course.originals:
                shown = _lines_including(translation.path, included or {})
            review.stale.extend(shown)
            if shown or included is None:
                review.problems.extend(warnings_for(standing, source.path, translation.path))


def _review_maps(review: Review, course: Course, included: Included | None) -> None:
    files = find_map_files(course, review.store)
    first, *others = course.settings.languages
    present = {
        f"{first} {language}{_MAPS}{nfc(file.path)}": (file, language, pairs)
        for file in files.values()
        for language in others
        if file.maps and (pairs := text_pairs(file, files, first, language))
    }
    unclaimed = {name for name in review.entries.keys() - present.keys() if _MAPS in name}
    for name, (file, language, pairs) in present.items():
        if name not in review.entries and unclaimed:
            keys = {key for pair in pairs for key in pair.keys}
            _follow_renaming(review, name, keys, unclaimed)
        review.entries[name], stale = track_texts(review.entries.get(name, ""), pairs)
        if stale:
            accepted_entry = entry_of_keys(pair.keys for pair in pairs)
            # An alias in YAML gives one text twice.
            found = [StaleText(file, language, pair, name, accepted_entry) for pair in dict.fromkeys(stale)]
            review.stale_texts.extend(found)
            if file.is_published or included is None or _lines_including(file.path, included):
                review.problems.extend(one.warning for one in found)


def _follow(
    review: Review,
    course: Course,
    source: Source,
    translation: Source,
    script_by_language: Mapping[str, str],
    entry: str | None,
    settled: frozenset[str],
    find_pairs: FindPairs,
) -> tuple[str | None, list[Finding]]:
    """The translation's new entry in the lock, and its findings."""
    store, paths = review.store, [source.path, translation.path]
    scripts = script_by_language[source.language], script_by_language[translation.language]
    key = store.key("tracking", paths, scripts)
    if remembered := store.get(key):
        known: _Tracked = remembered.value
        if (entry, review.lock.fingerprint, settled) == (known.old_entry, known.old_lock, known.settled):
            return known.entry, known.findings
        if entry == known.entry and all(one.is_accepted for one in known.findings):
            return entry, []  # the lock has since recorded these very files
    scans = scan_page(course, source, store), scan_page(course, translation, store)
    if not all(scan.segments for scan in scans):
        return entry, []  # unreadable, or in the middle of being saved
    tracked = _track(entry or "", *scans, scripts, settled, find_pairs)
    files = [str(course.root / path) for path in paths]
    reads = {("content", file): store.observe("content", file) for file in files}
    store.put(key, _Tracked(entry, review.lock.fingerprint, settled, *tracked), reads)
    return tracked


def _lines_including(path: str, included: Included) -> list[tuple[Source, int]]:
    """Each line of a published page that includes or imports a file, directly or through others."""
    return [
        (page, line)
        for page, files in included.items()
        for file, lines in files.items()
        if nfc(file) == nfc(path)
        for line in lines
    ]


def _follow_renaming(review: Review, name: str, keys: set[str], unclaimed: set[str]) -> None:
    """Gives a name the entry that records most of these keys, among those whose own file is gone."""
    same_languages = [other for other in unclaimed if other.split()[:2] == name.split()[:2]]
    counts = [(sum(key in review.entries[other] for key in keys), other) for other in same_languages]
    shared, best = max(counts, default=(0, ""))
    if best and 4 * shared >= len(keys):
        review.entries[name] = review.entries.pop(best)
        unclaimed.remove(best)


def _track(
    entry: str,
    source: ScannedPage,
    translation: ScannedPage,
    scripts: tuple[str, ...],
    settled: frozenset[str],
    find_pairs: FindPairs,
) -> tuple[str, list[Finding]]:
    needed = [segment for segment in source.segments if not segment.is_optional]
    recorded, present = keys_of(entry), ([one.key for one in needed], [one.key for one in translation.segments])
    is_copy = _copy_test({*recorded[0], *present[0]}, *scripts)
    if recorded == present and not any(map(is_copy, translation.segments)):
        return entry, []
    tracker = Tracker(pairs_of(entry), needed, translation.segments, is_copy, settled, find_pairs)
    return entry_of(tracker.pairs()), tracker.findings


def _copy_test(source_keys: set[str], source_script: str, script: str) -> Callable[[Segment], bool]:
    """Tells whether a segment of the translation is still in the source's language."""

    def is_copy(segment: Segment) -> bool:
        if source_script in (LATIN, script):
            return segment.key in source_keys and len(segment.words.split()) >= LEAST_COPIED_WORDS
        return share_in(segment.words, source_script) > (0 if segment.key in source_keys else 0.7)

    return is_copy
