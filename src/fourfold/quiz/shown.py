"""Which nodes of a page a student is shown: on a sheet, or with one question in Moodle."""

from collections.abc import Iterable, Iterator

from fourfold.document import nodes
from fourfold.quiz.tasks import question_nodes, task_of


def on_sheet(document: nodes.Document) -> list[nodes.Node]:
    """All but the answers, and the footnotes that only they cite."""
    return _with_notes(list(_visible(document)), document)


def in_bank(document: nodes.Document) -> list[list[nodes.Node]]:
    """For each question, itself and what stands above it, without the other questions."""
    shown: list[list[nodes.Node]] = []

    def read(node: nodes.Node, above: list[nodes.Node]) -> None:
        is_question = isinstance(node, nodes.Question) or task_of(node) is not None
        seen = above.copy() if is_question else above
        seen.append(node)
        for child in _visible_children(node):
            read(child, seen)
        if is_question:
            shown.append(_with_notes(seen, document))

    read(document, [])
    return shown


def below_questions(document: nodes.Document) -> list[nodes.Node]:
    """What follows the last question, which no question in a bank carries."""
    last = {id(node) for node in question_nodes(document)[-1].walk()}
    page = list(_visible(document))
    return page[max((at + 1 for at, node in enumerate(page) if id(node) in last), default=len(page)) :]


def cited_notes(citing: Iterable[nodes.Node], document: nodes.Document) -> dict[int, nodes.Node]:
    """The footnotes that these nodes cite, and those that the footnotes cite in turn, in the order of their numbers."""
    notes = [note for block in document.children if isinstance(block, nodes.Footnotes) for note in block.children]
    found: dict[int, nodes.Node] = {}
    waiting = list(citing) if notes else []
    while waiting:
        if isinstance(node := waiting.pop(), nodes.Citation) and node.number not in found:
            found[node.number] = notes[node.number - 1]
            waiting += _visible(found[node.number])
    return dict(sorted(found.items()))


def _with_notes(shown: list[nodes.Node], document: nodes.Document) -> list[nodes.Node]:
    return shown + [node for note in cited_notes(shown, document).values() for node in _visible(note)]


def _visible(node: nodes.Node) -> Iterator[nodes.Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if node.children:
            waiting += reversed(_visible_children(node))


def _visible_children(node: nodes.Node) -> list[nodes.Node]:
    if isinstance(node, nodes.Code) and not (node.options.shows_code and node.options.shows_output):
        return []
    return [child for child in node.children if not isinstance(child, (nodes.Answer, nodes.Footnotes))]
