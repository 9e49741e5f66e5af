"""What can be told about code by reading it, where watching it run would tell nothing."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

# These libraries open files from C, so the audit hook misses them, and they read whole folders.
_OPENS_FILES_FROM_C = re.compile(r"pyarrow|parquet|feather|polars|duckdb|h5py|read_hdf|read_orc")
_STARTS_PROGRAMS = re.compile(r"subprocess|os\.system")
_SQL_ATTACH = re.compile(r"""\battach\s+(database\s*)?(['"?:]|$)""", re.IGNORECASE)
_ATTACHED_FILE = re.compile(r"""\battach\s+(?:database\s+)?['"]([^'"]+)""", re.IGNORECASE)

# Functions that answer differently each time: always, or when they are given no time or no seed.
_CHANGING = re.compile(
    r"(utc)?now|today|(perf_counter|monotonic|process_time)(_ns)?|time_ns|default_timer|timeit|get[acm]time"
    r"|uuid[147]|urandom|SystemRandom|token_(bytes|hex|urlsafe)"
)
_CHANGING_BY_DEFAULT = re.compile(
    r"time|(local|gm|c|asc)time|seed|Random|default_rng|RandomState|SeedSequence|PCG64|MT19937|Philox|SFC64"
)

# Importing these changes nothing for other code, and `libraries.settings` sees every setting that they have.
_CONTAINED_PACKAGES = {"sklearn", "numpy", "pandas", "scipy", "matplotlib", "math", "statistics", "random"}
_CONTAINED_PACKAGES |= {"collections", "csv", "fractions", "io", "itertools", "json", "pathlib", "re", "warnings"}
_REFLECTION = re.compile(
    r"(?!__(name|version)__$)_\w+|(get|set|del)attr|exec|eval|globals|locals|vars|register\w*|experimental|os|sys"
)
# matplotlib's colormaps are shared, and code reaches them under any name.
_COLORMAP_PART = re.compile(r"set_(under|over|bad|extremes|gamma)|colors")
_MUTATION = re.compile(r"append|extend|insert|remove|pop|clear|update|add\w*|setdefault|sort|field_size_limit|set_\w+")


def may_write_unwatched(code: str) -> bool:
    return bool(_OPENS_FILES_FROM_C.search(code) or _STARTS_PROGRAMS.search(code))


def is_repeatable(tree: ast.Module) -> bool:
    """False if the code reads the clock, draws from an unseeded generator, or reads files that cannot be watched."""
    nodes = _nodes(tree)
    original = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    may_be_none = _names_given_none(nodes)
    for node in nodes:
        if _OPENS_FILES_FROM_C.search(_name(node)) or _name(node).startswith(("st_mtime", "st_ctime")):
            return False
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if node.value in ("now", "today") or _SQL_ATTACH.search(node.value):
                return False
        elif isinstance(node, ast.Call):
            name = original.get(_name(node.func), _name(node.func))
            arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
            if name == "strftime" and _name(getattr(node.func, "value", node.func)) in ("time", "strftime"):
                name, arguments = "time", arguments[1:]
            by_default = all(_is_none(argument) or _name(argument) in may_be_none for argument in arguments)
            if _CHANGING.fullmatch(name) or (by_default and _CHANGING_BY_DEFAULT.fullmatch(name)):
                return False
    return True


def named_files(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Each string that could be a file's name, with its line."""
    for text, line in _strings(tree):
        if "." in text.strip(".") and len(text) < 260 and "\n" not in text:
            yield text, line


def attached_databases(tree: ast.Module) -> list[str]:
    """The files that SQL in the code attaches, which SQLite opens with no audit event."""
    return [name for text, _ in _strings(tree) for name in _ATTACHED_FILE.findall(text)]


def imported_modules(tree: ast.Module) -> list[str]:
    nodes = _nodes(tree)
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return modules + [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]


def keeps_to_itself(tree: ast.Module) -> bool:
    """Whether the code changes no module or class, so that another page's code can follow it in the same process.

    This errs on the side of no, which only costs a new process.
    """
    if any(module.partition(".")[0] not in _CONTAINED_PACKAGES for module in imported_modules(tree)):
        return False
    nodes = _nodes(tree)
    imported = {(node.asname or node.name).partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.value, (ast.Name, ast.Attribute)):
            if _root(node.value) in imported:
                return False  # another name for something imported
        elif isinstance(node, ast.AugAssign) and _root(node.target) in imported:
            return False
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            is_changed = not isinstance(node.ctx, ast.Load)
            if isinstance(node, ast.Attribute) and (is_changed or _COLORMAP_PART.fullmatch(node.attr)):
                return False
            if (is_changed or _MUTATION.fullmatch(_name(node))) and _root(node) in imported:
                return False
        if any(_REFLECTION.fullmatch(part) or part == "*" for part in _name(node).split(".")):
            return False
    return True


@lru_cache(1)
def _nodes(tree: ast.Module) -> list[ast.AST]:
    """Kept, since each question about a tree walks all of it. None asks about numbers, which may be many."""
    return [node for node in ast.walk(tree) if type(getattr(node, "value", None)) not in (int, float)]


def _strings(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for node in _nodes(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node.lineno


def _name(node: ast.AST) -> str:
    """The identifier in a name, an attribute or an import."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name) | ast.ImportFrom(module=str(name)):
            return name
    return ""


def _root(node: ast.AST) -> str:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return _name(node)


def _is_none(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _names_given_none(nodes: list[ast.AST]) -> set[str]:
    """As in `seed = None`, or `def make(seed=None)`."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Assign) and _is_none(node.value):
            names |= {_name(target) for target in node.targets}
        elif isinstance(node, ast.arguments):
            defaults = [*zip(node.args[::-1], node.defaults[::-1], strict=False)]
            keywords = zip(node.kwonlyargs, node.kw_defaults, strict=True)
            names |= {parameter.arg for parameter, default in (*defaults, *keywords) if _is_none(default)}
    return names - {""}
