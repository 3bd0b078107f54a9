"""Runs a submission once, as it would be judged, on a test or on a given input."""

import tempfile
from pathlib import Path

from msgspec import structs

from judge.formats.summary import shown_samples
from judge.grading.compilation import compiled_submission, filled_template
from judge.grading.machine import Context
from judge.grading.testcase import Attempt, TestcaseRunner
from judge.languages.commands import Executable
from judge.languages.compile_error import CompileError
from judge.languages.toolchain import Unavailable
from judge.model.message import rewritten
from judge.model.problem import Test
from judge.model.result import TestResult
from judge.model.submission import Submission
from judge.model.trial import Trial, TrialResult
from judge.model.units import KB

_SHOWN_BYTES = 64 * KB


def run_trial(context: Context, submission: Submission, trial: Trial) -> TrialResult:
    """Runs on a thread of the machine's pool. The problem must have been prepared."""
    compiled = compiled_submission(context, submission)
    program = compiled if isinstance(compiled, Unavailable) else compiled.program()
    if isinstance(program, Executable):
        assert not isinstance(compiled, Unavailable)
        ran = _attempt(compiled.context, program, trial)
        output = ran.output[:_SHOWN_BYTES].decode(errors="replace")
        output += "\n[…]" * (len(ran.output) > _SHOWN_BYTES)
        test = structs.replace(ran.result, error_text=ran.error_text)
        result = TrialResult(test, output, ran.run.exit_code)
    else:
        details = program.output if isinstance(program, CompileError) else ""
        said = program.message
        test = TestResult("", program.verdict, message=said, public_message=said)
        result = TrialResult(structs.replace(test, error_text=details))
    languages, test = context.machine.compiler.languages, result.test
    if filled := filled_template(context.problem, submission.source, languages):
        test = structs.replace(
            test,
            message=rewritten(test.message, filled.relocate),
            public_message=rewritten(test.public_message, filled.relocate),
            error_text=filled.relocate_output(test.error_text),
        )
    return structs.replace(result, test=test)


def _attempt(context: Context, program: Executable, trial: Trial) -> Attempt:
    tests = context.problem.tests
    if trial.test is not None:
        return _run(context, program, next(each for each in tests if each.name == trial.test))
    with tempfile.NamedTemporaryFile() as given:
        given.write(trial.input)
        given.flush()
        # A sample lends its arguments and limits; a hidden test's could be secret.
        model = next(iter(shown_samples(context.problem)), Test("", None, None, sample=True))
        own = structs.replace(model, name="", input=Path(given.name), answer=None)
        encoding = context.problem.encoding and "utf-8"
        unchecked = context.with_problem(checkers=(), interactor=None, encoding=encoding)
        return _run(unchecked, program, own)


def _run(context: Context, program: Executable, test: Test) -> Attempt:
    """A time-out that load may have caused is not run again, as nothing depends on it."""
    return TestcaseRunner(context).run(program, test, context.cancelled, keep=_SHOWN_BYTES + 1)
