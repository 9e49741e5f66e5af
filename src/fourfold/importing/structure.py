"""Converts the blocks of another tool's Markdown: fences, directives, divs and admonitions. The rest is text."""

import re
import textwrap
from typing import NamedTuple

from fourfold.document.code_words import PYTHON
from fourfold.importing.blocks import ADMONITION, FENCE, Block, class_below, closing, join_withheld, split_blocks
from fourfold.importing.code import CodeConverter, verbatim_block
from fourfold.importing.inline import InlineConverter
from fourfold.importing.lesson import ImportWarnings, Lesson, LessonPlace, as_comment, as_typed
from fourfold.importing.links import Links
from fourfold.importing.liquid import withhold_tagged
from fourfold.importing.options import CLASSES, Options, read_attributes, split_directive_options
from fourfold.importing.visibility import HTML_FORMATS, PRIVATE_CLASSES, RAW, why_withheld, withhold
from fourfold.problems import Place, fail
from fourfold.render.markdown_text import indented

MOST_DEPTH = 12
_LABEL = re.compile(r"\(([\w:. -]+)\)= *")
_SEPARATOR = re.compile(r"\+\+\+(?: *\{.*\})? *|[*-] .*\n\{:toc\}|\\(?:newpage|pagebreak) *")
_HEADING = re.compile(r"(#{1,6})(?=[^\s#])")
_CALLOUTS = {
    "NOTE": ("note", "admonition", "callout", "info", "seealso", "example", "topic", "margin", "sidebar", "prereq"),
    "TIP": ("tip", "hint", "success", "challenge", "exercise", "discussion", "question", "questions"),
    "IMPORTANT": ("important", "attention", "objectives", "keypoints"),
    "WARNING": ("warning",),
    "CAUTION": ("caution", "danger", "error"),
}
_KINDS = {name: kind for kind, names in _CALLOUTS.items() for name in names}
_SAY_THEIR_NAME = ("objectives", "questions", "keypoints", "challenge", "exercise", "discussion", "prereq")
_FOLDED = ("solution", "dropdown", "toggle", "spoiler", "answer", "details")
_CONTAINERS = (*_KINDS, *_FOLDED, *PRIVATE_CLASSES, "table", "card", "grid", "tab-set", "tab-item", "epigraph")
_LANGUAGES = {"ipython": "python", "ipython3": "python", "output": "text", "error": "text"}


class Fenced(NamedTuple):
    """A block between two marks."""

    name: str  # a language, a directive or a div's class
    argument: str
    options: Options
    body: str
    origin: LessonPlace  # of its first mark


class MarkdownConverter:
    """Rewrites one lesson's Markdown, block by block."""

    def __init__(self, lesson: Lesson, warnings: ImportWarnings, links: Links) -> None:
        self._lesson, self._warnings, self._links = lesson, warnings, links
        self.inline = InlineConverter(lesson, warnings, links)
        self.code = CodeConverter(lesson, warnings, links)
        # In Jupytext's Markdown, a plain fence of Python is a cell.
        jupyter = lesson.front_matter.get("jupyter")
        self._python_runs = isinstance(jupyter, dict) and "jupytext" in jupyter and lesson.path.suffix == ".md"
        self._is_myst = "jupytext" in lesson.front_matter or any("{code-cell}" in cell.text for cell in lesson.cells)
        self._depth = 0

    def convert(self, text: str, origin: LessonPlace) -> str:
        if self._depth > MOST_DEPTH:
            raise fail(Place(str(self._lesson.path), origin.line), "these blocks are nested too deep", "flatten them")
        self._depth += 1
        text = re.sub(r"(?m)^([ \t]*)\{%-? *(?:end)?highlight *(\w*).*%\}", r"\1```\2", text)
        text = withhold_tagged(text, origin, self._lesson, self._warnings)
        lines, pieces, start = text.split("\n"), [], 0
        for block in join_withheld(list(split_blocks(text))):
            if (converted := self._block(block, lines, origin.below(block.start))) is None:
                continue
            if start < block.start:
                pieces.append(self.inline.convert("\n".join(lines[start : block.start]), origin.below(start)))
            pieces.append(converted)
            start = block.start + block.text.count("\n") + 1
        if start < len(lines):
            pieces.append(self.inline.convert("\n".join(lines[start:]), origin.below(start)))
        self._depth -= 1
        return "\n".join(pieces).strip("\n")

    def _block(self, block: Block, lines: list[str], origin: LessonPlace) -> str | None:
        """The block as a page writes it, or None for prose. `lines` are those of the whole text."""
        match block.kind:
            case "withheld":
                return withhold(block.text, block.reason, origin, self._warnings)
            case "fence":
                return self._fence(block.text.split("\n"), origin)
            case "indented":
                return as_typed(block.text)
            case "admonition":
                line, _, body = block.text.partition("\n")
                name, title = ADMONITION.findall(line)[0]
                options = {"collapse": str(line[0] == "?").lower(), CLASSES: [name]}
                return self._container(Fenced(name, title, options, textwrap.dedent(body), origin))
            case "prose" if "\n" not in block.text:
                return self._line(lines, block.start, origin)
        return None

    def _fence(self, lines: list[str], origin: LessonPlace) -> str:
        """A fenced block, which may stand in a list or a quotation."""
        lead, mark, info = FENCE.findall(lines[0])[0]
        if mark[0] == ":" and not info.strip(": "):
            return ""
        end, margin = closing(lines, 0, mark), re.sub(r"[^\s>]", " ", lead)
        body = "\n".join(
            re.sub(rf"^[ \t>]{{0,{len(margin)}}}", "", one) if ">" in margin else _dedent(one, margin)
            for one in lines[1:end]
        )
        text = self._fenced(mark, (info or class_below("".join(lines[end + 1 :]))).strip(), body, origin)
        return indented(text, lead, margin) if text else ""

    def _line(self, lines: list[str], at: int, origin: LessonPlace) -> str | None:
        line = lines[at]
        if label := _LABEL.fullmatch(line):
            return f"\n{self._links.anchor(label[1])}\n"
        if _SEPARATOR.fullmatch("\n".join(lines[at : at + 2])) or _SEPARATOR.fullmatch(line):
            return ""
        if line.startswith("% ") and self._is_myst:
            return as_comment(line[2:])
        if self._lesson.is_notebook and _HEADING.match(line):  # Colab needs no space after the #
            return self.inline.convert(_HEADING.sub(r"\1 ", line, count=1), origin)
        return None

    def _fenced(self, mark: str, info: str, body: str, origin: LessonPlace) -> str:
        directive = re.fullmatch(r"\{([a-z][\w:-]*)\}\s*(.*)", info)
        if directive and directive[1] not in ("python", "r", "julia", "bash", "sql"):
            options, rest = split_directive_options(body)
            skipped = body.count("\n") - rest.count("\n")
            return self._directive(Fenced(directive[1], directive[2], options, rest, origin.below(skipped)))
        options = read_attributes(info.rstrip(": "))  # a div's colons may come again after its attributes
        if mark[0] == ":":
            names = [name.removeprefix("callout-") for name in re.findall(r"^[\w-]+", info) + options[CLASSES]] or [""]
            name = next((one for one in names if one in (*_KINDS, *_FOLDED)), names[0])
            if named := re.search(r"[{\s]#([\w:-]+)", info):
                options["name"] = named[1]
            title = str(options.get("title", ""))
            return self._container(Fenced(name, title, options | {CLASSES: names}, body, origin))
        if chunk := re.match(r"\{(\w+)(?:[ ,]+([\w-]+) *(?=[,}]))?", info):
            return self.code.block(body, chunk[1].lower(), {"label": chunk[2], **options}, origin)
        language = "".join(re.findall(r"[\w+#-]+", info)[:1]).lower()
        if language in PYTHON and self._python_runs:
            return self.code.block(body, "python", options, origin)
        if reason := RAW if info.startswith("{=") and language not in HTML_FORMATS else why_withheld(options, body):
            return withhold(body, reason, origin, self._warnings, first_line=1)
        if info.startswith("{="):
            return self.inline.convert(body, origin)
        if not self._lesson.is_notebook:
            body = re.sub(r"(?m)^\{%-? *(?:end)?raw *-?%\}(?:\n|\Z)|\{%-? *(?:end)?raw *-?%\}", "", body).rstrip("\n")
        if language == "math":
            return self.inline.formula(f"\n{body}\n", origin, display=True)
        return verbatim_block(body, _LANGUAGES.get(language, language))

    def _directive(self, block: Fenced) -> str:
        """One of MyST's."""
        name, argument, options, body, origin = block
        if name == "code-cell":
            language = argument.lower() or "python"
            return self.code.block(body, "python" if "python" in language else language, options, origin)
        if name in _CONTAINERS:
            return self._container(block._replace(options={**options, CLASSES: [name]}))
        if reason := why_withheld(options, body):
            return withhold(body, reason, origin, self._warnings, first_line=1)
        match name:
            case "code" | "code-block" | "sourcecode":
                return verbatim_block(body.strip("\n"), _LANGUAGES.get(argument, "".join(argument.split()[:1])))
            case "math":
                text = self.inline.formula(f"\n{(argument + body).strip()}\n", origin, display=True)
            case "figure" | "image":
                alt = options.get("alt") if isinstance(options.get("alt"), str) else ""
                text = self.convert(f"![{alt}]({argument})\n\n{body}", origin)
            case "list-table":
                rows = [re.split(r"(?m)^ {0,4}- ?|^- ?", row)[1:] for row in re.split(r"(?m)^\* ", body)[1:]]
                rows[1:1] = [["---"] * len(rows[0])] if rows else []
                cells = ([" ".join(cell.replace("|", "\\|").split()) for cell in row] for row in rows)
                text = self.convert("".join(f"| {' | '.join(row)} |\n" for row in cells) + f"\n{argument}", origin)
            case "index":
                self._warnings.add(origin, "left out an {index} entry", "give search a name with {{ term(...) }}")
                return ""
            case _:
                self._warnings.add(origin, f"a page has no directive {{{name}}}", "it is kept as a comment")
                text = as_comment(f"{{{name}}} {argument}\n{body}".strip())
        return self._labelled(text, options)

    def _container(self, block: Fenced) -> str:
        """A callout or a folded part. A container that only lays its content out is dropped."""
        name, title, options, body, origin = block
        if reason := why_withheld(options):
            return f"\n{withhold(body, reason, origin, self._warnings, first_line=1)}\n"
        classes = options["class"].split() if isinstance(options.get("class"), str) else options[CLASSES]
        if heading := not title and re.match(r"\s*#{1,6} +(.*)", body) if name in (*_KINDS, *_FOLDED) else None:
            title, body, origin = heading[1], body[heading.end() :], origin.below(heading[0].count("\n") - 1)
        if name in (*_FOLDED, *_SAY_THEIR_NAME):
            title = title or name.capitalize()
        title, text = self.inline.convert(title.strip(), origin), self.convert(body, origin.below(1))
        if name in _FOLDED or "dropdown" in classes or options.get("collapse") == "true":
            text = f"<details>\n<summary>{title or name.capitalize()}</summary>\n\n{text}\n\n</details>"
        else:
            text = f"**{title}**\n\n{text}" if title else text
            if kind := next((_KINDS[one] for one in (*classes, name) if one in _KINDS), ""):
                text = indented(f"[!{kind}]\n{text}", "> ", "> ")
        return self._labelled(text, options)

    def _labelled(self, text: str, options: Options) -> str:
        label = options.get("name") or options.get("label")
        return f"\n{self._links.anchor(label)}\n\n{text}\n" if isinstance(label, str) else f"\n{text}\n"


def _dedent(line: str, margin: str) -> str:
    return line[min(len(margin), len(line) - len(line.lstrip())) :]
