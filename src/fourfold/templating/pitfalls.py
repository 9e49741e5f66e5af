"""What Jinja would accept, and work out as another number than its author means."""

import re
from collections.abc import Iterator
from typing import Any

from jinja2 import TemplateSyntaxError, nodes
from jinja2.parser import Parser

ARITHMETIC = (nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.Pow)
_FORMATS = ("digits", "percent", "grouped")  # arithmetic forgets them
_OF_A_RESULT = ("abs", "round", "int")
_BRACKET_IT = "put the arithmetic in brackets, as in (s.tp / s.total) | percent"
_THOUSANDS = re.compile(r"""\{(?:\{|%[-+]?\s*set\s+\w+\s*=)[^(\[{"']*?(?<![\w.])[0-9]{1,3},[0-9]{3}\b""")


class Pitfall(TemplateSyntaxError):
    """A syntax error of Fourfold's own, which brings its hint."""

    def __init__(self, message: str, hint: str, line: int) -> None:
        super().__init__(message, line)
        self.hint = hint


class PageParser(Parser):
    """Notes which expressions stand in brackets, which the tree would not show."""

    def parse_primary(self, *arguments: bool, **named: bool) -> nodes.Expr:
        is_bracketed = self.stream.current.type == "lparen"
        node = super().parse_primary(*arguments, **named)
        if is_bracketed:
            vars(node)["is_bracketed"] = True
        return node


def check_commas(tag: str, line: int) -> None:
    """Jinja reads 1,500 as two numbers."""
    if "," in tag and _THOUSANDS.match(tag):
        raise Pitfall("a comma parts this number in two", "write 1500 for 1,500; | grouped prints the comma", line)


def check_arithmetic(node: nodes.BinExpr) -> None:
    """A filter takes only the value just before it, and not the sum that ends there."""
    left, right = (side.name if isinstance(side, nodes.Filter) else "" for side in (node.left, node.right))
    for name in (left, right):
        if name in _FORMATS:
            message = f"'{name}' takes only the value just before it, and so does nothing here"
            raise Pitfall(message, _BRACKET_IT, node.lineno)
    if right in _OF_A_RESULT and left != right and "is_bracketed" not in vars(node.right):
        hint = f"put the arithmetic in brackets, as in (a - b) | {right}; or, if that is meant, write a - (b | {right})"
        raise Pitfall(f"'{right}' takes only the value just before it", hint, node.lineno)


def check_filter(node: nodes.Filter) -> None:
    if (
        node.name == "percent"
        and isinstance(node.node, nodes.Mul)
        and nodes.Const(100) in (node.node.left, node.node.right)
    ):
        raise Pitfall("'percent' multiplies by 100 itself", "leave out the * 100", node.lineno)


def check_loop(loop: nodes.For, file: nodes.Template) -> None:
    """What a loop sets is gone at the end of each turn."""
    steps = list(_in_order(loop.body))
    own = {name.name for name in (loop.target, *loop.target.find_all(nodes.Name)) if isinstance(name, nodes.Name)}
    set_outside = {one.target.name for one in _in_order(file.body) if _sets_a_name(one)}
    for at, step in enumerate(steps):
        if not _sets_a_name(step) or step.target.name in own:
            continue
        own.add(name := step.target.name)
        is_read_below = any(_may_read(later, name) for later in steps[at + 1 :])
        is_total = isinstance(step.node, (nodes.Add, nodes.Sub)) and nodes.Name(name, "load") == step.node.left
        if is_total or (not is_read_below and name in set_outside):
            hint = f"use | sum or | max, or else {{% set kept = namespace({name}=…) %}} above and kept.{name} here"
            raise Pitfall(f"what a loop sets '{name}' to is lost at the end of each turn", hint, step.lineno)


def _sets_a_name(step: nodes.Node) -> bool:
    return isinstance(step, nodes.Assign) and isinstance(step.target, nodes.Name)


def _in_order(body: list[nodes.Node]) -> Iterator[Any]:
    """The statements that share their names, with each `if` opened out."""
    for statement in body:
        if isinstance(statement, nodes.If):
            yield statement.test
            yield from _in_order([*statement.body, *statement.elif_, *statement.else_])
        else:
            yield statement


def _may_read(node: nodes.Node, name: str) -> bool:
    inside = (node, *node.find_all((nodes.Name, nodes.Include, nodes.Import, nodes.FromImport)))
    return any(one == nodes.Name(name, "load") or getattr(one, "with_context", False) for one in inside)
