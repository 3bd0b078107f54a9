"""The report for an issue, a wiki or a CI summary."""

import re
from collections.abc import Iterator

from judge.report import wording
from judge.report.text_format import aligned, cell
from judge.result import Report, Result
from judge.text import harmless, in_language

_SPECIAL = re.compile(r"[\\`*\[\]|~$#@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)|(?<=www)\.")


def escaped(text: str) -> str:
    text = cell(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _SPECIAL.sub(r"\\\g<0>", text)


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{harmless(text)}\n{fence}"


def render(report: Report, language: str) -> str:
    blocks = []
    for problem, results in wording.by_problem(report):
        rows = [
            {name: escaped(text) for name, text in row.items()}
            for row in wording.table(report, problem, results)
        ]
        blocks.append(f"## {escaped(wording.heading(problem, language))}")
        blocks.append(aligned(rows, "pipe") if rows else "No solutions.")
        for result in results:
            if result.diagnosis or wording.needs_explaining(report, result):
                blocks += _explained(report, result, language)
    blocks += [f"**Error:** {escaped(error)}" for error in report.errors]
    blocks.append(wording.summary(report))
    return "\n\n".join(blocks) + "\n"


def _explained(report: Report, result: Result, language: str) -> Iterator[str]:
    yield f"### {escaped(result.solution)}"
    yield f"{result.verdict}: {escaped(wording.explanation(report, result))}"
    if result.details:
        yield fenced(result.details)
    if diagnosis := result.diagnosis:
        why = " ".join(in_language(diagnosis.why, language).split())
        yield f"Known wrong approach ({escaped(diagnosis.solution)}): {escaped(why)}"
        if diagnosis.counterexample:
            yield fenced(diagnosis.counterexample)
