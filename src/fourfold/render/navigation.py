"""The contents of a course in one language, as the templates see them."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

from fourfold.course.tree import HOME
from fourfold.language.locale import Locale
from fourfold.render.draft import FinishedPage

# Every page carries a sidebar, so one that listed a large course whole would make the site quadratic.
MOST_LISTED = 40  # pages in a course whose parts are all unfolded
MOST_BESIDE = 21  # entries shown of any one list in a larger course


class Item(NamedTuple):
    """A page, or a part with its pages. A part without an index page has no `url`."""

    title: str
    address: str
    url: str  # from the language's folder
    language: str  # of the title
    children: list[Item]
    is_part: bool = False
    summary: str = ""  # the description in the page's front matter
    number: int = 0  # of a part or a chapter, in a numbered course
    label: str = ""  # the number in words, such as "Part 1" or "Chapter 2"


class PathStep(NamedTuple):
    """One level of the path from the top of the contents to a page."""

    position: int  # among its siblings
    item: Item


def reading_order(pages: Iterable[FinishedPage], suffix: str) -> list[Item]:
    items = []
    for page in pages:
        draft, address = page.draft, page.draft.source.address
        url = quote(f"{address}.{suffix}")
        items.append(Item(draft.title, address, url, draft.source.language, [], summary=draft.summary))
    return items


def by_part(order: list[Item], language: str) -> list[Item]:
    """The same pages as a tree, without the home page."""
    parts: dict[str, list[Item]] = {"": []}

    def part(folder: str) -> list[Item]:
        if folder not in parts:
            parent, _, name = folder.rpartition("/")
            parts[folder] = []
            part(parent).append(
                Item(name.replace("-", " ").replace("_", " "), folder, "", language, parts[folder], True)
            )
        return parts[folder]

    for item in order:
        folder, _, name = item.address.rpartition("/")
        if name != HOME:
            part(folder).append(item)
        elif folder:
            part(folder.rpartition("/")[0]).append(item._replace(children=parts.setdefault(folder, []), is_part=True))
    return parts[""]


def with_numbers(tree: list[Item], locale: Locale) -> list[Item]:
    """Numbers the top folders as parts, and their pages as chapters, which count on from part to part.

    A page outside the parts, such as a glossary, has no number, unless the course has no parts.
    """
    part_numbers, chapter_numbers = count(1), count(1)

    def numbered(item: Item, kind: str, numbers: Iterator[int]) -> Item:
        number = next(numbers)
        return item._replace(number=number, label=locale.say(f"site.{kind}", number=number))

    def with_chapters(item: Item) -> Item:
        if item.children:
            return item._replace(children=[with_chapters(child) for child in item.children])
        return numbered(item._replace(is_part=False), "chapter", chapter_numbers)

    if not any(item.children for item in tree):
        return [with_chapters(item) for item in tree]
    return [numbered(with_chapters(item), "part", part_numbers) if item.children else item for item in tree]


class Contents:
    """The tree of pages, and what each page shows of it."""

    def __init__(self, order: list[Item], locale: Locale, *, numbered: bool) -> None:
        self.tree = by_part(order, locale.language)
        if numbered:
            self.tree = with_numbers(self.tree, locale)
        self._paths: dict[str, list[PathStep]] = {}
        self._record_paths(self.tree, [])
        self._order = [item if item.address == HOME else self._paths[item.address][-1].item for item in order]
        self._link_to_all = Item(locale.say("site.more"), "", f"{HOME}.html#ff-contents", locale.language, [])

    def at(self, position: int) -> Item | None:
        """The page at a position in the reading order, or None beyond either end."""
        return self._order[position] if 0 <= position < len(self._order) else None

    def nearby(self, address: str) -> list[Item]:
        """For the sidebar: all of a small course, or else the page's neighbours and its part's."""
        if len(self._order) <= MOST_LISTED:
            return self.tree
        return self._around(self.tree, self._paths.get(address, []))

    def below(self, address: str) -> list[Item]:
        """What a home page or a part's index page leads to."""
        return self.tree if address == HOME else self._paths[address][-1].item.children

    def part(self, address: str) -> Item | None:
        path = self._paths.get(address, [])
        return path[-2].item if len(path) > 1 else None

    def _record_paths(self, items: list[Item], path: list[PathStep]) -> None:
        for position, item in enumerate(items):
            longer = [*path, PathStep(position, item)]
            if item.url:
                self._paths[item.address] = longer
            self._record_paths(item.children, longer)

    def _around(self, items: list[Item], path: list[PathStep]) -> list[Item]:
        """The items near the path's first step, with only that one unfolded."""
        here = path[0].position if path else -1
        start = max(min(here - MOST_BESIDE // 2, len(items) - MOST_BESIDE), 0)
        shown = [
            item._replace(children=self._around(item.children, path[1:])) if position == here else _folded(item)
            for position, item in enumerate(items[start : start + MOST_BESIDE], start)
        ]
        if len(items) > MOST_BESIDE:
            shown.append(self._link_to_all)
        return shown


def _folded(item: Item) -> Item:
    """The item without its children. A part with no page of its own then leads to its first chapter."""
    return item._replace(children=[], url=item.url or _folded(item.children[0]).url)
