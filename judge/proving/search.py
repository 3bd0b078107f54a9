"""Looking for an input that a program fails, with whatever the problem has."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from msgspec import Struct, structs

from judge.formats.test_data import clean_blocks
from judge.grading.machine import Context
from judge.grading.testcase import Attempt
from judge.model import InputError, JudgeError, Text, Verdict, Warn, msg
from judge.model.evidence import Counterexample
from judge.model.problem import Problem, Test
from judge.proving.candidate_trials import CandidateTrials, Found
from judge.proving.candidates import Candidates
from judge.proving.generator import Generator, NeedsParametersError
from judge.proving.oracle import Failure, Oracle
from judge.proving.plan_inputs import varied_recipes
from judge.proving.runnable import RunnableSolution, input_of
from judge.proving.stress import StressSetup, StressTest
from judge.proving.text_search import TextSearch
from judge.sandbox.run import Cancelled

_FUNCTION_SHARE = 0.65  # of the time, if there is another way to search after it
_NEEDS_VALIDATOR = msg("to make new inputs, it needs a validator or a generator.py")


class SearchOptions(Struct, frozen=True):
    seconds: float
    seed: int
    reference: str | None
    save: bool
    group: str | None


class Budget(Struct, frozen=True):
    seconds: float
    max_tries: int | None = None  # for each way to search
    overtime: float = 0  # may be spent on shrinking, but not on searching


class Outcome(Struct, frozen=True):
    tried: int = 0
    failure: Failure | None = None
    shrunk: bool = True
    origin: Test | None = None  # what it was made from, unless generator.py made it
    is_a_test: bool = False  # it is `origin` itself
    is_public: bool = False  # nothing in it was taken from a hidden test

    def described(self) -> Counterexample | None:
        if self.failure is None:
            return None
        name = {"test" if self.is_a_test else "made_from": self.origin and self.origin.name}
        return structs.replace(self.failure.described(), shrunk=self.shrunk, **name)


def first_failed_test(
    context: Context, suspect: RunnableSolution, tests: Sequence[Test]
) -> Outcome:
    for tried, test in enumerate(tests, 1):
        attempt = suspect.attempt(test, context.cancelled)
        if attempt.result.verdict is Verdict.JE:
            raise JudgeError(msg("test {0}: {1}", test.name, attempt.result.message))
        if attempt.result.failed:
            return failed_on(context.problem, test, attempt, tried)
    return Outcome(len(tests))


def failed_on(problem: Problem, test: Test, attempt: Attempt, tried: int) -> Outcome:
    expected = b"".join(clean_blocks(test.answer, problem.encoding))
    failure = Failure(input_of(problem, test), expected, attempt, test)
    return Outcome(tried, failure, origin=test, is_a_test=True)


def may_be_searched(problem: Problem) -> bool:
    return bool(problem.generator or problem.validators or varied_recipes(problem, False, False))


def function_of(context: Context, stack: ExitStack) -> Generator | None:
    """None also if only the plan knows how to call it."""
    try:
        return Generator(context, stack) if context.problem.generator else None
    except NeedsParametersError:
        if varied_recipes(context.problem, False, False):
            return None
        raise


class Searcher:
    """What all the searches on one problem share."""

    def __init__(
        self,
        context: Context,
        oracle: Oracle,
        function: Generator | None,
        clock: Callable[[], float] = time.monotonic,
    ):
        self.oracle, self._context, self._function, self._clock = oracle, context, function, clock
        self.has_function = function is not None
        self.is_validated = oracle.validators.check_anything()
        self._sources = {
            each: Candidates(context, self.is_validated, each) for each in (False, True)
        }
        self.dispute: Text = ""  # the first among the problem's own programs, on a valid input

    @property
    def can_search(self) -> bool:
        return self.has_function or self._has_candidates

    @property
    def _has_candidates(self) -> bool:
        return self.is_validated or bool(varied_recipes(self._context.problem, False, False))

    def search(
        self,
        suspect: RunnableSolution,
        seed: int,
        budget: Budget,
        failed_test: Callable[[], Outcome] = Outcome,
        is_public: bool = False,
    ) -> Outcome:
        """With `is_public`, nothing is taken from a hidden test."""
        began, tried = self._clock(), 0
        if self._function:
            setup = StressSetup(self._context.machine, self._function, self.oracle)
            stress = StressTest(setup, suspect, seed, self._clock)
            seconds = budget.seconds * (_FUNCTION_SHARE if self._has_candidates else 1)
            stress.run(seconds, budget.max_tries, budget.overtime + budget.seconds - seconds)
            if stress.failure:
                return Outcome(stress.tried, stress.failure, stress.shrunk, is_public=True)
            tried = stress.tried
        # A solution may take long to pass the tests, which must not use up the time to search.
        start, own = failed_test(), budget.seconds * (1 - _FUNCTION_SHARE if self._function else 1)
        left = max(budget.seconds - (self._clock() - began), own / 2)
        start = structs.replace(start, tried=start.tried + tried)
        return self.by_text(suspect, seed, structs.replace(budget, seconds=left), start, is_public)

    def by_text(
        self, suspect: RunnableSolution, seed: int, budget: Budget, start: Outcome, is_public: bool
    ) -> Outcome:
        """`start` may hold a test that the suspect fails."""
        if not self._has_candidates:
            return start
        pool, known = self._context.machine.pool, None
        if start.failure and start.origin:
            known = Found(start.failure, start.origin)
        trials = CandidateTrials(pool, self.oracle, suspect, self._clock, known)
        search = TextSearch(self._sources[is_public], trials, seed, self._clock)
        search.run(budget.seconds, budget.max_tries, budget.overtime)
        if pool.cancelled():
            raise Cancelled
        self.dispute = self.dispute or trials.dispute
        failure, origin, _ = trials.best or (None, None, None)
        is_a_test = known is not None and trials.best is known
        tried = start.tried + trials.valid
        return Outcome(tried, failure, search.shrunk, origin, is_a_test, is_public)


def searcher_for(
    context: Context, stack: ExitStack, reference: str | None, warn: Warn
) -> Searcher | None:
    """None, after a warning, if no new input can be made and trusted."""
    problem, searcher = context.problem, None
    why: Text = _NEEDS_VALIDATOR
    try:
        if may_be_searched(problem):
            oracle = Oracle(context, reference, problem.tests)
            searcher = Searcher(context, oracle, function_of(context, stack))
            if problem.validators and not searcher.is_validated:
                why = msg("its validator accepts even junk; {0}", why)
    except (InputError, JudgeError) as error:
        if problem.generator or reference:
            raise
        why = error.reason
    if not (searcher and searcher.can_search):
        warn(msg("{0}: only its tests are tried: {1}", problem.id, why))
        return None
    if not (searcher.is_validated or searcher.has_function):
        warn(
            msg(
                "{0}: only other seeds are tried; to shrink inputs, it needs a validator",
                problem.id,
            )
        )
    stack.callback(_warn_of_dispute, searcher, warn)
    return searcher


def _warn_of_dispute(searcher: Searcher, warn: Warn) -> None:
    if searcher.dispute:
        warn(msg("a valid input was passed over, as {0}", searcher.dispute))
