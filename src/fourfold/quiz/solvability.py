"""Refuses a question whose answer does not follow from what a student is shown.

The evidence is two sets of numbers for which a student is shown just the same, and no one answer is right for both.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise, Explorer, Figure, Table
from fourfold.metrics.marking import tolerance
from fourfold.metrics.scenario import Scenario
from fourfold.problems import Failure, Problem, fail
from fourfold.quiz.rendering import SheetBody
from fourfold.quiz.shown import below_questions, in_bank, on_sheet
from fourfold.quiz.tasks import question_nodes, task_of
from fourfold.render.draft import Draft

MOST_TRIALS = 3  # with one scenario redrawn, since an answer may stay the same by chance


class Solvability:
    """Gathers the answers that each question has for each thing that a student may be shown with it."""

    def __init__(self, pages: Sequence[SheetBody], *, is_bank: bool) -> None:
        self._is_bank = is_bank
        self._questions = question_nodes(pages[0].document)
        self._answers: list[dict[Hashable, list[Exercise | Choice]]] = [defaultdict(list) for _ in self._questions]
        for page in pages:
            self._add(page)

    def try_out(self, drafts: Iterable[Draft], body_of: Callable[[Draft], SheetBody]) -> None:
        """Adds drafts that differ from a variant in one scenario, until every question shows the difference."""
        for draft in islice(drafts, MOST_TRIALS):
            with suppress(Failure):  # no student gets these numbers, so the page's code may fail on them
                if self._add(body_of(draft)):
                    return

    def check(self) -> None:
        """Raises Failure, with each question that cannot be answered."""
        message = "this question's answer changes with the variant, while what a student is shown does not"
        where = "above it, since Moodle shows each question by itself" if self._is_bank else "on the page"
        hint = f"typed numbers are not redrawn: show its data with table.matrix(s) or {{{{ s.y_true }}}} {where}"
        problems = [
            Problem(question.place, message, hint)
            for question, answers in zip(self._questions, self._answers, strict=True)
            if not all(map(_agree, answers.values()))
        ]
        if problems:
            raise Failure(*dict.fromkeys(problems))

    def _add(self, page: SheetBody) -> bool:
        """Returns whether each question is shown with something that it was not shown with before."""
        questions = question_nodes(page.document)
        if self._is_bank:
            views = [_appearance(shown, page) for shown in in_bank(page.document)]
        else:
            views = [_appearance(on_sheet(page.document), page)] * len(questions)
        is_new = True
        for question, view, answers in zip(questions, views, self._answers, strict=False):
            if task := task_of(question):  # a person marks an open question, and its model answer may say more
                is_new &= view not in answers
                answers[view].append(task)
        return is_new


def refuse_typed_matrix(document: nodes.Document, scenarios: Iterable[Scenario]) -> None:
    """Raises Failure at a typed table that holds all of a scenario's counts, since each variant has others."""
    matrices = [(one.name, one.matrix.cells) for one in scenarios if one.has_predictions]
    for table in (node for node in on_sheet(document) if isinstance(node, nodes.PipeTable)):
        texts = (node.text for node in table.walk() if isinstance(node, nodes.Text))
        typed = Counter(re.findall(r"[0-9]+(?:\.[0-9]+)?", " ".join(texts).replace(",", "")))
        for name, cells in matrices:
            if Counter(str(cell) for row in cells for cell in row) <= typed:
                message = f"this table types the counts of '{name}', and each variant has others"
                raise fail(table.place, message, f"write {{{{ table.matrix({name}) }}}}")


def left_out_of_bank(document: nodes.Document) -> list[Problem]:
    """A warning at the first thing below the last question. The line on skipped rows is not the author's."""
    for node in below_questions(document):
        is_content = isinstance(node, (nodes.Text, nodes.Computed, nodes.Image, nodes.Generated, nodes.Code))
        is_blank = isinstance(node, nodes.Text) and node.text.isspace()
        is_hidden = isinstance(node, nodes.Code) and not node.options.shows_output
        if is_content and not is_blank and not is_hidden and node.place != document.place:
            message = "the bank leaves out what stands below the last question"
            return [Problem(node.place, message, "move it above the questions that need it", warning=True)]
    return []


def _agree(tasks: Sequence[Exercise | Choice]) -> bool:
    """Whether one answer would be marked right for them all."""
    options = {one.text for task in tasks if isinstance(task, Choice) for one in task.options if one.is_right}
    numbers = [
        (Fraction(*task.answer), tolerance(task.places)) for task in tasks if isinstance(task, Exercise) and task.answer
    ]
    lowest = max((answer - slack for answer, slack in numbers), default=0)
    return len(options) <= 1 and all(lowest <= answer + slack for answer, slack in numbers)


def _appearance(shown: Iterable[nodes.Node], page: SheetBody) -> Hashable:
    """Equal for two variants only if these nodes look the same in both."""
    return tuple(_look(node, page) for node in shown)


def _look(node: nodes.Node, page: SheetBody) -> Hashable:
    """What a node shows besides its children."""
    match node:
        case nodes.Text(text=text) | nodes.Computed(text=text) | nodes.Generated(block=Exercise(question=text)):
            return text
        case nodes.Generated(block=Choice() as choice):
            return choice.question, frozenset(option.text for option in choice.options)
        case nodes.Generated(block=Figure() as figure) | nodes.Generated(block=Explorer(figure=figure)):
            return page.page.draft.figures[node.number].content, figure.caption
        case nodes.Generated(block=Table() as table):
            return table
        case nodes.Code(run=int(run)):
            return repr(page.page.outputs[run]), node.options.caption
        case nodes.Link() | nodes.Tag():  # either may bring in a file that the page's code wrote
            parts = node.parts if isinstance(node, nodes.Tag) else (node.destination, node.title)
            return parts, tuple(page.linked.values())
        case nodes.ListItem(checked=checked):
            return checked
    return type(node).__name__
