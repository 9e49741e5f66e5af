"""Draws a page's variants: each has its own numbers, true claims, and no slip that passes for an answer."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from fourfold.checks.exercises import ambiguous_exercises
from fourfold.course.model import Course, Page, Source
from fourfold.document.blocks import Exercise
from fourfold.jobs.runner import Runner
from fourfold.phases.drafts import draft_alone
from fourfold.problems import Failure, Place, Problem, counted, fail, only_warnings
from fourfold.quiz.sampling import Draw, population, redraw
from fourfold.quiz.tasks import question_nodes, task_of
from fourfold.render.draft import Draft
from fourfold.scenarios.completion import CompletedScenario
from fourfold.scenarios.library import ScenarioLibrary

MOST_DRAWS = 500  # for one variant
# Small counts have few neighbours, so they may move further as draws are refused.
REACHES = (3, 5, 7, 9)
DRAWS_AT_A_REACH = 5
MOST_PARTIAL_DRAWS = 20  # for one scenario, beside the others of a variant


class DrawnLibrary(ScenarioLibrary):
    """A course's scenarios, each drawn anew when a page first asks for it. Those with no draw are as written."""

    def __init__(self, written: ScenarioLibrary, draws: Mapping[str, Draw], runner: Runner) -> None:
        super().__init__(written.paths, (), runner)
        self._written, self._draws = written, draws
        self.used: dict[str, CompletedScenario] = {}

    def get(self, name: str) -> CompletedScenario:
        if name not in self.used:
            found, draw = self._written.get(name), self._draws.get(name)
            self.used[name] = replace(found, scenario=redraw(found.scenario, draw)) if draw else found
        return self.used[name]

    def numbers(self, names: Iterable[str]) -> tuple[object, ...]:
        """What tells one draw from another."""
        scenarios = [self.get(name).scenario for name in names]
        return tuple((scenario.name, scenario.matrix, scenario.scores) for scenario in scenarios)


class Variants:
    """A draw must suit the page in every language, so a seed gives each language the same numbers."""

    def __init__(self, course: Course, page: Page, runner: Runner) -> None:
        """Raises Failure if the page is wrong as it is written."""
        self._course, self._page, self._runner = course, page, runner
        self.scenarios = DrawnLibrary(course.scenarios, {}, runner)
        self._latest: tuple[Draw, DrawnLibrary] | None = None  # of the last variant drawn
        self.written = {source: self._draft(source, self.scenarios) for source in page.sources.values()}
        problems = [problem for draft in self.written.values() for problem in draft.problems]
        if not all(draft.is_complete for draft in self.written.values()) or not only_warnings(problems):
            raise Failure(*problems, *course.scenarios.problems())
        self._shapes = {source: _shape(draft) for source, draft in self.written.items()}

    def draw(self, source: Source, seed: int) -> Iterator[Draft]:
        """Endless variants, all different. Raises Failure when too many draws in a row are refused."""
        repeated = [Problem(Place(source.path), "the numbers are those of an earlier variant")]
        # Why each set of numbers cannot be used. The site may show those as written, with their answers.
        refused = {self.scenarios.numbers(self.scenarios.used): repeated}
        for variant in count(1):
            refusals: list[Problem] = []
            for attempt in range(MOST_DRAWS):
                draw = Draw(f"{seed} {variant} {attempt}", REACHES[min(attempt // DRAWS_AT_A_REACH, len(REACHES) - 1)])
                scenarios = self._library(dict.fromkeys(self._course.scenarios.paths, draw))
                numbers = scenarios.numbers(self.scenarios.used)
                if numbers not in refused:
                    drafts, faults = self._try(scenarios)
                    refused[numbers] = faults or repeated
                    if not faults:
                        self._latest = draw, scenarios
                        yield drafts[source]
                        break
                refusals += refused[numbers]
            else:
                raise _exhausted(variant, refusals)

    def partly_redrawn(self, source: Source) -> Iterator[Iterator[Draft]]:
        """For each part of the numbers that is drawn apart from the rest, the last variant with that part drawn anew.

        A part is a population, or what one of its scenarios does not share with the others.
        """
        if self._latest is None or len(self.scenarios.used) < 2:
            return
        draw, drawn = self._latest
        populations: dict[Hashable, list[str]] = {}
        for name, completed in self.scenarios.used.items():
            populations.setdefault(population(completed.scenario), []).append(name)
        seeds = [f" {attempt}" for attempt in range(MOST_PARTIAL_DRAWS)]
        for names in populations.values():
            if len(populations) > 1:
                yield self._redrawn(source, drawn, names, [draw._replace(seed=draw.seed + seed) for seed in seeds])
            for name in names if len(names) > 1 else ():
                yield self._redrawn(source, drawn, [name], [draw._replace(own_seed=seed) for seed in seeds])

    def _redrawn(self, source: Source, drawn: DrawnLibrary, names: list[str], draws: list[Draw]) -> Iterator[Draft]:
        """The page for each draw of these scenarios that meets its claims. The others stay as `drawn` has them."""
        for draw in draws:
            scenarios = DrawnLibrary(drawn, {}, self._runner)
            scenarios.used = {name: self._library({name: draw}).get(name) for name in names}
            if scenarios.numbers(names) == drawn.numbers(names):
                if draw.own_seed and drawn.get(names[0]).scenario.source is not None:
                    return  # its rows are all that it has, and it shares those
                continue
            draft = self._draft(source, scenarios)
            if draft.is_complete and only_warnings(draft.problems) and _shape(draft) == self._shapes[source]:
                yield draft

    def _library(self, draws: Mapping[str, Draw]) -> DrawnLibrary:
        return DrawnLibrary(self._course.scenarios, draws, self._runner)

    def _try(self, scenarios: ScenarioLibrary) -> tuple[dict[Source, Draft], list[Problem]]:
        """The page in each language, as far as the first that these numbers do not suit, and why they do not."""
        drafts = {}
        for source in self._page.sources.values():
            draft = drafts[source] = self._draft(source, scenarios)
            faults = [problem for problem in draft.problems if not problem.warning]
            faults += ambiguous_exercises(draft.document)
            if not faults and _shape(draft) != self._shapes[source]:
                faults.append(Problem(Place(source.path), "the page asks other questions than as it is written"))
            if faults:
                return drafts, faults
        return drafts, []

    def _draft(self, source: Source, scenarios: ScenarioLibrary) -> Draft:
        return draft_alone(replace(self._course, scenarios=scenarios), source, self._runner)


def _shape(draft: Draft) -> list[tuple[type, bool]]:
    """The kind of each question, and whether its answer is undefined. No variant may be easier by lacking one."""
    tasks = map(task_of, question_nodes(draft.document))
    return [(type(task), isinstance(task, Exercise) and task.answer is None) for task in tasks]


def _exhausted(variant: int, refusals: list[Problem]) -> Failure:
    """Blames the line that refused the most draws."""
    place, times = Counter(problem.place for problem in refusals).most_common(1)[0]
    last = next(problem for problem in reversed(refusals) if problem.place == place)
    message = f"none of {MOST_DRAWS} draws gave variant {variant}. In {counted(times, 'draw')}, {last.message}"
    return fail(place, message, "loosen the claim, start from larger or more distinct counts, or set fewer variants")
