"""The syntax trees of a file and of its macros, whose bodies the grammar leaves as plain text.

The grammars of C and C++ do not know what a name stands for, and misread two common things. So
those are parsed with a stand-in of the same length: `if` for the name of a macro that starts a
loop, as in `rep(i, n) x++;`, and `|` for a `<` that follows a variable, as in `f(a<b, c>d);`.
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.parsing import parse_limited
from judge.languages.syntax import Edit, below, code, field

_DEFINITIONS = ("preproc_def", "preproc_function_def")
_OPENING, _CLOSING = b"void f() {", b"\n;}"
_CALL = re.compile(rb"\b(?!if)\w{2,}+(?=[ \t]*+\()")
# A variable may be named like a template, as `pair` is, so a type after the `<` rules it out.
_LESS = re.compile(rb"\b(\w++)(\s*+)<(?![<=]|\s*(?:int|long|char|bool|double)\b(?!\s*\())")
_FIRST_WORD = re.compile(r"\s*(\w*)")
# A name directly below a node whose type ends in one of these is a variable's.
_ABOVE_VARIABLES = (
    *("declaration", "init_declarator", "pointer_declarator", "reference_declarator"),
    *("binding_declarator", "for_range_loop", "argument_list", "preproc_params"),
)


class Fragment(NamedTuple):
    """The whole file, or the body of one macro."""

    tree: Node
    start: int  # in the file
    end: int
    shift: int = 0  # from an offset in the tree to one in the file

    def word(self, node: Node, data: bytes) -> str:
        """A token as the file `data` has it, and not its stand-in. Empty for any other node."""
        start, end = node.start_byte + self.shift, node.end_byte + self.shift
        return "" if node.child_count else data[start:end].decode(errors="replace")

    def in_file(self, edit: Edit) -> Edit | None:
        """None if it touches what was put around a macro's body."""
        start, end = edit.start + self.shift, edit.end + self.shift
        return Edit(start, end, edit.text) if self.start <= start and end <= self.end else None


def fragments_of(data: bytes, grammar: str, seconds: float) -> list[Fragment] | None:
    """None if parsing takes too much."""
    if not (trees := parse_limited([data], grammar, seconds)):
        return None
    nodes = list(below(trees[0]))
    macros = [each for each in nodes if each.type in _DEFINITIONS]
    spans = [body.byte_range for each in macros for body in each.children_by_field_name("value")]
    plain = _with_plain_loops(data, macros)
    plain = _with_plain_comparisons(plain, nodes) if grammar == "cpp" else plain
    if spans or plain != data:
        bodies = (_OPENING + plain[start:end] + _CLOSING for start, end in spans)
        if not (trees := parse_limited([plain, *bodies], grammar, seconds)):
            return None
    pairs = zip(trees[1:], spans, strict=True)
    parts = (Fragment(tree, start, end, start - len(_OPENING)) for tree, (start, end) in pairs)
    return [Fragment(trees[0], 0, len(data)), *parts]


def _with_plain_loops(data: bytes, macros: list[Node]) -> bytes:
    keywords, loops = ("for", "while"), set[str]()
    for macro in macros:
        first = _FIRST_WORD.findall(field(macro, "value"))[0]
        if macro.type == "preproc_function_def" and (first in keywords or first in loops):
            loops.add(field(macro, "name"))
    return _CALL.sub(lambda m: b"if".ljust(len(m[0])) if m[0].decode() in loops else m[0], data)


def _with_plain_comparisons(data: bytes, nodes: list[Node]) -> bytes:
    variables = {
        code(name).encode()
        for node in nodes
        if node.type.endswith(_ABOVE_VARIABLES) and not node.type.startswith("using")
        for name in node.named_children
        if name.type in ("identifier", "field_identifier")
    }
    return _LESS.sub(lambda m: m[1] + m[2] + b"|" if m[1] in variables else m[0], data)
