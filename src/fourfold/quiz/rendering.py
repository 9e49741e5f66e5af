"""A variant's tree as HTML that holds no answer and needs no other file: for a sheet, or for Moodle."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from random import Random

from markupsafe import Markup

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise, Explorer, Figure
from fourfold.document.links import Destination, published_path
from fourfold.execution.results import Plot
from fourfold.language.locale import Locale
from fourfold.quiz.answer_text import answer_text
from fourfold.quiz.moodle import FILE_PREFIX, BankQuestion
from fourfold.quiz.shown import cited_notes, in_bank, on_sheet
from fourfold.quiz.tasks import OpenQuestion, Task, places_to_ask, task_of
from fourfold.render.body import Body, data_url
from fourfold.render.html import HtmlRenderer

_QUESTION_HERE = "<!--question-->"


@dataclass(frozen=True)
class SheetBody(Body):
    """Puts each linked file and each plot into its URL."""

    linked: Mapping[str, bytes]  # by the path that the site would give it

    def url(self, destination: Destination, suffix: str) -> str:
        if destination.kind != "file":
            return super().url(destination, suffix)
        path = self.page.corrected.get(destination, destination).target
        return data_url(path, self.linked[published_path(path)])

    def plot_url(self, plot: Plot, path: str) -> str:
        return data_url(path, plot.data)


class QuizRenderer(HtmlRenderer):
    """Leaves every answer out of the HTML, and gathers the questions with their answers in `tasks`."""

    body: SheetBody

    def __init__(self, body: SheetBody, seed: str) -> None:
        super().__init__(body)
        self.tasks: list[Task] = []
        self._chance = Random(seed)
        self._document = body.document

    def page(self) -> str:
        """The page. Of its footnotes it has those cited outside the answers."""
        return self._without_footnotes() + self._footnotes(on_sheet(self._document))

    def node(self, node: nodes.Node) -> str:
        if block := task_of(node):
            return self._ask(self._shuffled(block) if isinstance(block, Choice) else block)
        match node:
            case nodes.Question(children=(*question, answer)):
                return self._ask_open(question, answer)
            case nodes.Generated(block=Explorer(figure=figure)):
                return self.node(replace(node, block=figure))
            case nodes.Link(destination=Destination(kind="page")):
                return self.inside(node)
            case nodes.Link(destination=Destination(kind="file", target=path)):
                return self.link(node, f' download="{escape(posixpath.basename(path))}"')
        return super().node(node)

    def placeholder(self, task: Task) -> str:
        """What stands on the page where the question is asked."""
        say = self.body.locale.say
        context = {
            "say": say,
            "number": len(self.tasks),
            "question": Markup(task.question_html) if isinstance(task, OpenQuestion) else _paragraph(task.question),
            "options": [(letter, one.text) for letter, one in task.lettered] if isinstance(task, Choice) else [],
            "hint": _hint(task, self.body.locale) if isinstance(task, Exercise) else "",
        }
        return self.body.render_template("quiz/task.html", context)

    def _ask(self, task: Task) -> str:
        self.tasks.append(task)
        return self.placeholder(task)

    def _shuffled(self, choice: Choice) -> Choice:
        return replace(choice, options=tuple(sorted(choice.options, key=lambda _: self._chance.random())))

    def _ask_open(self, question: Sequence[nodes.Node], answer: nodes.Node) -> str:
        question_html = self.blocks(question)
        asked = len(self.tasks)
        answer_html = self.blocks(answer.children) + self._footnotes(answer.walk())
        del self.tasks[asked:]  # the questions inside an answer are no part of the page
        return self._ask(OpenQuestion(question_html, answer_html, answer_text(answer, self.body)))

    def _without_footnotes(self) -> str:
        return self.blocks(block for block in self._document.children if not isinstance(block, nodes.Footnotes))

    def _footnotes(self, citing: Iterable[nodes.Node]) -> str:
        """The footnotes that these nodes cite."""
        notes = [
            f'<li id="fn:{number}" value="{number}">{self.blocks(note.children)}</li>'
            for number, note in cited_notes(citing, self._document).items()
        ]
        return f'\n<div class="footnote"><hr><ol>{"".join(notes)}</ol></div>' if notes else ""


class BankRenderer(QuizRenderer):
    """For Moodle, which has none of our styles: figures are files, and tables bring their own lines."""

    table_attributes = Markup(' border="1" cellpadding="6"')

    def __init__(self, body: SheetBody, seed: str) -> None:
        super().__init__(body, seed)
        self._files: dict[str, bytes] = {}

    def questions(self) -> list[BankQuestion]:
        """Each question with the text above it, and with the footnotes that the two cite."""
        texts = self._without_footnotes().split(_QUESTION_HERE)
        context, questions = "", []
        for task, text, shown in zip(self.tasks, texts, in_bank(self._document), strict=False):
            context += text
            questions.append(BankQuestion(task, context + self._footnotes(shown), self._files))
        return questions

    def node(self, node: nodes.Node) -> str:
        match node:
            case nodes.Generated(block=Figure(alt=alt, caption=caption), number=number):
                self._files[name := f"figure-{number}.png"] = self.body.page.drawings[number][0]
                image = (
                    f'<img src="{FILE_PREFIX}{name}" alt="{escape(alt)}" class="img-fluid" style="max-height: 24em">'
                )
                return f"<p>{image}</p>{_paragraph(caption) if caption else ''}"
            case nodes.Heading(level=level):
                return f"<h{min(level + 3, 6)}>{self.inside(node)}</h{min(level + 3, 6)}>"
        return super().node(node)

    def placeholder(self, task: Task) -> str:
        return _QUESTION_HERE


def _hint(exercise: Exercise, locale: Locale) -> str:
    """How to write the answer on a sheet."""
    if exercise.places is None:
        return locale.say("exercise.hint_whole")
    places = places_to_ask(exercise.places, is_percent=exercise.is_percent)
    return locale.say("quiz.percent_places" if exercise.is_percent else "quiz.places", places=places)


def _paragraph(text: str) -> str:
    return Markup("<p>{}</p>").format(text)
