"""Which tests are worth running, given how the earlier ones went."""

import math
from collections.abc import Iterator, Sequence

from judge.model import Verdict, msg
from judge.model.message import Message
from judge.model.policy import Policy
from judge.model.problem import GradedGroup, Group, Problem, Subtasks, Test
from judge.model.result import TestResult

_SKIPPED_AFTER_TIMEOUTS = msg("not run after the earlier time-outs; --all-tests runs it")
_SKIPPED_AFTER_FAILURE = msg("not run, as an earlier test had failed")
_WHOLE_PROBLEM = "/"
_PLAIN_FLAGS = {"worst_error", "first_error", "sum", "avg", "min", "max"}


class SkipRules:
    def __init__(self, problem: Problem, policy: Policy):
        # Without groups, each test earns an equal share of the score.
        all_count = policy.score_counts and problem.scoring is None and not problem.pass_fail
        self._max_timeouts = math.inf if all_count else policy.max_timeouts or math.inf
        self._stops_early = policy.stop_early and not all_count
        self._only_verdict = policy.stop_early and not policy.score_counts
        self._limits = problem.limits
        self._timeouts = 0.0
        self._broken = False
        self._failed_groups: set[str] = set()
        self._scoreless_groups: set[str] = set()
        self._settled: set[str] = set()
        self._groups: dict[str, Group] = {}
        # By group: the stretch of tests whose outcome one failure settles. None is every test.
        self._scopes: dict[str, str] | None = None
        scoring = problem.scoring
        if isinstance(scoring, Subtasks) and not self._only_verdict:
            self._groups = {group.name: group for group in scoring.groups}
            whole = (g.name for g in scoring.groups if g.aggregation in ("min", "pass-fail"))
            self._scopes = {name: name for name in whole}
        elif isinstance(scoring, GradedGroup):
            groups = list(_descendants(scoring))
            plain = all(not g.custom_grader and set(g.grader_flags) <= _PLAIN_FLAGS for g in groups)
            if not (plain and (problem.pass_fail or self._only_verdict)):
                self._scopes = {g.name: g.name for g in groups if g.stop_on_reject}
        if policy.each_group:
            self._groups = {}
            if self._scopes is None:
                self._scopes = {test.group: test.group for test in problem.tests}

    def reason_to_skip(self, test: Test) -> Message | None:
        if self._broken:
            return msg("not run, as the judge failed on an earlier test")
        if group := self._groups.get(test.group):
            unmet = [each for each in group.requires if each in self._failed_groups]
            unmet += [each for each in group.capped_by if each in self._scoreless_groups]
            if unmet:
                return msg("not run, as {0} did not pass", unmet[0])
        if self._scope(test) not in self._settled:
            return None
        if self._stops_early:
            return _SKIPPED_AFTER_FAILURE
        return _SKIPPED_AFTER_TIMEOUTS if self._timeouts >= self._max_timeouts else None

    def record(self, test: Test, result: TestResult) -> None:
        if result.verdict is Verdict.AC:
            return
        if result.verdict is Verdict.TLE:
            # Waiting for a sleeper takes as long as two plain time-outs.
            self._timeouts += 1 if result.cpu_seconds > (self._limits.of(test).seconds or 0) else 2
        self._broken |= result.verdict is Verdict.JE
        self._failed_groups.add(test.group)
        if (self._only_verdict or not result.credit) and (scope := self._scope(test)) is not None:
            self._settled.add(scope)
            self._scoreless_groups.add(test.group)

    def _scope(self, test: Test) -> str | None:
        return _WHOLE_PROBLEM if self._scopes is None else self._scopes.get(test.group)


def skipped(test: Test, why: Message) -> TestResult:
    return TestResult(test.name, Verdict.SKIP, message=why, public_message=why)


def as_scored(problem: Problem, results: Sequence[TestResult]) -> list[TestResult]:
    """The tests of a group earn nothing if one that it depends on failed, even if they were run."""
    rules, counted = SkipRules(problem, Policy(max_timeouts=None)), []
    for test, result in zip(problem.tests, results, strict=True):
        counted.append(skipped(test, why) if (why := rules.reason_to_skip(test)) else result)
        rules.record(test, counted[-1])
    return counted


def _descendants(group: GradedGroup) -> Iterator[GradedGroup]:
    yield group
    for child in group.children:
        if isinstance(child, GradedGroup):
            yield from _descendants(child)
