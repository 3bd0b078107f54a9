"""Programs that end by themselves, with an exit code other than 0."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.findings import NOWHERE, Fault
from judge.explain.rerun import Rerunner
from judge.explain.source_file import SourceFile
from judge.languages import syntax
from judge.model import msg
from judge.model.explanation import Finding, FindingKind


def exit_code_findings(rerunner: Rerunner) -> list[Finding]:
    """At the statement that gives this code, if only one can."""
    if rerunner.program.exception_in(rerunner.failed.error_text):
        return []
    if not (status := rerunner.again.run.exit_code):
        return []
    places = []
    for source in rerunner.sources.values():
        for main in filter(_is_main, source.nodes("function_definition")):
            if (type_ := syntax.field(main, "type")) in ("void", "float", "double"):
                what = msg("`{0} main` leaves the exit code to chance", type_)
                fault = Fault(FindingKind.PORTABILITY, what, msg("write `int main`"), False)
                return [fault.at(source.place(main))]
        endings = _endings(source, returns_too=rerunner.family == "c")
        places += [source.place(e) for e in endings if _may_give(syntax.code(e), status)]
    what = msg("the program ends with the exit code {0}, which counts as a crash", status)
    fault = Fault(FindingKind.EXCEPTION, what, msg("end with 0, and print the answer instead"))
    return [fault.at(places[0] if len(places) == 1 else NOWHERE)] if places else []


def _is_main(function: Node | None) -> bool:
    return function is not None and syntax.declared_name(function) == "main"


def _endings(source: SourceFile, returns_too: bool) -> Iterator[Node]:
    yield from (each for each in source.nodes(*syntax.CALLS) if syntax.callee(each) == "exit")
    for node in source.nodes("return_statement") if returns_too else ():
        if _is_main(next(syntax.above(node, "function_definition", "lambda_expression"), None)):
            yield node


def _may_give(statement: str, status: int) -> bool:
    if constant := re.fullmatch(r"[\w.:]+[\s(]+(-?\d{1,9})?[\s);]*", statement):
        return int(constant[1] or 0) % 256 == status
    return "EXIT_SUCCESS" not in statement
