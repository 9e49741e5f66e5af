"""A typed percent sign after a value that is no percentage, or that has its own."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fourfold.checks.numbers.sentences import Passage
from fourfold.metrics.measures import MEASURES
from fourfold.problems import Problem

_SIGN = re.compile(r" ?(?:[%％]|percent\b|퍼센트)")
_SHARES = MEASURES.keys() - {"lr_plus", "lr_minus", "log_loss"}
_METRIC = re.compile(r"\.(\w+)(?:\.interval\.\w+)?$")


def stray_percent_signs(passages: Iterable[Passage]) -> Iterator[Problem]:
    for passage in passages:
        for value, after in pairwise(passage.pieces):
            if value.origin is None or not _SIGN.match(after.text):
                continue
            metric = _METRIC.search(value.origin)
            if value.text.endswith("%"):
                yield Problem(value.place, f"this reads {value.text}%", "remove the typed sign", warning=True)
            elif metric and metric[1] in _SHARES and not re.fullmatch(r"py\.[\w.]+", value.origin):
                message = f"{value.origin} is a share, so this reads {value.text}%, a hundred times too small"
                yield Problem(value.place, message, "write | percent, and remove the typed sign", warning=True)
