"""Reads the options of a cell or a block, however its format writes them, into one map."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

type Options = Mapping[str, Any]

CLASSES = "."  # the key of a block's classes, which no option can have
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:#.*\n)*+[\w-]+ *:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PIECE = re.compile(r""""(?:\\.|[^"\\])*+"?|(?<!\w)'[^']*+'|\s*+[=&|]++\s*+|(?P<gap>[\s,]++)|\w++|.""", re.DOTALL)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The YAML between two lines of dashes at the start, and the rest."""
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    return read_yaml(found[1]), text[found.end() :]


def split_directive_options(body: str) -> tuple[dict[str, Any], str]:
    """The `:key: value` lines or the YAML at the start of a MyST directive, and the rest."""
    if lines := re.match(r"\s*+(?: *+:[\w-]+:.*(?:\n|\Z))+", body):
        return read_yaml(re.sub("(?m)^ *:", "", lines[0])), body[lines.end() :]
    return split_front_matter(body)


def split_cell_options(code: str) -> tuple[dict[str, Any], str]:
    """The `#|` lines at the start of a cell, in YAML or as knitr's `key=value`, and the rest."""
    if not (lines := re.match(r"\s*+(?:#\|.*(?:\n|\Z)|# \| *[\w.-]+ *[:=].*(?:\n|\Z)|# \|  .*\n)+", code)):
        return {}, code
    text = re.sub(r"(?m)^# ?\| ?", "", lines[0].lstrip())
    options = read_attributes(text) if re.match(r"[\w.-]+ *=", text) else read_yaml(text)
    return with_dashes(options), code[lines.end() :]


def read_attributes(text: str) -> dict[str, Any]:
    """Pandoc's `{.class key="value"}`, knitr's `{r, key=value}`, and Jupytext's `key=JSON` or JSON alone."""
    options: dict[str, Any] = {CLASSES: []}
    for group in _words(text):
        if isinstance(metadata := _value(group), dict):
            options |= metadata | {CLASSES: options[CLASSES]}
            continue
        for word in _words(group[1:].removesuffix("}")) if group.startswith("{") else [group]:
            key, equals, value = word.partition("=")
            if key.startswith("."):
                options[CLASSES] += key.split(".")[1:]
            elif key == "class":
                options[CLASSES] += str(_value(value)).split()
            elif equals:
                options[key.strip()] = _value(value.strip())
    return with_dashes(options)


def knitr_defaults(code: str) -> dict[str, Any]:
    """The options that R code sets for the chunks below it."""
    options: dict[str, Any] = {}
    code = re.sub(r"""("[^"\n]*+"|'[^'\n]*+')|#.*""", lambda found: found[1] or "", code)
    for call in code.split("opts_chunk$set")[1:]:
        options |= read_attributes(next(_words(call), "")[1:].removesuffix(")"))
    return options


def option_at(options: Any, *keys: str) -> Any:
    """The value under these keys of nested maps, or None."""
    for key in keys:
        options = options.get(key) if isinstance(options, Mapping) else None
    return options


def with_dashes(options: Any) -> dict[str, Any]:
    """knitr's `fig.cap` is Quarto's `fig-cap`. What is not a map has no options."""
    pairs = options.items() if isinstance(options, Mapping) else ()
    return {key[:1] + key[1:].replace(".", "-"): value for key, value in pairs}


def read_yaml(text: str) -> dict[str, Any]:
    """A YAML map whose values are text. One that is not valid YAML is read a line at a time."""
    try:
        options = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError, RecursionError:
        options = {key: value.strip("\"' ") for key, value in re.findall(r"(?m)^([\w.-]+): *(.*)", text)}
    return options if isinstance(options, dict) else {}


def _words(text: str) -> Iterator[str]:
    """The text, parted at the spaces and commas that are outside quotes and brackets."""
    start = depth = 0
    for piece in _PIECE.finditer(text):
        depth = max(0, depth + (piece[0] in ("(", "[", "{")) - (piece[0] in (")", "]", "}")))
        if piece["gap"] and not depth:
            if start < piece.start():
                yield text[start : piece.start()]
            start = piece.end()
    if start < len(text):
        yield text[start:]


def _value(text: str) -> Any:
    """A JSON object as a map, and anything else as text without its quotes."""
    if text.startswith("{"):
        try:
            return json.loads(text)
        except ValueError, RecursionError:
            return text
    return text[1:-1].replace(f"\\{text[0]}", text[0]) if text[:1] in ("'", '"') and text[-1] == text[0] else text
