"""Looking for similar programs, in a class and in one ten times as large."""

import os
import random
import statistics
from pathlib import Path

from bench.timing import figure
from judge.contest.similarity.search import with_similar
from judge.model import Verdict
from judge.model.report import ClassReport, ProblemSummary
from judge.model.result import Result

CONTESTANTS, MAX_GROWTH, ROUNDS = 1000, 12, 5
TEMPLATE = (
    "int read() { int x = 0, c; while ((c = getchar()) >= '0') x = x * 10 + c - '0'; return x; }\n"
)


def _program(seed: int) -> str:
    """A template, and twenty statements of its own."""
    pick = random.Random(seed).choice
    forms = ("{} = {} {} {};", "if ({} < {} {} {}) n++;", "while ({} > {} {} {}) n--;")
    lines = [pick(forms).format(*map(pick, ("abc", "abn", "+-*", "bc12"))) for _ in range(20)]
    return TEMPLATE + "int main() {\nint a, b, c, n = read();\n" + "\n".join(lines) + "\n}\n"


def _class(size: int) -> ClassReport:
    """Every tenth contestant hands in the same program."""
    limits = {"time_limit_seconds": 1, "memory_limit_bytes": 2**28}
    problem = ProblemSummary(id="p", title={}, kind="program", points=100, **limits)
    sources = ({"p.c": _program(number if number % 10 else 0)} for number in range(size))
    results = [Result(problem="p", solution="p.c", verdict=Verdict.AC, sources=e) for e in sources]
    return ClassReport("none", [problem], results)


def _seconds(report: ClassReport) -> float:
    """Processor time, with that of the processes that try the parser."""
    began = sum(os.times()[:4])
    pairs = with_similar(report).similar
    seconds = sum(os.times()[:4]) - began
    if {n for pair in pairs for n in pair.results} != set(range(0, len(report.results), 10)):
        raise SystemExit("the wrong programs were listed")
    return seconds


def rows(folder: Path) -> list[dict[str, str]]:
    classes = _class(CONTESTANTS // 10), _class(CONTESTANTS)
    rounds = [list(map(_seconds, classes)) for _ in range(ROUNDS)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    name = f"against a tenth of the class ({large:.2f} s, {small:.2f} s)"
    growth, goal = large / small, f"at most {MAX_GROWTH}×"
    title = f"comparing {CONTESTANTS} programs"
    return [figure(title, name, f"{growth:.1f}× as long", goal, growth <= MAX_GROWTH)]
