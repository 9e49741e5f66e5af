"""Finds a sentence that names one metric and shows another's value."""

import re
from collections.abc import Iterator, Sequence

from fourfold.checks.numbers.sentences import Mention
from fourfold.language.locale import Locale
from fourfold.metrics.matrix import CELLS
from fourfold.metrics.measures import AVERAGES, MEASURES, PER_CLASS
from fourfold.problems import Problem

_ORIGIN = re.compile(r"(?P<scenario>.+)\.(?P<key>\w+)")
# The other values that a name may rightly stand beside, as "macro recall" or "the baseline's precision" does.
_ALSO_FITS = {
    "accuracy": {f"{key}_micro" for key in PER_CLASS},
    "precision": {"prevalence", *(f"precision_{kind}" for kind in AVERAGES)},
    "recall": {"balanced_accuracy", *(f"recall_{kind}" for kind in AVERAGES)},
    "f1": {f"f1_{kind}" for kind in AVERAGES},
    "balanced_accuracy": {"recall_macro"},
    "average_precision": {"prevalence", *(f"precision_{kind}" for kind in AVERAGES)},
    "roc_auc": {"average_precision"},
    "arithmetic_mean": {f"{key}_macro" for key in PER_CLASS},
}
# Weighted cases give a "weighted recall" too, and every micro average is the accuracy.
_ALSO_FITS |= {f"{key}_{kind}": {key} for key in PER_CLASS for kind in AVERAGES}
_ALSO_FITS |= {f"{key}_micro": {key, "accuracy", *_ALSO_FITS["accuracy"]} for key in PER_CLASS}
_ALSO_FITS |= {"recall_macro": {"recall", "balanced_accuracy"}, "recall_weighted": {"recall", "accuracy"}}
# The same metric, with the other class as the positive one.
_MIRRORED = {"recall": "specificity", "precision": "npv"}


def find_misnamed_values(mentions: Sequence[Mention], locale: Locale) -> Iterator[Problem]:
    """Only a name that is tied straight to the value counts, as in "recall is ..." or at the head of its column."""
    tied = [
        (mention, mention.topic)
        for mention in mentions
        if mention.topic and mention.topic.key and mention.distance < 1 and not mention.is_listed
    ]
    taken = {(mention.sentence, topic.key) for mention, topic in tied}
    for mention, topic in tied:
        if mention.is_in_sum or not (origin := _ORIGIN.fullmatch(mention.origin or "")):
            continue
        named, shown = topic.key, origin["key"]
        if mention.is_qualified and named.rpartition("_")[2] in AVERAGES:
            named = named.rpartition("_")[0]
        if mention.has_owner and _MIRRORED.get(named) == shown:
            continue
        are_alike = any(named in group and shown in group for group in (MEASURES, CELLS))
        is_named_too = shown in mention.named and (mention.sentence, shown) not in taken
        if are_alike and shown != named and shown not in _ALSO_FITS.get(named, ()) and not is_named_too:
            other = shown.upper() if shown in CELLS else locale.metric_name(shown, inline=True)
            yield Problem(
                mention.place,
                f"this names {topic.text}, but shows {mention.origin}",
                f"show {origin['scenario']}.{named}, or call the value {other}",
                warning=True,
            )
