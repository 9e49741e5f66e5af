"""The blocks that the page vocabulary generates. Each is rendered by the template of its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import ClassVar, Literal, NamedTuple

from fourfold.figures.descriptions import Description


@dataclass(frozen=True)
class Figure:
    """A figure, with what a job needs to draw it."""

    template: ClassVar[str] = "figure"
    origin: str  # the call that made it, the same in every translation
    kind: str
    description: Description
    alt: str
    caption: str
    counts: Mapping[str, int] = field(default_factory=dict)  # of a random draw, for the prose to quote


@dataclass(frozen=True)
class Table:
    """A generated table, whose cells are finished text."""

    template: ClassVar[str] = "table"
    origin: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # each starts with its own heading
    caption: str
    note: str = ""
    numbers_from: int = 1  # the first column that holds numbers
    metrics: tuple[str, ...] = ()  # of each row, for its colour


@dataclass(frozen=True)
class Explorer:
    """An interactive widget, with a figure to stand in for it."""

    template: ClassVar[str] = "explorer"
    origin: str
    kind: Literal["matrix", "threshold"]
    data: Mapping[str, object]  # for the script, as JSON
    figure: Figure  # for Markdown, for print, and for a browser without scripts


@dataclass(frozen=True)
class Exercise:
    """A question whose answer is a number."""

    template: ClassVar[str] = "exercise"
    origin: str
    question: str
    working: str
    answer: tuple[int, int] | None  # a numerator and a denominator; None when undefined
    slips: tuple[tuple[tuple[int, int], str], ...]  # wrong answers, and the feedback for each
    slip_origins: tuple[str, ...]  # of the wrong answers that the author gave
    places: int | None  # the decimal places that a learner must give; None for a whole number
    kind: Literal["metric", "whole", "number"]
    states_places: bool  # the author chose the places, so the learner is told of them
    is_percent: bool  # it is asked for as a percentage; `answer`, `slips` and `places` are still those of the share
    gives: tuple[tuple[str, str], ...]  # each cell that a generated question states: its origin, and as tables print it
    ambiguity: str  # how a wrong method would be marked right, if it would


class Option(NamedTuple):
    """One of the answers that a `Choice` offers."""

    text: str
    is_right: bool
    explanation: str


@dataclass(frozen=True)
class Choice:
    """A multiple-choice question."""

    template: ClassVar[str] = "choice"
    origin: str
    answer_origin: str  # of the value that the right option shows or names, if any
    question: str
    options: tuple[Option, ...]  # in the order shown
    ambiguity: str  # which options cannot be told apart, if any

    @property
    def lettered(self) -> list[tuple[str, Option]]:
        return list(zip(ascii_uppercase, self.options, strict=False))


Block = Figure | Table | Explorer | Exercise | Choice
