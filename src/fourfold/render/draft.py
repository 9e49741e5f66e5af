"""A page that waits only for its jobs and its layout. Light to import, and remembered between builds."""

import pickle
from bisect import bisect_right
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple, cast

from fourfold.course.model import Source
from fourfold.document.links import Destination
from fourfold.document.outline import Section, Term
from fourfold.execution.results import Output, Plot, Position, RunResult
from fourfold.jobs.job import Job, job
from fourfold.problems import Place, Problem
from fourfold.render.code_files import DataFile, NotebookAssets, stamp_of
lazy from fourfold.document.nodes import Document


class FigureRequest(NamedTuple):
    """A figure that a page asked for, in no format yet."""

    name: str  # readable, stable, and unique on the page
    content: str  # a digest of its description
    packed: bytes  # the description, which only a worker unpacks
    place: Place

    def job(self, file_format: str, fonts: tuple[str, ...]) -> Job:
        return Job("figure", ascii((self.content, file_format, fonts)), pickle.dumps((self.packed, file_format, fonts)))


class Script(NamedTuple):
    """A page's code, and where it is on the page."""

    job: Job
    starts: list[Place]  # each block's opening line
    places: list[list[Place]]  # of each line that the job has of each block
    shows_output: list[bool]  # for each block

    def exporting(self, file_format: str) -> Script:
        """The same code, to give every plot in this format, even those that it saves itself."""
        return self._replace(job=job("snippet", pickle.loads(self.job.packed)._replace(export=file_format)))

    def place_of(self, position: Position) -> Place:
        lines = self.places[position.block]
        return lines[min(position.line, len(lines)) - 1]


class SearchPassage(NamedTuple):
    """A section as plain text, for search."""

    anchor: str
    heading: str
    text: str
    runs: tuple[int, ...]  # the numbers of its blocks that run


class Draft(NamedTuple):
    """A page's tree, and what the rest of the build needs to know of it without unpacking that."""

    source: Source
    title: str
    description: str  # the summary, or else the first paragraph
    summary: str  # the description in the front matter, if there is one
    packed_sections: bytes
    anchors: frozenset[str]
    links: list[Destination]
    included: dict[str, list[int]]  # for each file that it includes or imports, its own lines that lead there
    figures: dict[int, FigureRequest]  # by the number of the generated block
    script: Script | None
    terms: list[Term]
    passages: list[SearchPassage]
    packed: bytes
    typed_numbers: bytes  # for the check that waits for the code's output; empty if there are none
    problems: list[Problem]
    is_complete: bool  # false when a mistake left part of it out
    awaits_code: bool = False  # it uses `py`, and is to be drafted again with the results of its code

    @property
    def shows_code(self) -> bool:
        """Whether a reader sees any block that runs, or its output."""
        return self.script is not None and any(self.script.shows_output)

    @property
    def sections(self) -> list[Section]:
        return cast(list[Section], pickle.loads(self.packed_sections))

    @property
    def document(self) -> Document:
        return cast(Document, pickle.loads(self.packed))


class FinishedPage(NamedTuple):
    """A draft with the results of its jobs."""

    draft: Draft
    drawings: dict[int, tuple[bytes, ...]]
    ran: RunResult
    corrected: Mapping[Destination, Destination]  # links whose anchor was typed in another letter case
    stamp: str  # changes with any of these
    stale: frozenset[str] = frozenset()  # the anchors of the sections whose translation is out of date
    data: tuple[DataFile, ...] = ()  # the files that its code reads
    carried: NotebookAssets = NotebookAssets()

    def with_data(self, data: tuple[DataFile, ...]) -> FinishedPage:
        return self._replace(data=data, stamp=self.stamp + stamp_of(data)) if data else self

    def with_stale(self, lines: list[int]) -> FinishedPage:
        """Marks the sections that hold these lines of the page's file."""
        own = [one for one in self.draft.sections[1:] if one.place.path == self.draft.source.path]
        holding = (own[max(bisect_right(own, line, key=lambda one: one.place.line) - 1, 0)] for line in lines if own)
        stale = frozenset(section.anchor for section in holding)
        return self._replace(stale=stale, stamp=f"{self.stamp} {sorted(stale)}")

    @property
    def outputs(self) -> list[tuple[Output, ...]]:
        """What a reader sees of each block that runs."""
        shown = self.draft.script.shows_output if self.draft.script else []
        return [outputs if is_shown else () for outputs, is_shown in zip(self.ran.outputs, shown, strict=False)]

    def outputs_with_files(self) -> list[list[tuple[Output, str]]]:
        """The same, each with the path in its language's folder of its file, if it is a plot."""
        paths = (plot_path(self.draft.source.address, number, "png") for number in count(1))
        return [[(one, next(paths) if isinstance(one, Plot) else "") for one in block] for block in self.outputs]

    def plot_files(self, language: str) -> list[tuple[str, bytes]]:
        shown = (pair for block in self.outputs_with_files() for pair in block)
        return [(f"{language}/{path}", one.data) for one, path in shown if isinstance(one, Plot)]


def plot_path(address: str, number: int, suffix: str) -> str:
    return figure_path(address, f"plot-{number}", suffix)


def figure_path(address: str, name: str, suffix: str) -> str:
    """Where a figure's file goes in a language's folder: beside its page, and named after it."""
    return f"{address}-{name}.{suffix}"
