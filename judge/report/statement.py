"""A problem as a contestant sees it."""

from pathlib import Path
from typing import Any

from judge.problem.data import clean_blocks
from judge.problem.model import Kind, Problem
from judge.report import markdown_format, wording
from judge.report.json_format import FORMAT_VERSION, plain_number
from judge.text import harmless, in_language
from judge.units import KB

_SHOWN_BYTES = 16 * KB


def describe(problem: Problem, language: str) -> dict[str, Any]:
    return {
        "id": problem.id,
        "title": in_language(problem.title, language),
        "kind": problem.kind.value,
        "time_limit_seconds": problem.limits.seconds,
        "memory_limit_bytes": problem.limits.memory_bytes,
        "max_score": plain_number(problem.max_score),
        "tests": len(problem.tests),
        "solutions": len(problem.solutions),
    }


def as_data(problem: Problem, language: str, reveal: bool) -> dict[str, Any]:
    # An interactive sample's input is the interactor's secret, not what a solution reads.
    samples = [test for test in problem.tests if test.sample and not problem.interactor]
    data = {"format": FORMAT_VERSION} | describe(problem, language)
    data |= {
        "statement": in_language(problem.statement, language),
        "source": problem.source,
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "samples": [{"input": _start(t.input), "output": _start(t.answer)} for t in samples],
    }
    if reveal and problem.kind is Kind.ANSWER:
        data["answer"] = _start(problem.tests[0].answer)
    return data


def _start(path: Path | None) -> str:
    data = b""
    for block in clean_blocks(path) if path else ():
        data += block
        if len(data) > _SHOWN_BYTES:
            return data[:_SHOWN_BYTES].decode(errors="ignore") + "\n[…]"
    return data.decode(errors="replace").rstrip("\n")


def render(problem: Problem, language: str, reveal: bool, markdown: bool) -> str:
    data = as_data(problem, language, reveal)
    line = markdown_format.escaped if markdown else harmless
    block = markdown_format.fenced if markdown else harmless
    facts = [problem.id, wording.limits(problem.limits.seconds, problem.limits.memory_bytes)]
    facts += [f"reads {problem.input_file}"] if problem.input_file else []
    facts += [f"writes {problem.output_file}"] if problem.output_file else []
    facts += [problem.source] if problem.source else []
    title = line(wording.full_title(problem.title, language))
    parts = [
        f"# {title}" if markdown else title,
        line("; ".join(facts)),
        harmless(data["statement"]),
    ]
    for number, sample in enumerate(data["samples"], 1):
        for side in ("input", "output"):
            parts.append(f"Sample {side} {number}:\n{block(sample[side])}")
    if "answer" in data:
        parts.append(f"Answer:\n{block(data['answer'])}")
    return "\n\n".join(parts) + "\n"
