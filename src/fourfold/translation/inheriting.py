"""Finds the source page that a translation inherits from."""

from fourfold.course.model import Course, Source
from fourfold.course.source_page import SourcePage
from fourfold.jobs.store import Store
from fourfold.language.scripts import script_of
from fourfold.translation.scans import remember_for_files, scan_page
lazy from fourfold.translation.alignment import match_sections


def source_page_of(course: Course, source: Source, store: Store) -> SourcePage | None:
    """None for a page that is no translation. It leaves out the source's prose, so an edit to that changes nothing."""
    first = course.originals.get(source, source)
    if first == source:
        return None
    script = script_of(course.locales[first.language])

    def find() -> SourcePage:
        original, translation = scan_page(course, first, store), scan_page(course, source, store)
        return SourcePage(
            path=first.path,
            script=script,
            logic=original.logic,
            headings=[heading.line for heading in original.sections],
            own_headings=[heading.line for heading in translation.sections],
            sections=match_sections(original, translation),
        )

    return remember_for_files(store, ("source page", script), [first.path, source.path], find)
