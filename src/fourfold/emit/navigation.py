"""The contents of a course in one language, as the templates see them."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from fourfold.course.model import Course, Source
from fourfold.course.tree import HOME
from fourfold.emit.draft import Finished


class Item(NamedTuple):
    """A page, or a part with its pages. A part without an index page has no `url`."""

    title: str
    address: str
    url: str  # from the language's folder
    language: str  # of the title
    children: list["Item"]


def reading_order(course: Course, pages: Mapping[Source, Finished], language: str, suffix: str) -> list[Item]:
    sources = (page.source_for(language) for page in course.pages)
    return [
        Item(pages[one].draft.title, one.address, quote(f"{one.address}.{suffix}"), one.language, [])
        for one in sources
    ]


def by_part(order: list[Item], language: str) -> list[Item]:
    """The same pages as a tree, without the home page."""
    parts: dict[str, list[Item]] = {"": []}

    def part(folder: str) -> list[Item]:
        if folder not in parts:
            parent, _, name = folder.rpartition("/")
            parts[folder] = []
            part(parent).append(
                Item(name.replace("-", " ").replace("_", " "), folder, "", language, parts[folder])
            )
        return parts[folder]

    for item in order:
        folder, _, name = item.address.rpartition("/")
        if name != HOME:
            part(folder).append(item)
        elif folder:
            part(folder.rpartition("/")[0]).append(item._replace(children=parts.setdefault(folder, [])))
    return parts[""]
