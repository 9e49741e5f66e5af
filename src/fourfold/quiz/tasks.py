"""The three kinds of question that a quiz can ask, and where they are in a page's tree."""

from typing import NamedTuple

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise


class OpenQuestion(NamedTuple):
    """A `{% question %}`, which a person marks."""

    question_html: str
    answer_html: str
    answer_text: str


Task = Exercise | Choice | OpenQuestion


def task_of(node: nodes.Node) -> Exercise | Choice | None:
    """The exercise or the choice that this node is, if it is one."""
    return node.block if isinstance(node, nodes.Generated) and isinstance(node.block, (Exercise, Choice)) else None


def percent_places(places: int) -> int:
    """The decimal places of a percentage that is as precise as a share with these."""
    return max(places - 2, 0)


def question_nodes(node: nodes.Node) -> list[nodes.Node]:
    """The questions below a node, in reading order. One inside another's answer is part of that answer."""
    if task_of(node):
        return [node]
    found = [one for child in node.children if not isinstance(child, nodes.Answer) for one in question_nodes(child)]
    return [*found, node] if isinstance(node, nodes.Question) else found


def places_to_ask(places: int, *, is_percent: bool) -> int:
    """At least one, even where none is needed, since "0 or more" tells a student nothing."""
    return max(percent_places(places) if is_percent else places, 1)
