"""Gathers a course's maps by language, from its YAML, its pages and the files that they include. Light to import."""

import posixpath
from functools import partial
from typing import NamedTuple

from fourfold.course.load import SETTINGS
from fourfold.course.model import CONTENT, Course, Page, Source
from fourfold.course.tree import is_unpublished
from fourfold.files import NOT_A_FILE, locate
from fourfold.jobs.store import Store
from fourfold.problems import Failure, Mistake
from fourfold.translation.scans import remember_for_files, scan_page
from fourfold.translation.segments import LanguageMap, Wording
lazy from fourfold.yamlfiles.nodes import parse_yaml

TEMPLATES = (".md", ".jinja", ".j2")


class MapFile(NamedTuple):
    """A file, and the maps by language that it holds."""

    path: str
    maps: tuple[LanguageMap, ...]
    is_published: bool = True  # false for one that the site uses only if a page includes it
    original: str = ""  # for a translation, the path of its source, whose maps it may have copied


def find_map_files(course: Course, store: Store) -> dict[str, MapFile]:
    """Every file that may hold a map, by its path."""
    files = {
        path: MapFile(path, remember_for_files(store, ("maps",), [path], partial(_yaml_maps, path, store)))
        for path in (SETTINGS, *course.scenarios.paths.values())
    }
    originals: dict[str, str] = {}
    for page in course.unpublished:
        first, *others = page.sources.values()
        originals |= {other.path: first.path for other in others}

    def add_included(path: str) -> tuple[str, ...]:
        scan = scan_page(course, Source(path, "", ""), store)
        files[path] = MapFile(path, scan.maps, False, originals.get(path, ""))
        return scan.includes

    for page in (*course.pages, *course.unpublished):
        paths = [source.path for source in page.sources.values()]
        is_published = next(iter(page.sources.values())) in course.originals
        scans = remember_for_files(store, ("maps",), paths, partial(_maps_and_includes, course, page, store))
        wanted: list[str] = []
        for path, (maps, includes) in zip(paths, scans, strict=True):
            files.setdefault(path, MapFile(path, maps, is_published, paths[0] if path != paths[0] else ""))
            wanted += includes
        for name in wanted:  # which grows as included files include others
            if (path := _included_path(name, paths[0], store)) and path not in files:
                wanted += add_included(path)
    for name in course.files:  # a page may work out the name of what it includes
        if is_unpublished(name) and name.endswith(TEMPLATES) and f"{CONTENT}/{name}" not in files:
            add_included(f"{CONTENT}/{name}")
    return files


def _maps_and_includes(course: Course, page: Page, store: Store) -> list[tuple[tuple[LanguageMap, ...], list[str]]]:
    scans = (scan_page(course, source, store) for source in page.sources.values())
    return [(scan.maps, list(scan.includes)) for scan in scans]


def _included_path(name: str, page_path: str, store: Store) -> str:
    """The course's file that a page means by a name, or nothing."""
    for folder in (posixpath.dirname(page_path), CONTENT, "templates"):
        file = locate(store.root, posixpath.normpath(f"{folder}/{name}"))
        if store.observe("content", str(file)) not in NOT_A_FILE:
            return file.relative_to(store.root).as_posix()
    return ""


def _yaml_maps(path: str, store: Store) -> tuple[LanguageMap, ...]:
    """The title and the names of the classes. A file that is wrong has none here, and loading reports it."""
    try:
        top = parse_yaml(store.read(store.root / path), path)
    except Mistake, Failure:
        return ()
    nodes = []
    for key, value in top.pairs:
        if (name := str(key.value).strip().lower()) == "title":
            nodes.append(value)
        elif name == "labels":
            nodes += [text for classes in (value, *value.items) for _label, text in classes.pairs]
    return tuple(
        LanguageMap({str(code.value).lower(): Wording.of(text.line, str(text.value)) for code, text in node.pairs})
        for node in nodes
        if node.is_map and all(isinstance(text.value, str) for _code, text in node.pairs)
    )
