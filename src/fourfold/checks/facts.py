"""Cuts a page's tree into sections, and lists what each states apart from its words."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from fourfold.checks.quantities import notation_of, quantities_in
from fourfold.document import nodes
from fourfold.document.blocks import Choice, Exercise, Explorer, Figure, Table
from fourfold.document.code_words import PYTHON
from fourfold.document.embedding import PYTHON_PARTS, code_without_words
from fourfold.document.links import Destination
from fourfold.document.outline import Cell, Fact, Section
from fourfold.language.locale import Locale
from fourfold.language.scripts import WORDS_IN_TEX

_STYLE_IN_TEX = re.compile(r"\\(?:text\w*|math[a-z]+|operatorname|left|right|q?quad|displaystyle)\b|\\[\s,;!]")
_SETTING = re.compile(r"[a-z0-9_./-]+")  # a string such as "macro" or "data/test.csv"


def sections_of(document: nodes.Node, locale: Locale, languages: Collection[str]) -> list[Section]:
    """The page's sections in order, each with its facts. The first is what stands above any heading."""
    sections = [Section(0, "", "", document.place, [])]
    waiting: list[nodes.Node] = [document]
    notation = notation_of(locale)
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.Heading):
            title = " ".join(nodes.plain_text(node).split())
            sections.append(Section(node.level, title, node.anchor, node.place, []))
        facts = quantities_in(node.text, notation) if isinstance(node, nodes.Text) else _facts(node, languages)
        for kind, identity in facts:
            cells = _cells(node, locale, languages) if isinstance(node, nodes.PipeTable) else ()
            sections[-1].facts.append(Fact(kind, identity, node.place, _result(node), cells))
        if isinstance(node, (nodes.Code, nodes.Math)):  # their typed text is no prose
            waiting += [child for child in reversed(node.children) if not isinstance(child, nodes.Text)]
        elif node.children:
            waiting += reversed(node.children)
    return sections


def add_conditions(sections: list[Section], conditions: list[Fact]) -> None:
    """Puts each under the last heading above it in its own file, or else before the first."""
    headed = sorted(sections[1:], key=lambda one: one.place)
    for fact in conditions:
        at = bisect_right(headed, fact.place, key=lambda one: one.place)
        is_under_heading = at > 0 and headed[at - 1].place.path == fact.place.path
        (headed[at - 1] if is_under_heading else sections[0]).facts.append(fact)


def _cells(table: nodes.PipeTable, locale: Locale, languages: Collection[str]) -> tuple[tuple[Cell, ...], ...]:
    """The facts in each cell of a typed table, by row."""
    return tuple(
        tuple(tuple(sections_of(cell, locale, languages)[0].facts) for cell in row.children) for row in table.children
    )


def _facts(node: nodes.Node, languages: Collection[str]) -> Iterator[tuple[str, str]]:
    """The kind and the identity of each fact that the node itself states."""
    match node:
        case nodes.Computed(origin=origin):
            for expression in origin.splitlines():
                yield "name" if origin.endswith("name") else "value", expression
        case nodes.Generated(block=block):
            yield block.template, block.origin
            if isinstance(block, Choice):
                yield "right option", block.answer_origin
            elif isinstance(block, Exercise):
                yield from (("slip", origin) for origin in block.slip_origins)
        case nodes.Question():
            yield "exercise", "{% question %}"
        case nodes.Quote(kind=kind) if kind:
            yield "callout", kind.upper()
        case nodes.Link(destination=destination):
            yield "link", _in_any_language(destination, languages)
            if isinstance(node, nodes.Image):
                yield "image", ""
        case nodes.Tag(parts=parts):
            yield from (("link", _in_any_language(part, languages)) for part in parts if isinstance(part, Destination))
        case nodes.Math():
            yield _formula_fact(node)
        case nodes.PipeTable(children=rows):
            yield "table", f"of {len(rows) - 1} rows and {len(rows[0].children)} columns"
        case nodes.Code(language=language) if language in PYTHON:
            yield from _python_facts(node, languages)
        case nodes.Code(language=language):
            yield "code block", language


def _result(node: nodes.Node) -> str:
    """The numbers that a node shows or asks for. Code with translated words in it may well compute others."""
    match node:
        case nodes.Computed(size=size):
            return size
        case nodes.Generated(block=Exercise(answer=answer)):
            return f"{answer[0] / answer[1]:.12g}" if answer else "undefined"
        case nodes.Generated(block=Table(rows=rows, numbers_from=first)):
            text = " ".join(cell for row in rows for cell in row[first:])
        case nodes.Generated(block=Figure() as figure) | nodes.Generated(block=Explorer(figure=figure)):
            text = figure.alt if "py." in figure.origin else ""
        case _:
            return ""
    return " ".join(sorted(re.findall(r"[0-9]+", text)))  # in any order, since classes are sorted by their names


def _formula_fact(math: nodes.Math) -> tuple[str, str]:
    """The TeX without its words, computed values and spacing. With no operator, it is only a "symbol"."""
    tex = "".join(part.text if isinstance(part, nodes.Text) else "…" for part in math.children)
    tex = WORDS_IN_TEX.sub("…", _STYLE_IN_TEX.sub(" ", tex))
    tex = re.sub(r"[\s{}]", "", tex).rstrip(".,")
    return "formula" if re.search(r"[=+/]|frac", tex) else "symbol", tex


def _python_facts(code: nodes.Code, languages: Collection[str]) -> Iterator[tuple[str, str]]:
    """The block without its words, and each string in it that is a setting."""
    typed = "".join(part.text for part in code.children if isinstance(part, nodes.Text))
    options = (code.run is not None, code.options.shows_code, code.options.shows_output)
    yield "code block", f"python {options} {code_without_words(typed)}"
    for part in PYTHON_PARTS.finditer(typed):
        if part["body"] and _SETTING.fullmatch(part["body"]):
            yield "string", repr(_without_language(languages, part["body"]))


def _in_any_language(link: Destination, languages: Collection[str]) -> str:
    """What the versions of a page in several languages have in common."""
    if link.kind != "outside":
        return _without_language(languages, link.target)
    address = re.sub(r"^https?://(www\.)?|#.*", "", unquote(link.target))
    code, _, rest = address.partition(".")
    # A host for each language, as Wikipedia has, translates its paths too.
    return rest.partition("/")[0] if code in languages else _without_language(languages, address).rstrip("/")


def _without_language(languages: Collection[str], name: str) -> str:
    """A path or a URL without its language code, as in /ko/, plot_en.png or ?hl=ko-KR."""
    return re.sub(rf"(?i)(?:[?&]\w+=|[-_./]|^)(?:{'|'.join(languages)})(?:[-_][a-z]{{2}})?(?![a-z0-9])", "", name)
