"""Rewrites the text between a lesson's fenced blocks: its math, links, roles, attributes and template tags."""

import html
import re
from typing import Any

from fourfold.document.links import slug
from fourfold.document.raw_html import HIDING, TAG
from fourfold.importing.lesson import ImportWarnings, Lesson, LessonPlace, as_comment, as_typed, excerpt
from fourfold.importing.links import Links
from fourfold.importing.options import read_attributes
from fourfold.importing.visibility import why_withheld, withhold
from fourfold.problems import Mistake
from fourfold.render.markdown_text import escape, fence
from fourfold.render.math import to_mathml

_ATTRIBUTES = r"""\{(?::|[ ]*+(?:[.\#][^\s{}]|[\w-]++=|-\}))(?:"[^"\n]*+"|'[^'\n]*+'|[^{}\n]){0,2000}+\}?"""
_LABEL = r"(?:\\.|[^\[\]\\]|\[(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,2000}+\]){0,2000}+"
_URL = r"(?:\{\{[^{}\n]{0,200}+\}\}|[^()\n]|\([^()\n]{0,200}+\)){0,2000}+|data:[^()]++"
_ENVIRONMENTS = r"(?:equation|align|aligned|gather|eqnarray|split|cases|array|multline|[pbBvV]?matrix)\*?"
# Each alternative has one outer group, which names its kind.
_TOKEN = re.compile(
    rf"""
      (?P<comment><!--(?s:.*?)(?:-->|\Z))
    | (?P<script>(?is:<(?P<language>script|style)\b.*?(?:</(?P=language)>|\Z)))
    | (?P<code>(?:\{{(?P<role>[a-z][\w:-]{{0,40}}+)\}})?(?P<ticks>`++)
        (?:(?P<span>(?:(?!\n\s*\n)(?s:.)){{1,2000}}?)(?<!`)(?P=ticks)(?!`))?)
    | (?P<display>\$\$(?P<tex>(?:[^$]|\$(?!\$)){{1,20000}}+)\$\$
        (?:[ ]*+(?:\{{\#(?P<equation>[\w:-]++)\}}|\([\w:-]++\)$))?
        | \\\\?\[(?P<bracketed>(?=[^\]]{{0,200}}[\\^=])(?s:.){{1,2000}}?)\\\\?\]
        | (?P<environment>\\begin\{{(?P<name>{_ENVIRONMENTS})\}}(?s:.){{0,5000}}?\\end\{{(?P=name)\}}))
    | (?P<math>\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\n)){{1,2000}}+)\$(?![0-9])(?<![^\s$][ ]\$(?=[\w\\]))
        | \\\\?\((?P<parenthesized>.{{1,2000}}?)\\\\?\))
    | (?P<reference>\\@ref\((?P<bookdown>[\w:-]++)\) | \[?(?<![\w/])@(?P<quarto>(?:fig|tbl|sec|eq|lst)-[\w-]++)\]?)
    | (?P<kept>\\[^\n{{])
    | (?P<link>(?P<bang>!?)\[(?P<label>{_LABEL})\]\((?P<url>{_URL})\)(?P<more>{_ATTRIBUTES})?)
    | (?P<definition>^[ ]{{0,3}}\[(?P<key>[^\[\]^\n][^\[\]\n]*+)\]:[ ]*+
        (?P<target>(?:\{{[{{%][^{{}}\n]*+\}}\}}?|\S)++)(?P<title>[ ]++["'(].*|[ ]*+)$)
    | (?P<styled>\[(?P<words>{_LABEL})\](?=\{{[ ]*+[.\#\w])(?P<style>{_ATTRIBUTES}))
    | (?P<citation>\[-?@[^\[\]\n]{{1,200}}+\])
    | (?P<badge><a\s[^<>]{{0,200}}colab\.research[^<>]{{0,2000}}+>\s*+<img\s[^<>]{{0,400}}+>[^<>]{{0,80}}+</a>)
    | (?P<tag>{TAG})
    | (?P<template>\{{%(?s:.){{0,2000}}?%\}} | \{{\{{<.{{0,2000}}?>\}}\}} | \{{\{{[^{{}}\n]{{0,200}}+\}}\}})
    | (?P<attributes>(?:(?<=[ \]`*>])|^)(?=\{{[:.\#-]){_ATTRIBUTES}[ ]*+$ | \{{:[^{{}}\n]{{0,200}}+\}})
    | (?P<brace>\{{(?=[{{%\#]))
    """,
    re.VERBOSE | re.MULTILINE,
)
_ADDRESS = re.compile(r"""\s(href|src|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_BRACE = re.compile(r"\{(?=[{%#])")
_BADGE = ("left out the button that opens the old notebook in Colab", "'notebooks: true' offers the page's own")
_QUOTE_IT = "work it out in a block, and quote it as {{ py.NAME }}"
_REFERENCE_ROLES = ("ref", "numref", "eq", "doc", "download", "term", "any")
_TAG_ROLES = {"sub": "sub", "sup": "sup", "subscript": "sub", "superscript": "sup", "kbd": "kbd", "del": "del"}


class InlineConverter:
    """Rewrites one lesson's text as a page writes it."""

    def __init__(self, lesson: Lesson, warnings: ImportWarnings, links: Links) -> None:
        self._lesson, self._warnings, self._links = lesson, warnings, links
        self._in_raw = False  # between Liquid's {% raw %} and {% endraw %}

    def convert(self, text: str, origin: LessonPlace) -> str:
        pieces, end = [], 0
        for found in _TOKEN.finditer(text):
            origin = origin.below(text.count("\n", end, found.start()))
            pieces += [text[end : found.start()], self._token(found, origin)]
            origin, end = origin.below(found[0].count("\n")), found.end()
        return "".join(pieces) + text[end:]

    def formula(self, tex: str, origin: LessonPlace, *, display: bool) -> str:
        """In TeX a space between braces means nothing, and it keeps Jinja away."""
        spaced = _BRACE.sub("{ ", tex if display else tex.strip())
        try:
            to_mathml(re.sub(r"(?m)^[ \t>]+", "", spaced), display)
        except Mistake as mistake:
            self._warnings.add(origin, f"a formula is shown as code: {mistake.message}", mistake.hint)
            return _code_span(" ".join(tex.split()))
        return f"$${spaced}$$" if display else f"${spaced}$"

    def _token(self, found: re.Match[str], origin: LessonPlace) -> str:
        text = found[0]
        match found.lastgroup:
            case "comment":
                return text if text.endswith("-->") else f"{text} -->"
            case "script":
                self._warnings.add(
                    origin, f"left out a <{found['language']}>", "styles go in templates/assets/custom.css"
                )
                return ""
            case "code":
                return self._code(found, origin) if found["span"] else text
            case "display":
                tex = found["tex"] or found["bracketed"] or f"\n{found['environment']}\n"
                anchor = f"\n\n{self._links.anchor(found['equation'])}" if found["equation"] else ""
                return self._display(found, tex, origin) + anchor
            case "math":
                return self._math(found, origin)
            case "reference":
                label = found["quarto"] or found["bookdown"]
                return self._reference(label, label.removeprefix("fig:").removeprefix("tab:"), origin)
            case "link":
                return self._link(found, origin)
            case "definition":
                url = self._links.url(found["target"].strip("<>"), origin)
                return "" if url is None else f"[{found['key']}]: {url}{found['title']}"
            case "styled":
                if reason := why_withheld(read_attributes(found["style"])):
                    return withhold(found["words"], reason, origin, self._warnings)
                return self.convert(found["words"], origin)
            case "citation":
                self._warnings.add(origin, "a citation is left as typed", "write it out, or make it a footnote")
            case "badge":
                self._warnings.add(origin, *_BADGE)
                return ""
            case "tag":
                return self._tag(text, origin)
            case "template":
                return self._template(text, origin)
            case "attributes":
                return self._attributes(found, origin)
            case "brace":
                return "&#123;"
        return text

    def _display(self, found: re.Match[str], tex: str, origin: LessonPlace) -> str:
        """A display of several lines has to start and end a line."""
        text = self.formula(tex, origin, display=True)
        before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
        if "\n" in tex and (
            before.strip(" \t>") or found.string[found.end() : found.end() + 80].split("\n")[0].strip()
        ):
            return " ".join(re.sub(r"\n[ \t>]*", " ", text).split())
        if found["environment"]:
            return text.replace("$$\n", f"$$\n{before}", 1).replace("\n$$", f"\n{before}$$")
        return text

    def _math(self, found: re.Match[str], origin: LessonPlace) -> str:
        tex = found["inline"] or found["parenthesized"]
        is_prose = not tex.strip() or (found["parenthesized"] and not re.search(r"[\\^_=]|^\s*\w\s*$", tex))
        if is_prose or (found["inline"] and not self._lesson.is_notebook and tex[0].isspace() != tex[-1].isspace()):
            return found[0][0] + self.convert(found[0][1:], origin)
        formula = self.formula(tex, origin, display=False)
        touches_word = re.fullmatch("[0-9A-Za-z]", found.string[found.start() - 1 : found.start()])
        return f"$`{formula[1:-1]}`$" if touches_word and formula[0] == "$" else formula

    def _code(self, found: re.Match[str], origin: LessonPlace) -> str:
        role, span = found["role"], found["span"]
        if not role and (computed := re.fullmatch(r"(\{python\}|\{r\}|r) (.+)", span)):
            role, span = "eval" if computed[1] == "{python}" else "r", computed[2].strip()
        if not role:
            return found["ticks"] + as_typed(span) + found["ticks"]
        if role == "eval" and span.isidentifier():
            return f"{{{{ py.{span} }}}}"
        if role == "math":
            return self.formula(span, origin, display=False)
        if role in _TAG_ROLES:
            return f"<{_TAG_ROLES[role]}>{self.convert(span, origin)}</{_TAG_ROLES[role]}>"
        if role in _REFERENCE_ROLES:
            words, _, label = span.removesuffix(">").rpartition("<")
            return self._reference(words.replace("%s", "").strip() or label, label, origin)
        if role in ("eval", "r") or role.startswith("glue"):
            self._warnings.add(origin, "a computed value is shown as its code", _QUOTE_IT)
        else:
            self._warnings.add(origin, f"a page has no role {{{role}}}, so its text is shown as code")
        return _code_span(span)

    def _reference(self, words: str, label: str, origin: LessonPlace) -> str:
        hint = "a page does not number its figures, so say in words which is meant"
        if words == label or label in words:
            self._warnings.add(origin, "a cross-reference shows its label", hint)
        return f"[{escape(words)}](#{slug(label)})" if self._links.has_anchor(label) else escape(words)

    def _link(self, found: re.Match[str], origin: LessonPlace) -> str:
        if "colab-badge" in found["label"]:
            self._warnings.add(origin, *_BADGE)
            return ""
        more = found["more"] or ""
        if reason := why_withheld(read_attributes(more)):
            return withhold(found[0], reason, origin, self._warnings)
        alt = re.search(r"""alt=(?:"([^"]*)"|'([^']*)')""", more)
        label = self.convert(found["label"], origin) or (escape(alt[1] or alt[2] or "", tags=False) if alt else "")
        title = re.search(r"""\s("[^"]*"|'[^']*')\s*$""", found["url"])
        url = self._links.url(found["url"][: title.start() if title else None].strip().strip("<>"), origin)
        named = re.search(r"[{\s]#([\w:-]+)", more)
        anchor = self._links.anchor(named[1]) if named else ""
        if url is None:
            return anchor + label
        return f"{anchor}{found['bang']}[{label}]({url}{' ' + _BRACE.sub('&#123;', title[1]) if title else ''})"

    def _tag(self, tag: str, origin: LessonPlace) -> str:
        name = re.split(r"[\s/>]", tag[1:], maxsplit=1)[0].lower()
        if address := _ADDRESS.search(tag):
            url = self._links.url(html.unescape(address[2] or address[3] or address[4] or ""), origin)
            if url is None and name == "img":
                return as_comment(tag)
            kept = "" if url is None else f' {address[1]}="{html.escape(url)}"'
            tag = tag[: address.start()] + kept + tag[address.end() :]
        tag = _BRACE.sub("&#123;", tag)
        # A browser does not let these close themselves.
        return f"{tag[:-2].rstrip()}></{name}>" if name in HIDING and tag.endswith("/>") else tag

    def _template(self, text: str, origin: LessonPlace) -> str:
        """Liquid, a Quarto shortcode or a MyST substitution. In a notebook, double braces are only text."""
        inside = text.strip("{}%<>- \n")
        if text.startswith("{%") and inside in ("raw", "endraw"):
            self._in_raw = inside == "raw"
            return ""
        value: Any = self._lesson.front_matter.get(re.sub(r"^(page\.|meta )", "", inside))
        if self._in_raw or (self._lesson.is_notebook and text.startswith("{{") and not text.startswith("{{<")):
            return _BRACE.sub("&#123;", text).replace("<", "&lt;")
        if isinstance(value, str):
            return escape(value)
        if text.startswith(("{%", "{{<")):
            self._warnings.add(origin, f"{excerpt(text)} is another tool's tag", "it is kept as a comment")
            return as_comment(text)
        self._warnings.add(origin, f"{excerpt(text)} has no value here, so it is shown as typed", "write its value")
        return _BRACE.sub("&#123;", text)

    def _attributes(self, found: re.Match[str], origin: LessonPlace) -> str:
        """Of Pandoc's and kramdown's attributes, only an id is kept."""
        if ".solution" in found[0]:
            hint = "put it between {% question %}, {% answer %} and {% endquestion %}"
            self._warnings.add(origin, "a solution is no longer folded away", hint)
        if not (named := re.search(r"[{\s:]#([\w:.-]+)", found[0])):
            return ""
        is_heading = found.string.startswith("#", found.string.rfind("\n", 0, found.start()) + 1)
        return f"{{#{named[1]}}}" if is_heading else self._links.anchor(named[1])


def _code_span(code: str) -> str:
    ticks, padding = fence(code, 1), " " if "`" in code else ""
    return f"{ticks}{padding}{as_typed(code)}{padding}{ticks}"
