"""Jinja as a page speaks it: claims, questions, exact arithmetic, and a failed expression that stops no other."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.parser import Parser

from fourfold.pages.marks import NOTHING, line_mark

if TYPE_CHECKING:
    from fourfold.pages.expand import Expander

_TAG = r"\{%(?:[^%]|%(?!\}))*+(?:%\}|\Z)"
_TAGS = re.compile(rf"(^[ \t]*+)?({_TAG}(?:[ \t]*{_TAG})*)([ \t]*\n)?", re.MULTILINE)
_RAW = re.compile(r"\{%[-+]?\s*(end)?raw\s*[-+]?%\}")
_STRUCTURE = (nodes.BinExpr, nodes.UnaryExpr, nodes.Compare, nodes.Operand, nodes.Filter, nodes.Test)


def _ask(method: str, *arguments: nodes.Node) -> nodes.Call:
    return nodes.Call(nodes.EnvironmentAttribute(method), list(arguments), [], None, None)


class PageTags(Extension):
    tags = {"claim", "question"}  # noqa: RUF012

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """A line of tags alone leaves no line behind. Its newline moves inside the tag, so numbering holds."""
        raw = False

        def close_up(match: re.Match[str]) -> str:
            nonlocal raw
            was_raw, (indent, tags, rest) = raw, match.groups()
            for found in _RAW.finditer(tags):
                raw = not found[1]
            alone = indent is not None and rest and tags.endswith("%}") and tags[-3] not in "-+"
            keeps_line = re.match(r"\{%\s*(include|question|answer|endquestion)", tags)
            return f"{tags[:-2]}\n%}}" if alone and not keeps_line and not (was_raw and raw) else match[0]

        # In \frac{{{ s.tp }}}{2}, the first brace is TeX's.
        return re.sub(r"(?<!\{)\{(?=\{\{(?!\{))", "{" + NOTHING, _TAGS.sub(close_up, source))

    def parse(self, parser: Parser) -> list[nodes.Node]:
        tag = next(parser.stream)

        def show(expression: nodes.Expr) -> nodes.Node:
            return nodes.Output([expression]).set_lineno(tag.lineno)

        if tag.value == "claim":
            return [show(_ask("claim", _noted(parser.parse_expression())))]
        question = parser.parse_statements(("name:answer",), drop_needle=True)
        answer = parser.parse_statements(("name:endquestion",), drop_needle=True)
        start, middle, end = (show(_ask("question", nodes.Const(edge))) for edge in ("start", "answer", "end"))
        return [start, *question, middle, *answer, end]


def _noted(node: Any) -> Any:
    """Has each operand of a claim noted as it is evaluated, so that a false claim can show its values."""
    if not isinstance(node, _STRUCTURE):
        return _ask("note", node)
    for name, child in node.iter_fields(only=("left", "right", "node", "expr", "ops")):
        setattr(node, name, list(map(_noted, child)) if isinstance(child, list) else _noted(child))
    return node


class PageCompiler(CodeGenerator):
    """Marks each line with its origin, and gives each expression a guard of its own."""

    environment: "Expander"

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        self._file = self.environment.file_number(self.filename or "")
        for found in node.find_all((nodes.Name, nodes.Keyword)):
            if isinstance(found, nodes.Name) and found.ctx != "load":
                self.environment.own_names.add(found.name)
            elif isinstance(found, nodes.Keyword) and found.key in ("caption", "question"):
                typed = " ".join(part.value for part in found.find_all(nodes.Const) if isinstance(part.value, str))
                self.environment.note_caption(typed, self._file, found.lineno)
        super().visit_Template(node, frame)

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        for child in node.nodes:
            line = child.lineno or node.lineno
            if isinstance(child, nodes.TemplateData):
                lines = enumerate(child.data.split("\n"), line)
                self._output(
                    nodes.TemplateData("\n".join(line_mark(self._file, at) + text for at, text in lines)),
                    line,
                    frame,
                )
                continue
            where = nodes.Const(self._file), nodes.Const(line)
            with self._guard(line):
                self._output(_ask("show", child, *where), line, frame)
            self._output(_ask("show_broken", *where), line, frame)
            self.outdent()

    def visit_Assign(self, node: nodes.Assign, frame: Frame) -> None:
        with self._guard(node.lineno):
            super().visit_Assign(self._placed(nodes.Assign(node.target, _ask("known", node.node)), node.lineno), frame)
        if isinstance(node.target, nodes.Name):
            super().visit_Assign(self._placed(nodes.Assign(node.target, _ask("broken")), node.lineno), frame)
        self.outdent()

    @contextmanager
    def _guard(self, line: int) -> Iterator[None]:
        """Leaves the generated code inside the `except` clause."""
        self.writeline("try:")
        self.indent()
        self.writeline("pass")
        yield
        self.outdent()
        self.writeline("except Exception as error:")
        self.indent()
        self.writeline(f"environment.failed(error, {self._file}, {line})")

    def _output(self, expression: nodes.Expr, line: int, frame: Frame) -> None:
        super().visit_Output(self._placed(nodes.Output([expression]), line), frame)

    def _placed(self, node: Any, line: int) -> Any:
        return node.set_lineno(line).set_environment(self.environment)
