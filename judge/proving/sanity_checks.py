"""The audit's plain checks of a problem's tests and checker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from judge.formats.test_data import input_blocks, is_blank
from judge.grading.machine import Context
from judge.grading.submission import judge_submission
from judge.grading.testcase import TestcaseRunner
from judge.model import N_, JudgeError, Text, Verdict, located, msg
from judge.model.evidence import AuditFinding
from judge.model.message import and_more
from judge.model.policy import Policy
from judge.model.problem import Kind, Problem, Test
from judge.model.result import Result, TestResult
from judge.model.submission import Expectation, Source, Submission
from judge.proving.planned_tests import data_mistakes
from judge.proving.runnable import RunnableSolution, make_runnable, tests_by_size
from judge.storage.cache import digest_of_blocks

_JUNK = {
    msg("empty output"): b"",
    msg("junk output"): b"qwerty !? junk\n",
    msg("the output `nan`"): b"nan\n",
}
_PROBED_TESTS = 10
_MAX_NAMED = 5


def sanity_checks(context: Context, results: Sequence[Result]) -> Iterator[AuditFinding]:
    problem = context.problem
    warnings: list[Text] = []
    for error in data_mistakes(context, warnings.append):
        yield AuditFinding("invalid_input", error, serious=True)
    if not problem.validators and problem.kind is not Kind.ANSWER:
        warnings.append(msg("no validator checks the inputs"))
    yield from (AuditFinding("no_validator", warning) for warning in warnings)
    yield from _unexpected(results)
    yield from _lenient_checker(context)
    yield from (AuditFinding("duplicate_tests", each) for each in duplicate_tests(problem))
    yield from _single_catches(context, results)


def _listed(names: Sequence[str]) -> Text:
    return and_more(", ".join(names[:_MAX_NAMED]), len(names) - _MAX_NAMED)


def _unexpected(results: Sequence[Result]) -> Iterator[AuditFinding]:
    for result in results:
        if result.verdict is Verdict.SKIP:
            message = msg("{0} is left out: {1}", result.solution, result.message)
            yield AuditFinding("skipped", message)
        elif not result.as_expected:
            yield AuditFinding("unexpected", located(result.solution, result.full_objection), True)


def duplicate_tests(problem: Problem) -> Iterator[Text]:
    """Groups that earn points of their own may each need the same input."""
    by_input = defaultdict(list)
    for test in problem.tests:
        if test.input:
            settings = (test.arguments, test.checker_arguments, test.files)
            group = test.group if problem.scoring and not problem.pass_fail else ""
            digest = digest_of_blocks(input_blocks(test.input, problem))
            by_input[digest, settings, group].append(test.name)
    for names in by_input.values():
        if len(names) > 1:
            yield msg("tests {0} have the same input", _listed(names))


def _single_catches(context: Context, results: Sequence[Result]) -> Iterator[AuditFinding]:
    """A test that was skipped may catch a solution too, so it is run before that is denied."""
    problem = context.problem
    solutions = {each.name: each for each in problem.solutions}
    for result in results if len(problem.tests) > 1 else ():
        failed = [test.name for test in result.tests if test.failed]
        if len(failed) != 1 or Verdict.AC in result.expected:
            continue
        skipped = {test.name for test in result.tests if test.verdict is Verdict.SKIP}
        if not (skipped and _fails_any(context, solutions[result.solution], skipped)):
            message = msg("only test {0} catches {1}", failed[0], result.solution)
            yield AuditFinding("single_catch", message)


def _fails_any(context: Context, solution: Submission, names: set[str]) -> bool:
    tests = tuple(test for test in context.problem.tests if test.name in names)
    problem = structs.replace(context.problem, tests=tests, scoring=None, pass_fail=True)
    plain = Context(context.machine, problem, structs.replace(context.policy, stop_early=True))
    result = judge_submission(plain, structs.replace(solution, expectation=Expectation()))
    return result.verdict is not Verdict.AC


def _lenient_checker(context: Context) -> Iterator[AuditFinding]:
    problem = context.problem
    tool = problem.interactor or next(iter(problem.checkers), None)
    if tool is None:
        return
    tests = tests_by_size(problem)
    tests = tests[:: max(1, len(tests) // _PROBED_TESTS)]
    # Where the answer is empty, so may the output be.
    blank = [each for each in tests if each.answer and is_blank(each.answer, problem.encoding)]
    for description, output in _JUNK.items():
        probed = [each for each in tests if output or problem.interactor or each not in blank]
        verdicts = defaultdict(list)
        for result in _verdicts_on(context, probed, output):
            verdicts[result.verdict].append(result.name)
        for verdict, text in (
            (Verdict.AC, N_("{0} accepts {1}, in test {2}")),
            (Verdict.JE, N_("{0} crashes or hangs on {1}, in test {2}")),
        ):
            if names := verdicts[verdict]:
                message = msg(text, tool.name, description, _listed(names))
                yield AuditFinding("weak_checker", message, True)


def _verdicts_on(context: Context, tests: Sequence[Test], output: bytes) -> Iterator[TestResult]:
    plain, printer = structs.replace(context.problem, languages=(), includes={}), None
    context = Context(context.machine, plain, Policy(rerun_doubtful=False))  # only AC and JE matter
    if plain.interactor or plain.limits.passes > 1:
        program = Source({"junk.py": f"print({output.decode()!r}, end='')".encode()})
        printer = make_runnable(context, Submission("junk.py", program, is_example=True))
    testcases = TestcaseRunner(context)
    for test in tests:
        try:
            if isinstance(printer, RunnableSolution):
                result = printer.attempt(test, context.cancelled).result
            else:
                result = testcases.check([output], test)
        except JudgeError:
            result = TestResult(test.name, Verdict.JE)
        yield result
        if result.verdict is Verdict.JE:  # it may have taken the checker's whole time limit
            return
