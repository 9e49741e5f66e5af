"""Slips in a course's own templates that would reach its readers without any error."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from urllib.parse import unquote

from fourfold.course.theme import Theme
from fourfold.problems import Place, Problem, did_you_mean, nearest

_COMMENT = re.compile(r"\{#.*?#\}|<!--.*?-->", re.DOTALL)
_BLOCK = re.compile(r"\{%[-+]?\s*(?:block\s+(\w+)|endblock\b)")
# An address that is typed out, after at most one of the two variables that lead to a folder.
_ADDRESS = re.compile(r"""\s(?:href|src)=["'](?:\{\{\s*(root|folder)\s*\}\})?([^"'{}:#?/][^"'{}:#?]*)["'#?]""")
_AT_THE_ROOT = ("html/root.html", "html/404.html")


def unknown_blocks(theme: Theme) -> Iterator[Problem]:
    """Jinja leaves out a block that an override fills, if no template has a place for it."""
    texts = _own_templates(theme)
    for name, text in texts.items():
        if not re.search(r"\{%[-+]?\s*extends\b", text):
            continue
        others = (theme.read(other).decode(errors="replace") for other in theme.templates if other != name)
        known = {*filter(None, _BLOCK.findall("".join(others))), *re.findall(r"self\.(\w+)", text)}
        depth = 0
        for tag in _BLOCK.finditer(text):
            if tag[1] and not depth and tag[1] not in known:
                message = f"no template has a block '{tag[1]}', so this is left out"
                yield Problem(_place(theme, name, tag), message, nearest(tag[1], sorted(known)), warning=True)
            depth += 1 if tag[1] else -1


def dead_addresses(theme: Theme, files: Collection[str], languages: Sequence[str]) -> Iterator[Problem]:
    """The links and images in the course's own HTML templates that lead to none of the site's `files`."""
    for name, text in _own_templates(theme).items():
        for found in _ADDRESS.finditer(text) if name.startswith("html/") else ():
            start, address = found.groups()
            if start == "root" or name in _AT_THE_ROOT:
                folders = {""}
            else:
                folders = set(languages) if start else {posixpath.dirname(one) for one in files if "/" in one}
            paths = (posixpath.normpath(posixpath.join(folder, unquote(address))) for folder in folders)
            if not any(_may_exist(path, files) for path in paths):
                hint = "start it with {{ root }} for an asset, or {{ folder }} for a page"
                hint = f"{'check its name' if start else hint}; for a file that the build does not write, give its URL"
                hint = (start == "root" and did_you_mean(address, files)) or hint
                yield Problem(_place(theme, name, found), f"the site has no '{address}' here", hint, warning=True)


def _may_exist(path: str, files: Collection[str]) -> bool:
    """What lies above the site cannot be known, and the sitemap is written only once the site has an address."""
    is_unknown = path.partition("/")[0] in ("..", "sitemap.xml")
    return is_unknown or path in files or f"{path}/index.html".removeprefix("./") in files


def _own_templates(theme: Theme) -> Mapping[str, str]:
    """Their texts, with each comment blanked out."""
    texts = {name: theme.read(name).decode(errors="replace") for name in theme.templates if theme.is_own(name)}
    return {name: _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text) for name, text in texts.items()}


def _place(theme: Theme, name: str, found: re.Match[str]) -> Place:
    return Place(theme.display_path(name), found.string.count("\n", 0, found.end()) + 1)
