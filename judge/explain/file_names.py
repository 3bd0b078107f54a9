"""Files that a program opens and should not, or should and does not. Each is confirmed by a run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import structs
from tree_sitter import Node

from judge.explain.findings import NOWHERE, Fault, Place
from judge.explain.rerun import Rerunner, behaviour
from judge.explain.source_file import SourceFile
from judge.formats.test_data import input_blocks
from judge.grading.testcase import Attempt
from judge.languages import syntax
from judge.languages.commands import Executable
from judge.languages.syntax import Edit, code
from judge.model import Verdict, msg
from judge.model.explanation import Finding, FindingKind
from judge.proving.oracle import file_holding

_MAX_OPENINGS = 6
_IN_MACRO = re.compile(r'freopen\(\s*#?\w+\s*"([^"]*)"\s*,\s*"(\w)')
_OPENS = re.compile(r"\b(f(re)?open|open|[io]?fstream|File\w*|Print(Writer|Stream)|Paths?)\b")
_WRITES = re.compile(r""",\s*(mode\s*=\s*)?["'][wa]|ofstream|ios::out|Output|Writer|PrintStream""")
_STATEMENTS = (
    *("expression_statement", "declaration", "local_variable_declaration", "field_declaration"),
    *("with_item", "resource", "condition_clause", "parenthesized_expression"),
)


class _Opening(NamedTuple):
    name: str
    place: Place
    writes: bool
    edit: Edit  # opens the file whose name stands for the @


def file_findings(rerunner: Rerunner) -> list[Finding]:
    """Each wrong name is replaced by one of ours, to see which of them the program really opens."""
    problem = rerunner.problem
    openings = [each for source in rerunner.sources.values() for each in _openings(source)]
    misnamed = [each for each in openings if each.name != _wanted(rerunner, each.writes)]
    wrong = {f"judge-{number}": each for number, each in enumerate(misnamed[:_MAX_OPENINGS])}
    if problem.interactor or not (wrong or problem.input_file or problem.output_file):
        return []
    edits: dict[str, list[Edit]] = defaultdict(list)
    for name, (_, place, _, edit) in wrong.items():
        edits[place.file].append(edit._replace(text=edit.text.replace("@", name)))
    if not (program := rerunner.rebuilt(edits) if wrong else rerunner.program):
        return []
    with file_holding(b"".join(input_blocks(rerunner.test.input, problem))) as given:
        return _confirmed(rerunner, program, wrong, given)


def _confirmed(
    rerunner: Rerunner, program: Executable, wrong: dict[str, _Opening], given: Path
) -> list[Finding]:
    """`wrong` holds the openings by the names that `program` uses, and `given` the input."""
    problem = rerunner.problem
    inputs, outputs = ([n for n in wrong if wrong[n].writes is writes] for writes in (False, True))

    def run(output_file: str | None, without: str | None = "") -> Attempt:
        """The input is in every file that may be opened, and on the stream, which is None."""
        names = [each for each in (*inputs, problem.input_file) if each and each != without]
        files = (*rerunner.test.files, *((name, given) for name in names))
        test = structs.replace(rerunner.test, files=files)
        input_file = problem.input_file if without is None else None
        changes = {"input_file": input_file, "output_file": output_file}
        return rerunner.run(program, rerunner.ample_seconds, test, {}, **changes)

    runs = ((name, run(name)) for name in dict.fromkeys([problem.output_file, *outputs, None]))
    output_file, mended = next((each for each in runs if each[1].output.strip()), (None, None))
    if mended is None or mended.result.verdict not in (Verdict.AC, Verdict.WA):
        return []
    found = []
    for source in (*inputs, *([None] if problem.input_file else [])):
        is_used = behaviour(run(output_file, without=source)) != behaviour(mended)
        if is_used and behaviour(run(output_file)) == behaviour(mended):
            found.append(_about(rerunner, wrong.get(source or ""), writes=False))
    if output_file != problem.output_file:
        found.append(_about(rerunner, wrong.get(output_file or ""), writes=True))
    return found


def _wanted(rerunner: Rerunner, writes: bool) -> str | None:
    return rerunner.problem.output_file if writes else rerunner.problem.input_file


def _openings(source: SourceFile) -> Iterator[_Opening]:
    for literal in source.nodes(*syntax.STRINGS):
        listed, name = literal.parent, code(literal).lstrip("rR")[1:-1]
        is_first = listed and listed.type == "argument_list" and literal == listed.named_children[0]
        statement = next(syntax.above(literal, *_STATEMENTS), None)
        if is_first and statement and _opens(statement, literal) and not name.startswith("/dev/"):
            writes = bool(_WRITES.search(code(statement))) or _is_ofstream(source, statement)
            edit = syntax.instead_of(literal, '"@"')
            yield _Opening(name, source.place(literal), writes, edit)
    # Such as `#define file(x) freopen(x ".in", "r", stdin)`.
    for call, body in source.macro_calls():
        stem = "".join(code(each).strip('"') for each in syntax.arguments(call))
        for ending, mode in _IN_MACRO.findall(body):
            again = f'; freopen("@", "{mode}", {"stdin" if mode == "r" else "stdout"})'
            yield _Opening(
                stem + ending, source.place(call), mode != "r", syntax.after(call, again)
            )


def _opens(statement: Node, literal: Node) -> bool:
    """Whether the call that takes the literal opens a file."""
    leading = (statement.text or b"")[: literal.start_byte - statement.start_byte]
    return bool(_OPENS.search(leading.decode(errors="replace").rsplit("(", 2)[-2]))


def _is_ofstream(source: SourceFile, statement: Node) -> bool:
    stream = re.match(r"(\w+)\.open\b", code(statement))
    return bool(stream and re.search(rb"ofstream[^;]*\b%b\b" % stream[1].encode(), source.data))


def _about(rerunner: Rerunner, opening: _Opening | None, writes: bool) -> Finding:
    wanted = _wanted(rerunner, writes)
    if opening is None:
        what = msg("the program reads standard input, but the input is in the file {0}", wanted)
        if writes:
            what = msg("the program prints its output, but it must go into the file {0}", wanted)
        remedy = msg("open that file at the start of the program")
    elif wanted:
        what = msg("this opens {0}, but the problem's file is {1}", opening.name, wanted)
        remedy = msg("write that name exactly, without a folder")
    else:
        what = msg("this reads the file {0}, but the input comes on standard input", opening.name)
        if writes:
            what = msg("this writes to the file {0}, but only standard output counts", opening.name)
        remedy = msg("remove the redirection before you submit")
    fault = Fault(FindingKind.FILE_IO, what, remedy, has_values=False)
    return fault.at(opening.place if opening else NOWHERE)
