"""Judging one submission: the function that every backend calls."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from msgspec import structs

from judge.formats.summary import start_of
from judge.grading import expectations
from judge.grading.cache import version_of
from judge.grading.compilation import (
    NotRunnable,
    compiled_submission,
    filled_template,
    is_typed_answer,
)
from judge.grading.groups import group_results
from judge.grading.machine import Context
from judge.grading.runner import SubmissionRunner
from judge.grading.scoring import Score, score_tests
from judge.grading.skipping import as_scored
from judge.grading.testcase import TestcaseRunner
from judge.grading.tools import ToolMissingError, run_grader
from judge.languages.build import BuildSpec
from judge.languages.compile_error import CompileError
from judge.languages.toolchain import Unavailable
from judge.model import JudgeError, Text, Verdict, clauses, located, msg, text_of
from judge.model.encoding import decode
from judge.model.explanation import Mismatch
from judge.model.message import rewritten
from judge.model.problem import Kind, Problem
from judge.model.result import Result, TestResult
from judge.model.submission import Submission
from judge.model.text import shortened
from judge.storage.reading import NOT_TEXT
from judge.version import code_fingerprint


def judge_submission(
    context: Context, submission: Submission, on_test: Callable[[], None] = lambda: None
) -> Result:
    """Runs on a thread of the machine's pool. The problem must have been prepared."""
    problem, expectation = context.problem, submission.expectation
    assert not any(test.recipe for test in problem.tests)
    context = structs.replace(context, policy=expectations.policy_for(expectation, context.policy))
    result, score = unjudged(problem, submission, Verdict.SKIP, ""), Score(Verdict.SKIP, 0, {})
    remark: Text = ""
    try:
        if is_typed_answer(problem, submission):
            result = structs.replace(result, language="text")
            result = _check_text(TestcaseRunner(context), submission, result)
        elif isinstance(compiled := compiled_submission(context, submission), Unavailable):
            result = _not_run(result, compiled)
        else:
            result = structs.replace(result, language=compiled.language.id)
            if isinstance(compiled.spec, BuildSpec):
                runner = SubmissionRunner(compiled, compiled.spec)
                result, remark = _run(runner, result, on_test), runner.remark
            else:
                result = _not_run(result, compiled.spec)
        if result.tests:
            tests = as_scored(problem, result.tests) if context.policy.each_group else result.tests
            score = score_tests(problem, tests, partial(run_grader, context))
            result = _with_score(result, problem, score)
        if result.tests and submission.is_example:
            groups = group_results(problem, result.tests, expectation.groups)
            result = structs.replace(result, groups=groups)
    except (JudgeError, OSError) as error:
        verdict = Verdict.SKIP if isinstance(error, ToolMissingError) else Verdict.JE
        failed = unjudged(problem, submission, verdict, text_of(error))
        result = structs.replace(failed, language=result.language)
    if result.verdict is Verdict.RE and _has_void_main(result, submission):
        hint = msg("`void main` leaves the exit code to chance, so write `int main`")
        result = _with_messages(result, lambda text: clauses(text, hint))
    result = _with_messages(result, lambda text: clauses(text, remark))
    if filled := filled_template(problem, submission.source, context.machine.compiler.languages):
        result = _with_messages(result, lambda text: rewritten(text, filled.relocate))
        result = structs.replace(result, details=filled.relocate_output(result.details))
    objection = expectations.objection(expectation, result, score.parts)
    return structs.replace(result, objection=objection)


def unjudged(problem: Problem, submission: Submission, verdict: Verdict, reason: Text) -> Result:
    """A result without tests."""
    return Result(
        problem=problem.id,
        solution=submission.name,
        verdict=verdict,
        max_score=problem.max_score,
        expected=submission.expectation.verdicts,
        objection=expectations.NOT_JUDGED if verdict is Verdict.JE else "",
        message=reason,
        public_message=msg("the judge failed") if verdict is Verdict.JE else reason,
    )


def _run(runner: SubmissionRunner, result: Result, on_test: Callable[[], None]) -> Result:
    if not isinstance(tests := runner.run(on_test), list):
        return _not_run(result, tests)
    return structs.replace(result, tests=tuple(tests), cached=runner.cached)


def _check_text(testcases: TestcaseRunner, submission: Submission, result: Result) -> Result:
    ((name, data),) = submission.source.files.items()
    if (text := decode(data)) is None:
        return _not_run(result, CompileError(located(PurePosixPath(name).name, NOT_TEXT)))
    test = testcases.problem.tests[0]
    cache = testcases.cached_results((text, testcases.machine.sandbox.level, code_fingerprint()))
    if known := cache.get(test):
        return structs.replace(result, tests=(known,), cached=True)
    version = version_of(test)
    checked = testcases.check([text.removesuffix("\n").encode() + b"\n"] if text else [], test)
    cache.put(test, checked, version)
    cache.save()
    return structs.replace(result, tests=(checked,))


def _not_run(result: Result, why: NotRunnable) -> Result:
    if isinstance(why, CompileError):
        result = structs.replace(result, details=why.output, cached=why.cached)
    return _with_messages(structs.replace(result, verdict=why.verdict), lambda _: why.message)


def _with_messages(result: Result, change: Callable[[Text], Text]) -> Result:
    message, public = change(result.message), change(result.public_message)
    return structs.replace(result, message=message, public_message=public)


def _with_score(result: Result, problem: Problem, score: Score) -> Result:
    cpu_seconds = max(test.cpu_seconds for test in result.tests)
    memory_bytes = max(test.memory_bytes for test in result.tests)
    result = structs.replace(result, cpu_seconds=cpu_seconds, memory_bytes=memory_bytes)
    result = structs.replace(result, verdict=score.verdict, score=score.points)
    if not (failures := [test for test in result.tests if test.failed]):
        return result
    tests = tuple(structs.replace(e, mismatch=None) if e.mismatch else e for e in result.tests)
    failed = next((test for test in failures if test.verdict is score.verdict), failures[0])
    result = structs.replace(result, message=failed.message, public_message=failed.public_message)
    result = structs.replace(result, failed_test=failed.name, details=failed.error_text)
    result = structs.replace(result, tests=tests, mismatch=_mismatch(problem, failed))
    if problem.kind is Kind.ANSWER:
        return result
    return _with_messages(result, lambda text: msg("test {0}: {1}", failed.name, text))


def _mismatch(problem: Problem, failed: TestResult) -> Mismatch | None:
    if failed.verdict is not Verdict.WA:
        return None
    test = next(each for each in problem.tests if each.name == failed.name)
    given, secret = start_of(problem, test.input), not test.sample or problem.kind is Kind.ANSWER
    return structs.replace(failed.mismatch or Mismatch(), input=shortened(given), is_secret=secret)


def _has_void_main(result: Result, submission: Submission) -> bool:
    texts = submission.source.as_text().values() if result.language == "c" else ()
    return any(re.search(r"(?m)^\s*void\s+main\s*\(", text) for text in texts)
