"""The steps of `judge run`, taken one solution at a time."""

import os
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from judge.authoring.run import mistakes_in
from judge.backends.interface import Invocation
from judge.backends.local import LocalBackend, local_backend
from judge.formats.statements.checks import statement_warnings
from judge.grading.time_limit import margin_warning
from judge.i18n import preferred_locale
from judge.model import Observer, Text, escape_controls, say
from judge.model.policy import Policy
from judge.model.problem import Problem
from judge.model.report import RunReport
from judge.model.submission import Submission
from judge.workspace import Workspace


def in_words(*texts: Text) -> str:
    return escape_controls("\n".join(say(each, preferred_locale()) for each in texts))


class WorkspaceJudge:
    """One for each process. It starts nothing until a test runs."""

    def __init__(self, workspace: Workspace):
        self.workspace = workspace
        self.ids, self.contest_errors = workspace.ids_to_judge()
        self.paths = {id_: Path(os.path.abspath(e)) for id_, e in workspace.problem_paths().items()}
        self._warnings: list[Text] = []
        # xdist's workers share the cores.
        workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
        jobs = max(1, (os.cpu_count() or 1) // workers) if workers > 1 else None
        self._call = Invocation(workspace, Policy(), Observer(self._warnings.append), jobs)
        self._stack = ExitStack()
        self._prepared: dict[tuple[Path, str], Future[Problem]] = {}
        self._mistakes: dict[tuple[Path, str], Sequence[Text]] = {}

    def close(self) -> None:
        self._stack.close()

    def read(self, id_: str) -> tuple[list[Problem], list[Text], list[Text]]:
        """The problems that the id stands for, the errors and the warnings."""
        warnings: list[Text] = []
        problems, errors = self.workspace.open_all([id_], self._stack, warnings.append)
        return problems, errors, warnings

    def take_warnings(self) -> list[Text]:
        taken, self._warnings[:] = list(self._warnings), []
        return taken

    def report_on(self, problem: Problem, solution: Submission) -> RunReport:
        problem = self._prepare(problem)
        result = self._backend.submit(problem, solution, self._call.policy, lambda: None).result()
        self._warnings += filter(None, [margin_warning(problem, solution, result)])
        return RunReport(self._backend.sandbox, self.workspace.summarise([problem]), [result])

    def mistakes_in(self, problem: Problem) -> Sequence[Text]:
        if (key := (problem.folder, problem.id)) not in self._mistakes:
            prepared, machine = self._prepare(problem), self._backend.machine
            self._warnings += statement_warnings(problem)
            self._warnings += prepared.warnings[len(problem.warnings) :]
            check = machine.pool.start(mistakes_in, machine, prepared, self._call)
            self._mistakes[key] = check.result()
        return self._mistakes[key]

    def _prepare(self, problem: Problem) -> Problem:
        """Once, even if it fails."""
        if (key := (problem.folder, problem.id)) not in self._prepared:
            self._prepared[key] = self._backend.prepare(problem, self._call.policy)
        return self._prepared[key].result()

    @cached_property
    def _backend(self) -> LocalBackend:
        return self._stack.enter_context(local_backend(self._call, self.paths.values()))
