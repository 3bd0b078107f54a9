"""Explaining one result: its findings, a counterexample and a documented approach."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress

import msgspec
from msgspec import structs

from judge.explain import growth
from judge.explain.approaches import crashes_alike, too_slow_alike
from judge.explain.causes import causes, run_time_faults
from judge.explain.diagnosis import diagnosis_of
from judge.explain.findings import NOWHERE
from judge.explain.portability import compile_findings
from judge.explain.profiles import HotSpot, hot_spot, slow_finding
from judge.explain.rerun import Rerunner, rerunner_for
from judge.explain.search import GeneratedInputs, as_counterexample, smallest_failure
from judge.explain.wrong_outputs import output_fault
from judge.formats.summary import start_of
from judge.grading.compilation import compiled_submission, filled_template, is_typed_answer
from judge.grading.machine import Context
from judge.grading.scheduler import Share
from judge.languages.toolchain import Unavailable
from judge.model import InputError, JudgeError, Text, Verdict
from judge.model.encoding import decode
from judge.model.evidence import Counterexample
from judge.model.explanation import Explanation, Finding, FindingKind
from judge.model.policy import Policy
from judge.model.problem import Test
from judge.model.result import Diagnosis, Result, TestResult
from judge.model.submission import Submission
from judge.model.text import abridged, shortened
from judge.proving import counterexamples
from judge.proving.oracle import as_test
from judge.proving.runnable import (
    RunnableSolution,
    accepted_solutions,
    make_runnable,
    tests_by_size,
)
from judge.proving.search import Outcome, function_of
from judge.sandbox.run import Cancelled
from judge.storage.cache import digest_of
from judge.version import code_fingerprint

_MAX_FINDINGS = 4
_FURTHER_TESTS = 6
_SAMPLING_SHARE = 0.2
_CODE_CHARACTERS = 200
_Stored = tuple[Explanation, Diagnosis | None]


def explained(context: Context, submission: Submission, result: Result) -> Result:
    """Adds to the result, and changes nothing of its verdict."""
    machine, seconds = context.machine, context.policy.explain_seconds
    share = Share(background=True)
    pool = machine.pool.alone_until(lambda: share.stopwatch.seconds() > seconds)
    policy = Policy(rerun_doubtful=False)
    limited = Context(structs.replace(machine, pool=pool), context.problem, policy, share)
    with share.stopwatch.paused():
        key = _key(limited, submission, result, seconds)
    if not context.policy.fresh and (stored := machine.results.files.get(key)):
        explanation, diagnosis = msgspec.msgpack.decode(stored, type=_Stored)
    else:
        explainer = _Explainer(limited, submission, result, seconds)
        try:
            explainer.run()
            explanation = explainer.explanation()
        except Cancelled:
            if context.cancelled():
                raise
            explanation = explainer.explanation()
            explanation = structs.replace(explanation, ran_out=not explanation.findings)
        diagnosis = explainer.diagnosis
        if not explanation.ran_out:  # a less busy machine may get further
            machine.results.files.put(key, msgspec.msgpack.encode((explanation, diagnosis)))
    return structs.replace(result, explanation=explanation, diagnosis=result.diagnosis or diagnosis)


def _key(context: Context, submission: Submission, result: Result, seconds: float) -> str:
    problem, build = context.problem, None
    if not is_typed_answer(problem, submission):
        compiled = compiled_submission(context, submission)
        build = None if isinstance(compiled, Unavailable) else getattr(compiled.spec, "key", None)
    tests = list(map(context.machine.results.test_key, problem.tests))
    outcome = result.verdict, [(each.name, each.verdict) for each in result.tests]
    approaches = [(each.source, each.expectation.why) for each in problem.solutions]
    settings = problem.generator, problem.input_file, problem.output_file, problem.data_settings
    inputs = build, tests, outcome, approaches, settings, problem.plan, problem.generators, seconds
    own = counterexamples.key_for(problem, submission).encode()
    code = code_fingerprint() + code_fingerprint("explain explain/probes proving")
    return digest_of(b"explanation", own, msgspec.msgpack.encode(inputs), code)


class _Explainer:
    """What it has found so far stands if the time runs out."""

    def __init__(self, context: Context, submission: Submission, result: Result, seconds: float):
        self._context, self._problem = context, context.problem
        self._submission, self._result, self._seconds = submission, result, seconds
        self._findings: list[Finding] = []
        self._counterexample: Counterexample | None = None
        self.diagnosis: Diagnosis | None = None

    def explanation(self) -> Explanation:
        failing = [test for test, _ in self._failures()]
        given = shortened(start_of(self._problem, failing[0].input)) if failing else ""
        return Explanation(tuple(self._findings[:_MAX_FINDINGS]), self._counterexample, given)

    def _failures(self) -> Iterator[tuple[Test, TestResult]]:
        """The smallest first."""
        failed = {each.name: each for each in self._result.tests if each.failed}
        return ((e, failed[e.name]) for e in tests_by_size(self._problem) if e.name in failed)

    def run(self) -> None:
        problem, submission, result = self._problem, self._submission, self._result
        if result.verdict is Verdict.CE:
            self._findings = compile_findings(self._context, submission.source, result)
            return
        failures = list(self._failures())
        if not (failure := next((e for e in failures if e[0].name == result.failed_test), None)):
            return
        if is_typed_answer(problem, submission):
            self._findings = list(_typed_answer_findings(self._context, submission))
            return
        if not (rerunner := rerunner_for(self._context, submission, failure, self._seconds)):
            return
        others = [rerunner.on(*each) for each in failures if each is not failure][:_FURTHER_TESTS]
        for seen_by, finding in causes(rerunner, others):
            self._add(seen_by, finding)
        self._look_at_the_whole(rerunner)

    def _look_at_the_whole(self, rerunner: Rerunner) -> None:
        # An endless loop overflows its counter sooner or later, so that is not yet its cause.
        is_open = all(each.kind is FindingKind.OVERFLOW for each in self._findings)
        is_slow = self._result.verdict is Verdict.TLE and is_open
        spot = None
        if is_slow:
            limit = rerunner.limits.seconds or self._seconds
            spot = hot_spot(rerunner, min(max(limit, 0.5), _SAMPLING_SHARE * self._seconds))
            for finding in slow_finding(spot, ""):
                self._add(rerunner, finding)
        elif self._result.verdict in (Verdict.RE, Verdict.MLE) and self._findings:
            self._match(crashes_alike(rerunner, self._result, self._findings[0]))
        # A problem whose own programs are broken gives no counterexample; `judge run` says why.
        with suppress(InputError, JudgeError), ExitStack() as stack:
            function = function_of(rerunner.context, stack)
            if is_slow:
                inputs = GeneratedInputs(rerunner, function) if function else None
                power = self._growth(rerunner, inputs, spot) if inputs else None
                self._match(too_slow_alike(rerunner, self._result, spot, power, inputs))
            failed = [test for test, _ in self._failures()]
            self._show(rerunner, smallest_failure(rerunner, function, failed))

    def _growth(
        self, rerunner: Rerunner, inputs: GeneratedInputs, spot: HotSpot | None
    ) -> int | None:
        def describe(text: Text) -> None:
            self._findings = [each for each in self._findings if each.kind is not FindingKind.SLOW]
            for finding in slow_finding(spot, text):
                self._add(rerunner, finding)

        if (power := inputs.power_of(rerunner.program)) is None or power == 1:
            return None
        describe(growth.described(power, None))
        solutions = accepted_solutions(self._problem)[:1]
        built = (make_runnable(self._context, each) for each in solutions)
        programs = (each.program for each in built if isinstance(each, RunnableSolution))
        describe(text := growth.described(power, next(map(inputs.power_of, programs), None)))
        return power if text else None

    def _match(self, approaches: list[Submission]) -> None:
        """Evidence that fits several approaches points to none."""
        if len(approaches) == 1:
            self.diagnosis = diagnosis_of(self._problem, approaches[0])

    def _show(self, rerunner: Rerunner, found: Outcome) -> None:
        self._counterexample = as_counterexample(self._problem, found)
        if not (self._counterexample and (failure := found.failure)):
            return
        if not self._findings and failure.attempt.result.verdict is not Verdict.TLE:
            with as_test(self._problem, failure.input, failure.expected, failure.test) as test:
                secret = self._counterexample.test is not None
                smaller = rerunner.on(test, structs.replace(failure.attempt.result, hidden=secret))
                for finding in run_time_faults(smaller):
                    self._add(smaller, finding)

    def _add(self, rerunner: Rerunner, finding: Finding) -> None:
        """Under the contestant's own file names and lines."""
        problem, layout, source = self._problem, rerunner.program.layout, self._submission.source
        file, line = next(iter(source.files)), finding.line
        code = ""
        if line is not None:
            if line > (own := rerunner.sources[finding.file]).line_count:
                return
            file, code = layout.original_names.get(finding.file, finding.file), own.line(line)
            languages = rerunner.context.machine.compiler.languages
            if filled := filled_template(problem, source, languages):
                file, line = filled.place(line)
        public = finding.public_message if rerunner.failed.hidden else finding.message
        code = abridged(code, _CODE_CHARACTERS, "…")
        test = rerunner.test.name if rerunner.test in problem.tests else ""
        self._findings.append(
            Finding(finding.kind, file, line, code, finding.message, public, test)
        )


def _typed_answer_findings(context: Context, submission: Submission) -> Iterator[Finding]:
    ((name, data),) = submission.source.files.items()
    typed = (decode(data) or "").removesuffix("\n").encode() + b"\n"
    if found := output_fault(context, context.problem.tests[0], typed, []):
        finding, line = found.fault.at(NOWHERE), typed.count(b"\n", 0, found.offset)
        code = abridged(typed.split(b"\n")[line].decode(), _CODE_CHARACTERS, "…")
        yield Finding(finding.kind, name, line + 1, code, finding.message, finding.message)
