"""A workspace's problems as pytest's collectors and tests."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from judge.formats.registry import SETTINGS_FILES
from judge.i18n import preferred_locale
from judge.model import InputError, JudgeError, Text, Verdict, escape_controls, located, text_of
from judge.model.problem import Problem
from judge.model.submission import Submission
from judge.pytest_plugin.judging import WorkspaceJudge, in_words
from judge.report import text_format
from judge.report.formats import view_of

_DATA_TEST = "problem_data"


class Problems(pytest.Directory):
    def __init__(self, *, judge: WorkspaceJudge, **others: Any):
        super().__init__(**others)
        self._judge = judge

    def collect(self) -> Iterator[pytest.Collector]:
        judge = self._judge
        if judge.contest_errors:
            yield _BadContest.from_parent(self, path=self.path / "contest.yaml", judge=judge)
        for id_ in judge.ids:
            path = self.path / judge.paths[id_].name
            kind = ProblemFolder if path.is_dir() else _ProblemFile
            yield kind.from_parent(self, path=path, judge=judge, id_=id_)


class NoTests(pytest.File):
    """Stands for a folder. If it were a Directory, pytest would import its conftest.py."""

    def collect(self) -> list[pytest.Item]:
        return []


class _BadContest(pytest.File):
    def __init__(self, *, judge: WorkspaceJudge, **others: Any):
        super().__init__(**others)
        self._judge = judge

    def collect(self) -> Iterator[pytest.Item]:
        judge = self._judge
        yield _DataTest.from_parent(self, name=_DATA_TEST, judge=judge, errors=judge.contest_errors)


class _ProblemFile(pytest.File):
    def __init__(self, *, judge: WorkspaceJudge, id_: str, **others: Any):
        super().__init__(**others)
        self._judge, self._id_of_problem = judge, id_
        self._warnings: list[Text] = []

    def setup(self) -> None:
        _warn(self, self._warnings)

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        judge = self._judge
        problems, errors, self._warnings = judge.read(self._id_of_problem)
        # Solutions check their problem when they are set up, so most problems need no such test.
        if errors or not all(each.solutions for each in problems):
            yield _DataTest.from_parent(
                self, name=_DATA_TEST, judge=judge, problems=problems, errors=errors
            )
        for problem in problems:
            prefix = f"{problem.id}/" if len(problems) > 1 else ""
            for each in problem.solutions:
                name = escape_controls(prefix + each.name)
                yield _SolutionTest.from_parent(
                    self, name=name, judge=judge, problem=problem, solution=each
                )


class ProblemFolder(_ProblemFile):
    """Its tests go under its settings file, since pytest refuses FOLDER::NAME as an argument."""

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        settings = (self.path / name for name in sorted(SETTINGS_FILES, reverse=True))
        if path := next(filter(Path.is_file, settings), None):
            id_ = self._id_of_problem
            yield _ProblemFile.from_parent(self, path=path, judge=self._judge, id_=id_)
        else:
            yield from super().collect()


class _DataTest(pytest.Item):
    """Its setup fails where `judge run` reports an error: a bad file, a validator, a self-test."""

    def __init__(
        self,
        *,
        judge: WorkspaceJudge,
        problems: Sequence[Problem] = (),
        errors: Sequence[Text] = (),
        **others: Any,
    ):
        super().__init__(**others)
        self._judge, self._problems, self._errors = judge, problems, errors
        self.add_marker("judge")

    def setup(self) -> None:
        with self._reporting():
            found = [error for each in self._problems for error in self._judge.mistakes_in(each)]
        if self._errors or found:
            pytest.fail(in_words(*self._errors, *found), pytrace=False)

    def runtest(self) -> None:
        pass

    def reportinfo(self) -> tuple[Path, int, str]:
        place = self.path if self.path.name not in SETTINGS_FILES else self.path.parent
        return self.path, 0, f"{place.name}: {self.name}"

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Passes on the judge's warnings, and its errors without a traceback."""
        try:
            yield
        except (InputError, JudgeError) as error:
            raise pytest.fail.Exception(in_words(text_of(error)), pytrace=False) from None
        finally:
            _warn(self, self._judge.take_warnings())


class _SolutionTest(_DataTest):
    def __init__(self, *, problem: Problem, solution: Submission, **others: Any):
        super().__init__(problems=[problem], **others)
        self._problem, self._solution = problem, solution

    def runtest(self) -> None:
        with self._reporting():
            report = self._judge.report_on(self._problem, self._solution)
        (result,) = report.results
        self.user_properties.append(("verdict", result.verdict.value))
        if not result.as_expected:
            # Pytest's summary shows only the first line.
            shown = text_format.render(view_of(report, preferred_locale()))
            pytest.fail(f"{in_words(result.full_objection)}\n\n{shown.rstrip()}", pytrace=False)
        if result.verdict is Verdict.SKIP:
            pytest.skip(in_words(located(self.nodeid, result.message)))


def _warn(node: pytest.Item | pytest.Collector, warnings: Sequence[Text]) -> None:
    for each in warnings:
        node.warn(UserWarning(in_words(each)))
