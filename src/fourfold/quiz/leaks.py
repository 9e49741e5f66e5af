"""Finds an answer that the page itself gives away, as a card of metrics beside a question on one of them does."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise, Explorer, Figure, Table
from fourfold.execution.results import Output, output_text
from fourfold.figures.descriptions import ManyCells
from fourfold.language.locale import Locale
from fourfold.metrics.exact import as_decimal, as_percent
from fourfold.problems import Place, Problem, fail
from fourfold.quiz.shown import on_sheet
from fourfold.quiz.tasks import percent_places, question_nodes, task_of
from fourfold.render.body import Body

_NUMBER = re.compile(r"-?[0-9]+\.[0-9]+%?|[0-9]+%")
_MOVE_IT = "move it into an {% answer %}, or show the counts alone with figure.matrix(...)"
_REWORD_IT = 'this question gives the four counts: word it yourself, with question="..."'


def shown_answers(pages: Sequence[Body]) -> list[Problem]:
    """Only a line that shows a question's answer in every variant counts, since in one it may do so by chance."""
    leaks = set.intersection(*map(_leaks, pages))
    hints = {(place, number): hint for place, number, hint in sorted(leaks)}
    return [
        Problem(place, f"this shows the answer to question {number} on every sheet", hint, warning=True)
        for (place, number), hint in hints.items()
    ]


def refuse_folds(document: nodes.Document) -> None:
    """Raises Failure at a <details> outside the answers. It is how most lessons hide a solution."""
    for node in on_sheet(document):
        if isinstance(node, nodes.Tag) and node.name == "details":
            hint = "put a solution in {% question %} ... {% answer %} ... {% endquestion %}, and unfold anything else"
            raise fail(node.place, "every student could unfold this <details>", hint)


def _leaks(body: Body) -> set[tuple[Place, int, str]]:
    """Each line that shows an answer, with the number of the question and a hint."""
    sheet, locale = on_sheet(body.document), body.locale
    shown = [(place, _numbers_in(text, locale)) for place, text in _computed_text(sheet, body.page.outputs)]
    leaks = set()
    for number, task in enumerate(map(task_of, question_nodes(body.document)), 1):
        forms = _forms_of_answer(task, locale)
        leaks |= {(place, number, _MOVE_IT) for place, numbers in shown if numbers & forms}
        if isinstance(task, Exercise):
            leaks |= {(place, number, _REWORD_IT) for place in _questions_that_give(task, sheet, body.page.outputs)}
    return leaks


def _questions_that_give(
    asked: Exercise, sheet: Sequence[nodes.Node], outputs: Sequence[Sequence[Output]]
) -> Iterator[Place]:
    """The generated questions that state the count that is asked for.

    A count that the author shows is there to be read off, so a question that repeats it gives nothing away.
    """
    for node in sheet:
        if isinstance(other := task_of(node), Exercise):
            for origin, named in other.gives:
                if asked.origin == f"exercise({origin})" and not any(
                    _shows(one, origin, named, outputs) for one in sheet
                ):
                    yield node.place


def _shows(node: nodes.Node, origin: str, named: str, outputs: Sequence[Sequence[Output]]) -> bool:
    """Whether this is the count as a value, code that prints it, or a table or a figure that has it under its name."""
    if isinstance(node, nodes.Computed):
        return node.origin == origin
    if isinstance(node, nodes.Code) and node.run is not None:
        return named.split()[-1].replace(",", "") in re.findall(r"[0-9.]+", output_text(outputs[node.run]))
    return re.search(rf"\b{re.escape(named)}(?![.,]?[0-9%])", _block_text(node)) is not None


def _forms_of_answer(task: object, locale: Locale) -> set[str]:
    """How a page might print an answer that is a decimal or a percentage."""
    if isinstance(task, Exercise) and task.answer and task.places is not None:
        answer = Fraction(*task.answer)
        percentages = {as_percent(answer), as_percent(answer, percent_places(task.places))}
        return {*percentages, as_decimal(answer, locale.digits), as_decimal(answer, task.places)}
    if isinstance(task, Choice):
        return {option.text for option in task.options if option.is_right and _NUMBER.fullmatch(option.text)}
    return set()


def _numbers_in(text: str, locale: Locale) -> set[str]:
    """Each as it stands, and to the page's digits, since code may print more or fewer."""
    numbers = set(_NUMBER.findall(text))
    decimals = (one for one in numbers if not one.endswith("%") and len(one) < 40)
    return numbers | {as_decimal(Fraction(one), locale.digits) for one in decimals}


def _computed_text(sheet: Sequence[nodes.Node], outputs: Sequence[Sequence[Output]]) -> Iterator[tuple[Place, str]]:
    """What the page and its code compute, and a sheet shows."""
    for node in sheet:
        match node:
            case nodes.Computed(text=text) | nodes.Generated(block=Exercise(question=text)):
                yield node.place, text
            case nodes.Generated():
                yield node.place, _block_text(node)
            case nodes.Code(run=int(run)):
                yield node.place, output_text(outputs[run])


def _block_text(node: nodes.Node) -> str:
    """The words and numbers of a generated table or figure."""
    match node:
        case nodes.Generated(block=Figure() as figure) | nodes.Generated(block=Explorer(figure=figure)):
            return " ".join([figure.alt, figure.caption, *_percentages_in(figure)])
        case nodes.Generated(block=Table(rows=rows, caption=caption)):
            return " ".join([caption, *(cell for row in rows for cell in row)])
    return ""


def _percentages_in(figure: Figure) -> list[str]:
    """The cells of a normalized grid, which its alt text only sums up. Small cells leave the % sign out."""
    if not isinstance(grid := figure.description, ManyCells) or not grid.texts_note:
        return []
    return [f"{text.removesuffix('%')}%" for row in grid.texts for text in row]
