"""Where submissions are judged: on this machine, or by workers behind a broker."""

from concurrent.futures import Future
from itertools import count
from typing import Protocol

from judge.errors import JudgeError
from judge.grading import timing
from judge.grading.batch import judge_and_explain
from judge.grading.engine import Engine
from judge.languages.catalogue import Catalogue, Language
from judge.languages.toolchain import Missing
from judge.problem.model import Problem, Submission
from judge.result import Result

_SUBMISSIONS_PER_TRIM = 5000


class UnavailableError(JudgeError):
    """The submission cannot be judged just now. Another try may succeed."""


class NoWorkerError(UnavailableError):
    """There are workers, but none has a language that the submission needs."""


class Panel(Protocol):
    catalogue: Catalogue
    capacity: int  # how many submissions are worth starting at once

    @property
    def sandbox(self) -> str: ...

    def prepared(self, problem: Problem) -> Problem:
        """Call this whenever a problem has been read, and judge with what it returns."""

    def refusal(self, language: Language) -> str | None:
        """Why the language will never be judged, where that is known."""

    def start(self, problem: Problem, submission: Submission, fresh: bool) -> Future[Result]: ...


class LocalPanel:
    def __init__(self, engine: Engine):
        self._engine = engine
        self.catalogue = engine.builder.catalogue
        self.capacity = engine.jobs
        self._started = count(1)
        self.sandbox = str(engine.sandbox.level)

    def prepared(self, problem: Problem) -> Problem:
        self._engine.forget()
        return self._engine.start(timing.with_time_limit, self._engine, problem).result()[0]

    def refusal(self, language: Language) -> str | None:
        found = self._engine.builder.toolchains.find(language)
        return found.reason if isinstance(found, Missing) else None

    def start(self, problem: Problem, submission: Submission, fresh: bool) -> Future[Result]:
        if next(self._started) % _SUBMISSIONS_PER_TRIM == 0:  # a server may run for months
            self._engine.start(self._engine.trim_caches)
        engine = self._engine.afresh() if fresh else self._engine
        return engine.start(judge_and_explain, engine, problem, submission)
