"""The option `--cost fn=300,fp=20`."""

import re
from typing import Any
lazy from fractions import Fraction

import click

from fourfold.problems import Mistake
lazy from fourfold.analysis.costs import Costs

# A comma may also group thousands, as in fn=1,500,fp=20.
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)(?:\.[0-9]+)?(?:e[+-]?[0-9]{1,2})?"
_COST = rf"\s*(fn|fp)\s*=\s*(?=\.?[0-9])({_NUMBER})\s*"


def _read(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> Any:
    if not given:
        return None
    match = re.fullmatch(f"{_COST},{_COST}", ",".join(given).lower())
    if not match or match[1] == match[3]:
        raise click.BadParameter("give the cost of a miss and of a false alarm, as in --cost fn=300,fp=20")
    try:
        return Costs(**{match[at]: Fraction(match[at + 1].replace(",", "")) for at in (1, 3)})
    except Mistake as mistake:
        raise click.BadParameter(mistake.message) from None


cost_option = click.option(
    "--cost",
    "costs",
    metavar="fn=X,fp=Y",
    multiple=True,
    callback=_read,
    help="What a miss (fn) and a false alarm (fp) each cost.",
)
