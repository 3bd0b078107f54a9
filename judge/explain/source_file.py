"""A submission's file, with its syntax tree."""

from collections.abc import Iterator, Mapping

from tree_sitter import Node

from judge.explain.findings import Place
from judge.languages.parsing import parse_limited
from judge.languages.registry import Language
from judge.languages.syntax import below, callee, field, grammar_of, lines_of
from judge.model.units import KB

# Every node is kept and searched many times, within an explanation's few seconds.
_MAX_PARSED_BYTES = 128 * KB


class SourceFile:
    def __init__(self, name: str, data: bytes, tree: Node | None):
        self.name, self.data = name, data
        self._lines = data.split(b"\n")
        self.line_count = len(self._lines)
        self._nodes = list(below(tree)) if tree else []

    def nodes(self, *types: str) -> list[Node]:
        """In the order of the text."""
        return [each for each in self._nodes if each.type in types]

    def place(self, node: Node) -> Place:
        return Place(self.name, lines_of(node).start)

    def line(self, number: int | None) -> str:
        found = self._lines[number - 1 : number] if number else []
        return b"".join(found).decode(errors="replace").rstrip()

    def macro_calls(self) -> Iterator[tuple[Node, str]]:
        """The statements that are one call of a macro, each as that call and the macro's text."""
        macros = {field(e, "name"): field(e, "value") for e in self.nodes("preproc_function_def")}
        for call in self.nodes("call_expression") if macros else ():
            statement = call.parent
            if callee(call) in macros and statement and statement.type == "expression_statement":
                yield call, macros[callee(call)]


def source_files(files: Mapping[str, bytes], language: Language) -> dict[str, SourceFile]:
    """In a language without a grammar, or if parsing takes too much, they have no nodes."""
    small = {name: data for name, data in files.items() if len(data) <= _MAX_PARSED_BYTES}
    grammar = grammar_of(language)
    parsed = parse_limited([*small.values()], grammar) if grammar else None
    trees = dict(zip(small, parsed, strict=True)) if parsed else {}
    return {name: SourceFile(name, data, trees.get(name)) for name, data in files.items()}
