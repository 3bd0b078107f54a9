"""What a contestant may know of a problem, as plain values that outlive its folder."""

from pathlib import Path

from judge.formats.statements.figures import figures_of
from judge.formats.test_data import clean_start
from judge.model.problem import Problem, Test
from judge.model.report import ProblemSummary, Sample
from judge.model.units import KB

_SHOWN_BYTES = 16 * KB


def summarise(problem: Problem, points: float | None = None) -> ProblemSummary:
    """`points` are the contest's. They cannot apply to a score that has no bound."""
    samples = shown_samples(problem)
    return ProblemSummary(
        id=problem.id,
        title=problem.title,
        kind=problem.kind,
        time_limit_seconds=problem.limits.seconds,
        time_factors=problem.language_rules.time_factors,
        memory_limit_bytes=problem.limits.memory_bytes,
        points=points if points is not None and problem.max_score else problem.max_score,
        statement=problem.statement,
        source=problem.source,
        figures=figures_of(problem),
        samples=[Sample(start_of(problem, e.input), start_of(problem, e.answer)) for e in samples],
        template={problem.template.name: problem.template.text} if problem.template else {},
        input_file=problem.input_file,
        output_file=problem.output_file,
    )


def shown_samples(problem: Problem) -> list[Test]:
    """An interactive sample's input is the interactor's secret, not what a solution reads."""
    return [test for test in problem.tests if test.sample and not problem.interactor]


def start_of(problem: Problem, path: Path | None) -> str:
    data = clean_start(path, problem.encoding, _SHOWN_BYTES).replace(b"\r\n", b"\n")
    if len(data) > _SHOWN_BYTES:
        return data[:_SHOWN_BYTES].decode(errors="ignore") + "\n[…]"
    return data.decode(errors="replace").rstrip("\n")
