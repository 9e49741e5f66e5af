"""Makes a page's tree from the text that its template gave."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from fourfold.document import nodes
from fourfold.document.block_rules import MOST_NESTING, find_blocks
from fourfold.document.code_blocks import read_code
from fourfold.document.code_words import Fence
from fourfold.document.front_matter import read_front_matter
from fourfold.document.inline import InlineReader, PageScope
from fourfold.document.links import OWN_ANCHOR, Destination, slug
from fourfold.document.marks import BLOCK, Edge, MarkedText
from fourfold.document.nodes import Node
from fourfold.document.particles_in_text import with_particles
from fourfold.document.raw_html import read_html, unclosed_tags
from fourfold.problems import Failure, Mistake, Place, Problem, fail, nearest

CALLOUTS = ("note", "tip", "important", "warning", "caution")
_CALLOUT = re.compile(r"\[!(\w+)\] *")
_TASK = re.compile(r"\[([ xX])\] +")

Linker = Callable[[str, Place], Destination]
CodeFinder = Callable[[Fence], Fence]


class Branch(NamedTuple):
    """One of markdown-it's blocks, with those inside it."""

    token: Token
    inside: list[Branch]
    start: int
    end: int


class PlacedEdge(NamedTuple):
    """A `{% question %}`, `{% answer %}` or `{% endquestion %}`."""

    edge: Edge
    place: Place


def parse(page: MarkedText, resolve: Linker, code_for: CodeFinder) -> tuple[nodes.Document, list[Problem]]:
    """The tree and its problems. `code_for` gives the block that a fence stands for, which may be the source's."""
    parser = Parser(page, resolve, code_for)
    try:
        document = parser.document()
    except Failure as failure:
        return nodes.Document(page.places[0]), list(failure.problems)
    return document, parser.problems + unclosed_tags(document.find(nodes.Tag))


class Parser:
    """Turns markdown-it's tokens into nodes. It notes most mistakes in `problems`, and reads on."""

    def __init__(self, page: MarkedText, resolve: Linker, code_for: CodeFinder) -> None:
        self._code_for = code_for
        self._page, self._places, self._marks, self._resolve = page, page.places, page.marks, resolve
        self._footnotes: dict[str, Branch] = {}
        self._anchors: dict[str, int] = {}  # how often each has been repeated
        self._generated = self._runs = 0
        self.problems: list[Problem] = []

    def document(self) -> nodes.Document:
        front_matter, skipped = read_front_matter(self._page)
        tokens, definitions = find_blocks([""] * skipped + self._page.lines[skipped:])
        self._scope = PageScope(self._marks, self._destination, definitions, self._footnotes)
        start, branches = self._places[0], self._nest(tokens)
        children: list[Node] = []
        if "title" in front_matter and not any(branch.token.tag == "h1" for branch in branches):
            title = self._marks.verbatim(front_matter["title"], start)
            anchor = self._anchor(slug(nodes.plain_text(*title)))
            children.append(nodes.Heading(start, 1, anchor, has_own_anchor=False, children=title))
        children += self._blocks(branches)
        if notes := self._cited_footnotes():
            children.append(nodes.Footnotes(notes[0].place, children=tuple(notes)))
        texts = {key: self._marks.plain(text) for key, text in front_matter.items()}
        return nodes.Document(start, children=tuple(children), **texts)

    def _cited_footnotes(self) -> list[Node]:
        """In the order of their numbers. Reading one may cite another."""
        notes: list[Node] = []
        while labels := list(self._scope.cited)[len(notes) :]:
            for label in labels:
                note = self._footnotes[label]
                notes.append(nodes.ListItem(self._places[note.start], children=self._blocks(note.inside)))
        return notes

    def _nest(self, tokens: list[Token]) -> list[Branch]:
        """markdown-it's flat tokens as a tree. The definitions of footnotes are set aside."""
        levels: list[list[Branch]] = [[]]
        line = 0
        for token in tokens:
            if token.nesting < 0:
                levels.pop()
                continue
            line, end = token.map or (line, line + 1)
            branch = Branch(token, [], line, end)
            if token.level > MOST_NESTING:
                raise fail(self._places[line], "these lists or quotations are nested too deep", "flatten them")
            if token.type == "footnote_reference_open":
                self._footnotes.setdefault(token.meta["label"].casefold(), branch)
            else:
                levels[-1].append(branch)
            if token.nesting:
                levels.append(branch.inside)
        return levels[0]

    def _blocks(self, branches: list[Branch]) -> tuple[Node, ...]:
        """The nodes of neighbouring blocks. Those between a question's edges go inside it."""
        blocks: list[Node] = []
        unfinished: list[tuple[Place, list[Node]]] = []  # each open question, and its answer, with what it holds so far

        def add(node: Node) -> None:
            (unfinished[-1][1] if unfinished else blocks).append(node)

        for item in self._nodes_and_edges(branches):
            if isinstance(item, Node):
                add(item)
            elif item.edge.edge != "end":
                unfinished.append((item.place, []))
            elif len(unfinished) > 1:
                answer_place, answer = unfinished.pop()
                place, question = unfinished.pop()
                add(nodes.Question(place, children=(*question, nodes.Answer(answer_place, children=tuple(answer)))))
        if unfinished:
            hint = "indent {% question %}, {% answer %} and {% endquestion %} alike"
            raise fail(unfinished[0][0], "this question does not end in the list or quotation where it starts", hint)
        return tuple(blocks)

    def _nodes_and_edges(self, branches: list[Branch]) -> Iterator[Node | PlacedEdge]:
        """A block with a mistake is reported and left out whole."""
        for branch in branches:
            place = self._places[branch.start]
            try:
                yield from list(self._block(branch, place))
            except Mistake as mistake:
                self.problems.append(mistake.at(place))

    def _block(self, branch: Branch, place: Place) -> Iterator[Node | PlacedEdge]:
        token, inside, start, end = branch
        match token.type.removesuffix("_open"):
            case "paragraph" | "generated":
                yield from self._prose(inside[0].token.content if inside else token.content, start)
            case "heading":
                yield self._heading(inside[0].token.content, start, int(token.tag[1]))
            case "bullet_list" | "ordered_list":
                number = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                is_loose = any(one.token.tag == "p" and not one.token.hidden for item in inside for one in item.inside)
                yield nodes.List(place, number, not is_loose, children=self._blocks(inside))
            case "list_item":
                task = _take_prefix(inside, _TASK)
                yield nodes.ListItem(place, task != " " if task else None, children=self._blocks(inside))
            case "blockquote":
                if (kind := _take_prefix(inside, _CALLOUT).lower()) not in ("", *CALLOUTS):
                    raise Mistake(f"there is no callout '{kind.upper()}'", nearest(kind, map(str.upper, CALLOUTS)))
                yield nodes.Quote(place, kind, children=self._blocks(inside))
            case "table":
                yield nodes.PipeTable(place, children=self._blocks([row for part in inside for row in part.inside]))
            case "tr":
                yield nodes.TableRow(place, children=self._blocks(inside))
            case "th" | "td":
                align = str(token.attrs.get("style", "")).removeprefix("text-align:")
                yield nodes.TableCell(place, align, children=self._inline(inside[0].token.content, start))
            case "hr":
                yield nodes.Rule(place)
            case "html_block":
                yield from self._html(token.content.rstrip("\n"), start)
            case "math" if token.markup:
                yield self._formula(token.content, start)
            case "code_block":
                yield self._code(self._fence("", token.content, start, place))
            case "fence" if token.content.count("\n") == end - start - 2:  # it has its closing line
                if token.info.strip() == "math":
                    yield self._formula(token.content, start)
                else:
                    yield self._code(self._code_for(self._fence(token.info, token.content, start + 1, place)))
            case _:
                raise Mistake("this block is never closed", "end it with a line like the one that opens it")

    def _prose(self, text: str, line: int) -> Iterator[Node | PlacedEdge]:
        """A paragraph, cut at the generated blocks in it."""
        for at, piece in enumerate(pieces := BLOCK.split(text)):
            if at % 2:
                block, place = self._marks.blocks[int(piece)]
                yield (
                    PlacedEdge(block, place)
                    if isinstance(block, Edge)
                    else nodes.Generated(place, block, self._generated)
                )
                self._generated += 1
            elif words := piece.strip(" \t\n"):
                first = line + piece.count("\n", 0, piece.index(words))
                if len(pieces) > 1 and words[0] == "<" and find_blocks([words])[0][0].type == "html_block":
                    yield from self._html(words, first)
                else:
                    yield nodes.Paragraph(self._places[first], children=self._inline(words, first))
            line += piece.count("\n")

    def _inline(self, text: str, line: int) -> tuple[Node, ...]:
        reader = InlineReader(text, self._lines(text, line), self._scope)
        try:
            return reader.read()
        except Mistake as mistake:
            self.problems.append(mistake.at(self._places[line + reader.line]))
            return ()

    def _html(self, text: str, line: int) -> Iterator[Node]:
        places = self._lines(text, line)
        found = tuple(read_html(with_particles(text, self._marks), places, self._marks, self._destination))
        shown = [node for node in found if isinstance(node, nodes.Tag) or nodes.plain_text(node).strip()]
        if shown and isinstance(shown[0], nodes.Tag):
            yield nodes.HtmlBlock(self._places[line], children=found)
        elif re.match(r"\s*</?[A-Za-z]", text):
            raise Mistake("this tag is never finished", "end it with >, or write \\< for the sign itself")
        elif shown:  # what follows a comment
            yield nodes.Paragraph(self._places[line], children=self._inline(text, line))

    def _heading(self, text: str, line: int, level: int) -> Node:
        given = OWN_ANCHOR.search(text)
        children = self._inline(text[: given.start()].rstrip() if given else text, line)
        anchor = self._marks.plain(given[1]) if given else slug(nodes.plain_text(*children))
        if given and anchor in self._anchors:
            raise Mistake(f"the anchor '{anchor}' is already used on this page", "choose another")
        return nodes.Heading(self._places[line], level, self._anchor(anchor), bool(given), children=children)

    def _anchor(self, wanted: str) -> str:
        """Numbers an anchor that is taken, as GitHub does."""
        anchor = wanted
        while anchor in self._anchors or not anchor:
            self._anchors[wanted] = self._anchors.get(wanted, 0) + 1
            anchor = f"{wanted}-{self._anchors[wanted]}"
        self._anchors[anchor] = 0
        return anchor

    def _formula(self, tex: str, line: int) -> Node:
        place = self._lines(tex, line)[0]
        return nodes.Formula(place, children=(self._scope.math(tex, place, display=True),))

    def _fence(self, info: str, text: str, line: int, place: Place) -> Fence:
        text = text.removesuffix("\n")
        return Fence(info, text, place, self._lines(text, line))

    def _code(self, fence: Fence) -> Node:
        code = read_code(fence, self._marks, self._runs)
        if code.run is not None:
            self._runs += 1
        return code

    def _lines(self, text: str, line: int) -> list[Place]:
        """The place of each line of a text that may hold no generated block."""
        if found := BLOCK.search(text):
            place = self._marks.blocks[int(found[1])][1]
            self.problems.append(
                Problem(place, "a figure, table or exercise cannot stand here", "give it a line of its own")
            )
        return self._places[line : line + text.count("\n") + 1]

    def _destination(self, url: str, place: Place, is_fetched: bool) -> Destination:
        if self._marks.has_failed_value(url):
            return Destination("outside", "", place)
        destination = self._resolve(self._marks.plain(url).strip(), place)
        if is_fetched and re.match(r"https?:|//", destination.target, re.IGNORECASE):
            hint = "save a copy under content/, and name that"
            self.problems.append(
                Problem(place, "this makes each reader's browser ask another host", hint, warning=True)
            )
        return destination


def _take_prefix(blocks: list[Branch], prefix: re.Pattern[str]) -> str:
    """Removes a task's box or a callout's kind from the start of the first paragraph, and returns what it held."""
    if not blocks or blocks[0].token.tag != "p":
        return ""
    text = blocks[0].inside[0].token
    if not (found := prefix.match(text.content)):
        return ""
    text.content = text.content[found.end() :]
    return found[1]
