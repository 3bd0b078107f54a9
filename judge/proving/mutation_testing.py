"""Mutation testing: whether the tests catch each mutant, and if not, an input that would."""

import random
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import chain, zip_longest

from msgspec import Struct, structs

from judge.grading.machine import Context
from judge.grading.testcase import TestcaseRunner
from judge.model import InputError, Observer, Text, Verdict, text_of
from judge.model.evidence import Audit, Search, Survivor
from judge.model.result import Result
from judge.model.submission import Submission
from judge.proving.mutants import Mutant, can_mutate, mutants_of
from judge.proving.new_tests import TestSaver
from judge.proving.oracle import Oracle
from judge.proving.runnable import (
    RunnableSolution,
    accepted_solutions,
    make_runnable,
    tests_by_size,
)
from judge.proving.search import Budget, Outcome, Searcher, SearchOptions, searcher_for
from judge.sandbox.run import Cancelled

_JUDGING_SHARE = 0.6  # of the time; the rest is for refuting the survivors
# Many mutants loop for ever. One that is this much slower than its original counts as caught.
_SLOWDOWN, _LEAST_SECONDS = 10, 0.2
_FIRST_TRIES, _MAX_TRIES = 100, 1000
_SHRINKING_SECONDS = 2


class _MutantRun(Struct, eq=False):
    original: Submission
    mutant: Mutant
    seconds: float  # the time limit that it gets on the tests
    survivor: RunnableSolution | None = None
    tried: int = 0
    outcome: Outcome = Outcome()


_Runs = list[_MutantRun]


class MutationTest:
    def __init__(self, context: Context, options: SearchOptions, observer: Observer):
        self._context, self._machine, self._problem = context, context.machine, context.problem
        self._options = options
        self._observer = observer
        self._tests = tests_by_size(context.problem)
        self.errors: list[Text] = []
        self._caught: _Runs = []
        self._not_compiled: _Runs = []

    def run(self, results: Sequence[Result], deadline: float) -> Audit:
        """`results` are the unchanged solutions'."""
        machine, problem, options = self._machine, self._problem, self._options
        warn = self._observer.warn
        saver = TestSaver(problem, options.group, warn) if options.save else None
        runs = self._runs(results)
        self._observer.expect(len(runs))
        with ExitStack() as stack:
            searcher = searcher_for(self._context, stack, options.reference, warn)
            spare = (deadline - time.monotonic()) * (1 - _JUDGING_SHARE) if searcher else 0
            machine.pool.map(runs, lambda run: self._judge(run, deadline - spare))
            survivors = [run for run in runs if run.survivor]
            if searcher:
                self._observer.expect(len(runs) + 2 * len(survivors))
                # Most gaps show at once, so every survivor gets a short turn before any a long one.
                try:
                    for round_, tries in enumerate((_FIRST_TRIES, _MAX_TRIES)):
                        self._refute_all(
                            survivors, searcher, options.seed + round_, tries, deadline
                        )
                except InputError as error:  # what has been found so far still holds
                    self.errors.append(text_of(error))
        survivors.sort(key=lambda run: (run.original.name, run.mutant.change.line))
        caught, not_compiled = len(self._caught), len(self._not_compiled)
        not_tried = len(runs) - caught - not_compiled - len(survivors)
        described = []
        for run in survivors:
            found = run.outcome.described()
            if saver and searcher:
                found = saver.saved(run.outcome, searcher.oracle.validators)
            search = Search(problem.id, run.original.name, run.tried, found)
            described.append(Survivor(run.mutant.change, search))
        return Audit(problem.id, bool(searcher), caught, not_compiled, not_tried, described)

    def _runs(self, results: Sequence[Result]) -> _Runs:
        """The solutions alternate, so that a short budget samples them all."""
        passed = {each.solution: each for each in results if each.verdict is Verdict.AC}
        order, queues = random.Random(self._options.seed), []
        for solution in accepted_solutions(self._problem):
            result = passed.get(solution.name)
            language = result and self._machine.compiler.languages.named(f"{result.language}")
            if result and language and can_mutate(language):
                seconds = max(_LEAST_SECONDS, _SLOWDOWN * result.cpu_seconds)
                mutants = mutants_of(solution.source, language)
                queue = [_MutantRun(solution, mutant, seconds) for mutant in mutants]
                # The first narrows every integer, which is the commonest mistake of all.
                queues.append(queue[:1] + order.sample(queue[1:], len(queue[1:])))
        return list(filter(None, chain.from_iterable(zip_longest(*queues))))

    def _judge(self, run: _MutantRun, deadline: float) -> None:
        def is_over() -> bool:
            return time.monotonic() > deadline or self._machine.pool.cancelled()

        try:
            if is_over():
                return
            changed = structs.replace(run.original, source=run.mutant.source)
            runnable = make_runnable(self._context, changed)
            if not isinstance(runnable, RunnableSolution):
                self._not_compiled.append(run)
                return
            seconds = min(run.seconds, runnable.testcases.problem.limits.seconds or run.seconds)
            tighter = TestcaseRunner(self._context.with_time_limit(seconds))
            limited = structs.replace(runnable, testcases=tighter)
            if any(limited.attempt(test, is_over, keep=0).result.failed for test in self._tests):
                self._caught.append(run)
            else:
                run.survivor = runnable
        except Cancelled:
            if self._machine.pool.cancelled():
                raise
        finally:
            self._observer.advance(1)

    def _refute_all(
        self, survivors: _Runs, searcher: Searcher, seed: int, tries: int, deadline: float
    ) -> None:
        oracle = searcher.oracle
        open_ = [run for run in survivors if not run.outcome.failure]
        self._observer.advance(len(survivors) - len(open_))
        for index, run in enumerate(open_):
            assert run.survivor
            left = deadline - time.monotonic()
            if left > 0 and not self._fails_known(run, survivors, oracle, deadline):
                share = left / (len(open_) - index)
                budget = Budget(share, tries, overtime=min(_SHRINKING_SECONDS, left - share))
                outcome = searcher.search(run.survivor, seed, budget)
                run.tried += outcome.tried
                # A mutant may read memory that is not its own; a gap must show twice.
                if found := outcome.failure:
                    again = oracle.failure(run.survivor, found.input, self._context.cancelled)
                    run.outcome = structs.replace(outcome, failure=again)
            self._observer.advance(1)

    def _fails_known(self, run: _MutantRun, others: _Runs, oracle: Oracle, until: float) -> bool:
        """One new test often closes several gaps."""
        assert run.survivor
        known = {e.outcome.failure.input: e.outcome for e in others if e.outcome.failure}
        with suppress(Cancelled):
            for given in sorted(known, key=len):
                run.tried += 1
                if found := oracle.failure(run.survivor, given, lambda: time.monotonic() > until):
                    run.outcome = structs.replace(known[given], failure=found)
                    return True
        return False
