"""Checking a problem's data with its own validators."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from judge.formats.test_data import clean_blocks, input_blocks
from judge.grading.cache import CachedResults, version_of
from judge.grading.checkers import Pass
from judge.grading.machine import Context
from judge.grading.testcase import TestcaseRunner
from judge.grading.tools import ToolMissingError, ToolResult, ToolRunner
from judge.model import (
    N_,
    InputError,
    JudgeError,
    Text,
    Verdict,
    Warn,
    clauses,
    joined,
    located,
    msg,
)
from judge.model.message import and_more
from judge.model.problem import Problem, SelfTest, Test, Tool
from judge.model.result import TestResult
from judge.sandbox.jail import Command, Contents
from judge.sandbox.streams import Stream
from judge.storage.reading import read_blocks

_MAX_LISTED = 5
_LOG = "validator.log"
_BAD_INPUT = N_("{0} rejects it ({1}); correct the input or the validator")
_BAD_ANSWER = N_("{0} rejects it ({1}); correct the answer or the validator")
_NOT_ACCEPTED = N_("the checker does not accept this answer as an output ({0})")

Rejection = Callable[[ToolRunner, Problem, Test], Text]  # empty if there is none


def input_rejection(runner: ToolRunner, problem: Problem, test: Test) -> Text:
    arguments = runner.tool.arguments_among(test.validator_arguments)
    return _rejection(runner, Pass(problem, test), arguments, input_blocks(test.input, problem), {})


def input_log(runner: ToolRunner, problem: Problem, test: Test, option: str) -> str | None:
    """What the validator writes about a valid input into the file that `option` names."""
    arguments = *runner.tool.arguments_among(test.validator_arguments), option, _LOG
    ended = _run(
        runner, Pass(problem, test), arguments, input_blocks(test.input, problem), {}, _LOG
    )
    return ended.log if ended.run.exit_code in problem.conventions.valid_input_codes else None


def _answer_rejection(runner: ToolRunner, problem: Problem, test: Test) -> Text:
    arguments = "test.in", *runner.tool.arguments_among(test.answer_validator_arguments)
    answer, given = clean_blocks(test.answer, problem.encoding), input_blocks(test.input, problem)
    return _rejection(runner, Pass(problem, test), arguments, answer, {"test.in": given})


def _rejection(
    runner: ToolRunner, pass_: Pass, arguments: Command, data: Iterable[bytes], files: Contents
) -> Text:
    ended = _run(runner, pass_, arguments, data, files)
    is_valid = ended.run.exit_code in pass_.problem.conventions.valid_input_codes
    return "" if is_valid else ended.describe()


def _run(
    runner: ToolRunner,
    pass_: Pass,
    arguments: Command,
    data: Iterable[bytes],
    files: Contents,
    log_name: str = "",
) -> ToolResult:
    own, of_test = runner.own_files(), dict(pass_.test.files)
    size = sum(map(len, own.values())) + sum(path.stat().st_size for path in of_test.values())
    size += pass_.data_bytes() if files else 0
    files = {**own, **{name: read_blocks(path) for name, path in of_test.items()}, **files}
    with Stream() as output:
        ended = runner.run(
            arguments if runner.tool.takes_arguments else (), data, output, files, size, log_name
        )
    if ended.run.exceeded:
        raise JudgeError(joined(" ", (runner.tool.name, ended.describe())))
    return ended


def validate(context: Context, warn: Warn) -> list[Text]:
    """The mistakes that the validators, the checker and the self-tests find."""
    problem, errors = context.problem, list[Text]()
    inputs = {test: test.input for test in problem.tests if test.input}
    answers = {test: test.answer for test in problem.tests if test.answer}
    unrejected = invalid = [each.test for each in problem.self_tests if each.output is None]

    def rejections(tool: Tool, rejection: Rejection, tests: list[Test]) -> dict[Test, Text]:
        try:
            return rejections_by(context, tool, rejection, tests)
        except ToolMissingError as error:
            warn(located(problem.id, msg("{0}; the data is not validated", error.reason)))
        except JudgeError as error:
            errors.append(located(problem.folder, error.reason))
        return dict.fromkeys(invalid, "")

    for tool in problem.validators:
        rejected = rejections(tool, input_rejection, [*inputs, *invalid])
        unrejected = [test for test in unrejected if test not in rejected]
        errors += _listed(problem, tool, _BAD_INPUT, inputs, rejected)
    for tool in problem.answer_validators:
        rejected = rejections(tool, _answer_rejection, [*answers])
        errors += _listed(problem, tool, _BAD_ANSWER, answers, rejected)
    for test in {each.input: each for each in reversed(unrejected)}.values():
        message: Text = msg("no input validator rejects this invalid input")
        if test.group and problem.has_tests_folder:
            message = msg("this input is valid for the group {0}", test.group)
        errors.append(located(_place(problem, test, test.input), message))
    for case in () if problem.interactor else problem.self_tests:
        if case.output and (fault := _output_fault(context, case, case.output)):
            errors.append(located(_place(problem, case.test, case.output), fault))
    if fault := _unaccepted_answer(context, [*answers]):
        (errors.append if problem.conventions.rejected_answer_is_error else warn)(fault)
    return errors


def _place(problem: Problem, test: Test, path: Path | None) -> Text:
    """A file that the judge wrote has no name that a setter would know."""
    if path and path.is_relative_to(problem.folder):
        return str(path)
    return located(problem.archive or problem.folder, msg("test {0}", test.name))


def _listed(
    problem: Problem, tool: Tool, template: str, paths: dict[Test, Path], reasons: dict[Test, Text]
) -> list[Text]:
    bad = [test for test in paths if test in reasons]
    listed: list[Text] = [
        located(_place(problem, e, paths[e]), msg(template, tool.name, reasons[e])) for e in bad
    ]
    total = located(problem.folder, msg("{0} rejects {1} files in all", tool.name, len(bad)))
    return listed if len(bad) <= _MAX_LISTED else [*listed[:_MAX_LISTED], total]


def rejections_by(
    context: Context, tool: Tool, rejection: Rejection, tests: list[Test]
) -> dict[Test, Text]:
    problem, runner = context.problem, ToolRunner(context, tool)
    inputs = rejection.__name__, runner.spec.key, tool.name, problem.data_settings

    def validated(test: Test) -> TestResult:
        why = rejection(runner, problem, test)
        return TestResult(test.name, Verdict.WA if why else Verdict.AC, message=why)

    cache = CachedResults(context.machine.results, context.policy, *inputs)
    results = _cached(context, cache, tests, validated)
    return {test: each.message for test, each in zip(tests, results, strict=True) if each.message}


def _cached(
    context: Context, cache: CachedResults, tests: list[Test], run: Callable[[Test], TestResult]
) -> list[TestResult]:
    def result_of(test: Test) -> TestResult:
        if (result := cache.get(test)) is None:
            version = version_of(test)
            cache.put(test, result := run(test), version)
        return result

    try:
        return context.machine.pool.map(tests, result_of)
    finally:
        cache.save()


def _unaccepted_answer(context: Context, tests: list[Test]) -> Text | None:
    """A checker must take each answer as an output, if only for part of the points."""
    problem = context.problem
    one_pass = problem.interactor is None and problem.limits.passes == 1
    if not (problem.checkers and one_pass and problem.answers_are_outputs):
        return None

    def checked(runner: TestcaseRunner, test: Test) -> TestResult:
        result = runner.check(clean_blocks(test.answer, problem.encoding), test)
        if result.verdict is Verdict.JE:  # it may have taken the checker's whole time limit
            raise JudgeError(
                located(_place(problem, test, test.answer), msg(_NOT_ACCEPTED, result.message))
            )
        return result

    try:
        runner = TestcaseRunner(context)
        results = _cached(
            context, runner.cached_results("answers"), tests, partial(checked, runner)
        )
    except ToolMissingError:
        return None  # every solution's SKIP says so
    except JudgeError as error:
        return error.reason
    failed = [
        (test, e) for test, e in zip(tests, results, strict=True) if e.failed and not e.credit
    ]
    if not failed:
        return None
    place = and_more(_place(problem, failed[0][0], failed[0][0].answer), len(failed) - 1)
    hint = msg(
        "if the answers are only hints for it, add `answers_are_outputs: false` to `checker:`"
    )
    hints = [hint] if problem.conventions.has_convention_key else []
    return located(place, clauses(msg(_NOT_ACCEPTED, failed[0][1].message), *hints))


def _output_fault(context: Context, case: SelfTest, output: Path) -> Text | None:
    if case.test.answer is None:
        return msg("this output has no .ans file to be checked against")
    # As with an answer, how an editor saved it must not matter. A wrong one may be no text at all.
    try:
        blocks = list(clean_blocks(output, context.problem.encoding))
    except InputError:
        blocks = list(read_blocks(output))
    try:
        result = TestcaseRunner(context).check(blocks, case.test)
    except ToolMissingError:
        return None  # every solution's SKIP says so
    except JudgeError as error:
        return error.reason
    if result.verdict is (Verdict.AC if case.valid else Verdict.WA):
        return None
    got = joined(msg(", "), (result.verdict.value, result.message))
    if case.valid:
        return msg("this output should be accepted, but got {0}", got)
    return msg("this output should be rejected, but got {0}", got)
