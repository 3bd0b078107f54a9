"""A source file's syntax tree, and edits that keep its lines where they are."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.registry import Language

LOOPS = (
    *("for_statement", "while_statement", "do_statement"),
    *("for_range_loop", "enhanced_for_statement"),
)
FUNCTIONS = ("function_definition", "method_declaration", "constructor_declaration")
CALLS = ("call_expression", "method_invocation", "call")
STRINGS = ("string_literal", "string")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def grammar_of(language: Language) -> str | None:
    grammar = "cpp" if language.family == "c" and language.id != "c" else language.family
    return grammar if grammar in ("c", "cpp", "java", "python") else None


def edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Insertions at one place keep their order."""
    parts, done = [], 0
    for start, end, text in sorted(edits, key=lambda each: each.start):
        parts += [data[done:start], text.encode()]
        done = max(done, end)
    return b"".join([*parts, data[done:]])


def below(root: Node) -> Iterator[Node]:
    """It and all its named descendants."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)


def above(node: Node, *types: str) -> Iterator[Node]:
    """Its ancestors of those types, the nearest first."""
    while parent := node.parent:
        node = parent
        if node.type in types:
            yield node


def code(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> str:
    return code(node.child_by_field_name(name))


def lines_of(node: Node) -> range:
    return range(node.start_point[0] + 1, node.end_point[0] + 2)


def callee(call: Node) -> str:
    """The function's name, without its object or namespace."""
    name = field(call, "name") or field(call, "function")
    return name.rpartition(".")[2].rpartition("::")[2]


def arguments(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return [each for each in listed.named_children if each.type != "comment"] if listed else []


def declared_name(node: Node) -> str:
    """Of a function, or of a declarator such as `*a[10]`."""
    while inner := node.child_by_field_name("declarator") or node.child_by_field_name("name"):
        node = inner
    return code(node)


def before(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.start_byte, text)


def after(node: Node, text: str) -> Edit:
    return Edit(node.end_byte, node.end_byte, text)


def instead_of(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, text)
