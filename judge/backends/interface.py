"""What every command judges through."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol

from msgspec import Struct, field

from judge.languages.registry import Language, LanguageRegistry
from judge.model import JudgeError, Observer, Text
from judge.model.policy import Policy
from judge.model.problem import Problem
from judge.model.result import Result
from judge.model.submission import Submission
from judge.model.trial import Trial, TrialResult
from judge.sandbox.levels import LevelChoice
from judge.workspace import Workspace


class UnavailableError(JudgeError):
    """The broker or the workers cannot be reached."""


class Invocation(Struct, frozen=True):
    """Where and how a command has been asked to judge."""

    workspace: Workspace
    policy: Policy
    observer: Observer
    jobs: int | None = None
    level: LevelChoice = field(default_factory=LevelChoice)
    broker: str | None = None


class Backend(Protocol):
    """A backend does all the retrying. What it gives back is final."""

    languages: LanguageRegistry
    capacity: int  # how many submissions are judged at once
    delays: dict[Future[Result], Text]  # those that wait for a worker or the broker, and why

    @property
    def sandbox(self) -> str: ...

    def use_languages(self, languages: LanguageRegistry) -> None:
        """For the submissions that follow. What is installed is found anew."""

    def supports(self, language: Language) -> bool:
        """False only where it is known that the language will never be judged."""

    def prepare(self, problem: Problem, policy: Policy) -> Future[Problem]:
        """Call this whenever a problem has been read. It gains a time limit and all its tests."""

    def submit(
        self, problem: Problem, submission: Submission, policy: Policy, on_test: Callable[[], None]
    ) -> Future[Result]: ...

    def try_once(
        self, problem: Problem, submission: Submission, trial: Trial, policy: Policy
    ) -> Future[TrialResult]:
        """It takes turns as a submission does, but fails where that would wait for a worker."""

    def explain(
        self, problem: Problem, submission: Submission, result: Result, policy: Policy
    ) -> Future[Result]:
        """The result with its explanation. This gives way to all judging."""
