"""Changes to Jinja's syntax tree, which make a page's expressions call its environment."""

from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from fourfold.templating.pitfalls import ARITHMETIC, check_arithmetic, check_filter

_STRUCTURE = (nodes.BinExpr, nodes.UnaryExpr, nodes.Compare, nodes.Operand, nodes.Filter, nodes.Test)
# These leave a macro's Markdown as Markdown. Any other filter is given what a reader would see of it.
_KEEPS_MARKS = ("trim", "safe", "indent", "default", "d")


def call_of(method: str, *arguments: nodes.Node) -> Any:
    """A call of one of the environment's methods."""
    return nodes.Call(nodes.EnvironmentAttribute(method), list(arguments), [], None, None)


def adapt(tree: nodes.Node) -> tuple[list[nodes.Name], list[tuple[str, int]]]:
    """Has comparisons and filters see text without its marks. Returns the tree's names, and its captions by line."""
    names, captions = [], []
    wholes: dict[int, nodes.BinExpr] = {}  # for each operand, the outermost arithmetic that it is in
    for found in _nodes_of(tree, []):
        if isinstance(found, nodes.Name):
            names.append(found)
        elif isinstance(found, nodes.Call):
            for argument in _prose_arguments(found):
                parts = (argument, *argument.find_all(nodes.Const))
                typed = [one.value for one in parts if isinstance(one, nodes.Const) and isinstance(one.value, str)]
                captions.append((" ".join(typed), argument.lineno))
        elif isinstance(found, (nodes.Compare, nodes.Operand)):
            found.expr = call_of("plain", found.expr)
        elif isinstance(found, ARITHMETIC):
            whole = wholes.get(id(found), found)
            wholes |= {id(found.left): whole, id(found.right): whole}
            check_arithmetic(found, whole)
        elif isinstance(found, nodes.Tuple):  # Jinja reads the index of a[:, 1], but would write it as invalid Python
            found.items = [_as_call(item) if isinstance(item, nodes.Slice) else item for item in found.items]
        elif isinstance(found, nodes.Filter) and found.name not in _KEEPS_MARKS:
            check_filter(found)
            if found.node is None:
                raise TemplateSyntaxError(f"'{found.name}' cannot be applied to a block of a page", found.lineno)
            found.node, *found.args = (call_of("plain", given) for given in (found.node, *found.args))
    return names, captions


def _nodes_of(tree: nodes.Node, found: list[nodes.Node]) -> list[nodes.Node]:
    """Adds the tree's nodes to `found`, in reading order. Jinja's `find_all` is several times slower."""
    found.append(tree)
    for field in tree.fields:
        child = getattr(tree, field)
        for one in child if type(child) is list else (child,):
            if isinstance(one, nodes.Node):
                _nodes_of(one, found)
    return found


def _as_call(index: nodes.Slice) -> Any:
    return call_of("slice", *(end or nodes.Const(None) for end in (index.start, index.stop, index.step)))


def noted(node: Any) -> Any:
    """Has each operand of a claim noted as it is evaluated, so that a false claim can show its values."""
    if not isinstance(node, _STRUCTURE):
        name = "" if isinstance(node, nodes.Const) else _as_typed(node)
        return call_of("note", node, nodes.Const(name))
    for name, child in node.iter_fields(only=("left", "right", "node", "expr", "ops")):
        setattr(node, name, list(map(noted, child)) if isinstance(child, list) else noted(child))
    return node


def _as_typed(node: nodes.Node) -> str:
    """A name with its attributes, items and calls as the author wrote them, and … for any other expression."""
    match node:
        case nodes.Name():
            return node.name
        case nodes.Const():
            return repr(node.value)
        case nodes.Neg():
            return f"-{_as_typed(node.node)}"
        case nodes.Getattr():
            return f"{_as_typed(node.node)}.{node.attr}"
        case nodes.Getitem():
            return f"{_as_typed(node.node)}[{_as_typed(node.arg)}]"
        case nodes.Keyword():
            return f"{node.key}={_as_typed(node.value)}"
        case nodes.Call():
            return f"{_as_typed(node.node)}({', '.join(map(_as_typed, [*node.args, *node.kwargs]))})"
    return "…"


def _prose_arguments(call: nodes.Call) -> list[nodes.Node]:
    """The arguments that a reader sees as words, in which a typed number can go wrong as it can in a paragraph."""
    name = call.node.name if isinstance(call.node, nodes.Name) else ""
    positional = {"choice": call.args, "exercise": call.args[1:]}.get(name, [])
    return [*positional, *(one for one in call.kwargs if one.key in ("caption", "question", "working", "slips"))]
