"""Exercises and choices that would mark a wrong method right."""

from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise
from fourfold.problems import Problem

HINTS = {
    Exercise: "change the counts, or ask for more digits, as in exercise(s.recall | digits(3))",
    Choice: "change the counts or the options, so that each reads differently",
}


def ambiguous_exercises(document: nodes.Document) -> list[Problem]:
    return [
        Problem(node.place, node.block.ambiguity, HINTS[type(node.block)], warning=True)
        for node in document.find(nodes.Generated)
        if isinstance(node.block, (Exercise, Choice)) and node.block.ambiguity
    ]
