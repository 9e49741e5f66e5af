"""Reads emphasis, strikethrough and line breaks with Python-Markdown, which lets **80%** close before a particle."""

import re
from functools import cache, lru_cache
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown

from fourfold.problems import Mistake

MOST_DELIMITERS = 5000  # Python-Markdown copies a paragraph once for each pair of them
_DELIMITER = re.compile(r"[*_]+|~~+|  \n")
# `inline` has read these already. Python-Markdown's own rules for them differ from GitHub's, or take quadratic time.
_READ_BEFORE = (
    *("backtick", "escape", "autolink", "automail", "html", "entity", "link", "image_link"),
    *("reference", "image_reference", "short_reference", "short_image_ref"),
)


class GitHubText(Extension):
    """Leaves Python-Markdown only emphasis and line breaks to read, and adds ~~strikethrough~~."""

    def extendMarkdown(self, md: Markdown) -> None:
        for name in _READ_BEFORE:
            md.inlinePatterns.deregister(name)
        assert md.delimiters
        md.delimiters.add("~", "del", double=True)


@lru_cache(maxsize=1000)  # for a page's second draft, and its next one in the preview
def read_emphasis(text: str) -> Element:
    """The text as an element, with `em`, `strong`, `del` and `br` below it. Callers must not change it."""
    root = Element("div")
    SubElement(root, "p").text = text
    if (delimiters := len(_DELIMITER.findall(text))) > MOST_DELIMITERS:
        raise Mistake(f"this paragraph is over the limit of {MOST_DELIMITERS:,} marks of emphasis", "split it")
    if delimiters:
        _reader().treeprocessors["inline"].run(root)
    return root[0]


@cache
def _reader() -> Markdown:
    return Markdown(extensions=[GitHubText()])
