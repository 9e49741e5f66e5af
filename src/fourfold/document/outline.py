"""What is known of a page's shape, for navigation and for comparing translations. Light to import."""

from typing import NamedTuple

from fourfold.document.links import Destination
from fourfold.problems import Place


class Fact(NamedTuple):
    """Something that every translation of a section should have."""

    kind: str  # "value", "figure", "callout"...
    identity: str
    place: Place

    @property
    def key(self) -> tuple[str, str]:
        """The same in every translation."""
        return self.kind, self.identity

    result: str = ""  # the number or numbers that it came to in this language
    cells: tuple[tuple[Cell, ...], ...] = ()  # of a typed table, by row


Cell = tuple[Fact, ...]  # what a cell of a typed table states


class Section(NamedTuple):
    """From one heading to the next. What comes before the first has level 0."""

    level: int
    title: str
    anchor: str
    place: Place
    facts: list[Fact]


class Term(NamedTuple):
    """A glossary's term."""

    names: tuple[str, ...]
    link: Destination | None  # to the page that explains it
