"""What a problem has that an exported package cannot say."""

import re
from collections.abc import Iterator

from judge.authoring.export import final
from judge.authoring.export.plan import Plan
from judge.formats.icpc.writer import DRAFT, FINAL
from judge.model import N_, InputError, Text, clauses, joined, msg
from judge.model.contest import LanguageRules
from judge.model.message import and_more
from judge.model.problem import Kind, Problem
from judge.model.units import MB

_OPENS_CODE = re.compile(rb"""["']code["']""")


def check_exportable(plan: Plan, version: str) -> None:
    """Raises InputError if a solution might get another verdict or score."""
    problem, hint = plan.problem, None
    features = list(_unsupported(problem))
    if not features and plan.scored and not _runs_group_by_group(plan):
        features = [msg("tests that run in another order than their groups")]
        hint = msg("add --pass-fail to keep only the verdicts")
    if not features and version == FINAL:
        features = list(final.unsupported(plan))
        hint = msg("use --format {0}, or add --pass-fail to keep only the verdicts", DRAFT)
    if features:
        message = msg("the format {0} cannot keep {1}", version, joined(msg(", "), features))
        raise InputError(clauses(message, hint), problem.archive or problem.folder)


def _unsupported(problem: Problem) -> Iterator[Text]:
    if problem.input_file or problem.output_file:
        yield msg("the named files of `input_file` and `output_file`")
    if problem.wrappers:
        yield msg("the code that `prepend` and `append` put around a solution")
    limits = [problem.limits.of(test) for test in problem.tests]
    if len({each.seconds for each in limits}) > 1:
        yield msg("time limits that differ between tests")
    if len({each.memory_bytes for each in limits}) > 1:
        yield msg("memory limits that differ between tests")
    if problem.checking_varies:
        yield msg("checking that differs between tests")


def _runs_group_by_group(plan: Plan) -> bool:
    earlier: set[str] = set()
    for group in (section.group for section in plan.sections):
        if not earlier.issuperset((*group.requires, *group.capped_by)):
            return False
        earlier.add(group.name)
    shown = {test.name for test in plan.samples}
    planned = [case.test.name for section in plan.sections for case in section.cases]
    secret = [test.name for test in plan.problem.tests[len(shown) :]]
    return [name for name in planned if name not in shown] == secret


def warnings(plan: Plan, version: str) -> Iterator[Text]:
    problem = plan.problem
    limits = problem.limits.of(problem.tests[0])
    if limits.output_bytes % MB:
        yield msg("the output limit is rounded up to whole megabytes")
    if limits.memory_bytes % MB:
        yield msg("the memory limit is rounded up to whole megabytes")
    if problem.kind in (Kind.ANSWER, Kind.COMPLETION):
        yield msg("the package takes whole programs, not a typed answer or the missing code")
    if late := [test.name for test in problem.tests[len(plan.samples) :] if test.sample]:
        text = N_("these samples become secret, as the format would run them out of turn: {0}")
        yield msg(text, and_more(late[0], len(late) - 1))
    if problem.self_tests:
        yield msg("the invalid inputs and the outputs that test the checker are left out")
    if any(each.expectation.groups for each in problem.solutions):
        yield msg("a verdict that is expected in one group is now expected in any")
    if problem.language_rules != LanguageRules():
        yield msg("the contest's rules on languages are left out")
    if problem.encoding not in (None, "utf-8") and not problem.verdict_tools:
        yield msg("the answers are now in UTF-8, so an output in {0} is wrong", problem.encoding)
    for tool in problem.checkers:
        if tool.convention == "syzoj" and any(map(_OPENS_CODE.search, tool.source.files.values())):
            yield msg("{0} finds its file `code` empty, as the format hides the source", tool.name)
    if any(name.endswith(".py") for each in problem.solutions for name in each.source.files):
        yield msg("in a package, Python runs on PyPy, which may lack newer features")
    if version == FINAL and plan.scored:
        yield msg("BAPCtools opens no problem that has points; for it, add --pass-fail")
