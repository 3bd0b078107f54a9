"""printf and scanf formats that do not fit their arguments, from the compiler's warnings."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.findings import Fault, Place
from judge.explain.rerun import Rerunner, behaviour
from judge.explain.source_file import SourceFile
from judge.languages import syntax
from judge.languages.syntax import Edit
from judge.model import Text, msg
from judge.model.explanation import Finding, FindingKind

_WARNING = re.compile(
    r"(?m)^(?:\./)?(.+?):(\d+):\d+: warning: format \W(%[^\s'’]+)\W expects (?:a matching"
    r"|argument of type \W(.+?)\W, but argument (\d+) has type ['‘](.+?)['’]"
    r"(?: \{aka \W(.+?)\W\})?)"
)
_CONVERSION = re.compile(rb"%%|%(\*?[-+ #0]*\d*\.?\d*)(I64|hh|h|ll|l|L|z)?([a-zA-Z\[])")
_INTEGER = re.compile(r"(?:(?:const|signed|unsigned|char|short|long|int|bool|_Bool) ?)+")
_CALL = re.compile(r"[fs]?(printf|scanf)")
_MAX_FINDINGS = 3


def format_findings(rerunner: Rerunner, warnings: str) -> list[Finding]:
    """A format of the wrong width often does no harm, so it counts only if mending it matters."""
    certain: dict[Place, Fault] = {}
    doubtful: dict[Place, Fault] = {}
    edits: dict[str, list[Edit]] = defaultdict(list)
    for file, line, format_, wanted, number, declared, real in _WARNING.findall(warnings):
        place, given = Place(file, int(line)), real or declared
        if file not in rerunner.sources:
            continue
        if fault := _certain_fault(format_, wanted, given, declared):
            certain.setdefault(place, fault)
        elif (length := _length_for(given)) not in (None, _length_for(wanted)):
            for edit, written in _mended(rerunner.sources[file], place, int(number), f"{length}"):
                edits[file].append(edit)
                doubtful.setdefault(place, _misfit(written, declared, edit.text))
    certain = {place: certain[place] for place in _reached(rerunner, list(certain))}
    if doubtful and not certain and not _matters(rerunner, edits):
        return []
    return [fault.at(place) for place, fault in (certain or doubtful).items()][:_MAX_FINDINGS]


def _reached(rerunner: Rerunner, places: list[Place]) -> list[Place]:
    """Those whose calls are made on this test, or all if that cannot be found out."""
    edits: dict[str, list[Edit]] = defaultdict(list)
    for number, place in enumerate(places):
        if not (calls := list(_calls_at(rerunner.sources[place.file], place))):
            return places
        for call in calls:
            mark = f'(fputs("<judge:{number}>", stderr), '
            edits[place.file] += syntax.before(call, mark), syntax.after(call, ")")
    if not places or not (program := rerunner.rebuilt(edits)):
        return places
    attempt = rerunner.run(program, rerunner.ample_seconds)
    return [e for n, e in enumerate(places) if f"<judge:{n}>" in attempt.result.error_text]


def _calls_at(source: SourceFile, place: Place) -> Iterator[Node]:
    for call in source.nodes("call_expression"):
        if place.line in syntax.lines_of(call) and _CALL.fullmatch(syntax.callee(call)):
            yield call


def _fault(what: Text, remedy: Text) -> Fault:
    return Fault(FindingKind.FORMAT_STRING, what, remedy, has_values=False)


def _misfit(format_: str, given: str, right: str) -> Fault:
    if "I64" in format_:
        return _fault(msg("{0} works only on Windows", format_), msg("write {0}", right))
    what = msg("{0} does not fit a value of the type {1}", format_, _plain(given))
    return _fault(what, msg("write {0}", right) if right else msg("use the format for that type"))


def _certain_fault(format_: str, wanted: str, given: str, declared: str) -> Fault | None:
    if not wanted:
        return _fault(
            msg("{0} has no argument", format_), msg("give one for each `%` in the format")
        )
    wants_address, is_address = ("*" in each for each in (wanted, given))
    if "basic_string" in given or "string" in declared:
        what = msg("printf and scanf cannot handle a std::string")
        return _fault(what, msg("use cin and cout, or .c_str() to print it"))
    if wants_address and not is_address and not format_.endswith(("s", "p")):
        what = msg("scanf needs the variable's address for {0}, but gets its value", format_)
        return _fault(what, msg("write & before the variable"))
    if is_address and not wants_address:
        what = msg("printf gets an address for {0}, and not a value", format_)
        return _fault(what, msg("remove the &, or index the array"))
    if wants_address != is_address and not format_.endswith("p"):
        return _misfit(format_, declared, "%c" if _plain(given) in ("char", "int") else "")
    one, other = _plain(wanted), _plain(given)
    if one != other and {one, other} & {"float", "double", "long double"}:
        formats = {"float": "%f", "double": "%lf", "long double": "%Lf", "int": "%d"}
        return _misfit(format_, declared, formats.get(other, "%lld" if "long" in other else ""))
    return None


def _plain(type_: str) -> str:
    return re.sub(r"(?<=long) int|\*", "", type_).strip()


def _length_for(type_: str) -> str | None:
    """The length modifier of an integer type, or of a pointer to one."""
    if not _INTEGER.fullmatch(type_.rstrip("* ")):
        return None
    narrow = {"short": "h", "char": "hh", "ool": "hh"} if "*" in type_ else {}
    return next((each for word, each in ({"long": "ll"} | narrow).items() if word in type_), "")


def _mended(
    source: SourceFile, place: Place, number: int, length: str
) -> Iterator[tuple[Edit, str]]:
    """The change to the conversion for argument `number`, and the conversion as it is written."""
    for call in _calls_at(source, place):
        position = int(syntax.callee(call) not in ("printf", "scanf"))
        for literal in syntax.arguments(call)[position : position + 1]:
            found = _CONVERSION.finditer(source.data, literal.start_byte, literal.end_byte)
            taking = [each for each in found if each[3] and not each[1].startswith(b"*")]
            for each in taking[number - position - 2 :][:1]:
                if each[3] in b"diuxXo" and (each[2] or b"") != length.encode():
                    text = f"%{each[1].decode()}{length}{each[3].decode()}"
                    yield Edit(*each.span(), text), each[0].decode()


def _matters(rerunner: Rerunner, edits: dict[str, list[Edit]]) -> bool:
    if not (mended := rerunner.rebuilt({file: set(each) for file, each in edits.items()})):
        return False
    return behaviour(rerunner.run(mended, rerunner.ample_seconds)) != behaviour(rerunner.again)
