"""A built program, to be tried on inputs that need not be among the problem's tests."""

from functools import partial

from msgspec import Struct

from judge.formats.test_data import clean_start, input_blocks
from judge.grading.compilation import NotRunnable, compiled_submission
from judge.grading.machine import Context
from judge.grading.testcase import Attempt, TestcaseRunner
from judge.languages.commands import Executable
from judge.languages.toolchain import Unavailable
from judge.model.problem import Problem, Test
from judge.model.submission import Submission
from judge.model.units import MB
from judge.sandbox.run import Cancel, Cancelled

SHOWN_BYTES = MB


class RunnableSolution(Struct, frozen=True, eq=False):
    name: str
    program: Executable
    testcases: TestcaseRunner

    def attempt(self, test: Test, cancelled: Cancel, keep: int = SHOWN_BYTES + 1) -> Attempt:
        if cancelled():
            raise Cancelled
        run = partial(self.testcases.run, self.program, test, cancelled, keep)
        return run(alone=True) if (first := run()).doubtful else first


def make_runnable(context: Context, submission: Submission) -> RunnableSolution | NotRunnable:
    compiled = compiled_submission(context, submission)
    if isinstance(compiled, Unavailable):
        return compiled
    if not isinstance(program := compiled.program(), Executable):
        return program
    return RunnableSolution(submission.name, program, TestcaseRunner(compiled.context))


def accepted_solutions(problem: Problem) -> list[Submission]:
    return [each for each in problem.solutions if each.is_accepted]


def tests_by_size(problem: Problem) -> list[Test]:
    return sorted(problem.tests, key=input_size)


def input_of(problem: Problem, test: Test) -> bytes:
    return b"".join(input_blocks(test.input, problem))


def input_size(test: Test) -> int:
    return test.input.stat().st_size if test.input else 0


def hidden_test_with(problem: Problem, given: bytes) -> Test | None:
    """The one that has this input, spacing aside."""
    words = given.split()
    for test in (each for each in problem.tests if each.input and not each.sample):
        is_near = len(given) // 8 <= (size := input_size(test)) <= 8 * len(given) + 8
        if is_near and clean_start(test.input, problem.encoding, 2 * size).split() == words:
            return test
    return None
