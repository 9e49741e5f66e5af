"""What `fourfold translate` does: lists the work, starts a page, or accepts translations as they stand."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from fourfold.course.model import CONTENT, Course, Page, Source
from fourfold.course.tree import address_of, split_name
from fourfold.files import decode, nfc
from fourfold.jobs.store import Store
from fourfold.language.scripts import script_of
from fourfold.output.staging import unwritable
from fourfold.problems import Failure, Mistake, Place, fail, nearest
from fourfold.translation.findings import EVERY_KIND, STALE, Finding
from fourfold.translation.lock import PATH, write_lock
from fourfold.translation.map_files import find_map_files
from fourfold.translation.review import Review, review_translations
from fourfold.translation.skeleton import as_file_text, skeleton

_TO_DO = {
    "changed": "Bring this {segment} up to date.",
    "added": "Add a translation of the source's text after this line.",
    "removed": "Remove this {segment}, since its source is gone.",
    "untranslated": "Translate this {segment}.",
}


def find_page(course: Course, typed: str) -> tuple[Page, str | None]:
    """The page that a path or an address names, and the language in its name, if any."""
    parts = nfc(typed).replace("\\", "/").split("/")
    stem, language = split_name(parts[-1]) or (parts[-1], None)
    address = address_of([*parts[:-1], stem]).casefold()
    exact = address.rpartition(f"{CONTENT}/")[2]
    known = (*course.pages, *course.unpublished)
    pages = [page for page in known if page.address.casefold() == exact] or [
        page for page in known if page.address.casefold().endswith(f"/{exact}")
    ]
    if len(pages) != 1:
        paths = [source.path for page in pages or known for source in page.sources.values()]
        raise fail(
            Place(typed),
            "more than one page has this name" if pages else "there is no such page",
            nearest(typed, paths),
        )
    return pages[0], language


def start_page(course: Course, page: Page, store: Store) -> list[str]:
    """Writes the page's missing translations as skeletons, and returns their paths."""
    source, paths = next(iter(page.sources.values())), []
    for language in course.settings.languages:
        if language in page.sources:
            continue
        stem, _, ending = source.path.rsplit(".", 2)
        paths.append(f"{stem}.{language}.{ending}")
        text = as_file_text(_skeleton(course, source, language, store))
        try:
            with (course.root / paths[-1]).open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except OSError as error:
            raise unwritable(error, Path(paths[-1])) from None
    return paths


def accept(course: Course, typed: str, language: str | None, store: Store) -> list[str]:
    """Records translations as current, and returns a line for each segment or text that this settles.

    `typed` names a page or a file with maps by language, or is empty for all. Words left in the source's language are
    accepted only for a page that is named.
    """
    pages, paths = [*course.pages, *course.unpublished], None
    if typed and (path := _find_map_file(course, typed, store)):
        pages, paths = [], [path]
    elif typed:
        page, named_language = find_page(course, typed)
        pages, paths, language = [page], [one.path for one in page.sources.values()], language or named_language
    accepted: dict[Source, frozenset[str]] = {}
    for page in pages:
        first, *others = page.sources.values()
        chosen = [source for source in others if language in (None, first.language, source.language)]
        accepted |= dict.fromkeys(chosen, EVERY_KIND if typed else STALE)
    review = review_translations(course, store, accepted)
    if errors := [problem for problem in review.problems if not problem.warning]:
        raise Failure(*errors)
    texts = [
        text
        for text in review.stale_texts
        if (paths is None or text.file.path in paths)
        and (language in (None, course.settings.languages[0], text.language))
    ]
    review.entries.update((text.entry_name, text.accepted_entry) for text in texts)
    try:
        write_lock(store, review.lock, review.entries)
    except OSError as error:
        raise unwritable(error, Path(PATH)) from None
    return [
        f"{Place(translation.path, one.lines[0])}: accepted, "
        f"for the {one.kind} {one.segment} at {Place(source.path, one.source_lines[0])}"
        for (source, translation), findings in review.findings.items()
        for one in findings
        if one.is_accepted
    ] + [f"{one.place}: accepted the '{one.language}' text, whose source has changed" for one in texts]


def _find_map_file(course: Course, typed: str, store: Store) -> str:
    """The path of the YAML or included file that a name means, or nothing if it means none."""
    ending = "/" + nfc(typed).replace("\\", "/").rpartition(f"{CONTENT}/")[2].removeprefix("./").casefold()
    pages = {source.path for page in (*course.pages, *course.unpublished) for source in page.sources.values()}
    paths = [path for path in find_map_files(course, store) if path not in pages]
    found = [path for path in paths if nfc(path).casefold() == CONTENT + ending] or [
        path for path in paths if f"/{nfc(path)}".casefold().endswith(ending)
    ]
    if len(found) > 1:
        raise fail(Place(typed), "more than one file has this name", nearest(typed, found))
    return found[0] if found else ""


def list_work(course: Course, review: Review, left_out: list[str]) -> Iterator[tuple[Place, str, list[str]]]:
    """For each piece of work: its place in the translation, what to do there, and the text that goes with it.

    `left_out` are the languages whose work is not wanted.
    """
    store = review.store
    for (source, translation), findings in review.findings.items():
        if translation.language in left_out:
            continue
        lines = _skeleton(course, source, translation.language, store)
        own = decode(store.read(course.root / translation.path)).split("\n")
        for finding in _in_runs(findings):
            (first, last), (own_first, own_last) = finding.source_lines, finding.lines
            text = []
            if finding.kind != "removed":
                text += [f"--- the source, from line {first} of {source.path}"]
                text += as_file_text([line for line in lines if first <= line[0] <= last]).splitlines()
            if finding.kind != "untranslated":
                label = f"line {own_last} of the translation" if finding.kind == "added" else "the translation now"
                text += [f"--- {label}", *own[own_first - 1 : own_last]]
            yield Place(translation.path, own_first), _TO_DO[finding.kind].format(segment=finding.segment), text
    for stale in review.stale_texts:
        if stale.language not in left_out:
            source_text, own_text = stale.pair.source, stale.pair.translation
            text = [
                f"--- the source, from line {source_text.line} of {stale.pair.source_path}",
                *source_text.text.splitlines(),
            ]
            text += ["--- the translation now", *own_text.text.splitlines()]
            yield stale.place, _TO_DO["changed"].format(segment=f"'{stale.language}' text"), text


def _in_runs(findings: Sequence[Finding]) -> list[Finding]:
    """Joins segments that were added in a row, so that the code and figures between them are listed too."""
    runs: list[Finding] = []
    for finding in findings:
        if runs and runs[-1].kind == finding.kind == "added" and runs[-1].lines == finding.lines:
            runs[-1] = runs[-1]._replace(source_lines=(runs[-1].source_lines[0], finding.source_lines[1]))
        else:
            runs.append(finding)
    return runs


def _skeleton(course: Course, source: Source, language: str, store: Store) -> list[tuple[int, str]]:
    try:
        text = decode(store.read(course.root / source.path))
    except Mistake as mistake:
        raise Failure(mistake.at(Place(source.path))) from None
    return skeleton(text, source, language, script_of(course.locales[source.language]))
