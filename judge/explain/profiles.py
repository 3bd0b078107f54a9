"""Where a program's time and memory go, from samples of its stack."""

import re
from collections import Counter
from typing import NamedTuple

from msgspec import structs
from tree_sitter import Node

from judge.explain import findings, native
from judge.explain.crashes import run_watched
from judge.explain.findings import Fault, Place, memory_fault
from judge.explain.rerun import Rerunner, probe, with_settings
from judge.explain.tracebacks import frames_in, recursive_call
from judge.languages import syntax
from judge.model import Text, clauses, msg
from judge.model.explanation import Finding, FindingKind
from judge.model.submission import Source
from judge.model.units import format_bytes

_MIN_SAMPLES = 10
_MOST = 0.7  # of the samples
_READS = re.compile(r"\b(input|stdin|scanf|cin|getline|read\w*|next\w*|hasNext\w*)\b")
_Stack = list[Place]  # the innermost frame first


class HotSpot(NamedTuple):
    place: Place
    what: Text
    loops: int  # around it, in all the functions of its stack, but for those that read the input
    is_recursive: bool


class _Record(NamedTuple):
    word: str
    size: int
    stack: _Stack


def hot_spot(rerunner: Rerunner, seconds: float) -> HotSpot | None:
    """The first part of the run is left out, as it is mostly starting and reading."""
    stacks = [each for each in _sampled_stacks(rerunner, seconds) if each]
    if len(stacks := stacks[len(stacks) // 3 :]) < _MIN_SAMPLES:
        return None
    ((place, count),) = Counter(stack[0] for stack in stacks).most_common(1)
    stack = next(each for each in stacks if each[0] == place)
    loops = {frame: _around(rerunner, frame, syntax.LOOPS) for frame in stack}
    is_recursive = sum(bool(recursive_call(each)) for each in stacks) > len(stacks) / 2
    computing = (e for each in loops.values() for e in each if not _READS.search(syntax.code(e)))
    shape = len(list(computing)), is_recursive
    is_header = any(syntax.lines_of(each).start == place.line for each in loops[place])
    if count >= _MOST * len(stacks) and not is_header:
        what = msg("about {0} of the time is spent on this line", _percent(count, stacks))
        return HotSpot(place, what, *shape)
    for frame in stack:
        functions = _around(rerunner, frame, syntax.FUNCTIONS)[:1]
        if functions and sum(_is_in(functions[0], frame.file, each) for each in stack) < 2:
            functions = []
        for node in (*loops[frame], *functions):
            inside = sum(any(_is_in(node, frame.file, e) for e in each) for each in stacks)
            if inside >= _MOST * len(stacks):
                share = _percent(inside, stacks)
                what = msg("about {0} of the time is spent in the loop that starts here", share)
                if node in functions:
                    what = msg("about {0} of the time is spent in this recursive function", share)
                return HotSpot(rerunner.sources[frame.file].place(node), what, *shape)
    return None


def _is_in(node: Node, file: str, frame: Place) -> bool:
    return frame.file == file and frame.line in syntax.lines_of(node)


def _percent(count: int, stacks: list[_Stack]) -> str:
    return f"{round(10 * count / len(stacks)) * 10}%"


def _around(rerunner: Rerunner, place: Place, types: tuple[str, ...]) -> list[Node]:
    """The innermost first."""
    nodes = rerunner.sources[place.file].nodes(*types)
    return [each for each in reversed(nodes) if place.line in syntax.lines_of(each)]


def _sampled_stacks(rerunner: Rerunner, seconds: float) -> list[_Stack]:
    match rerunner.family:
        case "c":
            return [e.stack for e in _native_records(rerunner, seconds) if e.word == "tick"]
        case "python":
            errors = run_watched(rerunner, "time", seconds)
        case "java":
            errors = _sample_java(rerunner, seconds)
        case _:
            return []
    return [frames_in(rerunner, each) for each in errors.split(r"(most recent call first):")]


def _sample_java(rerunner: Rerunner, seconds: float) -> str:
    program, name = rerunner.program, "JudgeSampler"
    source = Source({f"{name}.java": probe(f"{name}.java")})
    sampler = rerunner.built(source, program.language, is_kept=True)
    if sampler is None:
        return ""
    # The optimising compiler leaves no point in a counted loop at which a thread can be examined.
    java, *words = program.language.run
    language = structs.replace(program.language, run=(java, "-XX:TieredStopAtLevel=1", *words))
    layout, files = structs.replace(program.layout, entry=name), {**program.files, **sampler.files}
    sampled = structs.replace(program, language=language, layout=layout, files=files)
    attempt = rerunner.run(with_settings(sampled, f"{program.layout.entry}"), seconds)
    return attempt.result.error_text


def _native_records(rerunner: Rerunner, seconds: float) -> list[_Record]:
    # Inlining a function into itself, or its last call into a jump, would hide the recursion.
    flags = (*native.WITH_LINES, "-fno-optimize-sibling-calls")
    language = native.with_flags(rerunner.program.language, flags, precompiled=False)
    if not (program := rerunner.rebuilt({}, language, native.linked_probe(rerunner, "sampler.c"))):
        return []
    errors = rerunner.run(program, seconds).result.error_text
    found = re.findall(r"(?m)^judge: (tick|heap) (\d{1,18})( .*)$", errors)
    stacks = native.own_frames(rerunner, program, [native.addresses_in(e[2]) for e in found])
    return [_Record(e[0], int(e[1]), stack) for e, stack in zip(found, stacks, strict=True)]


def native_memory_findings(rerunner: Rerunner) -> list[Finding]:
    """The largest of the stack, one line's allocations and one static variable."""
    limit = rerunner.limits.memory_bytes
    records = [each for each in _native_records(rerunner, rerunner.ample_seconds) if each.stack]
    candidates: list[tuple[int, Finding]] = []
    if ticks := [each for each in records if each.word == "tick"]:
        deepest = max(ticks, key=lambda each: each.size)
        if call := recursive_call(deepest.stack):
            candidates.append((deepest.size, findings.DEEP_RECURSION.at(call)))
        else:
            what = msg("the local variables here take {0}", format_bytes(deepest.size))
            function = _around(rerunner, deepest.stack[0], syntax.FUNCTIONS)
            place = _largest_local(rerunner, deepest.stack[0], function[0] if function else None)
            candidates.append((deepest.size, memory_fault(what).at(place)))
    heap: Counter[Place] = Counter()
    for each in records:
        heap[each.stack[0]] += each.size if each.word == "heap" else 0
    for place, size in heap.most_common(1):
        what = msg("this line allocates about {0}", format_bytes(size))
        candidates.append((size, memory_fault(what).at(place)))
    candidates += _static_variable(rerunner)
    size, found = max(candidates, key=lambda each: each[0], default=(0, None))
    return [found] if found and size >= limit / 4 else []


def _largest_local(rerunner: Rerunner, frame: Place, function: Node | None) -> Place:
    """The function's only array, or else its first line."""
    if function is None:
        return frame
    arrays = (each for each in syntax.below(function) if each.type == "array_declarator")
    source = rerunner.sources[frame.file]
    places = set(map(source.place, arrays))
    return places.pop() if len(places) == 1 else source.place(function)


def _static_variable(rerunner: Rerunner) -> list[tuple[int, Finding]]:
    size, name = native.largest_static(rerunner)
    for source in rerunner.sources.values():
        for node in source.nodes("array_declarator", "declaration"):
            is_local = next(syntax.above(node, "function_definition"), None) is not None
            is_static = "static" in source.line(source.place(node).line)
            if syntax.declared_name(node) == name and (is_static or not is_local):
                what = msg("{0} takes {1}", name, format_bytes(size))
                fault: Fault = memory_fault(what)._replace(has_values=False)
                return [(size, fault.at(source.place(node)))]
    return []


def slow_finding(spot: HotSpot | None, growth: Text) -> list[Finding]:
    """The growth is measured on generated inputs, so it is no secret."""
    faster = msg("find a faster method")
    if spot is None:
        fault = Fault(FindingKind.SLOW, growth, faster, has_values=False)
        return [fault.at(findings.NOWHERE)] if growth else []
    remedy = msg("check that it ends, and do less work there or find a faster method")
    fault = Fault(FindingKind.SLOW, spot.what, clauses(growth, faster) if growth else remedy)
    return [fault.at(spot.place)]
