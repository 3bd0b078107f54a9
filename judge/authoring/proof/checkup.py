"""The audit's plain checks of a problem's tests and checker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from judge.authoring.proof.contender import Contender, tests_by_size
from judge.errors import JudgeError
from judge.evidence import Finding
from judge.grading.engine import Engine
from judge.grading.plan import SKIPPED_AFTER_TIMEOUTS
from judge.grading.tools import input_blocks
from judge.grading.trial import Examiner
from judge.grading.validation import validate
from judge.problem.data import is_blank
from judge.problem.model import Kind, Problem, Submission, Test
from judge.result import Result, TestResult
from judge.sandbox.streams import Stream
from judge.source import Source
from judge.store import digest_of_blocks
from judge.verdict import Verdict

_JUNK = {"empty output": b"", "junk output": b"qwerty !? junk\n", "the output `nan`": b"nan\n"}
_PROBED_TESTS = 10
_MOST_NAMED = 5


def check_up(engine: Engine, problem: Problem, results: Sequence[Result]) -> list[Finding]:
    found = validate(engine, problem)
    findings = [Finding("invalid_input", error, True) for error in found.errors]
    findings += [Finding("no_validator", warning, False) for warning in found.warnings]
    if not problem.validators and problem.kind is not Kind.ANSWER:
        findings.append(Finding("no_validator", "no validator checks the inputs", False))
    findings += _surprises(results)
    findings += _lenient_checker(engine, problem)
    findings += _duplicates(problem)
    findings += _single_catches(problem, results)
    return findings


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _surprises(results: Sequence[Result]) -> Iterator[Finding]:
    for result in results:
        if result.verdict is Verdict.SKIP:
            yield Finding("skipped", f"{result.solution} is left out: {result.message}", False)
        elif not result.as_expected:
            detail = f" ({result.message})" if result.message else ""
            yield Finding("unexpected", f"{result.solution}: {result.objection}{detail}", True)


def _duplicates(problem: Problem) -> Iterator[Finding]:
    twins = defaultdict(list)
    for test in problem.tests:
        if test.input:
            settings = (test.arguments, test.checker_arguments, test.files)
            twins[digest_of_blocks(input_blocks(problem, test)), settings].append(test.name)
    for names in twins.values():
        if len(names) > 1:
            yield Finding("duplicate_tests", f"tests {_listed(names)} have the same input", False)


def _single_catches(problem: Problem, results: Sequence[Result]) -> Iterator[Finding]:
    for result in results if len(problem.tests) > 1 else ():
        failed = [
            test.name for test in result.tests if test.verdict not in (Verdict.AC, Verdict.SKIP)
        ]
        cut_short = any(test.message == SKIPPED_AFTER_TIMEOUTS for test in result.tests)
        if len(failed) == 1 and not cut_short and Verdict.AC not in result.expected:
            yield Finding("single_catch", f"only test {failed[0]} catches {result.solution}", False)


def _lenient_checker(engine: Engine, problem: Problem) -> Iterator[Finding]:
    tool = problem.interactor or next(iter(problem.checkers), None)
    if tool is None:
        return
    tests = tests_by_size(problem)
    tests = tests[:: max(1, len(tests) // _PROBED_TESTS)]
    for description, output in _JUNK.items():
        verdicts = defaultdict(list)
        # Where the answer is empty, so may the output be.
        probed = [
            t
            for t in tests
            if output or problem.interactor or not (t.answer and is_blank(t.answer))
        ]
        for result in _verdicts_on(engine, problem, probed, output):
            verdicts[result.verdict].append(result.name)
        for verdict, verb in ((Verdict.AC, "accepts"), (Verdict.JE, "crashes or hangs on")):
            if names := verdicts[verdict]:
                message = f"{tool.name} {verb} {description}, in test {_listed(names)}"
                yield Finding("weak_checker", message, True)


def _verdicts_on(
    engine: Engine, problem: Problem, tests: Sequence[Test], output: bytes
) -> Iterator[TestResult]:
    talker = None
    if problem.interactor or problem.limits.passes > 1:
        program = Source({"junk.py": f"print({output.decode()!r}, end='')".encode()})
        plain = structs.replace(problem, languages=(), includes={})
        talker = Contender(engine, plain, Submission("junk.py", program))
    for test in tests:
        try:
            if talker:
                result = talker.attempt(test, engine.cancelled).result
            else:
                with Stream.holding([output]) as stream:
                    result = Examiner(engine, problem).try_output(stream, test)
        except JudgeError:
            result = TestResult(test.name, Verdict.JE)
        yield result
        if result.verdict is Verdict.JE:  # it may have taken the checker's whole time limit
            return
