"""One program on all of a problem's tests, spread over the workers."""

from collections.abc import Callable

from judge.grading.entrant import Entrant, Rejected
from judge.grading.plan import Plan
from judge.grading.trial import Cancel, Examiner
from judge.problem.model import Test
from judge.result import TestResult
from judge.sandbox.run import Cancelled
from judge.verdict import Verdict

# Stands in the memo for the outcome of compiling.
_COMPILING = Test("", None, None, arguments=("compiling",))


class Sitting:
    def __init__(self, examiner: Examiner, entrant: Entrant):
        self._examiner = examiner
        self._entrant = entrant
        self._engine = examiner.engine
        self._problem = examiner.problem
        self._outcomes: dict[str, TestResult] = {}
        self._ran = False
        self._memo = examiner.memo_for(entrant.recipe().key)

    def take(self, all_tests: bool, on_test: Callable[[], None]) -> tuple[list[TestResult], bool]:
        """The tests' results, and whether all of them came from the cache."""
        if refusal := self._memo.get(_COMPILING):
            raise Rejected(refusal.verdict, refusal.message, refusal.error_text, cached=True)
        try:
            if self._memo.get(self._problem.tests[0]) is None:
                self._build()
            self._rush(Plan(self._problem, all_tests), on_test)
            results = self._in_order(Plan(self._problem, all_tests))
            return results, not self._ran and not self._memo.is_from_this_command
        except Rejected as rejected:
            if rejected.repeatable:
                refusal = TestResult(
                    "", rejected.verdict, message=rejected.message, error_text=rejected.details
                )
                self._memo.put(_COMPILING, refusal)
            raise
        finally:
            self._memo.save()

    def _build(self) -> None:
        """Meanwhile, a worker that has nothing else to do gets things ready for the tests."""

        def get_ready() -> None:
            self._examiner.prepare_for(self._entrant.recipe())
            self._memo.prepare_for(self._problem.tests)

        with self._engine.in_spare_time(get_ready):
            self._entrant.build()

    def _rush(self, plan: Plan, on_test: Callable[[], None]) -> None:
        """Run whatever seems to be needed, in parallel. Tests end in any order here."""
        latest_failure = -1

        def attempt(item: tuple[int, Test]) -> None:
            nonlocal latest_failure
            index, test = item

            def unwanted() -> bool:
                return index > latest_failure and plan.reason_to_skip(test) is not None

            try:
                if not unwanted():
                    result = self._outcome(test, lambda: unwanted() or self._engine.cancelled())
                    if result.verdict is not Verdict.AC:
                        latest_failure = max(latest_failure, index)
                    plan.record(test, result)
            except Cancelled:
                if self._engine.cancelled():
                    raise
            on_test()

        self._engine.spread(list(enumerate(self._problem.tests)), attempt)

    def _in_order(self, plan: Plan) -> list[TestResult]:
        """Decide what counts in the true order, so that the number of workers changes nothing."""
        results = []
        for test in self._problem.tests:
            if reason := plan.reason_to_skip(test):
                result = TestResult(
                    test.name, Verdict.SKIP, message=reason, discreet_message=reason
                )
            else:
                result = self._outcome(test, self._engine.cancelled)
            plan.record(test, result)
            results.append(result)
        return results

    def _outcome(self, test: Test, cancelled: Cancel) -> TestResult:
        if test.name not in self._outcomes:
            if (result := self._memo.get(test)) is None:
                result = self._examiner.try_program(self._entrant.build(), test, cancelled)
                self._memo.put(test, result)
                self._ran = True
            self._outcomes[test.name] = result
        return self._outcomes[test.name]
