"""Generated inputs for one explanation: the smallest that fails, and ever larger ones to time."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec import structs

from judge.explain import growth
from judge.explain.rerun import Rerunner
from judge.grading.testcase import TestcaseRunner
from judge.languages.commands import Executable
from judge.model import Verdict
from judge.model.evidence import Counterexample
from judge.model.problem import Problem, Test
from judge.model.units import KB
from judge.proving.generator import Generator, GeneratorRequest
from judge.proving.groups import tests_of_each_group
from judge.proving.oracle import Oracle, as_test
from judge.proving.runnable import RunnableSolution, hidden_test_with, tests_by_size
from judge.proving.search import Budget, Outcome, Searcher, first_failed_test, may_be_searched

# The accepted solutions must pass so many of the smallest tests before they answer new inputs.
_TESTS_FOR_THE_REFERENCE = 3
_SEARCH_SHARE = 0.85  # the rest is for confirming what was found
_PUBLIC_SHARE = 0.55  # the rest is for shrinking a hidden test
_MAX_SHOWN_BYTES = KB  # what is left of a test tells no more than the test itself
_RESERVED_SHARE = 0.2  # of the time, which timing leaves to the rest
_TIMED_SECONDS = 0.4
_REPEATED_BELOW_SECONDS = 0.02


class GeneratedInputs:
    """Raises InputError if the problem's generator is broken."""

    def __init__(self, rerunner: Rerunner, generator: Generator):
        self._rerunner, self._generator = rerunner, generator
        self._like = tests_of_each_group(rerunner.problem)[0]
        self._made: dict[GeneratorRequest, bytes] = {}
        self._seconds_per_size = 0.0

    def power_of(self, program: Executable) -> int | None:
        timer = partial(self._seconds, program)
        return growth.power_of(timer, self._generator.largest_size, _TIMED_SECONDS)

    def _seconds(self, program: Executable, size: int, seed: int) -> float | None:
        if (given := self._input(GeneratorRequest(size, seed))) is None:
            return None
        with as_test(self._rerunner.problem, given, None, self._like) as test:
            run = partial(self._rerunner.run, program, _TIMED_SECONDS, test)
            runs = [run().run]
            if runs[0].cpu_seconds < _REPEATED_BELOW_SECONDS:
                runs.append(run().run)
        if runs[0].cpu_seconds >= _TIMED_SECONDS:
            return math.inf
        return min(each.cpu_seconds for each in runs) if runs[0].succeeded else None

    def _input(self, request: GeneratorRequest) -> bytes | None:
        """None if there is too little time left to generate it and then run on it."""
        left, size = self._rerunner.seconds_left, request.size
        needed = 0 if request in self._made else size * self._seconds_per_size
        if left - 2 * needed < _RESERVED_SHARE * self._rerunner.deadline:
            return None
        if request not in self._made:
            case = self._generator.case(request)
            self._seconds_per_size = (left - self._rerunner.seconds_left) / size
            self._made[request] = case.text if case else b""
        return self._made[request]


def smallest_failure(
    rerunner: Rerunner, function: Generator | None, failed: Sequence[Test]
) -> Outcome:
    """What a contestant may see is looked for first. `failed` begins with the smallest test.

    Raises InputError if the problem's own programs are broken.
    """
    context, problem = rerunner.context, rerunner.problem
    if not may_be_searched(problem):
        return Outcome()
    oracle = Oracle(context, None, tests_by_size(problem)[:_TESTS_FOR_THE_REFERENCE])
    searcher = Searcher(context, oracle, function, context.share.stopwatch.seconds)
    suspect = RunnableSolution("", rerunner.program, TestcaseRunner(context))
    # A time-out on a test would use up the time, and leave none for shrinking.
    is_shrunk = searcher.is_validated and rerunner.failed.verdict is not Verdict.TLE
    samples, hidden = ([e for e in failed if is_shrunk and e.sample == x] for x in (True, False))
    share = _SEARCH_SHARE * (_PUBLIC_SHARE if hidden and not (samples or function) else 1)
    on_samples = partial(first_failed_test, context, suspect, samples[:1])
    found = searcher.search(suspect, 0, Budget(rerunner.seconds_left * share), on_samples, True)
    if found.failure or not hidden or function:
        return found
    start = first_failed_test(context, suspect, hidden[:1])
    return searcher.by_text(suspect, 0, Budget(rerunner.seconds_left * _SEARCH_SHARE), start, False)


def as_counterexample(problem: Problem, found: Outcome) -> Counterexample | None:
    """It names the hidden test that it would give away, if there is one."""
    if not (found.failure and (described := found.described())):
        return None
    if found.origin and len(found.failure.input) > _MAX_SHOWN_BYTES:
        return None
    # However little is left of a hidden test, a submission may have been written to get just that.
    hidden = hidden_test_with(problem, found.failure.input) if found.is_public else found.origin
    return structs.replace(described, test=hidden.name if hidden else None, made_from=None)
