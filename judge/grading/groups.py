"""How a solution did in each group of tests, and how it was expected to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from judge.model import Verdict
from judge.model.problem import Problem, Subtasks
from judge.model.result import GroupResult, TestResult

_Verdicts = tuple[Verdict, ...]


def group_results(
    problem: Problem, results: Sequence[TestResult], stated: Mapping[str, _Verdicts]
) -> tuple[GroupResult, ...]:
    """A group's verdict is its first failure. `stated` is what is expected of some groups."""
    members = defaultdict(list)
    for test, result in zip(problem.tests, results, strict=True):
        members[test.group].append(result)
    members.pop("", None)
    scoring = problem.scoring
    groups = scoring.groups if isinstance(scoring, Subtasks) else ()
    needs = {group.name: (*group.requires, *group.capped_by) for group in groups}
    secret = {test.group for test in problem.tests if not test.sample}
    found: dict[str, GroupResult] = {}
    causes: dict[str, _Verdicts] = {}  # the failures in a group and in all that it depends on
    for name, own in members.items():
        verdict = _verdict(own)
        inherited = tuple(e for needed in needs.get(name, ()) for e in causes.get(needed, ()))
        causes[name] = inherited + (verdict,) * (verdict not in (Verdict.AC, Verdict.SKIP))
        must_pass = stated and name in secret and not inherited
        expected = stated.get(name, (Verdict.AC,) if must_pass else ())
        got = {verdict, *inherited} if verdict is Verdict.AC else {verdict}
        is_met = not expected or verdict is Verdict.SKIP or got & {*expected}
        seconds = max(each.cpu_seconds for each in own)
        found[name] = GroupResult(
            name, verdict, seconds, expected, bool(is_met), name not in secret
        )
    return tuple(found.values())


def _verdict(results: Sequence[TestResult]) -> Verdict:
    passed = all(each.verdict is Verdict.AC for each in results)
    return next((e.verdict for e in results if e.failed), Verdict.AC if passed else Verdict.SKIP)
