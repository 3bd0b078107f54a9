"""The contest and its problems, as they were when last read from the workspace."""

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


def read_programme(
    workspace: Workspace, panel: Panel, stack: ExitStack, observer: Observer
) -> Programme:
    """All or nothing: a contest must not quietly lack a problem."""
    read, errors = open_problems(workspace, list(workspace.contest.points), stack, observer)
    if errors:
        raise InputError("\n".join(errors))
    problems = {problem.id: panel.prepared(problem) for problem in read}
    summaries = {id_: summarise(problem) for id_, problem in problems.items()}
    return Programme(workspace.contest, problems, summaries)
