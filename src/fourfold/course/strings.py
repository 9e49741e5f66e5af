"""A language's strings: the course's own laid over the built-in ones, with what is wrong in the former."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourfold.language.locale import fields_of
from fourfold.problems import Place, Problem, listing, nearest
lazy from fourfold.yamlfiles.nodes import YamlNode, parse_yaml

OPTIONAL = (".also", ".inline")  # strings that a language may do without


class StringsFile(NamedTuple):
    """A file of strings, by dotted key."""

    path: str
    texts: dict[str, str]
    lines: dict[str, int]

    def warning(self, key: str, message: str, hint: str) -> Problem:
        return Problem(Place(self.path, self.lines.get(key, 1)), message, hint, warning=True)


def parse_strings(data: bytes, path: str) -> StringsFile:
    """Raises Failure unless the file is YAML whose every key has a text or further keys."""

    def leaves(node: YamlNode, prefix: str) -> Iterator[tuple[str, YamlNode]]:
        if not node.is_map and (not prefix or node.items):
            raise node.failure("strings are keys with text", "quote text that starts with [")
        for key, value in node.pairs:
            yield from leaves(value, f"{prefix}{key.value}.")
        if not node.is_map:
            yield prefix[:-1], node

    found = list(leaves(parse_yaml(data, path), ""))
    return StringsFile(path, {key: str(node.value) for key, node in found}, {key: node.line for key, node in found})


def combine(
    own: StringsFile, base: StringsFile, built_in: Sequence[StringsFile], *, is_new_language: bool
) -> tuple[dict[str, str], list[Problem]]:
    """A course's file needs only the strings that it changes. For a new language, `base` is English."""
    texts = {key: text for key, text in base.texts.items() if not (is_new_language and key.endswith(OPTIONAL))}
    for key in own.texts.keys() & texts.keys():
        if key.endswith(".name"):  # a renamed metric must not keep its old name inside sentences
            texts.pop(key.removesuffix("name") + "inline", None)
    warnings = [
        own.warning(
            key, f"Fourfold has no string '{key}'", nearest(f"{key}.name" if f"{key}.name" in texts else key, texts)
        )
        for key in own.texts
        if key not in texts and not key.startswith("own.") and not key.endswith(OPTIONAL)
    ]
    warnings += _wrong_fields(own, built_in, is_new_language)
    # The strings under `numbers` are for a check, and no reader sees them.
    missing = [key for key in texts if key not in own.texts and not key.startswith("numbers.")]
    if is_new_language and missing:
        message = f"{len(missing)} strings are not translated, and will be in English: {listing(missing, 5)}"
        warnings.append(own.warning("", message, f"copy them from {base.path}"))
    return texts | own.texts, warnings


def _wrong_fields(own: StringsFile, built_in: Sequence[StringsFile], is_new_language: bool) -> Iterator[Problem]:
    """A {field} that nothing fills in, or that a translation has lost. A rewording may leave one out."""
    for key, text in own.texts.items():
        given = [fields_of(one.texts[key]) for one in built_in if key in one.texts]
        if offered := set[str]().union(*given):
            hint = "keep these as they are: " + ", ".join(f"{{{field}}}" for field in sorted(offered))
            if unknown := fields_of(text) - offered:
                yield own.warning(key, f"nothing fills in {{{min(unknown)}}} here", hint)
            elif is_new_language and (lost := set.intersection(*given) - fields_of(text)):
                yield own.warning(key, f"this translation has lost {{{min(lost)}}}", hint)
