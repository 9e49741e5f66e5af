"""Scans a page's file once for each content that it has. Light to import."""

from collections.abc import Callable
from typing import cast

from fourfold.course.model import Course, Source
from fourfold.files import Reads, decode
from fourfold.jobs.store import Store
from fourfold.problems import Failure, Mistake
from fourfold.translation.segments import ScannedPage
lazy from fourfold.translation.scanning import scan_text


def scan_page(course: Course, source: Source, store: Store) -> ScannedPage:
    """A file that cannot be read is empty here. Drafting reports it."""

    def scan() -> ScannedPage:
        try:
            return scan_text(decode(store.read(course.root / source.path)))
        except Mistake, Failure:
            return ScannedPage()

    return remember_for_files(store, ("scan",), [source.path], scan)


def remember_for_files[T](store: Store, parts: tuple[object, ...], paths: list[str], compute: Callable[[], T]) -> T:
    """The result of a step whose whole input is `parts` and the files at `paths`. While it holds, none is scanned."""
    key = store.key(*parts, paths)
    if remembered := store.get(key):
        return cast(T, remembered.value)
    reads: Reads = {}
    try:
        for path in paths:
            store.read(store.root / path, reads)
    except Mistake:
        return compute()  # not remembered, since the file may be readable again in a moment
    return cast(T, store.put(key, compute(), reads).value)
