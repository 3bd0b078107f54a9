"""A built program, to be tried on inputs that need not be among the problem's tests."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from msgspec import structs

from judge.grading.engine import Engine
from judge.grading.entrant import entrant_for
from judge.grading.trial import Examiner
from judge.problem.model import Limits, Problem, Submission, Test
from judge.result import TestResult
from judge.sandbox.run import Cancelled
from judge.sandbox.streams import Stream
from judge.units import MB
from judge.verdict import Verdict

SHOWN_BYTES = MB


@dataclass(frozen=True)
class Attempt:
    result: TestResult
    output: bytes

    @property
    def failed(self) -> bool:
        return self.result.verdict is not Verdict.AC


class Contender:
    """Raises Rejected if the submission does not compile, or its language is not installed."""

    def __init__(self, engine: Engine, problem: Problem, submission: Submission):
        self.name = submission.name
        entrant = entrant_for(engine, problem, submission)
        self._program = entrant.build()
        self._examiner = Examiner(engine, problem)

    def under(self, limits: Limits) -> Self:
        twin, examiner = copy.copy(self), self._examiner
        twin._examiner = Examiner(examiner.engine, structs.replace(examiner.problem, limits=limits))
        return twin

    def attempt(
        self, test: Test, cancelled: Callable[[], bool], kept_bytes: int = SHOWN_BYTES + 1
    ) -> Attempt:
        if cancelled():
            raise Cancelled
        outputs = [b""]

        def keep(output: Stream) -> None:
            outputs[0] = output.read(min(kept_bytes, output.size()))

        return Attempt(self._examiner.try_program(self._program, test, cancelled, keep), outputs[0])


def accepted_solutions(problem: Problem) -> list[Submission]:
    return [each for each in problem.solutions if each.expectation.verdicts == (Verdict.AC,)]


def tests_by_size(problem: Problem) -> list[Test]:
    return sorted(problem.tests, key=lambda test: test.input.stat().st_size if test.input else 0)
