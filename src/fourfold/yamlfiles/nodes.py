"""YAML as text that remembers its lines. Nothing is converted here, so `no` and `010` stay as typed."""

import re
from dataclasses import dataclass

import yaml

from fourfold.files import MOST_BYTES, decode, refuse_conflict, tidy
from fourfold.problems import Failure, Mistake, Place, fail

MOST_DEPTH = 20
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(slots=True)
class YamlNode:
    """A scalar, a list or a map, with the line that it starts on."""

    value: str | list[YamlNode]  # a map alternates keys and values
    path: str
    line: int
    is_map: bool = False
    size: int = 1  # in characters, with aliases expanded

    @property
    def place(self) -> Place:
        return Place(self.path, self.line)

    @property
    def items(self) -> list[YamlNode]:
        return self.value if isinstance(self.value, list) and not self.is_map else []

    @property
    def pairs(self) -> list[tuple[YamlNode, YamlNode]]:
        flat = self.value if isinstance(self.value, list) and self.is_map else []
        return list(zip(flat[::2], flat[1::2], strict=True))

    def failure(self, message: str, hint: str = "") -> Failure:
        """An error on this node's line."""
        return fail(self.place, message, hint)


def parse_yaml(data: bytes, path: str) -> YamlNode:
    """The file's one document. Raises Failure if it is not valid YAML."""
    refuse_conflict(data, path)
    try:
        text = decode(data).replace("\xa0", " ").replace("\u3000", " ")
    except Mistake as mistake:
        raise Failure(mistake.at(Place(path))) from None
    try:
        return _build_nodes(text, path)
    except yaml.YAMLError as error:
        raise _explain(error, text, path) from None


def _build_nodes(text: str, path: str) -> YamlNode:
    top = YamlNode([], path, 1)
    stack: list[tuple[YamlNode, str | None]] = [(top, None)]
    anchors: dict[str | None, YamlNode] = {}
    for event in yaml.parse(text, Loader=_LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.value.isalnum() and event.value.isascii() else tidy(event.value)
            anchors[event.anchor] = node = YamlNode(value, path, line, size=len(value) + 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append((YamlNode([], path, line, isinstance(event, yaml.MappingStartEvent)), event.anchor))
            if len(stack) > MOST_DEPTH:
                raise _too_deep(Place(path, line))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node, anchor = stack.pop()
            anchors[anchor] = node
            if node.is_map:
                node.value = _merged(node)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise fail(Place(path, line), f"*{event.anchor} names no anchor above it", "if it is text, quote it")
            node = anchors[event.anchor]
        else:
            continue
        parent = stack[-1][0]
        assert isinstance(parent.value, list)
        parent.value.append(node)
        parent.size += node.size
        if parent.size > MOST_BYTES:
            raise fail(
                Place(path, line),
                "with its aliases expanded, this file is over the limit of 5 MB",
                "use fewer",
            )
    documents = [document for document in top.items if document.value != ""]
    if len(documents) > 1:
        raise documents[1].failure("a second YAML document starts here", "keep one to a file, and remove the '---'")
    return documents[0] if documents else YamlNode([], path, 1, is_map=True)


def _merged(mapping: YamlNode) -> list[YamlNode]:
    """A map's keys and values, with those from a `<<` merge key. Refuses duplicate keys."""
    pairs: dict[str, tuple[YamlNode, YamlNode]] = {}
    merged: dict[str, tuple[YamlNode, YamlNode]] = {}
    for key, value in mapping.pairs:
        if not isinstance(key.value, str):
            raise key.failure("a key must be plain text", "put quotes around text that starts with { or [")
        if key.value == "<<":
            merged = {str(pair[0].value): pair for base in value.items[::-1] or [value] for pair in base.pairs}
        elif key.value in pairs:
            raise duplicate_key(key, pairs[key.value][0])
        else:
            pairs[key.value] = (key, value)
    return [node for pair in (merged | pairs).values() for node in pair]


def duplicate_key(key: YamlNode, first: YamlNode) -> Failure:
    return key.failure(f"duplicate key: '{key.value}' is given twice, first on line {first.line}", "keep one of them")


def _too_deep(place: Place) -> Failure:
    return fail(place, f"this is nested over {MOST_DEPTH} deep", "check the brackets")


def _explain(error: yaml.YAMLError, text: str, path: str) -> Failure:
    problem, context = (
        getattr(error, "problem", None) or "an unreadable character",
        getattr(error, "context", None),
    )
    # An unclosed bracket or quote is noticed far below the line that has it.
    opened = context and re.search("flow|quoted|simple key", context)
    mark = getattr(error, "context_mark" if opened else "problem_mark", None)
    lines = text.rstrip("\n").split("\n")
    number = min(mark.line + 1 if mark else 1, len(lines))
    if "nesting depth" in problem:
        return _too_deep(Place(path, number))
    if re.match(r" *\t", lines[number - 1]):
        return fail(Place(path, number), "this line is indented with a tab", "YAML indents with spaces")
    hint = "check the brackets, quotes and indent; put a space after each ':', and quotes around text that holds ': '"
    return fail(Place(path, number), f"this is not valid YAML: {problem} {context or ''}".strip(), hint)
