"""The contest and its problems, as they were when last read from the workspace."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass

from judge.contest.settings import Contest
from judge.errors import InputError
from judge.grading.batch import Observer
from judge.grading.panel import Panel
from judge.operations import open_problems
from judge.problem.model import Problem
from judge.problem.summary import summarise
from judge.result import ProblemSummary
from judge.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Programme:
    contest: Contest
    problems: dict[str, Problem]
    summaries: dict[str, ProblemSummary]

    def with_problems(self, problems: Iterable[Problem]) -> "Programme":
        by_id = {problem.id: problem for problem in problems}
        summaries = {id_: summarise(problem) for id_, problem in by_id.items()}
        return Programme(self.contest, self.problems | by_id, self.summaries | summaries)


def read_problems(
    workspace: Workspace, names: list[str], panel: Panel, stack: ExitStack, observer: Observer
) -> list[Problem]:
    """All or nothing: a contest must not quietly lack a problem."""
    problems, errors = open_problems(workspace, names, stack, observer)
    if errors:
        raise InputError("\n".join(errors))
    return [panel.prepared(problem) for problem in problems]
