"""Testing the tests: do they catch each mutant, and if not, is there an input that would?"""

import random
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, zip_longest

from msgspec import structs

from judge.authoring.proof.contender import Contender, accepted_solutions, tests_by_size
from judge.authoring.proof.hunt import Ground, Hunt, hunting_ground
from judge.authoring.proof.mutants import Mutant, can_mutate, mutants_of
from judge.authoring.proof.new_tests import TestFolder
from judge.authoring.proof.oracle import Failure, Oracle
from judge.authoring.proof.refute import Effort, counterexample_of
from judge.errors import InputError
from judge.evidence import Audit, Search, Survivor
from judge.grading.batch import Observer
from judge.grading.engine import Engine
from judge.grading.entrant import Rejected
from judge.problem.model import Problem, Submission
from judge.result import Result
from judge.sandbox.run import Cancelled
from judge.verdict import Verdict

_JUDGING_SHARE = 0.6  # of the time; the rest is for refuting the survivors
# Many mutants loop for ever. One that is this much slower than its original counts as caught.
_SLOWDOWN, _LEAST_SECONDS = 10, 0.2
_FIRST_TRIES, _MOST_TRIES = 100, 1000
_SHRINKING_SECONDS = 2


@dataclass(eq=False)
class _Trial:
    original: Submission
    mutant: Mutant
    seconds: float  # the time limit that it gets on the tests
    survivor: Contender | None = None
    tried: int = 0
    failure: Failure | None = None
    shrunk: bool = True


class MutationTest:
    def __init__(self, engine: Engine, problem: Problem, effort: Effort, observer: Observer):
        self._engine = engine
        self._problem = problem
        self._effort = effort
        self._observer = observer
        self._tests = tests_by_size(problem)
        self.errors: list[InputError] = []
        self._caught: list[_Trial] = []
        self._not_compiled: list[_Trial] = []

    def run(self, results: Sequence[Result], deadline: float) -> Audit:
        """`results` are the unchanged solutions'."""
        engine, problem, effort = self._engine, self._problem, self._effort
        folder = TestFolder(problem, effort.group) if effort.save and problem.generator else None
        trials = self._trials(results)
        self._observer.expect(len(trials))
        with hunting_ground(engine, problem, effort.reference) as ground:
            spare = (deadline - time.monotonic()) * (1 - _JUDGING_SHARE) if ground else 0
            engine.spread(trials, lambda trial: self._judge(trial, deadline - spare))
            survivors = [trial for trial in trials if trial.survivor]
            if ground:
                self._observer.expect(len(trials) + 2 * len(survivors))
                # Most gaps show at once, so every survivor gets a short turn before any a long one.
                try:
                    for round_, tries in enumerate((_FIRST_TRIES, _MOST_TRIES)):
                        self._refute_all(survivors, ground, effort.seed + round_, tries, deadline)
                except InputError as error:  # what has been found so far still holds
                    self.errors.append(error)
        survivors.sort(key=lambda trial: (trial.original.name, trial.mutant.change.line))
        return Audit(
            problem=problem.id,
            has_generator=problem.generator is not None,
            caught=len(self._caught),
            not_compiled=len(self._not_compiled),
            not_tried=len(trials) - len(self._caught) - len(self._not_compiled) - len(survivors),
            survivors=[self._described(trial, folder) for trial in survivors],
        )

    def _trials(self, results: Sequence[Result]) -> list[_Trial]:
        """The solutions take turns, so that a short budget samples them all."""
        passed = {each.solution: each for each in results if each.verdict is Verdict.AC}
        order, queues = random.Random(self._effort.seed), []
        for solution in accepted_solutions(self._problem):
            result = passed.get(solution.name)
            language = result and self._engine.builder.catalogue.named(f"{result.language}")
            if result and language and can_mutate(language):
                seconds = max(_LEAST_SECONDS, _SLOWDOWN * result.cpu_seconds)
                seconds = min(seconds, self._problem.limits.seconds or seconds)
                queue = [
                    _Trial(solution, m, seconds) for m in mutants_of(solution.source, language)
                ]
                # The first narrows every integer, which is the commonest mistake of all.
                queues.append(queue[:1] + order.sample(queue[1:], len(queue[1:])))
        return list(filter(None, chain.from_iterable(zip_longest(*queues))))

    def _judge(self, trial: _Trial, deadline: float) -> None:
        def is_over() -> bool:
            return time.monotonic() > deadline or self._engine.cancelled()

        problem = self._problem
        hurried = structs.replace(problem.limits, seconds=trial.seconds, too_slow_factor=1)
        try:
            if is_over():
                return
            changed = structs.replace(trial.original, source=trial.mutant.source)
            contender = Contender(self._engine, problem, changed)
            in_a_hurry = contender.under(hurried)
            for test in self._tests:
                result = in_a_hurry.attempt(test, is_over, kept_bytes=0).result
                if result.verdict is not Verdict.AC:
                    self._caught.append(trial)
                    return
            trial.survivor = contender
        except Rejected:
            self._not_compiled.append(trial)
        except Cancelled:
            if self._engine.cancelled():
                raise
        finally:
            self._observer.advance(1)

    def _refute_all(
        self,
        survivors: list[_Trial],
        ground: Ground,
        seed: int,
        tries: int,
        deadline: float,
    ) -> None:
        oracle = ground.oracle
        open_ = [trial for trial in survivors if not trial.failure]
        self._observer.advance(len(survivors) - len(open_))
        for index, trial in enumerate(open_):
            assert trial.survivor
            left = deadline - time.monotonic()
            if left > 0 and not self._fails_known_input(trial, survivors, oracle, deadline):
                hunt = Hunt(ground, trial.survivor, seed)
                share = left / (len(open_) - index)
                hunt.run(share, tries, overtime=min(_SHRINKING_SECONDS, left - share))
                trial.tried += hunt.tried
                # A mutant may read memory that is not its own; a gap must show twice.
                if hunt.failure:
                    again = oracle.failure(
                        trial.survivor, hunt.failure.input, self._engine.cancelled
                    )
                    trial.failure, trial.shrunk = again, hunt.shrunk
            self._observer.advance(1)

    def _fails_known_input(
        self, trial: _Trial, survivors: list[_Trial], oracle: Oracle, deadline: float
    ) -> bool:
        """One new test often closes several gaps."""
        assert trial.survivor
        known = {each.failure.input: each.shrunk for each in survivors if each.failure}
        with suppress(Cancelled):
            for given in sorted(known, key=len):
                trial.tried += 1
                trial.failure = oracle.failure(
                    trial.survivor, given, lambda: time.monotonic() > deadline
                )
                if trial.failure:
                    trial.shrunk = known[given]
                    return True
        return False

    def _described(self, trial: _Trial, folder: TestFolder | None) -> Survivor:
        found = counterexample_of(trial.failure, trial.shrunk, folder)
        search = Search(
            problem=self._problem.id,
            solution=trial.original.name,
            tried=trial.tried,
            counterexample=found,
        )
        return Survivor(trial.mutant.change, search)
