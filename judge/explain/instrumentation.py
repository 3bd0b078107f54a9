"""Rewrites C or C++ so that probes/checked.c chooses what all fresh memory holds.

Each variable, allocation and missing return value gets a number, so that one build can be run
with any of them filled differently. Reads of the input are counted too.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from judge.explain.findings import Place
from judge.explain.source_file import SourceFile
from judge.languages import syntax
from judge.languages.syntax import Edit, after, before, callee, code, declared_name, field

# Without `int`, which contest programs like to redefine.
_DECLARATIONS = (
    "unsigned long judge_word(unsigned); void *judge_fill(unsigned, void *, unsigned long); "
    "void *judge_fill_block(unsigned, void *); signed judge_read(signed); "
    "void judge_use(const void *, unsigned long); char *judge_use_text(const void *); "
    "unsigned judge_length(unsigned, long); void judge_too_large(void); "
    "signed judge_scan_ints(const char *, ...) __attribute__((format(scanf, 1, 2))); "
)
_CPP_DECLARATIONS = (
    f'extern "C" {{ {_DECLARATIONS} }} template <class judge_T> judge_T *judge_fill_new('
    "unsigned judge_n, judge_T *judge_p) { return (judge_T *)judge_fill_block(judge_n, judge_p); } "
    # cin fails on a number that is too large, and leaves the nearest one that fits.
    "template <class judge_T> void judge_clamped(const judge_T &) {} "
    "inline void judge_clamped(const signed &judge_v) { "
    "if (judge_v == 2147483647 || judge_v < -2147483647) judge_too_large(); } "
)
_NUMBERS = ("primitive_type", "sized_type_specifier")
_PLAIN_DECLARATOR = re.compile(r"[\s*]*\w+\s*(\[.*\]\s*)*", re.DOTALL)
_NOT_FRESH = re.compile(r"\b(static|extern|register|const|constexpr|thread_local|typedef)\b")
_READERS = ("printf", "puts", "putchar", "fputs", "strlen", "strcmp", "atoi", "abs", "max", "min")
_PARTS = ("subscript_expression", "field_expression")
_Kind = Literal["variable", "array", "text", "block", "return"]


class FreshMemory(NamedTuple):
    kind: _Kind
    name: str
    place: Place


class Instrumentation:
    def __init__(self, sources: Iterable[SourceFile], is_cpp: bool, watched: Sequence[str] = ()):
        """The program aborts where it first reads marked memory through a `watched` name."""
        self.fresh: list[FreshMemory] = []
        self.edits: dict[str, list[Edit]] = {}
        self._is_cpp = is_cpp
        for source in sources:
            self._source = source
            edits = [*self._variables(), *self._blocks(), *self._returns()]
            if edits := edits + list(self._uses(watched) if watched else self._reads()):
                self.edits[source.name] = [self._declarations(edits), *edits]

    def _declarations(self, edits: list[Edit]) -> Edit:
        """After the leading #include lines, as a precompiled header must come before any code."""
        first = min(each.start for each in edits)
        (root,) = self._source.nodes("translation_unit")
        node = next(each for each in root.children if each.end_byte >= first)
        text = _CPP_DECLARATIONS if self._is_cpp else _DECLARATIONS
        own = f"{syntax.lines_of(node).start} {json.dumps(self._source.name, ensure_ascii=False)}"
        return before(node, f'\n#line 1 "judge-probe.h"\n{text}\n#line {own}\n')

    def _number(self, kind: _Kind, name: str, node: Node) -> int | None:
        """None outside a function."""
        function = next(syntax.above(node, "function_definition"), None)
        if function is None or re.search(r"\bconstexpr\b", code(function).partition("(")[0]):
            return None
        self.fresh.append(FreshMemory(kind, name, self._source.place(node)))
        return len(self.fresh) - 1

    def _variables(self) -> Iterator[Edit]:
        """`T a` becomes `T a, *judge_0 = fill(&a)`, which compiles only if it is a declaration."""
        jumps = self._is_cpp and bool(self._source.nodes("goto_statement"))
        scopes = ["compound_statement", "for_statement", *["case_statement"] * (not self._is_cpp)]
        for node in self._source.nodes("declaration"):
            if jumps or node.has_error or not node.parent or node.parent.type not in scopes:
                continue
            declarators = node.children_by_field_name("declarator")
            if _NOT_FRESH.search(code(node)[: declarators[0].start_byte - node.start_byte]):
                continue
            for each in filter(lambda e: _PLAIN_DECLARATOR.fullmatch(code(e)), declarators):
                yield from self._variable(each, field(node, "type"))

    def _variable(self, declarator: Node, type_: str) -> Iterator[Edit]:
        if declarator.type == "init_declarator":
            return
        name = declared_name(declarator)
        dimensions = sum(each.type == "array_declarator" for each in syntax.below(declarator))
        kind: _Kind = "variable" if not dimensions else "text" if type_ == "char" else "array"
        if (number := self._number(kind, name, declarator)) is not None:
            size = f"sizeof {name}"
            if self._is_cpp:
                size += f" * __is_trivial(__typeof__({name}{'[0]' * dimensions}))"
            length = f"sizeof {name} / sizeof {name}[0]" if dimensions == 1 else 0
            call = f"judge_fill(judge_length({number}, {length}), (void *)&{name}, {size})"
            yield after(declarator, f", *judge_{number} = (__typeof__(judge_{number})){call}")

    def _blocks(self) -> Iterator[Edit]:
        for node in self._source.nodes("call_expression", "new_expression"):
            if node.type == "call_expression":
                is_fresh, function = callee(node) == "malloc", "judge_fill_block"
            else:
                type_ = node.child_by_field_name("type")
                is_plain = re.fullmatch(r"new[\w\s]+\[[^\[\]]*\]", code(node))
                is_fresh = bool(is_plain and type_ and type_.type in _NUMBERS)
                function = "judge_fill_new"
            owner = next(syntax.above(node, "init_declarator", "assignment_expression"), None)
            if is_fresh and owner:
                name = field(owner, "left") or declared_name(owner)
                if (number := self._number("block", name, node)) is not None:
                    yield from (before(node, f"{function}({number}, "), after(node, ")"))

    def _returns(self) -> Iterator[Edit]:
        """In C, a missing return is a fault only if the value is used. In C++ it always is."""
        for node in () if self._is_cpp else self._source.nodes("function_definition"):
            body, type_ = node.child_by_field_name("body"), node.child_by_field_name("type")
            is_pointer = field(node, "declarator").startswith("*")
            is_number = type_ and type_.type in _NUMBERS and code(type_) != "void"
            name = declared_name(node)
            if body and (is_pointer or is_number) and name != "main" and not node.has_error:
                number = self._number("return", name, node.children[0])
                value = f"{'(void *)' * is_pointer}judge_word({number})"
                yield before(body.children[-1], f";return {value};")

    def _reads(self) -> Iterator[Edit]:
        for node in self._source.nodes("call_expression"):
            if field(node, "function") in ("scanf", "getchar"):
                yield from (before(node, "judge_read("), after(node, ")"))
            if re.match(r'scanf\("( ?%d)+",', code(node)):
                yield syntax.instead_of(node.children[0], "judge_scan_ints")
        for node in self._source.nodes("expression_statement"):
            if re.fullmatch(r"(std::)?cin(\s*>>\s*[\w\[\].]+)+\s*;", code(node)):
                stream, *targets = re.findall(r"[\w\[\].:]+", code(node))
                clamped = "".join(f"judge_clamped({each}), " for each in targets)
                checks = f", !{stream} && !{stream}.eof() && ({clamped}1)"
                read = node.children[0]
                yield from (before(read, "judge_read(-!("), after(read, f")){checks}"))

    def _uses(self, watched: Sequence[str]) -> Iterator[Edit]:
        """In C, an array may be read under any name, as it is passed to functions."""
        texts = {each.name for each in self.fresh if each.kind == "text"}
        pointer = "auto" if self._is_cpp else "__auto_type"
        opening, closing = [], []
        for name in self._source.nodes("identifier"):
            node = name
            while (whole := node.parent) and whole.type in _PARTS and whole.children[0] == node:
                node = whole
            is_watched = code(name) in watched or (node != name and not self._is_cpp)
            if not is_watched or not _is_read(node, self._is_cpp):
                continue
            if node == name and code(name) in texts:
                opening.append(before(node, "judge_use_text("))
                closing.append(after(node, ")"))
            elif node != name or not any(
                e.name == code(name) and e.kind == "array" for e in self.fresh
            ):
                opening.append(before(node, f"(*({{ {pointer} judge_p = &("))
                closing.append(after(node, "); judge_use(judge_p, sizeof *judge_p); judge_p; }))"))
        yield from (*opening, *closing)


def _is_read(node: Node, is_cpp: bool) -> bool:
    """Only where that is certain."""
    if not (parent := node.parent) or not next(syntax.above(node, "compound_statement"), None):
        return False
    match parent.type:
        case "assignment_expression":
            return field(parent, "operator") != "=" or node != parent.child_by_field_name("left")
        case "init_declarator":
            return node == parent.child_by_field_name("value") and "&" not in code(parent)
        case "binary_expression":
            return not is_cpp or field(parent, "operator") != ">>"
        case "argument_list" if parent.parent:
            # An array, or in C++ anything, may be passed in order to be filled.
            return callee(parent.parent) in _READERS
        case "parenthesized_expression" if parent.parent:
            return parent.parent.type.endswith("_statement") or _is_read(parent, is_cpp)
    return parent.type in (
        *("update_expression", "unary_expression", "conditional_expression", "cast_expression"),
        *(
            "return_statement",
            "condition_clause",
            "subscript_expression",
            "subscript_argument_list",
        ),
    )
