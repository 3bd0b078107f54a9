"""What a problem has that our own format cannot say."""

from collections.abc import Iterator

from judge.formats.native.validation import kept_arguments, self_test_files
from judge.model import N_, InputError, Text, Verdict, joined, msg
from judge.model.message import and_more
from judge.model.problem import GradedGroup, Problem, Subtasks
from judge.model.submission import MAX_SOURCE_BYTES

_PLAIN_FLAGS = {"worst_error", "first_error", "sum", "avg", "min", "max"}


def check_writable(problem: Problem) -> None:
    """Raises InputError if a solution might get another verdict or score."""
    if features := list(_deciding_features(problem)):
        text = N_("our format cannot keep {0}; put it into problems/ as it is, and it is judged")
        raise InputError(msg(text, joined(msg(", "), features)), problem.archive or problem.folder)


def _deciding_features(problem: Problem) -> Iterator[Text]:
    tests, scoring = problem.tests, problem.scoring
    if problem.limits.passes > 1:
        yield msg("several passes")
    if any(test.arguments or test.files for test in tests):
        yield msg("arguments or files for a solution")
    if len(problem.checkers) > 1:
        yield msg("several checkers")
    if problem.checking_varies:
        yield msg("checking that differs between tests")
    if isinstance(scoring, GradedGroup) and not (problem.pass_fail and _is_plain(scoring)):
        yield msg("the legacy format's graders")
    if isinstance(scoring, Subtasks):
        points = [group.points for group in scoring.groups]
        if (
            scoring.aggregation != "sum"
            or None in points
            or scoring.points != sum(filter(None, points))
        ):
            yield msg("a score that is not the sum of the groups' points")
    files = (data for tool in problem.verdict_tools for data in tool.source.files.values())
    conventions = problem.conventions
    may_score = conventions.checker_scores != "ignored" and any(b"score" in each for each in files)
    if may_score and conventions.partial_verdict is Verdict.AC:
        yield msg("AC with part of the points")


def _is_plain(group: GradedGroup) -> bool:
    """Whether the first failure gives the verdict."""
    flags = set(group.grader_flags)
    inner = (each for each in group.children if isinstance(each, GradedGroup))
    is_first = group.stop_on_reject or "first_error" in flags
    return (
        is_first
        and flags <= _PLAIN_FLAGS
        and not group.custom_grader
        and all(map(_is_plain, inner))
    )


def losses(problem: Problem) -> Iterator[Text]:
    kept = kept_arguments(problem) is not None
    for tool in (*problem.validators[kept:], *problem.answer_validators):
        yield msg("the validator {0} is left out", tool.name)
    written = self_test_files(problem)
    if left := [case.test.name for case in problem.self_tests if case not in written]:
        yield msg(
            "the self-test {0} is left out",
            and_more(left[0], len(left) - 1),
        )
    if any(recipe.command for recipe in problem.plan.values()):
        yield msg("the test plan is left out; the tests that it makes are kept")
    if problem.limits.code_bytes != MAX_SOURCE_BYTES:
        yield msg("the limit on the size of a source is left out")
    if problem.conventions.prefers_pypy and any(
        name.endswith(".py") for each in problem.solutions for name in each.source.files
    ):
        yield msg("Python now runs on CPython, even where PyPy is installed")
