"""The test oracle: the accepted solutions, which give the answer to a new input."""

import statistics
import sys
import tempfile
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from textwrap import indent

from msgspec import Struct, structs

from judge.formats.native.test_files import accepted_named
from judge.formats.test_data import as_saved
from judge.grading.machine import Context
from judge.grading.submission import judge_submission
from judge.grading.testcase import Attempt
from judge.grading.tools import ToolRunner
from judge.grading.validation import input_rejection
from judge.languages.compile_error import CompileError
from judge.model import N_, InputError, JudgeError, Text, Verdict, clauses, located, msg, one_line
from judge.model.evidence import Counterexample
from judge.model.problem import Problem, Test
from judge.model.text import shortened
from judge.model.units import KB
from judge.proving.groups import judging_of, tests_of_each_group, validation_of
from judge.proving.runnable import SHOWN_BYTES, RunnableSolution, accepted_solutions, make_runnable
from judge.sandbox.run import Cancel, Cancelled
from judge.sandbox.streams import Stream

_REMEMBERED_BYTES = 4 * KB
QUOTED_BYTES = 400
_JUNK = b"\x7f?! junk\n"
_JUNK_SECONDS = 5


class BrokenProblemError(InputError):
    """The problem's own programs object to an input, or disagree on it."""

    def __init__(self, problem: Problem, reason: Text, given: bytes):
        self.fault = with_input(reason, given)
        super().__init__(msg("the problem is broken: {0}", self.fault), problem.folder)


class InvalidInputError(BrokenProblemError):
    pass


class Failure(Struct, frozen=True):
    input: bytes
    expected: bytes
    attempt: Attempt
    test: Test  # gives the settings that it was judged with

    def described(self) -> Counterexample:
        given, expected, got = map(_shown, (self.input, self.expected, self.attempt.output))
        result = self.attempt.result
        return Counterexample(given, expected, got, result.verdict, result.message)


def with_input(reason: Text, given: bytes) -> Text:
    quoted = indent(shortened(_shown(given, QUOTED_BYTES), max_columns=QUOTED_BYTES + 3), "  ")
    return msg("{0}, on this input:\n{1}", reason, quoted)


def _shown(data: bytes, max_bytes: int = SHOWN_BYTES) -> str:
    return data[:max_bytes].decode(errors="replace") + ("[…]" if len(data) > max_bytes else "")


class Validators:
    """An input is valid if they accept it with the arguments of some group."""

    def __init__(self, context: Context):
        self._context, self._problem, problem = context, context.problem, context.problem
        for tool in problem.validators:
            ToolRunner(context, tool).build()
        self.groups = tests_of_each_group(problem)
        self._calls = {each: validation_of(problem, each) for each in self.groups}
        self._objections: dict[tuple[int, Hashable], Text] = {}  # by the input's hash and the call

    def objection(self, given: bytes, group: Test, stop: Cancel = bool) -> Text:
        """Empty if there is none."""
        key = hash(given), self._calls.get(group) or validation_of(self._problem, group)
        if key not in self._objections:
            machine = self._context.machine
            machine = structs.replace(machine, pool=machine.pool.alone_until(stop))
            context = structs.replace(self._context, machine=machine)
            runners = (ToolRunner(context, tool) for tool in self._problem.validators)
            with as_test(self._problem, given, None, group) as test:
                found = ((e.tool, input_rejection(e, self._problem, test)) for e in runners)
                text = N_("{0} rejects a generated input ({1})")
                objections = (msg(text, tool.name, why) for tool, why in found if why)
                self._objections[key] = next(objections, "")
        return self._objections[key]

    def group_of(self, given: bytes, among: Sequence[Test], stop: Cancel) -> Test | None:
        """The first for which it is valid."""
        return next((e for e in among if not self.objection(given, e, stop)), None)

    def check_anything(self) -> bool:
        """A package may have a validator that is only a placeholder."""
        clock = self._context.share.stopwatch.seconds
        until, group = clock() + _JUNK_SECONDS, self.groups[0]
        try:
            return any(self.objection(e, group, lambda: clock() > until) for e in (_JUNK, b""))
        except (Cancelled, JudgeError):  # a placeholder would not loop for ever
            return True


class Oracle:
    """Raises BrokenProblemError, with the input, whenever the problem proves to be broken."""

    def __init__(self, context: Context, reference: str | None, known: Sequence[Test]):
        """Unless a reference is named, the accepted solution that has been fastest answers.

        The accepted solutions must first pass the `known` tests.
        """
        self.problem = context.problem
        self.validators = Validators(context)
        self._is_judged_alike = len(set(map(judging_of, self.validators.groups))) == 1
        on_known = context.with_problem(tests=tuple(known), scoring=None)
        self._seconds = _accepted_with_times(on_known, reference)
        self._accepted = list(self._seconds)
        self._named = next((each for each in self._accepted if each.name == reference), None)
        self._lock = threading.Lock()
        self._answers: dict[bytes, bytes] = {}
        self._confirmed: set[int] = set()

    @property
    def reference(self) -> RunnableSolution:
        return self._named or min(self._accepted, key=self._seconds.__getitem__)

    def answer(self, given: bytes, cancelled: Cancel) -> bytes:
        if (known := self._answers.get(given)) is not None:
            return known
        reference = self.reference
        with as_test(self.problem, given, None, self._group(given, cancelled)) as test:
            attempt = reference.attempt(test, cancelled, self.problem.limits.output_bytes)
        if attempt.result.failed:
            reason: Text = msg("the accepted {0} fails ({1})", reference.name, _fault(attempt))
            if self.problem.interactor and attempt.result.verdict is Verdict.JE:
                note = msg("note that an interactor gets an empty answer file for a new input")
                reason = clauses(reason, note)
            self._validate(given, cancelled)
            raise BrokenProblemError(self.problem, reason, given)
        if len(given) + len(attempt.output) <= _REMEMBERED_BYTES:
            self._answers[given] = attempt.output
        return attempt.output

    def failure(self, suspect: RunnableSolution, given: bytes, cancelled: Cancel) -> Failure | None:
        expected, group = self.answer(given, cancelled), self._group(given, cancelled)
        with as_test(self.problem, given, expected, group) as test:
            attempt = suspect.attempt(test, cancelled)
        if attempt.result.verdict is Verdict.JE:
            self._validate(given, cancelled)
            output = one_line(_shown(attempt.output), 60)
            text = N_("{0}, when {1} printed {2!r}")
            raise BrokenProblemError(
                self.problem, msg(text, attempt.result.message, suspect.name, output), given
            )
        return Failure(given, expected, attempt, group) if attempt.result.failed else None

    def confirm(self, given: bytes, cancelled: Cancel) -> None:
        """The input must be valid, and every accepted solution must agree on it."""
        if hash(given) in self._confirmed:
            return
        self._validate(given, cancelled)
        answer = self.answer(given, cancelled)
        with as_test(self.problem, given, answer, self._group(given, cancelled)) as test:
            attempts = {each: each.attempt(test, cancelled) for each in self._accepted}
        if wrong := [each for each in self._accepted if attempts[each].result.failed]:
            right = ", ".join(each.name for each in self._accepted if each not in wrong)
            claim = msg("{0} gets {1}", wrong[0].name, _fault(attempts[wrong[0]]))
            disagreement = msg("accepted solutions disagree: against {0}, {1}", right, claim)
            unsteady = msg("against its own earlier output, {0}", claim)
            raise BrokenProblemError(self.problem, disagreement if right else unsteady, given)
        with self._lock:
            self._confirmed.add(hash(given))
            for runnable, attempt in attempts.items():
                self._seconds[runnable] += attempt.result.cpu_seconds

    def _group(self, given: bytes, cancelled: Cancel) -> Test:
        """Validating is slow, so it waits unless the group decides how the input is judged."""
        return (
            self.validators.groups[0] if self._is_judged_alike else self._validate(given, cancelled)
        )

    def _validate(self, given: bytes, cancelled: Cancel) -> Test:
        if group := self.validators.group_of(given, self.validators.groups, cancelled):
            return group
        objection = self.validators.objection(given, self.validators.groups[0])
        raise InvalidInputError(self.problem, objection, given)


@contextmanager
def as_test(problem: Problem, given: bytes, answer: bytes | None, like: Test) -> Iterator[Test]:
    """With the settings of the test `like`."""
    given, saved = as_saved(given, problem), as_saved(answer or b"", problem)
    with file_holding(given) as input_, file_holding(saved) as answer_path:
        yield structs.replace(like, input=input_, answer=None if answer is None else answer_path)


@contextmanager
def file_holding(data: bytes) -> Iterator[Path]:
    if sys.platform == "linux":  # quicker, and a killed judge leaves nothing behind
        with Stream.holding([data]) as stream:
            yield Path(f"/proc/self/fd/{stream.descriptor}")
    else:
        with tempfile.NamedTemporaryFile() as file:
            file.write(data)
            file.flush()
            yield Path(file.name)


def _fault(attempt: Attempt) -> Text:
    return located(attempt.result.verdict, attempt.result.message)


def _accepted_with_times(context: Context, reference: str | None) -> dict[RunnableSolution, float]:
    """With the usual time of each on the tests. One that fails them must not answer new inputs."""
    problem, solutions = context.problem, accepted_solutions(context.problem)
    if reference is not None:
        accepted_named(solutions, reference, problem.folder)
    built = context.machine.pool.map(solutions, partial(make_runnable, context))
    seconds = {}
    for solution, made in zip(solutions, built, strict=True):
        # A package from elsewhere may be meant for other compilers and faster machines.
        is_needed = solution.name == reference or problem.has_tests_folder
        if not isinstance(made, RunnableSolution):
            if solution.name == reference or (is_needed and isinstance(made, CompileError)):
                message = msg("the accepted {0} cannot run: {1}", solution.name, made.message)
                raise InputError(message, problem.folder)
        elif not problem.tests:
            seconds[made] = 0.0
        elif (result := judge_submission(context, solution)).verdict is Verdict.AC:
            seconds[made] = statistics.median(test.cpu_seconds for test in result.tests)
        elif is_needed or result.verdict is not Verdict.TLE:
            text = N_("the problem is broken: the accepted {0} gets {1}: {2}")
            raise InputError(msg(text, made.name, result.verdict, result.message), problem.folder)
    if not seconds:
        message = msg(
            "no accepted solution can run here to answer new inputs; add one to solutions/"
        )
        raise InputError(message, problem.folder)
    return seconds
