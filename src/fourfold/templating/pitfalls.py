"""What Jinja would accept, and work out as another number than its author means."""

import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile
from typing import Any

from jinja2 import TemplateSyntaxError, nodes
from jinja2.parser import Parser

ARITHMETIC = (nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.Pow)
_FORMATS = ("digits", "percent", "grouped")  # arithmetic forgets them
_OF_A_RESULT = ("abs", "round", "int")
_BRACKET_IT = "put the arithmetic in brackets, as in (s.tp / s.total) | percent"
_THOUSANDS = re.compile(
    r"""\{(?:\{|%[-+]?\s*(?:set\s+\w+\s*=|(?:el)?if\b))[^(\[{"']*?(?<![\w.,])[0-9]{1,3}(?:,[0-9]{3}\b)++(?!,[0-9])"""
)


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


def check_arithmetic(node: nodes.BinExpr, whole: nodes.BinExpr) -> None:
    """A filter takes only the value just before it, and not the sum that ends there. `node` is a part of `whole`."""
    for side in (node.left, node.right):
        if isinstance(side, nodes.Filter) and side.name in _FORMATS:
            message = f"'{side.name}' takes only the value just before it, and so does nothing here"
            raise Pitfall(message, _BRACKET_IT, node.lineno)
    last = node.right
    if not isinstance(last, nodes.Filter) or last.name not in _OF_A_RESULT or "is_bracketed" in vars(last):
        return
    # Where other terms have the filter too, each is meant to. `int` also reads the number in a macro's text.
    is_for_each = sum(one.name == last.name for one in whole.find_all(nodes.Filter)) > 1 or last.name == "int"
    if isinstance(last.node, nodes.Const) or not is_for_each:
        hint = (
            f"put the arithmetic in brackets, as in (a - b) | {last.name}; if it is meant, write a - (b | {last.name})"
        )
        raise Pitfall(f"'{last.name}' takes only the value just before it", hint, node.lineno)


def check_filter(node: nodes.Filter) -> None:
    given = node.node
    while isinstance(given, nodes.Filter):
        given = given.node
    if node.name == "percent" and isinstance(given, nodes.Mul) and nodes.Const(100) in (given.left, given.right):
        hint = "leave out the * 100; if it is meant, first give the product a name with {% set %}"
        raise Pitfall("'percent' multiplies by 100 itself", hint, node.lineno)


def check_loops(file: nodes.Template) -> None:
    """What a loop sets is gone at the end of each turn, so it can keep no total, best case or flag."""
    assignments = [one for one in _in_order(file.body) if isinstance(one, nodes.Assign)]
    outside = {name: one.node for one in reversed(assignments) for name in _names_set_by(one.target)}
    for loop in file.find_all(nodes.For):
        _check_loop(loop, outside, file)


def _check_loop(loop: nodes.For, outside: Mapping[str, nodes.Node], file: nodes.Template) -> None:
    """`outside` has what the file first sets each name to, outside any loop."""
    own = set(_names_set_by(loop.target))
    steps = list(_in_order(loop.body))
    for at, step in enumerate(steps):
        if not _sets_a_name(step) or (name := step.target.name) in own or name not in outside:
            continue
        own.add(name)
        is_sum = isinstance(step.node, (nodes.Add, nodes.Sub)) and _may_read(step.node, name)
        is_best = any(isinstance(test, nodes.Compare) and _may_read(test, name) for test in steps[:at])
        is_unused = not any(_may_read(later, name) for later in steps[at + 1 :])
        if (
            is_unused
            or (is_sum and outside[name] == nodes.Const(0))
            or ((is_sum or is_best) and _is_read_after(loop, name, file))
        ):
            hint = f"use | sum or | max, or else {{% set kept = namespace({name}=…) %}} above and kept.{name} here"
            raise Pitfall(f"what a loop sets '{name}' to is lost at the end of each turn", hint, step.lineno)


def _is_read_after(loop: nodes.For, name: str, file: nodes.Template) -> bool:
    *_, last = loop.find_all(nodes.Name)
    later = list(dropwhile(lambda one: one is not last, file.find_all(nodes.Name)))[1:]
    return next((one.ctx == "load" for one in later if one.name == name), False)


def _names_set_by(target: nodes.Node) -> list[str]:
    return [one.name for one in (target, *target.find_all(nodes.Name)) if isinstance(one, nodes.Name)]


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
