"""The two steps of the check for one page: when it is drafted, and when its code has run."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from fourfold.checks.numbers.known import KnownValue
from fourfold.checks.numbers.misnamed import find_misnamed_values
from fourfold.checks.numbers.numerals import find_numerals
from fourfold.checks.numbers.sentences import Mention, Passage, find_mentions
from fourfold.checks.numbers.wording import wording_of
from fourfold.language.locale import Locale
from fourfold.metrics.matrix import SUMS
from fourfold.metrics.measures import MAIN, MEASURES
from fourfold.problems import Mistake, Problem
from fourfold.templating.expansion import Expansion
from fourfold.vocabulary.values import exact
from fourfold.vocabulary.view import ScenarioView

COUNTS = (*SUMS, "total", "correct", "wrong")


def read_numbers(passages: Iterable[Passage], expansion: Expansion, locale: Locale) -> tuple[bytes, list[Problem]]:
    """What `typed.check_typed_numbers` needs, empty if nothing is typed, and the values that are misnamed."""
    mentions = find_mentions(passages, wording_of(locale))
    misnamed = list(find_misnamed_values(mentions, locale))
    typed = [mention for mention in mentions if mention.origin is None and not mention.is_label]
    if not typed:
        return b"", misnamed
    has_share = any(mention.numeral.style != "whole" for mention in typed)  # metrics cost more to compute than counts
    keys = dict.fromkeys((*MAIN, *MEASURES, *COUNTS) if has_share else COUNTS)
    return pickle.dumps((typed, [*_of_scenarios(expansion.scenarios, keys), *_shown(mentions)])), misnamed


def _of_scenarios(scenarios: Mapping[str, ScenarioView], keys: Iterable[str]) -> Iterator[KnownValue]:
    for key in keys:
        for name, view in scenarios.items():
            with suppress(Mistake):  # not every scenario has every value
                if (number := exact(getattr(view, key))) is not None:
                    yield KnownValue(float(number), f"{name}.{key}", key, key in COUNTS)


def _shown(mentions: list[Mention]) -> Iterator[KnownValue]:
    """The values that the page shows by name, such as s.baseline.f1. A threshold is a setting."""
    for mention in mentions:
        origin = mention.origin or ""
        if origin[:1].isalpha() and not origin.endswith(("threshold", "score")):
            for numeral in find_numerals(mention.numeral.text):
                yield KnownValue(numeral.value, origin, is_count=numeral.style == "whole")
