"""Finding the package, the public type and the entry classes of a Java source.

The declarations come from its syntax tree. The grammar rejects some of what javac accepts, and
parsing has limits, so a source without a clean tree has its tokens scanned for them instead.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.jvm import Outline, package_in, tokens_of
from judge.languages.parsing import parse_limited
from judge.languages.syntax import code, field

_UNICODE_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_UNUSUAL_IN_NAME = re.compile(r"(?<=[\w$])[^\w\s!-~]+")
_KEYWORDS = ("class", "interface", "enum", "record")
_TYPES = tuple(f"{kind}_declaration" for kind in (*_KEYWORDS, "annotation_type"))
# No file can be named after a longer one. The limits keep the work linear.
_MAX_CLASS_NAME, _MAX_PACKAGE_NAME = 255, 4096


class _Package(NamedTuple):
    name: str


class _PublicType(NamedTuple):
    name: str


class _Main(NamedTuple):
    owner: str  # empty outside any class
    rank: int


_Declaration = _Package | _PublicType | _Main


def outlines_of(sources: Sequence[bytes]) -> list[Outline]:
    texts = [as_javac_reads(each) for each in sources]
    is_plain = len(texts) == 1 and _is_plain(texts[0])
    trees = None if is_plain else parse_limited([text.encode() for text in texts], "java")
    return [outline_of(text, trees[index] if trees else None) for index, text in enumerate(texts)]


def _is_plain(text: str) -> bool:
    """With one `main`, in the usual words. A parser's process takes longer than compiling it."""
    tokens = tokens_of(text)
    return tokens.count("main") == 1 and "public static void main ( String" in " ".join(tokens)


def as_javac_reads(data: bytes) -> str:
    """With Unicode escapes replaced, plain line ends, and no invisible characters in names."""

    def visible(found: re.Match[str]) -> str:
        return "".join(e for e in found[0] if unicodedata.category(e) not in ("Cc", "Cf"))

    text = data.decode(errors="replace")
    text = _UNICODE_ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else m[0], text)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _UNUSUAL_IN_NAME.sub(visible, text.replace("\r", "\n"))


def outline_of(text: str, tree: Node | None) -> Outline:
    package, public_type, mains = "", None, defaultdict[int, list[str]](list)
    for found in _parsed(tree) if tree and not tree.has_error else _scanned(tokens_of(text)):
        if isinstance(found, _Package):
            package = package or found.name[:_MAX_PACKAGE_NAME]
        elif isinstance(found, _PublicType):
            public_type = public_type or found.name
        else:
            mains[found.rank].append(found.owner)
    if any("" in owners for owners in mains.values()):  # a compact file, which is itself the class
        name = "CompactMain" if "Main" in tokens_of(text) else "Main"
        return Outline(package, name, [name])
    return Outline(package, public_type, mains[max(mains, default=0)])


def _parsed(tree: Node) -> Iterator[_Declaration]:
    pending = [("", tree, each) for each in reversed(tree.named_children)]
    while pending:
        owner, parent, node = pending.pop()
        members, name = [], field(node, "name")
        if node.type == "package_declaration":
            yield _Package(package_in(tokens_of(code(node))))
        elif node.type in _TYPES:
            if not owner and "public" in _modifiers(node):
                yield _PublicType(name)
            owner, members = _binary_name(owner, name), node.children_by_field_name("body")
        elif node.type.endswith(("_body", "_body_declarations")):
            members = node.named_children
        elif (node.type, field(node, "type"), name) == ("method_declaration", "void", "main"):
            parameters = _parameters(tokens_of(field(node, "parameters")), 0)
            yield _Main(owner, _rank(_modifiers(node), parameters, parent.type == "interface_body"))
        pending += ((owner, node, each) for each in reversed(members))


def _modifiers(declaration: Node) -> set[str]:
    lists = (each for each in declaration.children if each.type == "modifiers")
    return {word.type for each in lists for word in each.children}


def _scanned(tokens: list[str]) -> Iterator[_Declaration]:
    yield _Package(package_in(tokens))
    scopes: list[tuple[str, str] | None] = []  # a type's keyword and binary name; None for code
    declared, modifiers, parentheses = None, set[str](), 0
    for index, token in enumerate(tokens):
        if token in ("(", ")"):
            parentheses = max(0, parentheses + (1 if token == "(" else -1))
        elif parentheses:
            continue  # an annotation's arguments and a lambda's body declare nothing we can start
        elif token in ("{", "}", ";"):
            if token == "{":
                scopes.append(declared)
            elif token == "}":
                del scopes[-1:]
            declared, modifiers = None, set()
        elif scope := scopes[-1] if scopes else ("", ""):
            keyword, owner = scope
            if _declares_type(tokens, index):
                declared = token, _binary_name(owner, tokens[index + 1])
                if not owner and "public" in modifiers:
                    yield _PublicType(tokens[index + 1])
            elif tokens[index : index + 3] == ["void", "main", "("]:
                parameters = _parameters(tokens, index + 2)
                yield _Main(owner, _rank(modifiers, parameters, keyword == "interface"))
            modifiers.add(token)


def _declares_type(tokens: list[str], index: int) -> bool:
    if tokens[index] not in _KEYWORDS or tokens[index - 1 : index] == ["."]:
        return False
    name, after = [*tokens[index + 1 : index + 3], "", ""][:2]
    is_name = not name.isascii() or name.replace("$", "_").isidentifier()
    return is_name and (tokens[index] != "record" or after in ("(", "<"))


def _binary_name(owner: str, name: str) -> str:
    return (f"{owner}${name}" if owner else name)[:_MAX_CLASS_NAME]


def _parameters(tokens: list[str], opening: int) -> list[str]:
    """The tokens in these parentheses, without the arguments of annotations."""
    found, depth = [], 0
    for index in range(opening, len(tokens)):
        if tokens[index] in ("(", ")"):
            if not (depth := depth + (1 if tokens[index] == "(" else -1)):
                break
        elif depth == 1:
            found.append(tokens[index])
    return found


def _rank(modifiers: set[str], parameters: list[str], in_interface: bool) -> int:
    """2 if every JVM can start this main, 1 if one from version 25 on can, and else 0."""
    dimensions = parameters.count("[") + "".join(parameters).count("...")
    takes_strings = "String" in parameters and dimensions == 1 and not {",", "<"} & {*parameters}
    if "private" in modifiers or (parameters and not takes_strings):
        return 0
    is_public = in_interface or "public" in modifiers
    return 2 if takes_strings and is_public and "static" in modifiers else 1
