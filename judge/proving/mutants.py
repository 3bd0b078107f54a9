"""Small, plausible mistakes, written into a correct program."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec import Struct, structs
from tree_sitter import Node

from judge.languages.fragments import Fragment, fragments_of
from judge.languages.layout import as_utf8
from judge.languages.registry import Language
from judge.languages.syntax import (
    STRINGS,
    Edit,
    after,
    arguments,
    callee,
    code,
    edited,
    field,
    grammar_of,
    instead_of,
)
from judge.model import InputError, msg
from judge.model.evidence import Change
from judge.model.submission import Source

_PARSING_SECONDS = 10
_NOT_CODE = ("import_", "package_", "using_declaration", "preproc_include", "preproc_params")
_NAMES = ("identifier", "field_identifier")
_DECLARING = ("declarator", "declaration", "definition", "parameter", "parameters")
_OPERATIONS = (
    *("binary_expression", "assignment_expression"),
    *("binary_operator", "comparison_operator", "augmented_assignment", "boolean_operator"),
)
_OPPOSITES = {"<": "<=", ">": ">=", "==": "!=", "+": "-", "+=": "-="}
_OPPOSITES |= {"min": "max", "MIN": "MAX", "min_element": "max_element"}
_SWAPS = _OPPOSITES | {second: first for first, second in _OPPOSITES.items()}
_CONNECTIVES = ("&&", "||", "and", "or")
_NUMBERS = ("number_literal", "decimal_integer_literal", "integer")
_INTEGER = re.compile(r"([-+]?)(0|[1-9](?:['_]?\d){0,18})([uUlL]*)")
# The exit status, and the names of descriptors and streams, say nothing of the tests.
_SYSTEM_CALL = re.compile(r"\b(tie|sync_with_stdio|exit|open)$")
_WORDS = (*_NAMES, "type_identifier", "primitive_type", "number_literal", "long")
_NARROWER = {
    "c": {"int64_t": "int32_t", "uint64_t": "uint32_t", "__int128": "long long"}
    | {"double": "float", "1LL": "1"},
    "java": {"long": "int", "Long": "Integer", "nextLong": "nextInt", "parseLong": "parseInt"},
}
_LONG = re.compile(r"\blong([ \t]+long)?([ \t]+int)?\b")
_LONG_FORMAT = re.compile(rb"(?<=%)(ll?|I64)(?=[duf])")
_CONSTANTS = {"python": ("False", "True"), "c": ("0", "1"), "java": ("false", "true")}

# Given a node, its text if it is a token, and the family: the edits that could each be made.
_Rule = Callable[[Node, str, str], Iterable[Edit]]


class Mutant(Struct, frozen=True):
    """Holds only its edits, as a long program has thousands of mutants."""

    original: Source
    file: str
    data: bytes
    edits: tuple[Edit, ...]

    @property
    def source(self) -> Source:
        files = self.original.files | {self.file: edited(self.data, self.edits)}
        return structs.replace(self.original, files=files)

    @property
    def change(self) -> Change:
        texts = (each.decode().split("\n") for each in (self.data, edited(self.data, self.edits)))
        pairs = enumerate(zip(*texts, strict=True), 1)
        (line, old, new), *others = [(line, old, new) for line, (old, new) in pairs if old != new]
        return Change(self.file, line, old.strip(), new.strip(), len(others))


def can_mutate(language: Language) -> bool:
    return grammar_of(language) is not None


def mutants_of(source: Source, language: Language) -> Iterator[Mutant]:
    grammar = grammar_of(language)
    for name, stored in source.files.items():
        data = as_utf8(stored, language)
        if not (grammar and data and (len(source.files) == 1 or language.owns(name))):
            continue
        if (fragments := fragments_of(data, grammar, _PARSING_SECONDS)) is None:
            raise InputError(msg("parsing it for mutants takes too much time or memory"), name)
        for edits in dict.fromkeys(_edit_sets(data, fragments, language.family)):
            yield Mutant(source, name, data, edits)


def _edit_sets(data: bytes, fragments: list[Fragment], family: str) -> Iterator[tuple[Edit, ...]]:
    nodes = [(e, part.word(e, data), part) for part in fragments for e in _code_below(part.tree)]

    def edits_by(rule: _Rule) -> Iterator[Edit]:
        for node, word, part in nodes:
            for edit in filter(None, map(part.in_file, rule(node, word, family))):
                old = data[edit.start : edit.end]
                if b"\n" not in old and old != edit.text.encode():  # lines keep their numbers
                    yield _apart(edit, data)

    if narrowings := sorted(edits_by(_narrowings)):
        yield *narrowings, *edits_by(_narrower_formats)
        by_line = defaultdict(list)
        for edit in narrowings:
            by_line[data.rfind(b"\n", 0, edit.start)].append(edit)
        yield from map(tuple, by_line.values())
    rules = _swaps, _off_by_one, _dropped_operands, _constant_conditions
    yield from ((edit,) for edit in chain.from_iterable(map(edits_by, rules)))


def _code_below(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        if not (node := pending.pop()).type.startswith(_NOT_CODE):
            yield node
            parts = ("condition", "name") if node.type.startswith("preproc_") else ()
            skipped = [node.child_by_field_name(each) for each in parts]
            pending += (each for each in reversed(node.children) if each not in skipped)


def _apart(edit: Edit, data: bytes) -> Edit:
    """With a blank where it would join two words, as in `if(a):` to `ifFalse:`."""

    def joins(left: bytes, right: bytes) -> bool:
        return bool(re.fullmatch(rb"\w\w", left[-1:] + right[:1]))

    if data[edit.start : edit.end].isalnum():  # a word, or a part of a format
        return edit
    previous, following = data[max(0, edit.start - 1) : edit.start], data[edit.end : edit.end + 1]
    text = " " * joins(previous, edit.text.encode() or following) + edit.text
    return edit._replace(text=text + " " * joins(edit.text.encode(), following))


def _swaps(node: Node, word: str, family: str) -> Iterator[Edit]:
    if word in _SWAPS and (owner := node.parent):
        if node.type in _NAMES:
            is_value = node == owner.child_by_field_name("value")
            is_used = is_value or not owner.type.endswith(_DECLARING)
        else:
            joins_text = "+" in word and any(each.type in STRINGS for each in owner.children)
            is_used = owner.type in _OPERATIONS and not joins_text
        if is_used:
            yield instead_of(node, _SWAPS[word])


def _off_by_one(node: Node, word: str, family: str) -> Iterator[Edit]:
    if node.type in _NUMBERS and (found := _INTEGER.fullmatch(word)):
        call = node.parent and node.parent.parent
        if not (call and _SYSTEM_CALL.search(callee(call)) and node in arguments(call)[:1]):
            number = int(found[2].replace("'", ""))
            for other in (number - 1, number + 1) if number else (1,):
                yield instead_of(node, f"{found[1]}{other}{found[3]}")
    elif node.type == "call" and field(node, "function") == "range":
        given = arguments(node)
        if len(given) in (1, 2) and given[-1].type != "list_splat":
            yield after(given[-1], " - 1")


def _narrowings(node: Node, word: str, family: str) -> Iterator[Edit]:
    sized = "sized_type_specifier"
    if node.type == sized and "double" not in code(node) and (found := _LONG.search(code(node))):
        yield instead_of(node, code(node).replace(found[0], "int", 1))
    elif node.type in _WORDS and (narrow := _NARROWER.get(family, {}).get(word)):
        is_long_double = word == "double" and node.parent and node.parent.type == sized
        yield from () if is_long_double else [instead_of(node, narrow)]


def _narrower_formats(node: Node, word: str, family: str) -> Iterator[Edit]:
    if family == "c" and node.type == "string_literal":
        for found in _LONG_FORMAT.finditer(node.text or b""):
            yield Edit(node.start_byte + found.start(), node.start_byte + found.end(), "")


def _dropped_operands(node: Node, word: str, family: str) -> Iterator[Edit]:
    if node.type in _OPERATIONS and (operator := field(node, "operator")) in _CONNECTIVES:
        left, right = (node.child_by_field_name(side) for side in ("left", "right"))
        if left and right:
            yield Edit(left.end_byte, right.end_byte, "")
            if field(left, "operator") != operator:  # a chain loses one operand at a time
                yield Edit(left.start_byte, right.start_byte, "")


def _constant_conditions(node: Node, word: str, family: str) -> Iterator[Edit]:
    condition = node.next_named_sibling if node.type == word and word in ("if", "elif") else None
    if condition and family != "python":  # within the parentheses, after any declaration
        condition = next((e for e in reversed(condition.named_children) if not e.is_extra), None)
    if condition and "__name__" not in code(condition):
        yield from (instead_of(condition, constant) for constant in _CONSTANTS[family])
