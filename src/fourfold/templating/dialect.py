"""Extends Jinja for pages: with claims, with questions, and so that one failed expression stops no other.

This file, `lexing`, `interpreting`, `pitfalls` and `expand` use Jinja's insides, which is why its version is capped.

Compiling would be most of the cost of a page. So Jinja compiles only the page's statements. Each stretch of text and
expressions between them is taken out as `Prose`, whose expressions are parsed once for all pages, and interpreted.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, cast

from jinja2 import Environment, nodes, runtime
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.parser import Parser
from jinja2.utils import Namespace, missing

from fourfold.document.marks import line_mark
from fourfold.templating.lexing import Tag, parts_of
from fourfold.templating.pitfalls import PageParser, check_commas, check_loops
from fourfold.templating.preparation import prepare
from fourfold.templating.rewriting import adapt, call_of, noted

LOGIC = "the logic of the source page"  # a template's name
MOST_KEPT = 20_000  # parsed expressions
_MAY_RUN = re.compile(r"(?:```|~~~).*\b(?:run|same)\b", re.IGNORECASE)
_PROSE = "prose between statements"  # the name of a tag that no page can type
_PLAIN = Environment()  # makes a parser for expressions without running a page's extensions


class Expression(NamedTuple):
    """One `{{ }}` or claim, parsed for any page to use."""

    tree: nodes.Expr
    names: tuple[str, ...]
    captions: list[tuple[str, int]]  # each with how many lines below the expression's first it is
    is_claim: bool


class TypedText(NamedTuple):
    """Text, with a mark at the start of each line."""

    text: str
    fences: list[int]  # the lines that may open a block that runs


# What stands between two statements, each part with its line.
Prose = list[tuple[TypedText | Expression, int]]


class CompiledFile(NamedTuple):
    """What compiling a file finds, apart from its code."""

    number: int
    path: str
    prose: list[Prose]
    own_names: set[str]  # those that it sets
    captions: list[tuple[str, int]]  # the words that it types in arguments, with their lines
    conditions: list[tuple[str, str, int]]  # as `Tag.conditions` gives them, with their lines


class PageEnvironment(Protocol):
    """What this file needs of the `Expander`, which imports it."""

    compiling: CompiledFile

    def inherits(self, name: str) -> bool: ...

    def look_up(self, name: str) -> object: ...


class PageContext(runtime.Context):
    """Asks the environment for the names that a page has not set."""

    def resolve_or_missing(self, key: str) -> Any:
        page = cast(PageEnvironment, self.environment)
        if page.inherits(key) and key not in self.vars and self.parent.get(key) is self.environment.globals.get(key):
            return missing  # until `unset` is asked, with the line
        found = super().resolve_or_missing(key)
        return page.look_up(key) if found is missing else found


def names_used_by(prose: Prose) -> list[str]:
    """The names that the expressions of some prose use, each once."""
    return list(dict.fromkeys(name for part, _ in prose if isinstance(part, Expression) for name in part.names))


def copy_of(namespace: Namespace) -> Namespace:
    """A shallow copy, for which Jinja offers no public way."""
    return Namespace(namespace._Namespace__attrs)


class PageTags(Extension):
    """Adds `{% question %}`, and the tag that `statements_of` puts in the place of prose."""

    tags = {_PROSE, "claim", "question"}  # noqa: RUF012

    def parse(self, parser: Parser) -> list[nodes.Node]:
        tag, file = next(parser.stream), cast(PageEnvironment, self.environment).compiling

        def output(method: str, *constants: object, values: list[nodes.Name] | None = None) -> nodes.Node:
            arguments = [*map(nodes.Const, (file.number, *constants)), *(values or ())]
            return nodes.Output([call_of(method, *arguments)], lineno=tag.lineno)

        if tag.value == _PROSE:
            index = int(next(parser.stream).value)
            return [
                output("prose", index, values=[nodes.Name(name, "load") for name in names_used_by(file.prose[index])])
            ]
        question = parser.parse_statements(("name:answer", "name:endquestion"))
        if next(parser.stream).value != "answer":
            parser.fail("this question has no {% answer %}", tag.lineno)
        answer = parser.parse_statements(("name:endquestion",), drop_needle=True)
        start, middle, end = (output("question", tag.lineno, edge) for edge in ("start", "answer", "end"))
        return [start, *question, middle, *answer, end]


def statements_of(source: str, name: str | None, path: str | None, environment: Environment) -> TokenStream:
    """The tokens of a file's statements, with one tag in the place of what lies between each two."""
    file = cast(PageEnvironment, environment).compiling
    parser = PageParser(_PLAIN, "", name, path)

    def statements() -> Iterator[Token]:
        prose = Prose()
        for part, line in parts_of(prepare(source, path or ""), name, path, environment.lexer):
            if isinstance(part, str):
                prose.append((_typed(part, line, file.number), line))
                continue
            file.conditions.extend((kind, typed, line) for kind, typed in part.conditions())
            if part.is_expression:
                prose.append((expression := _expression(part, parser), line))
                file.captions.extend((typed, line + below) for typed, below in expression.captions)
            else:
                check_commas(part.text, line)
                yield from _tag_for(prose, file)
                yield from part.tokens()
                prose = Prose()
        yield from _tag_for(prose, file)

    return TokenStream(statements(), name, path)


def _tag_for(prose: Prose, file: CompiledFile) -> Iterator[Token]:
    if prose:
        file.prose.append(prose)
        tag = (("block_begin", "{%"), ("name", _PROSE), ("integer", len(file.prose) - 1), ("block_end", "%}"))
        yield from (Token(prose[0][1], kind, cast(str, value)) for kind, value in tag)


def _typed(text: str, line: int, file: int) -> TypedText:
    lines = list(enumerate(text.split("\n"), line))
    marked = "\n".join([line_mark(file, at) + one for at, one in lines])
    may_run = "```" in text or "~~~" in text
    return TypedText(marked, [at for at, one in lines if _MAY_RUN.search(one)] if may_run else [])


_parsed: dict[str, Expression] = {}  # by their text


def _expression(tag: Tag, parser: Parser) -> Expression:
    if tag.text not in _parsed or tag.error:
        if len(_parsed) >= MOST_KEPT:
            _parsed.clear()
        _parsed[tag.text] = _parse(tag, parser)
    return _parsed[tag.text]


def _parse(tag: Tag, parser: Parser) -> Expression:
    parser.stream = TokenStream(tag.tokens(), tag.name, tag.path)
    is_statement = next(parser.stream).type == "block_begin"
    is_claim = is_statement and next(parser.stream).value == "claim"
    value = call_of("claim", noted(parser.parse_expression())) if is_claim else parser.parse_tuple()
    parser.stream.expect("block_end" if is_statement else "variable_end")
    check_commas(tag.text, tag.line)
    used, captions = adapt(value)
    names = tuple(dict.fromkeys(name.name for name in used))
    return Expression(value, names, [(typed, line - tag.line) for typed, line in captions], is_claim)


class PageCompiler(CodeGenerator):
    """Compiles a page's statements, each with a guard of its own."""

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Our own calls skip the sandbox."""
        if not isinstance(node.node, nodes.EnvironmentAttribute):
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write(f"environment.{node.node.name}({'context, ' if node.node.name == 'prose' else ''}")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.visit_Call(call_of("join", *node.nodes), frame)

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        file = cast(PageEnvironment, self.environment).compiling
        if self.name != LOGIC:  # without its prose, a page seems not to use what it sets
            check_loops(node)
        names, captions = adapt(node)
        file.own_names.update(name.name for name in names if name.ctx != "load")
        file.captions.extend(captions)
        self._file = file.number
        super().visit_Template(node, frame)

    def visit_Name(self, node: nodes.Name, frame: Frame) -> None:
        """A name that the page has not set may be inherited, which depends on the line. Prose looks that up itself."""
        if node.ctx != "load":
            super().visit_Name(node, frame)
        elif (own := frame.symbols.ref(node.name)) and node.lineno:
            self.write(
                f"(environment.unset({node.name!r}, {self._file}, {node.lineno}) if {own} is missing else {own})"
            )
        else:
            self.write(own)

    def visit_Include(self, node: nodes.Include, frame: Frame) -> None:
        self._note_including(node)
        super().visit_Include(node, frame)

    def visit_Import(self, node: nodes.Import, frame: Frame) -> None:
        self._note_including(node)
        super().visit_Import(node, frame)

    def visit_FromImport(self, node: nodes.FromImport, frame: Frame) -> None:
        self._note_including(node)
        super().visit_FromImport(node, frame)

    def _note_including(self, node: nodes.Stmt) -> None:
        self.writeline(f"environment.including({self._file}, {node.lineno})")

    def visit_If(self, node: nodes.If, frame: Frame) -> None:
        with self._guard(node.lineno, frame):
            super().visit_If(node, frame)

    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        node.iter = call_of("counted", node.iter)
        with self._guard(node.lineno, frame):
            super().visit_For(node, frame)

    def visit_With(self, node: nodes.With, frame: Frame) -> None:
        with self._guard(node.lineno, frame):
            super().visit_With(node, frame)

    def visit_Assign(self, node: nodes.Assign, frame: Frame) -> None:
        with self._guard(node.lineno, frame):
            super().visit_Assign(nodes.Assign(node.target, call_of("known", node.node), lineno=node.lineno), frame)
        if isinstance(node.target, nodes.Name):
            self.indent()  # back into the guard's handler
            super().visit_Assign(nodes.Assign(node.target, call_of("broken"), lineno=node.lineno), frame)
            self.outdent()

    @contextmanager
    def _guard(self, line: int, frame: Frame) -> Iterator[None]:
        self.writeline("try:")
        self.indent()
        self.writeline("pass")
        yield
        self.outdent()
        self.writeline("except Exception:")
        self.indent()
        self.start_write(frame)
        self.write(f"environment.failed({self._file}, {line}, False)")
        self.end_write(frame)
        self.outdent()
