"""A page's code as a reader runs it, away from the course's folders: its paths, and what each block needs."""

import ast
import posixpath
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fourfold.document import nodes
from fourfold.document.code_names import ANY_NAME, BUILT_IN_NAMES, NameUsage, names_in, parse_python
from fourfold.files import nfc
from fourfold.render.code_files import DataFile


class ReaderBlock(NamedTuple):
    """A block that runs, and what a reader needs in order to run a copy of it."""

    code: str
    files: list[DataFile]  # the linked ones that it reads
    needs_earlier: bool  # it uses a name that a block above defines
    needs_hidden: bool  # it rests on a block whose code the page does not show


class ReaderCode(NamedTuple):
    """All of a page's code, as a reader gets it."""

    blocks: list[ReaderBlock]  # those that run, in order
    files: list[DataFile]  # each with `from_page` as these blocks spell it


def reader_code(document: nodes.Document, files: Sequence[DataFile]) -> ReaderCode:
    """A reader's downloads lie beside their code, so a path such as ../data/a.csv is shown as a.csv."""
    blocks = sorted((one for one in document.find(nodes.Code) if one.run is not None), key=lambda one: one.run or 0)
    strings = [list(filter(_is_text, ast.walk(parse_python(block.code)))) if files else [] for block in blocks]
    short = _short_names(files, [_path(node) for found in strings for node in found])
    definers: dict[str, int] = {}
    rests_on_hidden: list[bool] = []
    result = []
    for number, (block, found) in enumerate(zip(blocks, strings, strict=True)):
        names = _names_in(block.code)
        used = names.needed | names.needed_by_functions
        earlier = {definers[name] for name in used if name in definers}
        if ANY_NAME in definers and used - BUILT_IN_NAMES - definers.keys():
            earlier.add(definers[ANY_NAME])
        needs_hidden = any(rests_on_hidden[one] for one in earlier)
        rests_on_hidden.append(needs_hidden or not block.options.shows_code)
        definers |= dict.fromkeys(names.defined, number)
        named = set(map(_path, found))
        read = [
            one for one in files if one.content is not None and (one.position.block == number or one.from_page in named)
        ]
        result.append(
            ReaderBlock(_with_paths(block.code, found, short), _moved(read, short), bool(earlier), needs_hidden)
        )
    return ReaderCode(result, _moved(files, short))


def with_code[N: nodes.Node](node: N, code: ReaderCode) -> N:
    """The tree with the reader's code in each block that runs."""
    if isinstance(node, nodes.Code) and node.run is not None:
        return replace(node, code=code.blocks[node.run].code)
    if isinstance(node, nodes.Paragraph) or not node.children:
        return node
    return replace(node, children=tuple(with_code(child, code) for child in node.children))


@lru_cache(maxsize=1000)
def _names_in(code: str) -> NameUsage:
    """Callers must not change its sets."""
    return names_in(parse_python(code))


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _path(node: ast.AST) -> str:
    assert isinstance(node, ast.Constant)
    return posixpath.normpath(nfc(str(node.value)))


def _short_names(files: Sequence[DataFile], strings: list[str]) -> dict[str, str]:
    """The bare name of each file above the page's folder. None at all, unless the code would do just the same."""
    short = {one.from_page: posixpath.basename(one.path) for one in files if one.from_page.startswith("../")}
    names = [short.get(one.from_page, one.from_page) for one in files]
    is_spelled_out = {text for text in strings if text.startswith("..") and text.strip(".")} == short.keys()
    is_clear = len(set(names)) == len(names) and not {"..", *short.values()}.intersection(strings)
    # A module of the course's might use the longer path.
    is_plain = all(one.content is not None and not one.path.endswith(".py") for one in files)
    return short if is_spelled_out and is_clear and is_plain else {}


def _moved(files: Sequence[DataFile], short: dict[str, str]) -> list[DataFile]:
    return [one._replace(from_page=short.get(one.from_page, one.from_page)) for one in files]


def _with_paths(code: str, strings: list[ast.AST], short: dict[str, str]) -> str:
    lines = [line.encode() for line in code.split("\n")]  # Python counts columns in bytes
    paths = [node for node in strings if isinstance(node, ast.Constant) and _path(node) in short]
    for node in sorted(paths, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last, name = node.lineno - 1, (node.end_lineno or 0) - 1, short[_path(node)]
        typed = lines[first][node.col_offset : node.end_col_offset]
        is_whole = str(node.value).encode() in typed  # and not in pieces, or with escapes
        written = typed.replace(str(node.value).encode(), name.encode()) if is_whole else repr(name).encode()
        lines[first : last + 1] = [lines[first][: node.col_offset] + written + lines[last][node.end_col_offset :]]
    return b"\n".join(lines).decode()
