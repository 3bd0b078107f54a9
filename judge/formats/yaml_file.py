"""YAML in which every value stays text and knows its line, so errors can point to it."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, Union

import yaml
from msgspec import Struct, structs

from judge.model import N_, InputError, Text, Translations, external, msg
from judge.model.units import MB, format_bytes, parse_bytes, parse_seconds
from judge.storage.reading import read_text

MAX_BYTES = MB
MAX_DEPTH = 32
MAX_VALUES = 100_000  # with every alias expanded
MAX_EXPANDED_BYTES = 8 * MB

Choice = TypeVar("Choice", bound=str)
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Value = Union[str, list["Node"], dict[str, "Node"]]  # noqa: UP007 - forward references


def suggestion(word: str, choices: Iterable[str]) -> Text:
    import difflib

    choices = list(choices)
    folded = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower(), folded, n=1):
        return msg("did you mean {0}?", folded[close[0]])
    return msg("choose from {0}", ", ".join(choices[:30])) if choices else msg("there are none")


class Node(Struct, frozen=True):
    value: _Value
    path: Path
    line: int
    key: str = ""
    quoted: bool = False

    def error(self, template: str, *arguments: object) -> InputError:
        return InputError(msg(template, *arguments), self.path, self.line)

    def invalid(self, remedy: Text) -> InputError:
        return self.error("{0} cannot be {1!r}; {2}", self.name, self.value, remedy)

    @property
    def name(self) -> Text:
        return self.key or msg("the file")

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.value in ("", "~", "null", "Null", "NULL")

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("{0} must be text; put it in quotes or after a |", self.name)
        return self.value

    def items(self) -> list["Node"]:
        """A list. A single value counts as a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.is_null else [self]

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def mapping(self, keys: Collection[str] | None = None, short: str | None = None) -> "Fields":
        """With `short`, a value that is not a mapping stands for that one key."""
        if short is not None and not isinstance(self.value, dict):
            return {short: self}
        if self.is_null:
            return {}
        if not isinstance(self.value, dict):
            hint = msg(", such as `{0}: …`", next(iter(keys))) if keys else ""
            raise self.error("{0} must hold `key: value` lines{1}", self.name, hint)
        for key, node in self.value.items():
            if keys is not None and key not in keys:
                raise node.error("unknown key {0!r}; {1}", key, _key_hint(key, keys))
        return self.value

    def choice(self, choices: Collection[Choice]) -> Choice:
        for choice in choices:
            if choice.lower() == self.text().strip().lower():
                return choice
        raise self.invalid(suggestion(self.text(), choices))

    def flag(self) -> bool:
        return self.choice(("true", "false", "yes", "no")) in ("true", "yes")

    def number(self, low: float = 0, high: float = 1e15) -> float:
        with suppress(ValueError):
            if low <= (number := float(self.text())) <= high:
                return number
        raise self.error("{0} must be a number from {1} to {2}", self.name, f"{low:g}", f"{high:g}")

    def seconds(self) -> float:
        seconds = parse_seconds(self.text())
        if seconds is None or not 0.001 <= seconds <= 3600:
            raise self.invalid(msg("write a time from 1ms to 3600s, such as 2s or 500ms"))
        return seconds

    def size(self, low: int, high: int) -> int:
        size = parse_bytes(self.text())
        if size is None or not low <= size <= high:
            span = msg("{0} to {1}", format_bytes(low), format_bytes(high))
            raise self.invalid(msg("write a size from {0}, such as 256MB", span))
        return size


Fields = dict[str, Node]


def _key_hint(key: str, keys: Collection[str]) -> Text:
    return msg("use the ASCII colon and a space, not ：") if "：" in key else suggestion(key, keys)


def check_format(fields: dict[str, Node], newest: int = 1) -> None:
    node = fields.get("format")
    if node and node.number(low=1) > newest:
        raise node.error("format {0} is newer than this judge can read; upgrade judge", node.value)


def load(path: Path) -> Node:
    text = read_text(path, MAX_BYTES, msg("a YAML file"))
    try:
        return _Composer(path).compose(yaml.parse(text, Loader=_Loader))
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text, path) from None
    except yaml.reader.ReaderError as error:
        place = Node("", path, text.count("\n", 0, text.find(chr(error.character))) + 1)
        code = f"U+{error.character:04X}"
        raise place.error("bad YAML: remove the control character {0}", code) from None


def _explain(error: yaml.MarkedYAMLError, text: str, path: Path) -> InputError:
    marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    lines = text.split("\n")
    unclosed = "flow" in f"{error.context}" or "quoted" in f"{error.context}"
    number = marks[-1] if unclosed or "simple key" in f"{error.context}" else marks[0]
    nearby = "\n".join(lines[max(number - 1, 0) : number + 1])
    if "nesting" in f"{error.problem}":  # libyaml reads ahead, and has a limit of its own
        remedy = msg("it is nested more than {0} deep, so flatten it", MAX_DEPTH)
    elif "\t" in nearby:
        remedy = msg("indent with spaces, not tabs")
    elif unclosed and re.search(r"[{\[].* \{\w+\}", nearby):
        remedy = msg("inside brackets, put text that holds {{…}} in quotes")
    elif unclosed:
        remedy = msg("close the bracket or the quotation mark that opens here")
    elif "：" in nearby:
        remedy = msg("after a key, use the ASCII colon and a space, not ：")
    elif "\xa0" in nearby or "\u3000" in nearby:
        remedy = msg("replace the no-break or full-width spaces with plain ones")
    else:
        remedy = msg("check the indentation; quote text that holds `: ` or starts with a symbol")
    message = msg("bad YAML: {0}; {1}", external(error.problem), remedy)
    return InputError(message, path, min(number + 1, len(lines)))


class _Composer:
    """Builds nodes from events, so that it can stop at a limit before memory runs out."""

    def __init__(self, path: Path):
        self._path = path
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = 0
        self._characters = 0

    def compose(self, events: Iterable[yaml.Event]) -> Node:
        self._events = iter(events)
        documents = [self._node(e, 0) for e in self._events if isinstance(e, yaml.NodeEvent)]
        documents = [each for each in documents if not each.is_null]
        if len(documents) > 1:
            raise documents[1].error("a second YAML document starts here; remove the `---`")
        return documents[0] if documents else Node("", self._path, 1)

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        line = event.start_mark.line + 1
        error = Node("", self._path, line).error
        if depth > MAX_DEPTH:
            raise error("nested more than {0} deep; flatten it", MAX_DEPTH)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise error("*{0} refers to no anchor; quote text that starts with *", event.anchor)
            node, values, characters = self._anchors[event.anchor]
            self._count(values, characters, line)
            return node
        before = self._values, self._characters
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, self._path, line, quoted=bool(event.style))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(list(self._children(depth)), self._path, line)
        else:
            node = Node(self._pairs(list(self._children(depth))), self._path, line)
        self._count(1, len(node.value), line)
        if event.anchor:
            grown = self._values - before[0], self._characters - before[1]
            self._anchors[event.anchor] = (node, *grown)
        return node

    def _children(self, depth: int) -> Iterable[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _pairs(self, nodes: list[Node]) -> dict[str, Node]:
        pairs: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, node in zip(nodes[::2], nodes[1::2], strict=True):
            if not isinstance(key.value, str):
                raise key.error("a key must be text; quote text that starts with {{ or [")
            if key.value == "<<":
                for source in node.items():
                    merged = source.mapping() | merged
            elif key.value in pairs:
                text = N_("the key {0!r} is repeated from line {1}; remove one")
                raise key.error(text, key.value, pairs[key.value].line)
            else:
                pairs[key.value] = _named(node, key.value, key.line)
        return merged | pairs

    def _count(self, values: int, characters: int, line: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_EXPANDED_BYTES:
            limit = msg("{0} values or {1} MB", MAX_VALUES, MAX_EXPANDED_BYTES // MB)
            text = N_("with its aliases expanded, the file exceeds the limit of {0}; simplify it")
            raise InputError(msg(text, limit), self._path, line)


def _named(node: Node, key: str, line: int) -> Node:
    value = node.value
    if isinstance(value, list):
        value = [structs.replace(each, key=key) for each in value]
    return structs.replace(node, value=value, line=line, key=key)


def translations(node: Node) -> Translations:
    versions = node.mapping(short="")
    for code, version in versions.items():
        if not re.fullmatch(r"([a-z]{2,3}(-\w+)?)?", code):
            raise version.error(
                "{0!r} is not a language code such as zh or en; quote the text", code
            )
        if not version.text().strip():
            raise version.error("{0} is empty; write some text", node.key)
    if not versions:
        raise node.error("{0} is empty; write some text", node.key)
    return {code: version.text().strip() for code, version in versions.items()}
