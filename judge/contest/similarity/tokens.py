"""A program's tokens, without its comments, imports and layout."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pygments import token as kinds
from pygments.lexers import get_lexer_by_name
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
_WORD = re.compile(r"//.*|(\w+|\S)")
_BATCH_CHARACTERS = 200_000


class Token(NamedTuple):
    text: str
    is_name: bool
    start: int
    end: int


# A function, or the code between two. No fingerprint spans two, so their order does not matter.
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
    pending: list[Node | Token | None] = [root]  # None ends a function
    while pending:
        node = pending.pop()
        if node is None:
            units.append([])
        elif isinstance(node, Token):
            units[-1].append(node)
        elif (kind := node.type) in _PUNCTUATION or kind in _IGNORED or _is_docstring(node, kind):
            continue
        elif kind == "preproc_arg":  # a macro's body is not parsed
            words = _WORD.finditer(text, node.start_byte, node.end_byte)
            kept = (each for each in words if each[1] and each[1] not in _PUNCTUATION)
            units[-1] += (Token(each[0], each[0].isidentifier(), *each.span()) for each in kept)
        elif node.child_count and kind != "string_content":
            if kind in FUNCTIONS:
                units.append([])
                pending.append(None)
            elif kind in _CLOSED:
                pending.append(Token("}", False, node.end_byte, node.end_byte))
            pending += reversed(node.children)
        elif word := text[node.start_byte : node.end_byte].strip():
            is_name = kind.endswith("identifier")
            units[-1].append(Token(word, is_name, node.start_byte, node.end_byte))
    return [unit for unit in units if unit]


def _is_docstring(node: Node, kind: str) -> bool:
    return kind == "expression_statement" and [each.type for each in node.children] == ["string"]


def lexed(text: str, language: str) -> list[Unit]:
    """For a language without a grammar. One that Pygments does not know is read like Java."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("java")
    tokens = []
    kind: Any
    for start, kind, value in lexer.get_tokens_unprocessed(text + "\n"):
        if kind in kinds.Comment or kind in kinds.String.Doc:
            continue
        # Lexers join neighbouring signs, and leave some names as plain text.
        for word in re.finditer(r"\w+|\S", value):
            if word[0] not in _PUNCTUATION:
                is_name = word[0].isidentifier() and (kind in kinds.Name or kind in kinds.Text)
                tokens.append(Token(word[0], is_name, start + word.start(), start + word.end()))
    return [tokens] if tokens else []
