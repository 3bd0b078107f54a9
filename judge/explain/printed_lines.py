"""Which line printed which part of an output.

Each statement that prints is made to print a mark before and after itself, through the same stream.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.explain.findings import Place
from judge.explain.rerun import Rerunner
from judge.languages import syntax
from judge.languages.syntax import Edit, callee, code, field

_MARK = re.compile(rb"<judge:(\d{0,6})>")
_C_OUTPUT = ("printf", "puts", "putchar", "putc", "fputc", "fputs", "fprintf", "fwrite")
_JAVA_OUTPUT = ("print", "println", "printf", "write", "newLine")


class Span(NamedTuple):
    place: Place | None  # None if no marked statement was running
    text: bytes


def printed_spans(rerunner: Rerunner, limits: dict[str, int]) -> list[Span]:
    """They add up to the output of one more run."""
    places: list[Place] = []
    edits: dict[str, list[Edit]] = defaultdict(list)
    for source in rerunner.sources.values():
        macros = {call.parent: body for call, body in source.macro_calls()}
        for node in source.nodes("expression_statement"):
            if template := next(_marking(node, rerunner.family, macros.get(node, "")), None):
                start, end = (template.replace("@", f'"<judge:{e}>"') for e in (len(places), ""))
                if rerunner.family == "python":
                    around = f"{start}; ", f"; {end}"
                else:
                    around = f"{{ {start}; ", f" {end}; }}"
                edits[source.name] += syntax.before(node, around[0]), syntax.after(node, around[1])
                places.append(source.place(node))
    if not places or not (program := rerunner.rebuilt(edits)):
        return []
    return spans_of(rerunner.run(program, rerunner.ample_seconds, limits=limits).output, places)


def spans_of(marked: bytes, places: list[Place]) -> list[Span]:
    first, *rest = _MARK.split(marked)
    spans, running = [Span(None, first)], []
    for number, text in zip(rest[::2], rest[1::2], strict=True):
        if number and int(number) < len(places):
            running.append(places[int(number)])
        elif running:
            running.pop()
        spans.append(Span(running[-1] if running else None, text))
    return [each for each in spans if each.text]


def place_of(spans: list[Span], offset: int) -> Place | None:
    for span in spans:
        if (offset := offset - len(span.text)) < 0:
            return span.place
    return None


def _marking(statement: Node, family: str, macro: str) -> Iterator[str]:
    """The code that prints a mark, which stands for the @, if the statement prints."""
    if family == "c" and (stream := re.match(r"((?:std::)?cout)\s*<<", macro or code(statement))):
        yield f"{stream[1]} << @"
    if re.match(r"printf\b", macro):
        yield "__builtin_printf(@)"
    for call in (each for each in syntax.below(statement) if each.type in syntax.CALLS):
        name, function = callee(call), field(call, "function")
        if family == "c" and name in _C_OUTPUT:
            yield "__builtin_printf(@)"
        elif family == "java" and name in _JAVA_OUTPUT and call.parent == statement:
            if re.fullmatch(r"[\w.]+", stream_name := field(call, "object")):
                yield f"{stream_name}.{'write' if name in ('write', 'newLine') else 'print'}(@)"
        elif function in ("print", "sys.stdout.write", "stdout.write") or (
            function == "input" and syntax.arguments(call)
        ):
            yield "__import__('sys').stdout.write(@)"
