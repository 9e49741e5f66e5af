"""A page's tree as Markdown that GitHub reads as the author meant it."""

import html
import re
from collections.abc import Sequence

from fourfold.document import nodes
from fourfold.document.marks import Edge
from fourfold.document.nodes import Node, plain_text
from fourfold.render.body import Body
from fourfold.render.html import write_tag
from fourfold.render.markdown_text import escape, fence, indented
from fourfold.render.math import for_github

_DELIMITERS = {"em": "*", "strong": "**", "del": "~~"}
_WORDS = nodes.Text | nodes.Computed | nodes.SoftBreak
_ALIGNMENTS = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}
# Where a backslash keeps a line of a paragraph from starting a list, or ending a heading or a table's header.
_BLOCK_START = re.compile(r"^[ \t]*+([0-9]{1,9}(?=[.)](?:\s|$))|(?=[-+]+\s|[-+=|: \t]++$))", re.MULTILINE)


def render(body: Body) -> str:
    return MarkdownRenderer(body).blocks(body.document.children) + "\n"


class MarkdownRenderer:
    """Writes nodes as Markdown. The notebook's renderer changes how some kinds are written."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self._depth = 0  # of lists, quotations and <details>, inside which GitHub draws no alert
        self._in_emphasis = False
        self._other_marker = False  # two lists in a row need different markers

    def blocks(self, blocks: Sequence[Node], *, is_tight: bool = False) -> str:
        written, other_marker = [], False
        for node in blocks:
            self._other_marker = other_marker
            written.append(self.block(node))
            other_marker = isinstance(node, nodes.List) and not other_marker
        return ("\n" if is_tight else "\n\n").join(filter(None, written))

    def nested(self, blocks: Sequence[Node], *, is_tight: bool = False) -> str:
        self._depth += 1
        text = self.blocks(blocks, is_tight=is_tight)
        self._depth -= 1
        return text

    def block(self, node: Node) -> str:
        body = self.body
        match node:
            case nodes.Paragraph():
                return _BLOCK_START.sub(r"\1\\", self.inline(node.children).strip(" \t"))
            case nodes.Heading(level=level):
                anchor = f'<a id="{html.escape(node.anchor)}"></a>' if node.has_own_anchor else ""
                return f"{'#' * level} {anchor}{self._one_line(node)}"
            case nodes.List():
                return self._list(node)
            case nodes.Quote(kind=kind):
                return indented((self.callout_label(kind) if kind else "") + self.nested(node.children), "> ", "> ")
            case nodes.Question(children=(*question, answer)):
                edges = [body.block("md/question.md", Edge(edge)) for edge in ("start", "answer", "end")]
                return "\n\n".join([edges[0], self.blocks(question), edges[1], self.nested(answer.children), edges[2]])
            case nodes.Rule():
                return "___"
            case nodes.PipeTable(children=rows):
                cells = [[self._one_line(cell).replace("|", "\\|") for cell in row.children] for row in rows]
                cells.insert(1, [_ALIGNMENTS[cell.align] for cell in rows[0].find(nodes.TableCell)])
                return "\n".join(f"| {' | '.join(row)} |" for row in cells)
            case nodes.Formula(children=(nodes.Math(tex=tex),)):
                return f"```math\n{for_github(tex)}\n```"
            case nodes.Code():
                return body.block("md/code.md", node, **body.context_of(node))
            case nodes.Generated(block=generated):
                return body.block(f"md/{generated.template}.md", generated, **body.context_of(node))
            case nodes.Footnotes():
                notes = enumerate(node.children, 1)
                return "\n\n".join(indented(self.nested(note.children), f"[^{at}]: ", "    ") for at, note in notes)
        parts = (self._tag(one) if isinstance(one, nodes.Tag) else _in_html(one) for one in node.children)
        return "".join(parts).strip(" ")

    def callout_label(self, kind: str, *, has_alerts: bool = True) -> str:
        """The start of a callout: an alert where one would be drawn, and otherwise its name in bold."""
        if has_alerts and not self._depth:
            return f"[!{kind.upper()}]\n"
        return f"**{escape(self.body.locale.say(f'callouts.{kind}'))}**\n\n"

    def inline(self, run: Sequence[Node]) -> str:
        pieces = [""]
        for at, node in enumerate(run):
            after = run[at + 1] if at + 1 < len(run) else None
            if written := self._inline(node, pieces[-1][-1:], after):
                pieces.append(written)
        return "".join(pieces)

    def _inline(self, node: Node, before: str, after: Node | None) -> str:
        """`before` is the last character written. What stands on either side decides which syntax is safe."""
        following = _first_character(after)
        match node:
            case nodes.Text(text=text) | nodes.Computed(text=text):
                return escape(text, bars=False)
            case nodes.SoftBreak():
                return " " if before in ("", "\n") or isinstance(after, nodes.Tag) else "\n"
            case nodes.HardBreak():
                return "\\\n" if isinstance(after, _WORDS) and following.strip() else "<br>"
            case nodes.Emphasis():
                return self._emphasis(node, before, following)
            case nodes.CodeSpan():
                ticks = fence(code := plain_text(node).replace("\n", " "), 1)
                padding = " " if "`" in code or (code.strip() and code[:1] == code[-1:] == " ") else ""
                return f"{'<!---->' if before == '`' else ''}{ticks}{padding}{code}{padding}{ticks}"
            case nodes.Math():
                tex = for_github(node.tex)
                # Plain dollars need clear space around them, and nothing that Markdown would act on first.
                is_fragile = (before + following).strip(" \n.,(") or re.search(r"[*_<~\[]|\\\W", tex)
                return f"$`{tex}`$" if is_fragile else f"${tex}$"
            case nodes.Link():
                url = re.sub(r"[\s()<>|\\]", lambda odd: f"%{ord(odd[0]):02X}", self.body.url(node.destination, ".md"))
                title = ' "{}"'.format(escape(node.title, tags=False).replace('"', '\\"')) if node.title else ""
                if isinstance(node, nodes.Image):
                    return f"![{escape(plain_text(node), tags=False, bars=False)}]({url}{title})"
                return f"[{self.inline(node.children)}]({url}{title})"
            case nodes.Citation(number=number):
                return f"[^{number}]"
        assert isinstance(node, nodes.Tag)
        return self._tag(node)

    def _emphasis(self, node: nodes.Emphasis, before: str, after: str) -> str:
        """GitHub will not close **80%** before a particle, so that and its like take tags."""
        is_inner, self._in_emphasis = self._in_emphasis, True
        inner, self._in_emphasis = self.inline(node.children), is_inner
        edges = ((before, inner[:1]), (after, inner[-1:]))
        is_clear = all(
            outer not in ("*", "~") and (edge.isalnum() or (edge.strip() and outer in " \n.,")) for outer, edge in edges
        )
        if is_clear and not is_inner:
            return _DELIMITERS[node.tag] + inner + _DELIMITERS[node.tag]
        return f"<{node.tag}>{inner}</{node.tag}>"

    def _one_line(self, node: Node) -> str:
        return self.inline(node.children).replace("\\\n", "<br>").replace("\n", " ")

    def _tag(self, tag: nodes.Tag) -> str:
        if tag.name == "details":
            self._depth += 1
        elif tag.name == "/details":
            self._depth -= 1
        return write_tag(tag, self.body, ".md")

    def _list(self, node: nodes.List) -> str:
        bullet, stop = ("+", ")") if self._other_marker else ("-", ".")
        items = []
        for number, item in enumerate(node.children, node.start or 0):
            assert isinstance(item, nodes.ListItem)
            marker = f"{bullet} " if node.start is None else f"{min(number, 999_999_999)}{stop} "
            box = {None: "", False: "[ ] ", True: "[x] "}[item.checked]
            # What a template writes may need the blank line after it.
            is_tight = node.is_tight and not any(
                isinstance(one, (nodes.Generated, nodes.Question)) for one in item.children
            )
            items.append(indented(box + self.nested(item.children, is_tight=is_tight), marker, " " * len(marker)))
        return ("\n" if node.is_tight else "\n\n").join(items)


def _first_character(node: Node | None) -> str:
    """What a node starts with when it is written. A star stands for any markup."""
    if node is None:
        return ""
    return plain_text(node)[:1] if isinstance(node, _WORDS) else "*"


def _in_html(node: Node) -> str:
    """A blank line in a computed value would end the block of HTML."""
    text = html.escape(plain_text(node), quote=False)
    return text.replace("\n", " ") if isinstance(node, nodes.Computed) else text
