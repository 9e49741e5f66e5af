"""The strings of a language, and how their fields are filled in."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from fourfold.language.particles import agree
from fourfold.problems import Mistake, nearest
lazy from fourfold.metrics.matrix import CELLS
lazy from fourfold.metrics.measures import AVERAGES, PER_CLASS

LANGUAGE_CODE = r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*"  # such as ko or pt-br
_FIELD = re.compile(r"\{(\w+)\}([’”'\")]?)([가-힣]*)")


@dataclass(frozen=True)
class Locale:
    """One language's strings, and the number of decimal places that its pages show."""

    language: str
    strings: Mapping[str, str]  # by dotted key, such as metrics.recall.name
    digits: int = 3

    def say(self, key: str, /, **values: object) -> str:
        """A string with its {fields} filled in, and the particles after them made to agree."""
        if key not in self.strings:
            raise Mistake(f"there is no string '{key}'", f"add it to templates/strings/{self.language}.yaml")
        return fill(self.strings[key], values) if values else self.strings[key]

    def under(self, prefix: str) -> dict[str, str]:
        """The strings of one section, unfilled, by the rest of their keys."""
        start = prefix + "."
        return {key.removeprefix(start): text for key, text in self.strings.items() if key.startswith(start)}

    def metric_name(self, key: str, *, inline: bool = False) -> str:
        """`inline` asks for its form inside a sentence, where a language has one."""
        if f"metrics.{key}.name" not in self.strings and "_" in key:
            metric, kind = key.rsplit("_", 1)
            form = "inline" if inline and f"averages.{kind}.inline" in self.strings else "of"
            return self.say(f"averages.{kind}.{form}", metric=self.metric_name(metric, inline=True))
        return (inline and self.strings.get(f"metrics.{key}.inline")) or self.say(f"metrics.{key}.name")

    def suggest(self, wrong: str, offered: Collection[str]) -> str:
        """A hint for an unknown name. It knows the metrics' other names, so sensitivity leads to recall."""
        spoken = wrong.replace("_", " ").casefold()
        meant = (key for key, names in self.metric_names.items() if spoken in map(str.casefold, names))
        return nearest(next((key for key in meant if key in offered), wrong), offered)

    @cached_property
    def metric_names(self) -> dict[str, list[str]]:
        """Each metric's name, then the others that it goes by."""
        strings = self.under("metrics")
        metrics = [key.removesuffix(".name") for key in strings if key.endswith(".name")]
        return {
            metric: [strings[f"{metric}.name"], *re.findall(r"[^,\s][^,]*", strings.get(f"{metric}.also", ""))]
            for metric in metrics
        }

    @cached_property
    def keys_by_name(self) -> dict[str, str]:
        """For each name of a metric, an average or a cell, in lower case, the key of that value."""
        keys = {name.lower(): key for key, names in self.metric_names.items() for name in names}
        averages = [f"{key}_{kind}" for key in PER_CLASS for kind in AVERAGES]
        keys |= {self.metric_name(key).lower(): key for key in averages}
        for cell in CELLS:
            name = self.say(f"cells.{cell}").lower()
            keys |= {cell: cell, name: cell, f"{name}s": cell}
        return keys


def fields_of(text: str) -> set[str]:
    """The names of a string's {fields}."""
    return {match[1] for match in _FIELD.finditer(text)}


def fill(text: str, values: Mapping[str, object]) -> str:
    """The text with its {fields} filled in, and the particles after them made to agree."""

    def filled(match: re.Match[str]) -> str:
        if match[1] not in values:
            return match[0]
        value = str(values[match[1]])
        return value + match[2] + agree(value, match[3])

    return _FIELD.sub(filled, text)
