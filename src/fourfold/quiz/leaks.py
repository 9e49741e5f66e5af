"""Finds an answer that the page itself gives away, as a card of metrics beside a question on one of them does."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise, Explorer, Figure, Table
from fourfold.execution.results import Output, output_text
from fourfold.language.locale import Locale
from fourfold.metrics.exact import as_decimal, as_percent
from fourfold.problems import Place, Problem, fail
from fourfold.quiz.shown import on_sheet
from fourfold.quiz.tasks import question_nodes, task_of
from fourfold.render.draft import FinishedPage

_NUMBER = re.compile(r"-?[0-9]+\.[0-9]+%?|[0-9]+%")


def shown_answers(pages: Sequence[FinishedPage], locale: Locale) -> list[Problem]:
    """Only a line that shows a question's answer in every variant counts, since in one it may do so by chance."""
    hint = "move it into an {% answer %}, or show the counts alone with figure.matrix(...)"
    return [
        Problem(place, f"this shows the answer to question {number} on every sheet", hint, warning=True)
        for place, number in sorted(set.intersection(*(_leaks(page, locale) for page in pages)))
    ]


def refuse_folds(document: nodes.Document) -> None:
    """Raises Failure at a <details> outside the answers. It is how most lessons hide a solution."""
    for node in on_sheet(document):
        if isinstance(node, nodes.Tag) and node.name == "details":
            hint = "put a solution in {% question %} ... {% answer %} ... {% endquestion %}, and unfold anything else"
            raise fail(node.place, "every student could unfold this <details>", hint)


def _leaks(page: FinishedPage, locale: Locale) -> set[tuple[Place, int]]:
    document = page.draft.document
    shown = [(place, _numbers_in(text, locale)) for place, text in _computed_text(document, page.outputs)]
    leaks = set()
    for number, task in enumerate(map(task_of, question_nodes(document)), 1):
        forms = _forms_of_answer(task, locale)
        leaks |= {(place, number) for place, numbers in shown if numbers & forms}
    return leaks


def _forms_of_answer(task: object, locale: Locale) -> set[str]:
    """How a page might print an answer that is a decimal or a percentage."""
    if isinstance(task, Exercise) and task.answer and task.places is not None:
        answer = Fraction(*task.answer)
        return {as_percent(answer), as_decimal(answer, locale.digits), as_decimal(answer, task.places)}
    if isinstance(task, Choice):
        return {option.text for option in task.options if option.is_right and _NUMBER.fullmatch(option.text)}
    return set()


def _numbers_in(text: str, locale: Locale) -> set[str]:
    """Each as it stands, and to the page's digits, since code may print more or fewer."""
    numbers = set(_NUMBER.findall(text))
    decimals = (one for one in numbers if not one.endswith("%") and len(one) < 40)
    return numbers | {as_decimal(Fraction(one), locale.digits) for one in decimals}


def _computed_text(document: nodes.Document, outputs: Sequence[Sequence[Output]]) -> Iterator[tuple[Place, str]]:
    """What the page and its code compute, and a sheet shows."""
    for node in on_sheet(document):
        match node:
            case nodes.Computed(text=text) | nodes.Generated(block=Exercise(question=text)):
                yield node.place, text
            case nodes.Generated(block=Figure() as figure) | nodes.Generated(block=Explorer(figure=figure)):
                yield node.place, f"{figure.alt} {figure.caption}"
            case nodes.Generated(block=Table(rows=rows, caption=caption)):
                yield node.place, " ".join([caption, *(cell for row in rows for cell in row)])
            case nodes.Code(run=int(run)):
                yield node.place, output_text(outputs[run])
