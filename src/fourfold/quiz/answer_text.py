"""The answer to an open question as one line of plain text, for the key."""

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise, Explorer, Figure, Table
from fourfold.execution.results import output_text
from fourfold.quiz.shown import cited_notes
from fourfold.render.body import Body
from fourfold.render.passages import inline_text, words_in


def answer_text(answer: nodes.Node, body: Body) -> str:
    """Its prose, with the cells of its tables and the output of its code, and then its footnotes."""
    notes = cited_notes(answer.walk(), body.document).values()
    pieces = (piece for part in (answer, *notes) for piece in words_in(part, body.store))
    text = "".join(piece if isinstance(piece, str) else f" {' '.join(_parts(piece, body))} " for piece in pieces)
    return " ".join(text.split())


def _parts(node: nodes.Node, body: Body) -> list[str]:
    match node:
        case nodes.Heading():
            return [inline_text(node, body.store)]
        case nodes.Code(options=options) if options.shows_output:
            output = "" if node.run is None else output_text(body.page.outputs[node.run])
            return [node.code if options.shows_code else "", output, options.caption]
        case nodes.Generated(block=Table() as table):
            return [table.caption, *table.header, *(cell for row in table.rows for cell in row), table.note]
        case nodes.Generated(block=Figure() as figure) | nodes.Generated(block=Explorer(figure=figure)):
            return [figure.caption]
        case nodes.Generated(block=Exercise(question=question) | Choice(question=question)):
            return [question]
    return []
