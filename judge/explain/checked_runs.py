"""Runs C or C++ under sanitizers, with fresh memory filled in several ways."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from judge.explain import native
from judge.explain.findings import Fault, Place, bounds_fault, index_fault
from judge.explain.instrumentation import FreshMemory, Instrumentation
from judge.explain.rerun import Rerunner, with_settings
from judge.explain.sanitizer_reports import PAST_A_LOCAL_ARRAY, fault_in, missing_return, stack_in
from judge.grading.testcase import Attempt
from judge.languages import syntax
from judge.languages.commands import Executable
from judge.languages.syntax import Edit
from judge.model import Verdict, msg
from judge.model.explanation import Finding, FindingKind
from judge.model.message import Message
from judge.model.units import GB

SANITIZERS = (
    "-fsanitize=address,bounds,signed-integer-overflow,shift-exponent,null,integer-divide-by-zero",
    "-fsanitize=return,vla-bound,float-cast-overflow",
)

_CHECKED = (*native.WITH_LINES, "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE", "-Wformat")
_SANITIZED = (*SANITIZERS, "-fno-sanitize-recover=all", "-fsanitize-recover=vla-bound")
# The library's debug mode knows an index and a size, but can be a hundred times as slow.
_THOROUGH, _QUICK = ("-O0", "-D_GLIBCXX_DEBUG"), ("-O1", "-D_GLIBCXX_ASSERTIONS")
_LIGHT_SECONDS = 0.05
_MARKED = 0xFEFEFEFE  # as probes/checked.c knows it
# Zero, a large and a very negative number, one, and the digit 1.
_FILLS = (0, 0x7E7E7E7E, _MARKED, 1, 0x31313131)
_MAX_VARIABLES = 3
_UNREPEATABLE = re.compile(rb"\b(time|clock|gettimeofday|now)\s*\(|random_device|thread")


class _Outcome(NamedTuple):
    verdict: Verdict
    output: bytes = b""
    fault: Fault | None = None
    stack: tuple[int, ...] = ()
    lengths: tuple[tuple[str, str], ...] = ()  # of the local arrays, by their numbers


class _CheckedBuild:
    def __init__(self, rerunner: Rerunner, thorough: bool):
        """Does without what cannot be had: the rewriting, or the sanitizers' libraries."""
        self._rerunner, self._thorough = rerunner, thorough
        rewritten = self._instrumentation()
        self.program: Executable | None = None
        for edits, flags in (
            (rewritten.edits, _SANITIZED),
            ({}, _SANITIZED),
            (rewritten.edits, ()),
        ):
            if program := self._built(edits, flags):
                self.program, self.fresh = program, rewritten.fresh if edits else []
                break

    def watching(self, name: str) -> Executable | None:
        """One that stops where it first reads marked memory."""
        return self._built(self._instrumentation(name).edits, _SANITIZED)

    def _instrumentation(self, *watched: str) -> Instrumentation:
        is_cpp = self._rerunner.program.language.id != "c"
        return Instrumentation(self._rerunner.sources.values(), is_cpp, watched)

    def _built(self, edits: dict[str, list[Edit]], sanitizing: Sequence[str]) -> Executable | None:
        rerunner = self._rerunner
        flags = (*_CHECKED, *(_THOROUGH if self._thorough else _QUICK), *sanitizing)
        language = native.with_flags(rerunner.program.language, flags, self._thorough)
        return rerunner.rebuilt(edits, language, native.linked_probe(rerunner, "checked.c"))


def compiler_warnings(rerunner: Rerunner) -> str:
    program = _CheckedBuild(rerunner, _is_light(rerunner)).program
    return program.warnings if program else ""


def checked_findings(rerunner: Rerunner) -> list[Finding]:
    for thorough in (True, False) if _is_light(rerunner) else (False,):
        build = _CheckedBuild(rerunner, thorough)
        if (
            build.program
            and (found := _Comparison(rerunner, build, thorough).findings()) is not None
        ):
            return found
    return []


def _is_light(rerunner: Rerunner) -> bool:
    return rerunner.failed.cpu_seconds < _LIGHT_SECONDS


class _Comparison:
    """The runs of one build on one test."""

    def __init__(self, rerunner: Rerunner, build: _CheckedBuild, thorough: bool):
        assert build.program
        self._rerunner, self._program, self._fresh = rerunner, build.program, build.fresh
        is_slow = rerunner.failed.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE)
        self._seconds = 0.3 if is_slow else 0.4 if thorough else rerunner.seconds_left / 2
        self._build, self._took = build, 0.0

    def findings(self) -> list[Finding] | None:
        """None if the build is too slow for this test."""
        usual = self._run(0)
        is_repeatable = not any(
            _UNREPEATABLE.search(e.data) for e in self._rerunner.sources.values()
        )
        if usual.verdict is Verdict.TLE:
            return (is_repeatable and self._ending_a_loop(usual)) or None
        if is_repeatable and self._fresh and 8 * self._took < self._rerunner.seconds_left:
            # A run that takes this much longer is doing something else.
            self._seconds = 0.1 + 4 * self._took
            others = (self._run(fill) for fill in _FILLS[1:])
            differing = {f: e for f, e in zip(_FILLS[1:], others, strict=True) if e != usual}
            for fill in sorted(differing, key=lambda each: differing[each].verdict is Verdict.TLE):
                if found := self._blamed(0, usual, fill):
                    return found
            if differing:
                return []
        return self._located(usual)

    def _ending_a_loop(self, endless: _Outcome) -> list[Finding]:
        """Zero may be the very value with which it never ends."""
        self._seconds = 0.06
        for fill in (
            _FILLS[1:3] if self._fresh and self._rerunner.failed.verdict is Verdict.TLE else ()
        ):
            if (outcome := self._run(fill)) != endless:
                self._seconds = 0.1 + 4 * self._took
                return self._blamed(fill, outcome, 0)
        return []

    def _run(self, usual: int, chosen: int = 0, numbers: range = range(0)) -> _Outcome:
        program = with_settings(self._program, f"{usual} {chosen} {numbers.start} {numbers.stop}")
        attempt = self._attempt(program)
        self._took, verdict = attempt.result.cpu_seconds, attempt.result.verdict
        if verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
            return _Outcome(Verdict.TLE)  # which limit it meets first is chance
        if not (fault := fault_in(errors := attempt.result.error_text)):
            return _Outcome(verdict, attempt.output)
        lengths = re.findall(r"judge: length (\d{1,4}) (\d{1,18})\n", errors)
        return _Outcome(verdict, b"", fault, (*native.addresses_in(stack_in(errors)),), (*lengths,))

    def _attempt(self, program: Executable) -> Attempt:
        memory = self._rerunner.limits.memory_bytes + GB // 2  # for the sanitizer's own
        return self._rerunner.run(program, self._seconds, limits={"memory_bytes": memory})

    def _blamed(self, usual: int, outcome: _Outcome, chosen: int) -> list[Finding]:
        def responsible(numbers: range) -> Iterator[int]:
            if len(numbers) == 1:
                runs = (self._run(usual, chosen, numbers) for _ in range(2))
                if all(each != outcome for each in runs) and self._run(usual) == outcome:
                    yield numbers.start
            elif len(numbers) == len(self._fresh) or self._run(usual, chosen, numbers) != outcome:
                for half in (numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]):
                    yield from responsible(half) if self._has_time() else ()

        numbers = islice(responsible(range(len(self._fresh))), _MAX_VARIABLES)
        return [self._about(each) for each in list(numbers)]

    def _about(self, number: int) -> Finding:
        """At its first read or, if that is not found, where it is declared."""
        rerunner, memory = self._rerunner, self._fresh[number]
        if memory.kind == "return":
            return missing_return(memory.name).at(memory.place)
        frames: list[Place] = []
        if self._has_time() and (program := self._build.watching(memory.name)):
            settings = f"0 {_MARKED} {number} {number + 1}"
            errors = self._attempt(with_settings(program, settings)).result.error_text
            if re.search(r"judge: first read", errors):
                stack = native.addresses_in(stack_in(errors))
                (frames,) = native.own_frames(rerunner, program, [stack])
        return _uninitialised(memory).at(frames[0] if frames else memory.place)

    def _has_time(self) -> bool:
        return self._rerunner.seconds_left > 3 * self._seconds

    def _located(self, outcome: _Outcome) -> list[Finding]:
        rerunner, fault = self._rerunner, outcome.fault
        if not fault:
            return []
        if fault.kind is FindingKind.STACK_OVERFLOW and rerunner.failed.verdict is not Verdict.RE:
            return []  # the sanitizer's own frames are larger
        (frames,) = native.own_frames(rerunner, self._program, [outcome.stack])
        if frames and fault.kind is FindingKind.MISSING_RETURN:
            return list(_function_without_return(rerunner, frames[0]))
        return [self._with_length(outcome, fault, frames[0]).at(frames[0])] if frames else []

    def _with_length(self, outcome: _Outcome, fault: Fault, place: Place) -> Fault:
        """Adds the size of a variable-length array, if the line indexes only one."""
        line, lengths = self._rerunner.sources[place.file].line(place.line), dict(outcome.lengths)
        names = set(re.findall(r"(\w+)\s*\[", line))
        sizes = {lengths.get(f"{n}") for n, each in enumerate(self._fresh) if each.name in names}
        if len(names) != 1 or len(sizes) != 1 or (size := sizes.pop()) is None:
            return fault
        if fault == PAST_A_LOCAL_ARRAY:
            return bounds_fault(msg("this reaches outside {0}, whose size is {1}", *names, size))
        values = fault.what.arguments if isinstance(fault.what, Message) else ()
        is_sizeless = len(values) == 1 and fault == index_fault(*values)
        return index_fault(values[0], size) if is_sizeless else fault


def _function_without_return(rerunner: Rerunner, place: Place) -> Iterator[Finding]:
    source = rerunner.sources[place.file]
    functions = source.nodes("function_definition", "lambda_expression")
    for node in [each for each in functions if place.line in syntax.lines_of(each)][-1:]:
        name = syntax.declared_name(node) if node.type == "function_definition" else ""
        yield missing_return(name).at(source.place(node))


def _uninitialised(memory: FreshMemory) -> Fault:
    name = memory.name
    what = msg("{0} is read before it has a value, so the result depends on leftover memory", name)
    remedy = msg("give it a first value, or check that the read which should fill it succeeds")
    if memory.kind != "variable":
        what = msg("a part of {0} is read that was never given a value", name)
        remedy = msg("fill it first, or read only the part that has been set")
    if memory.kind == "text":
        remedy = msg(
            "end the text with '\\0', and check that the read which should fill it succeeds"
        )
    return Fault(FindingKind.UNINITIALISED, what, remedy, has_values=False)
