"""The names that a block of Python sets and the names that it takes from other blocks, found without running it."""

import ast
import builtins
import warnings
from collections.abc import Iterator
from typing import NamedTuple

ANY_NAME = "*"  # among the defined names after `from module import *`
BUILT_IN_NAMES = frozenset([*dir(builtins), "display"])  # what a block may use without defining it
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_OWN_SCOPE = (*_FUNCTIONS, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class NameUsage(NamedTuple):
    """The global names of one block."""

    defined: set[str]
    needed: set[str]  # read before the block defines them
    needed_by_functions: set[str]  # never defined here, and read only when one of its functions is called


def parse_python(code: str) -> ast.Module:
    """Raises SyntaxError for anything that Python cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "too deeply nested") from None


def names_in(tree: ast.Module) -> NameUsage:
    names = NameUsage(set(), set(), set())
    for statement in tree.body:
        defined = {name for node in _nodes(statement, _OWN_SCOPE) for name in _bound(node)}
        own = {name for node in _nodes(statement) for name in _bound(node)}
        if isinstance(statement, (ast.Assign, ast.AugAssign, ast.AnnAssign)):
            own -= defined  # in `df = df.dropna()`, the old value is read first
        names.needed.update(_read(_nodes(statement, _FUNCTIONS)) - own - names.defined)
        names.needed_by_functions.update(_read(_nodes(statement)) - own)
        names.defined.update(defined)
    names.needed_by_functions.difference_update(names.defined, names.needed)
    return names


def _nodes(top: ast.AST, closed: tuple[type[ast.AST], ...] = ()) -> Iterator[ast.AST]:
    """A node and those below it, without constants, which may be many, or the insides of the `closed` kinds."""
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, closed):
            waiting += [child for child in ast.iter_child_nodes(node) if type(child) is not ast.Constant]


def _bound(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(ctx=ast.Store()):
            return [node.id]
        case ast.alias():
            return [(node.asname or node.name).partition(".")[0]]
        case ast.arg():
            return [node.arg]
        case ast.Global():
            return node.names
    name = getattr(node, "name", None)  # of a function, a class, a caught exception or a pattern
    return [name] if isinstance(name, str) else []


def _read(nodes: Iterator[ast.AST]) -> set[str]:
    found = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            found.add(node.target.id)
    return found
