"""A program's tokens, without its comments, imports and layout."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword
from pygments.util import ClassNotFound
from tree_sitter import Node

from judge.languages.parsing import parse_limited
from judge.languages.syntax import FUNCTIONS, LOOPS

# These say little, and formatters add and remove some.
_PUNCTUATION = {*"(){};,.\"'`\\", ""}
_IGNORED = {
    *("comment", "line_comment", "block_comment", "line_continuation", "modifiers", "throws"),
    *("preproc_include", "using_declaration", "package_declaration", "import_declaration"),
    *("import_statement", "import_from_statement", "string_start", "string_end"),
}
_CLOSED = {*LOOPS, "if_statement"}
# A macro's body is one leaf of the tree. So is `-1`, but not `- 1`.
_UNPARSED = ("preproc_arg", "number_literal")
_WORD = re.compile(r"//.*|(\w+|\S)")
_COMMENTS = {
    "// a": "//.*",
    "/* a */": r"/\*(?s:.*?)(?:\*/|\Z)",
    "# a": r"(?<![${])#.*",
    "-- a": "--.*",
}
_BATCH_CHARACTERS = 200_000


class Token(NamedTuple):
    text: str
    is_name: bool
    start: int
    end: int


# A function, or all the code outside them. No fingerprint spans two, so they can be reordered.
Unit = list[Token]


def parsed(texts: Sequence[str], grammar: str) -> Iterator[list[Unit]]:
    """For each text. One that is too costly to parse has no tokens."""
    if len(texts) == 1 or sum(map(len, texts)) <= _BATCH_CHARACTERS:
        # With one byte for each character, the tree's offsets are those of the text.
        data = [re.sub(r"[^\0-\x7f]", "_", text).encode() for text in texts]
        if (trees := parse_limited(data, grammar, seconds=1)) is not None:
            yield from map(units_of, trees, texts)
            return
    if len(texts) <= 1:
        yield from ([] for _ in texts)
    else:
        yield from parsed(texts[: len(texts) // 2], grammar)
        yield from parsed(texts[len(texts) // 2 :], grammar)


def units_of(root: Node, text: str) -> list[Unit]:
    units: list[Unit] = [[]]
    pending: list[tuple[Node | Token, Unit]] = [(root, units[0])]
    while pending:
        node, unit = pending.pop()
        if isinstance(node, Token):
            unit.append(node)
        elif _is_ignored(node, kind := node.type):
            continue
        elif kind in _UNPARSED:
            words = _WORD.finditer(text, node.start_byte, node.end_byte)
            kept = (each for each in words if each[1] and each[1] not in _PUNCTUATION)
            unit += (Token(each[0], each[0].isidentifier(), *each.span()) for each in kept)
        elif node.child_count and kind != "string_content":
            if kind in FUNCTIONS:
                units.append(unit := [])
            elif kind in _CLOSED:
                pending.append((Token("}", False, node.end_byte, node.end_byte), unit))
            pending += [(child, unit) for child in reversed(node.children)]
        elif word := text[node.start_byte : node.end_byte].strip():
            # C's grammar takes TRUE for a constant, but programs define it, and can rename it.
            is_name = kind.endswith("identifier") or kind in ("true", "false")
            unit.append(Token(word, is_name, node.start_byte, node.end_byte))
    return [unit for unit in units if unit]


def _is_ignored(node: Node, kind: str) -> bool:
    if kind == "expression_statement":  # a docstring
        return [each.type for each in node.children] == ["string"]
    if kind == "declaration":  # a prototype, which comes with moving a function
        inner = node.child_by_field_name("declarator")
        while inner and inner.type == "pointer_declarator":
            inner = inner.child_by_field_name("declarator")
        if inner and inner.type == "function_declarator":
            return node.parent is not None and node.parent.type == "translation_unit"
    return kind in _PUNCTUATION or kind in _IGNORED


def lexed(texts: Sequence[str], language: str) -> Iterator[list[Unit]]:
    """For a language without a grammar. Pygments is only asked what its comments and keywords
    are, because some lexers take minutes over a stranger's unclosed string."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("java")

    @cache
    def is_a(sample: str, kind: Any) -> bool:
        return next(iter(lexer.get_tokens(sample)))[0] in kind

    comments = [each for sample, each in _COMMENTS.items() if is_a(sample, Comment)]
    # A string may hold a comment's sign.
    pieces = re.compile("|".join([*comments, r"""("(?:\\.|[^"\\\n])*+"?|'.'|\w+|\S)"""]))
    for text in texts:
        tokens = []
        for piece in (each for each in pieces.finditer(text) if each[1]):
            for word in re.compile(r"\w+|\S").finditer(text, *piece.span()):
                if word[0] not in _PUNCTUATION:
                    is_name = word[0].isidentifier() and not is_a(word[0][:20], Keyword)
                    tokens.append(Token(word[0], is_name, *word.span()))
        yield [tokens] if tokens else []
