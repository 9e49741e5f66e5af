"""A metric's formula in the four cells, as a tree that the browser calculates. So the scripts define no metric."""

import ast
import re
from collections.abc import Mapping
from fractions import Fraction

from fourfold.metrics.ratios import RATIOS

# A cell's name; a number, as text, since a browser would round a long one; or a sign followed by its operands.
Tree = str | list["Tree"]

_TO_PYTHON = str.maketrans({"×": "*", "÷": "/", "−": "-", "√": "sqrt"})
_SIGNS: Mapping[type[ast.operator], str] = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}


def named_metrics(formula: str) -> list[str]:
    """The keys of the metrics that a formula refers to, such as `recall` in `{recall} ÷ {fpr}`."""
    return re.findall(r"\{(\w+)\}", formula)


def in_cells(formula: str) -> str:
    """The formula with other metrics written out in cells, and with every multiplication sign shown."""
    expanded = formula.format_map({key: f"({RATIOS[key].formula})" for key in named_metrics(formula)})
    return re.sub(r"(?<=\d)(?=[TF][PN])", " × ", expanded)


def formula_tree(formula: str) -> Tree:
    """`formula` is what `in_cells` returns."""
    return _tree(ast.parse(formula.translate(_TO_PYTHON), mode="eval").body)


def _tree(node: ast.expr) -> Tree:
    match node:
        case ast.BinOp(left, operator, right):
            return [_SIGNS[type(operator)], _tree(left), _tree(right)]
        case ast.Call(args=[operand]):
            return ["√", _tree(operand)]
        case ast.Name(cell):
            return cell.lower()
    number = Fraction(ast.unparse(node))
    return str(number) if number.denominator == 1 else ["÷", str(number.numerator), str(number.denominator)]
