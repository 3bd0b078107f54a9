"""Whether a solution did what its problem says it does."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from judge.grading.compare import token_digest
from judge.model import N_, Text, Verdict, joined, msg, one_line, say
from judge.model.policy import Policy
from judge.model.result import Result, TestResult
from judge.model.submission import Expectation, VerdictRule

NOT_JUDGED = msg("it could not be judged")
_SCORE_SLACK = 1e-6


def policy_for(expectation: Expectation, policy: Policy) -> Policy:
    """One that runs the tests on which the expectation is decided."""
    if _needs_every_test(expectation):
        policy = structs.replace(policy, max_timeouts=None)
    return structs.replace(policy, each_group=True) if expectation.groups else policy


def _needs_every_test(expectation: Expectation) -> bool:
    """Whether what is expected may lie beyond a few time-outs."""
    return expectation.score is not None or any(
        (rule.tests, rule.message, rule.score) != (None, None, None)
        or (Verdict.TLE in rule.permitted and Verdict.TLE not in rule.required)
        for rule in expectation.rules
    )


def objection(expectation: Expectation, result: Result, parts: Mapping[str, float]) -> Text:
    """Empty if all is as expected. `parts` are the scores of the groups and the tests."""
    if result.verdict is Verdict.SKIP:
        return ""
    if result.verdict is Verdict.JE:
        return NOT_JUDGED
    for group in (each for each in result.groups if not each.as_expected):
        text = N_("expected {0} in the group {1}, got {2}")
        return msg(text, _listed(group.expected), group.name, group.verdict)
    by_verdict: Text = ""
    if expectation.verdicts and result.verdict not in expectation.verdicts:
        by_verdict = msg("expected {0}, got {1}", _listed(expectation.verdicts), result.verdict)
    if expectation.decided_by == "verdict" or result.verdict is Verdict.CE:
        found = by_verdict
    else:
        scores = {**parts, "": result.score}
        violations = (_violation(rule, result, scores) for rule in expectation.rules)
        found = next(filter(None, violations), "")
        if expectation.decided_by == "either" and not by_verdict:
            found = ""
    if found:
        return found
    if expectation.output is not None and result.verdict is Verdict.WA:
        failed = next(test for test in result.tests if test.name == result.failed_test)
        if failed.output_digest != token_digest([expectation.output.encode()]):
            documented = one_line(expectation.output, 60)
            return msg("its wrong answer is not the documented {0}", documented)
    if expectation.partial and result.score == result.max_score:
        return msg("expected a partial score, got the best one")
    return _off_score(expectation.score, result.score)


def covered_by(rule: VerdictRule, result: Result) -> list[TestResult]:
    return [test for test in result.tests if rule.tests is None or test.name in rule.tests]


def _violation(rule: VerdictRule, result: Result, scores: Mapping[str, float]) -> Text:
    covered = [each for each in covered_by(rule, result) if each.verdict is not Verdict.SKIP]
    where = msg(" in {0}", rule.scope) if rule.scope else ""
    for test in covered:
        if test.verdict not in rule.permitted:
            text = N_("only {0} is permitted, but {1} got {2}")
            return msg(text, _listed(rule.permitted), test.name, test.verdict)
    if covered and not any(test.verdict in rule.required for test in covered):
        return msg("{0} is required, but no test{1} got it", _listed(rule.required), where)
    said = (test.feedback + say(test.message, "en") for test in covered)
    if rule.message and not any(rule.message in each for each in said):
        return msg("no judge message{0} contains {1!r}", where, rule.message)
    if rule.score is None:
        return ""
    for part in [rule.scope] if rule.scope in scores else _parts_of(rule, scores):
        if off := _off_score(rule.score, scores[part]):
            return msg("{0} in {1}", off, part) if part else off
    return ""


def _parts_of(rule: VerdictRule, scores: Mapping[str, float]) -> list[str]:
    """The groups or tests that a scope with wildcards stands for."""
    depth = rule.scope.count("/") + 1
    names = {"/".join(name.split("/")[:depth]) for name in rule.tests or ()}
    return sorted(names & scores.keys())


def _off_score(bounds: tuple[float, float] | None, score: float) -> Text:
    if bounds is None or bounds[0] - _SCORE_SLACK <= score <= bounds[1] + _SCORE_SLACK:
        return ""
    wanted = joined(msg(" to "), (f"{bound:g}" for bound in dict.fromkeys(bounds)))
    return msg("expected a score of {0}, got {1}", wanted, f"{score:g}")


def _listed(verdicts: Iterable[Verdict]) -> Text:
    return joined(msg(" or "), (each.value for each in Verdict if each in verdicts))
