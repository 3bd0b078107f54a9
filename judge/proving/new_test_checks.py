"""What `judge generate` makes sure of before it writes any test."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from judge.formats.test_data import clean_start, is_blank
from judge.grading.machine import Context
from judge.grading.submission import judge_submission
from judge.grading.validation import input_rejection, rejections_by
from judge.model import N_, InputError, JudgeError, Text, Verdict, Warn, located, msg
from judge.model.message import and_more
from judge.model.problem import Problem, Test
from judge.proving.oracle import QUOTED_BYTES, with_input
from judge.proving.planned_tests import with_built_tests
from judge.proving.runnable import accepted_solutions


def check_inputs(context: Context) -> None:
    problem = context.problem
    tests = [test for test in problem.tests if test.input]
    for tool in problem.validators:
        try:
            rejected = rejections_by(context, tool, input_rejection, tests)
        except JudgeError as error:
            raise InputError(error.reason, problem.folder) from None
        for test, why in rejected.items():
            place = and_more(msg("test {0}", test.name), len(rejected) - 1)
            raise _broken(problem, test, msg("{0} rejects {1} ({2})", tool.name, place, why))


def check_answers(context: Context, warn: Warn) -> None:
    """Every accepted solution that can run here must pass every test."""
    problem = context.problem
    answers = [test.answer for test in problem.tests if test.answer]
    compares = problem.needs_answers and not problem.checkers
    if compares and answers and all(is_blank(path, problem.encoding) for path in answers):
        message = msg("{0} prints nothing, so every answer would be empty", problem.reference)
        raise InputError(message, problem.folder)
    policy = structs.replace(context.policy, stop_early=True, score_counts=False)
    plain = Context(context.machine, structs.replace(problem, scoring=None), policy)
    solutions = accepted_solutions(problem)
    for result in context.machine.pool.map(solutions, partial(judge_submission, plain)):
        failed = next((test for test in problem.tests if test.name == result.failed_test), None)
        if result.verdict is Verdict.SKIP:
            warn(msg("{0} is left out: {1}", result.solution, result.message))
        elif result.verdict is not Verdict.AC:
            text = N_("the accepted {0} gets {1}: {2}")
            reason: Text = msg(text, result.solution, result.verdict, result.message)
            if failed and result.verdict is Verdict.WA:
                reason = _with_author(problem, failed, reason)
            raise _broken(problem, failed, reason)


def _with_author(problem: Problem, test: Test, reason: Text) -> Text:
    if test.answer is None or test.answer.is_relative_to(problem.folder / "tests"):
        return reason
    return msg("accepted solutions disagree: against {0}, {1}", problem.reference, reason)


def check_repeatable(context: Context, made: Sequence[Test], warn: Warn) -> None:
    """Runs each generator again, for the first and the last of the tests that it has just made."""
    problem, by_program = context.problem, dict[str, list[Test]]()
    for test in made:
        if command := problem.plan[test.name].command:
            by_program.setdefault(command[0], []).append(test)
    first = {test.name: test.input for own in by_program.values() for test in (own[0], own[-1])}
    tests = tuple(Test(name, None, None, recipe=problem.plan[name]) for name in first)
    second = with_built_tests(context.with_problem(tests=tests), again=True).tests
    differing = {
        problem.plan[e.name].command[0]: e.name for e in second if e.input != first[e.name]
    }
    for program, name in differing.items():
        text = N_("a second run made {0} differently; draw random numbers from {{seed}} alone")
        warn(located(problem.folder / program, msg(text, name)))


def _broken(problem: Problem, test: Test | None, reason: Text) -> InputError:
    if test and test.input:
        reason = with_input(reason, clean_start(test.input, problem.encoding, QUOTED_BYTES))
    return InputError(msg("nothing was written: {0}", reason), problem.folder)
