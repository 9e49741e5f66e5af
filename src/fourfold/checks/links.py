"""Links, anchors and images that lead nowhere. The files that links do reach are the ones published."""

import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from fourfold.checks.written_files import WrittenFiles
from fourfold.course.listing import list_sources
from fourfold.course.model import CONTENT, Course, Page, Source
from fourfold.course.tree import HOME
from fourfold.document.links import Destination, published_path, slug
from fourfold.files import digest, locate, nfc
from fourfold.jobs.store import Store
from fourfold.problems import Mistake, Problem, nearest
from fourfold.render.draft import Draft

MOST_FILE_BYTES = 100 * 2**20  # GitHub refuses a larger file
MOST_DEAD_LINKS = 100  # reported in one run, since each is compared with every right name


class CheckedLinks(NamedTuple):
    """What came of following every link."""

    files: dict[str, bytes]  # the linked ones, by their path in the output
    corrected: dict[Source, dict[Destination, Destination]]  # links to a written file, or an anchor spelled otherwise
    problems: list[Problem]


def check_links(course: Course, drafts: Mapping[Source, Draft], written: WrittenFiles, store: Store) -> CheckedLinks:
    pages = {page.address: page for page in course.pages}
    checked = CheckedLinks({}, {}, [])
    for source, draft in drafts.items():
        for link in draft.links:
            if len(checked.problems) >= MOST_DEAD_LINKS:
                break
            try:
                if own := written.linked(source, link):
                    checked.corrected.setdefault(source, {})[link], content = own
                    checked.files[published_path(own[0].target)] = content
                elif link.kind == "file" and published_path(link.target) not in checked.files:
                    checked.files[published_path(link.target)] = _read_file(course.root / CONTENT, link.target, store)
                elif link.kind == "page" and (anchor := _find_anchor(link, source, pages, drafts)) != link.anchor:
                    checked.corrected.setdefault(source, {})[link] = link._replace(anchor=anchor)
            except Mistake as mistake:
                checked.problems.append(mistake.at(link.place))
    return checked


def _find_anchor(link: Destination, origin: Source, pages: Mapping[str, Page], drafts: Mapping[Source, Draft]) -> str:
    """The link's anchor as its page spells it. Raises Mistake if there is no such page or anchor."""
    if link.target not in pages:
        if link.target == HOME and not link.anchor:
            return ""  # the contents stand in for a missing home page
        raise Mistake(f"this link leads to '{link.target}', and there is no such page", nearest(link.target, pages))
    language = link.language or origin.language
    source = pages[link.target].source_for(language)
    draft = drafts[source]
    # Until a page is translated, the anchors that its translation will have cannot be known.
    if not link.anchor or link.anchor in draft.anchors or not draft.is_complete or source.language != language:
        return link.anchor
    if alike := [anchor for anchor in sorted(draft.anchors) if slug(anchor) == slug(link.anchor)]:
        return alike[0]
    hint = nearest(link.anchor, sorted(draft.anchors)) or "give a heading {#name}"
    raise Mistake(f"there is no anchor '#{link.anchor}' in {source.path}", hint)


def _read_file(content: Path, target: str, store: Store) -> bytes:
    path = locate(content, target)
    if not path.resolve().is_relative_to(content.resolve()) or target.startswith("../"):
        raise Mistake(f"'{target}' is outside content/, so it cannot be published", "copy the file into content/")
    try:
        # Listed, because a disk that ignores case would find a file that the web server will not.
        if not path.is_file() or nfc(path.name) not in (nfc(found.name) for found in path.parent.iterdir()):
            suffix = posixpath.splitext(target)[1]
            near = nearest(target, (name for name in list_sources(content) if name.endswith(suffix)))
            raise Mistake(
                f"this leads to {CONTENT}/{target}, and there is no such file",
                "start another site's address with https://" if "www." in target else near or "check its path",
            )
        if path.stat().st_size > MOST_FILE_BYTES:
            raise Mistake(f"'{target}' is over the 100 MiB that GitHub takes", "host it elsewhere, and link to that")
        data = path.read_bytes()
        store.note({("content", str(path)): digest(data)})
        return data
    except OSError as error:
        raise Mistake(f"cannot read {CONTENT}/{target}: {error.strerror}", "check its permissions") from None
