"""Runs one submission on all of a problem's tests."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from judge.grading.cache import version_of
from judge.grading.compilation import CompiledSubmission, NotRunnable
from judge.grading.skipping import SkipRules, skipped
from judge.grading.testcase import TestcaseRunner
from judge.languages.build import BuildSpec
from judge.languages.commands import Executable
from judge.languages.toolchain import Toolchain
from judge.model import Text, Verdict
from judge.model.problem import Test
from judge.model.result import TestResult
from judge.sandbox.run import Cancel, Cancelled


class SubmissionRunner:
    def __init__(self, compiled: CompiledSubmission, spec: BuildSpec):
        self._context = context = compiled.context
        self._testcases = TestcaseRunner(context)
        self._compiled = compiled
        self._spec = spec
        self._machine = context.machine
        self._tests = context.problem.tests
        self._cache = self._testcases.cached_results(spec.key)
        self._results: dict[str, TestResult] = {}
        self._doubtful: set[str] = set()
        self._is_too_slow = False  # even with the machine to itself
        self.cached = False  # whether an earlier command had run every test

    @property
    def remark(self) -> Text:
        return self._cache.remark

    def run(self, on_test: Callable[[], None]) -> list[TestResult] | NotRunnable:
        if results := self._in_order(self._cache.get):
            self.cached = not self._cache.is_from_this_process
            return results
        toolchain = self._compiled.toolchain_for(self._spec, len(self._tests))
        with self._machine.pool.if_idle(partial(self._prepare, toolchain)):
            program = self._compiled.program()
        if not isinstance(program, Executable):
            return program
        program = structs.replace(program, toolchain=toolchain)
        self._cache.remark = program.remark
        try:
            self._in_parallel(program, on_test)
            return self._in_order(partial(self._final_result, program))
        finally:
            self._cache.save()

    def _prepare(self, toolchain: Toolchain) -> None:
        """Builds jails and digests the tests while the submission is being compiled."""
        self._testcases.prepare_jails(self._spec, toolchain)
        for test in self._tests:
            if not self._machine.pool.cancelled():
                self._machine.results.test_key(test)

    def _in_parallel(self, program: Executable, on_test: Callable[[], None]) -> None:
        """Runs the tests that seem to be needed. They end in any order."""
        rules, pool = SkipRules(self._context.problem, self._context.policy), self._machine.pool
        latest_failure = -1

        def attempt(index: int) -> None:
            nonlocal latest_failure
            test = self._tests[index]

            def unwanted() -> bool:
                return index > latest_failure and rules.reason_to_skip(test) is not None

            try:
                if not unwanted():
                    result = self._result(program, lambda: unwanted() or pool.cancelled(), test)
                    if result.verdict is not Verdict.AC:
                        latest_failure = max(latest_failure, index)
                    rules.record(test, result)
            except Cancelled:
                if pool.cancelled():
                    raise
            on_test()

        pool.map(range(len(self._tests)), attempt)

    def _in_order(self, result_of: Callable[[Test], TestResult | None]) -> list[TestResult]:
        """Applies the skip rules in the tests' order, so that the number of jobs changes nothing.

        Empty if a test that counts has no result.
        """
        rules, results = SkipRules(self._context.problem, self._context.policy), []
        for test in self._tests:
            why = rules.reason_to_skip(test)
            if not (result := skipped(test, why) if why else result_of(test)):
                return []
            rules.record(test, result)
            results.append(result)
        return results

    def _result(self, program: Executable, cancelled: Cancel, test: Test) -> TestResult:
        if test.name not in self._results:
            self._results[test.name] = self._cache.get(test) or self._run(program, cancelled, test)
        return self._results[test.name]

    def _final_result(self, program: Executable, test: Test) -> TestResult:
        """Doubtful time-outs are run again, alone, until one of them is confirmed."""
        result = self._result(program, self._context.cancelled, test)
        if test.name in self._doubtful and not self._is_too_slow:
            result = self._run(program, self._context.cancelled, test, alone=True)
            self._is_too_slow = result.verdict is Verdict.TLE
        return result

    def _run(
        self, program: Executable, stop: Cancel, test: Test, alone: bool = False
    ) -> TestResult:
        version = version_of(test)
        attempt = self._testcases.run(program, test, stop, alone=alone)
        if attempt.doubtful:
            self._doubtful.add(test.name)
        if attempt.repeatable:
            self._cache.put(test, attempt.result, version)
        return attempt.result
