"""Lays finished pages out as the files of a site. A file whose inputs are unchanged is not rendered again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from importlib import import_module
from urllib.parse import quote

from fourfold.course.model import Course, Source
from fourfold.course.tree import HOME
from fourfold.files import decode
from fourfold.jobs.store import Store
from fourfold.render.draft import FinishedPage
from fourfold.render.formats import TARGETS
from fourfold.render.navigation import Contents, reading_order
lazy from fourfold.figures.palette import stylesheet
lazy from fourfold.render.templating import Templates

Files = Iterator[tuple[str, bytes]]


class Layout:
    """Makes the pages' files. Its public members are for a format's `extra_files`, which makes the rest."""

    def __init__(self, course: Course, pages: Mapping[Source, FinishedPage], suffix: str, store: Store) -> None:
        self.course, self._suffix, self.store = course, suffix, store
        self._all, self._positions = pages, {page.address: at for at, page in enumerate(course.pages)}
        # What the readers of each language get, in reading order.
        self.pages = {
            language: [pages[page.source_for(language)] for page in course.pages]
            for language in course.settings.languages
        }
        self._order = {language: reading_order(finished, suffix) for language, finished in self.pages.items()}
        translated = [list(page.sources) for page in course.pages]
        self._stamp = store.key(course.theme.stamp, course.settings, suffix, self._order, translated)

    def files(self) -> Files:
        yield from self.files_of(self._all.values())
        if all(page.address != HOME for page in self.course.pages):  # the contents stand in for a home page
            for language in self.pages:
                yield self.file(
                    f"{language}/{HOME}.{self._suffix}", "contents", partial(self.page_context, language, HOME)
                )
        yield from import_module(TARGETS[self._suffix].extras).extra_files(self)

    @property
    def _templates(self) -> Templates:
        """Jinja is imported only when something has to be rendered."""
        theme = self.course.theme
        return self.store.keep(f"templates {theme.stamp}", partial(Templates, theme, self.store))

    @cached_property
    def _contents(self) -> dict[str, Contents]:
        return {
            language: Contents(order, self.course.locales[language], numbered=self.course.settings.numbered)
            for language, order in self._order.items()
        }

    @cached_property
    def assets(self) -> dict[str, bytes]:
        theme = self.course.theme
        generated = {"assets/palette.css": stylesheet().encode()}
        return generated | {name: theme.read(name) for name in theme.under("assets")}

    def files_of(self, pages: Iterable[FinishedPage]) -> Files:
        """The files of these pages alone, in each language whose readers get them."""
        for page in pages:
            source = page.draft.source
            for language in self.pages:
                if self.course.pages[self._positions[source.address]].source_for(language) == source:
                    context = partial(self._written_page_context, language, page)
                    yield self.file(f"{language}/{source.address}.{self._suffix}", "page", context, page.stamp)

    def file(
        self, path: str, template: str, context: Callable[[], dict[str, object]], stamp: str = ""
    ) -> tuple[str, bytes]:
        """A file from a template, rendered again only when the theme, the settings, the contents or `stamp` changes."""

        def render() -> bytes:
            return self._templates.render(f"{self._suffix}/{template}.{path.rpartition('.')[2]}", context()).encode()

        return path, self.store.remember(("file", self._stamp, path, stamp), render)

    def site_context(self) -> dict[str, object]:
        """The variables of every template."""
        course = self.course
        return {
            "course": course.settings,
            "locales": course.locales,
            "order": self._order,
            "pages": course.pages,
            "asset": lambda name: decode(self.assets[f"assets/{name}"]),
        }

    def page_context(self, language: str, address: str) -> dict[str, object]:
        """The variables for any page in a language's folder."""
        return self.site_context() | {
            "language": language,
            "say": self.course.locales[language].say,
            "address": address,
            "root": "../" * (address.count("/") + 1),
            "folder": "../" * address.count("/"),
            "url": quote(f"{address}.{self._suffix}"),
            "contents": self._contents[language].tree,
            "nearby": self._contents[language].nearby(address),
            "translations": list(self.pages),
        }

    def _written_page_context(self, language: str, page: FinishedPage) -> dict[str, object]:
        """The variables for a page that has a source."""
        source, contents = page.draft.source, self._contents[language]
        position = self._positions[source.address]
        return self.page_context(language, source.address) | {
            "page": page.draft,
            "body": self._templates.body(page, self._suffix, self.course.locales[source.language]),
            "item": contents.at(position),
            "previous": contents.at(position - 1),
            "next": contents.at(position + 1),
            "part": contents.part(source.address),
            "below": contents.below(source.address),
            "translations": list(self.course.pages[position].sources),
        }
