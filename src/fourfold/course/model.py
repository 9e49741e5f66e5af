"""The types of a loaded course. This module imports nothing heavy, since even a fully cached build needs it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fourfold.language.locale import Locale

if TYPE_CHECKING:
    from fourfold.course.theme import Theme
    from fourfold.scenarios.library import ScenarioLibrary

CONTENT = "content"
LANGUAGES = ("ko", "en")
URL_HINT = "write it as https://example.org/course/"


def site_url(typed: str) -> str | None:
    """A site's address with its final slash, or None if the text is no such address."""
    is_valid = re.fullmatch(r"https?://[^\s/?#<>\"\[\]]+(/[^\s?#<>\"]*)?", typed)
    return typed.rstrip("/") + "/" if is_valid else None


class Settings(NamedTuple):
    """What course.yaml says."""

    title: Mapping[str, str]
    languages: tuple[str, ...] = LANGUAGES
    url: str = ""
    digits: int = 3
    timeout: float = 30.0
    numbered: bool = False
    notebooks: bool = False
    colab: str = ""  # the URL at which Colab finds the site's files, if it can


class Source(NamedTuple):
    """One language's file of a page."""

    path: str  # from the course's folder, as the disk spells it
    language: str
    address: str  # basics/confusion-matrix


class Page(NamedTuple):
    """A page, with its file in each language that it has."""

    address: str
    sources: Mapping[str, Source]  # by language, in the course's order

    def source_for(self, language: str) -> Source:
        """The file that a reader of this language gets: another language's, if it is untranslated."""
        return self.sources.get(language) or next(iter(self.sources.values()))


@dataclass(frozen=True)
class Course:
    """A course as it is loaded, before any page has run."""

    root: Path
    settings: Settings
    pages: tuple[Page, ...]  # in reading order
    scenarios: ScenarioLibrary
    theme: Theme
    locales: Mapping[str, Locale]
    unpublished: tuple[Page, ...] = ()  # homework, drafts and files to include, whose names start with _
    files: tuple[str, ...] = ()  # all that were in content/ when it was listed

    @property
    def sources(self) -> list[Source]:
        """Every page's file in each language that it has, in reading order."""
        return [source for page in self.pages for source in page.sources.values()]

    @cached_property
    def originals(self) -> dict[Source, Source]:
        """For each file, the one that it translates: its page's in the first language, which may be itself."""
        return {one: next(iter(page.sources.values())) for page in self.pages for one in page.sources.values()}
