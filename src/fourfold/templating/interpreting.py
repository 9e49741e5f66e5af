"""Works out one of Jinja's expressions straight from its syntax tree.

Most of a page's expressions run once, and compiling one takes several times as long as this does. Each step calls the
environment as Jinja's own code would, and a property test compares the two.
"""

import operator
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import TemplateRuntimeError, Undefined, nodes
from jinja2.runtime import Context

from fourfold.templating.sandbox import ValueSandbox

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "gt": operator.gt,
    "gteq": operator.ge,
    "lt": operator.lt,
    "lteq": operator.le,
    "in": lambda item, items: item in items,
    "notin": lambda item, items: item not in items,
}


class Interpreter:
    """`names` holds the value of every name that an expression uses."""

    def __init__(self, environment: ValueSandbox, context: Context, names: Mapping[str, object]) -> None:
        self._environment, self._context, self._names = environment, context, names

    def value(self, node: Any) -> Any:
        """The value of an expression. The commonest kinds come first."""
        environment, value = self._environment, self.value
        match node:
            case nodes.Name():
                return self._names[node.name]
            case nodes.Getattr():
                return environment.getattr(value(node.node), node.attr)
            case nodes.Const():
                return node.value
            case nodes.Call(node=nodes.EnvironmentAttribute(name=method)):  # our own, which skips the sandbox
                return getattr(environment, method)(*map(value, node.args))
            case nodes.Call():
                function = value(node.node)
                arguments, named = self._arguments(node)
                return environment.call(self._context, function, *arguments, **named)
            case nodes.Filter() | nodes.Test():
                call = environment.call_filter if isinstance(node, nodes.Filter) else environment.call_test
                return call(node.name, value(node.node), *self._arguments(node), context=self._context)
            case nodes.Compare():
                return self._comparison(node)
            case nodes.And():
                return value(node.left) and value(node.right)
            case nodes.Or():
                return value(node.left) or value(node.right)
            case nodes.BinExpr() if node.operator in environment.intercepted_binops:
                return environment.call_binop(self._context, node.operator, value(node.left), value(node.right))
            case nodes.BinExpr():
                return environment.binop_table[node.operator](value(node.left), value(node.right))
            case nodes.Not():
                return not value(node.node)
            case nodes.UnaryExpr():
                return environment.unop_table[node.operator](value(node.node))
            case nodes.Getitem(arg=nodes.Slice() as ends):
                return value(node.node)[slice(*(end and value(end) for end in (ends.start, ends.stop, ends.step)))]
            case nodes.Getitem():
                return environment.getitem(value(node.node), value(node.arg))
            case nodes.CondExpr() if value(node.test):
                return value(node.expr1)
            case nodes.CondExpr():
                return value(node.expr2) if node.expr2 else Undefined("this 'if' is false, and has no 'else'")
            case nodes.Concat():
                return environment.join(*map(value, node.nodes))
            case nodes.List():
                return list(map(value, node.items))
            case nodes.Tuple():
                return tuple(map(value, node.items))
            case nodes.Dict():
                return {value(pair.key): value(pair.value) for pair in node.items}
        raise TypeError(f"{type(node).__name__} is no expression")

    def _arguments(self, call: Any) -> tuple[list[Any], dict[str, Any]]:
        arguments = [*map(self.value, call.args), *(self.value(call.dyn_args) if call.dyn_args else ())]
        pairs = [(keyword.key, self.value(keyword.value)) for keyword in call.kwargs]
        if call.dyn_kwargs:
            pairs += dict(**self.value(call.dyn_kwargs)).items()
        if len(named := dict(pairs)) < len(pairs):
            repeated, _ = Counter(key for key, _ in pairs).most_common(1)[0]
            raise TemplateRuntimeError(f"the option '{repeated}' is given twice")
        return arguments, named

    def _comparison(self, chain: nodes.Compare) -> Any:
        """Stops at the first link that is false. The last is not asked for its truth, since it may be an array."""
        left, holds = self.value(chain.expr), True
        for link in chain.ops:
            if not holds:
                break
            right = self.value(link.expr)
            left, holds = right, _COMPARISONS[link.op](left, right)
        return holds
