"""Runs one program on one test, and has its output checked."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import Struct, structs

from judge.grading import checkers, verdicts
from judge.grading.cache import CachedResults
from judge.grading.checkers import Pass
from judge.grading.compare import token_digest
from judge.grading.conventions import CheckerReply, CheckerResult, checker_result, verdict_of
from judge.grading.default_checker import check_output, mismatch_under_checker
from judge.grading.interactive import Endpoint, interact
from judge.grading.machine import Context
from judge.grading.tools import ERROR_TEXT_BYTES, SCRATCH_BYTES, ToolRunner, room_for
from judge.grading.verdicts import RuntimeFailure, TestOutcome
from judge.languages.build import BuildSpec
from judge.languages.commands import Executable, allowed_memory, run_command, sandbox_config
from judge.languages.layout import lay_out
from judge.languages.registry import Language
from judge.languages.toolchain import Toolchain
from judge.model import JudgeError, Verdict, clauses, msg
from judge.model.problem import Kind, Test
from judge.model.result import TestResult
from judge.model.units import format_bytes
from judge.sandbox.jail import Jail
from judge.sandbox.run import Cancel, run_to_end
from judge.sandbox.streams import Stream
from judge.sandbox.types import LimitExceeded, RunLimits, RunResult, SandboxConfig
from judge.storage.reading import read_blocks

_PATIENCE_SECONDS = 0.25  # before a run gives way to a submission that has no core
_RUNTIME_FAILURE = b"Error occurred during initialization of VM"

_Setting = tuple[tuple[str, ...], SandboxConfig, RunLimits]


class Attempt(Struct, frozen=True):
    result: TestResult
    output: bytes  # as much as was asked for
    doubtful: bool  # too slow, with evidence that other work slowed it down
    repeatable: bool  # no load can have caused its verdict
    run: RunResult
    error_text: str = ""  # also of a run that passed


class _PassResult(Struct, frozen=True):
    outcome: TestOutcome
    run: RunResult = RunResult()
    error_text: str = ""
    output: bytes = b""
    output_digest: str = ""
    next_pass: Pass | None = None


class TestcaseRunner:
    """Raises ToolMissingError if the problem's checker or interactor cannot run."""

    def __init__(self, context: Context, error_bytes: int = ERROR_TEXT_BYTES):
        self.context, self.machine = context, context.machine
        self._error_bytes = error_bytes
        self.problem = problem = context.problem
        self._settings: dict[object, _Setting] = {}
        self._checkers = [ToolRunner(context, tool) for tool in problem.checkers]
        self._interactor = ToolRunner(context, tool) if (tool := problem.interactor) else None
        self._tools = [*self._checkers, *filter(None, [self._interactor])]

    def cached_results(self, submission_key: object) -> CachedResults:
        problem = self.problem
        tools = [(each.spec.key, structs.replace(each.tool, source=None)) for each in self._tools]
        running = problem.kind, problem.limits, problem.input_file, problem.output_file
        inputs = submission_key, tools, running, problem.data_settings
        return CachedResults(self.machine.results, self.context.policy, *inputs)

    def run(
        self,
        program: Executable,
        test: Test,
        stop: Cancel,
        keep: int | None = None,
        alone: bool = False,
    ) -> Attempt:
        """Raises Cancelled once `stop` says that the result is no longer wanted.

        `keep` asks for so many bytes of the output; a test without an answer then accepts any.
        """
        self._build_tools()
        work, share = partial(self._all_passes, program, test, keep), self.context.share
        last, crowded = self.machine.scheduler.run(share, work, stop, _PATIENCE_SECONDS, alone)
        doubtful = verdicts.is_doubtful(last.run, last.outcome, crowded)
        repeatable = not doubtful and not verdicts.failed_under_load(last.run, last.outcome)
        doubtful &= self.context.policy.rerun_doubtful
        result = self._test_result(test, last)
        return Attempt(result, last.output, doubtful, repeatable, last.run, last.error_text)

    def check(self, output: Iterable[bytes], test: Test) -> TestResult:
        self._build_tools()
        with Stream.holding(output) as stream:
            work = partial(self._check, Pass(self.problem, test), stream, None)
            return self._test_result(test, self.context.in_turn(work))

    def _build_tools(self) -> None:
        for tool in self._tools:
            tool.build()

    def _test_result(self, test: Test, last: _PassResult) -> TestResult:
        outcome, run = last.outcome, last.run
        hidden = not test.sample and self.problem.kind is not Kind.ANSWER
        open_crash = not hidden and outcome.verdict in (Verdict.RE, Verdict.MLE)
        return TestResult(
            name=test.name,
            verdict=outcome.verdict,
            cpu_seconds=round(run.cpu_seconds, 6),
            wall_seconds=round(run.wall_seconds, 6),
            memory_bytes=run.memory_bytes,
            message=outcome.message,
            public_message=outcome.message if open_crash else outcome.public_message,
            error_text="" if outcome.verdict is Verdict.AC else last.error_text,
            output_digest=last.output_digest,
            credit=outcome.credit,
            points=outcome.points,
            feedback=outcome.feedback,
            hidden=hidden,
            mismatch=outcome.mismatch,
        )

    def _all_passes(
        self, program: Executable, test: Test, keep: int | None, stop: Cancel
    ) -> _PassResult:
        """The last pass, with the greatest time and memory of any."""
        source = b"".join(program.layout.files[name] for name in program.layout.sources)
        pass_, runs, passes = Pass(self.problem, test, source), [], self.problem.limits.passes
        run_pass = self._interactive_pass if self._interactor else self._batch_pass
        for _ in range(passes):
            last = run_pass(program, pass_, stop, keep)
            runs.append(last.run)
            if last.outcome.verdict is not Verdict.AC or last.next_pass is None:
                usage = ("cpu_seconds", "wall_seconds", "delayed_seconds", "memory_bytes")
                worst = {key: max(getattr(run, key) for run in runs) for key in usage}
                return structs.replace(last, run=structs.replace(last.run, **worst))
            pass_ = last.next_pass
        message = msg("the problem's validator asked for more passes than the {0} allowed", passes)
        raise JudgeError(message)

    def prepare_jails(self, spec: BuildSpec, toolchain: Toolchain) -> None:
        # Only a warm interpreter's jail depends on the entry point.
        entry = lay_out(spec.source, spec.language).entry if spec.language.warm else ""
        first = Pass(self.problem, self.problem.tests[0])
        _, config, _ = self._setting(spec.language, toolchain, f"{entry}", first)
        self.machine.sandbox.prepare(config, min(self.machine.pool.jobs, len(self.problem.tests)))

    def _setting(self, language: Language, tools: Toolchain, entry: str, pass_: Pass) -> _Setting:
        problem, test, limits = self.problem, pass_.test, pass_.limits
        given = sum(path.stat().st_size for _, path in test.files)
        given += pass_.data_bytes() if problem.input_file else 0
        room = room_for(given + (limits.output_bytes if problem.output_file else 0))
        key = (language.id, tools.run_flags, entry, test.arguments, room, limits)
        if key not in self._settings:
            command = run_command(language, tools, entry, limits.memory_bytes)
            file_bytes = max(limits.output_bytes, SCRATCH_BYTES) + 1
            sizes = limits.memory_bytes, file_bytes, room
            config = sandbox_config(language, tools, *sizes, command, bool(self._interactor))
            memory = allowed_memory(language, limits.memory_bytes)
            seconds = verdicts.cutoff_seconds(limits), verdicts.idle_seconds(limits)
            run_limits = RunLimits(*seconds, memory, limits.output_bytes)
            self._settings[key] = command + test.arguments, config, run_limits
        return self._settings[key]

    @contextmanager
    def _endpoint(self, program: Executable, pass_: Pass) -> Iterator[Endpoint]:
        entry = f"{program.layout.entry}"
        command, config, limits = self._setting(program.language, program.toolchain, entry, pass_)
        with self.machine.sandbox.jail(config, program.files) as jail, Stream() as errors:
            jail.put(program.layout.data_files())
            jail.put({name: read_blocks(path) for name, path in pass_.test.files})
            if self.problem.input_file:
                jail.put({self.problem.input_file: pass_.input()})
            yield Endpoint(jail, command, errors, limits)

    def _batch_pass(
        self, program: Executable, pass_: Pass, stop: Cancel, keep: int | None
    ) -> _PassResult:
        problem = self.problem
        with (
            self._endpoint(program, pass_) as (jail, command, errors, limits),
            Stream.holding([] if problem.input_file else pass_.input()) as given,
            Stream() as output,
        ):
            provided = self._folder_bytes(jail)
            run = run_to_end(jail, command, (given, output, errors), limits, stop)
            if problem.limits.output_includes_all and run.exceeded is None:
                written = self._folder_bytes(jail) - provided
                if output.size() + errors.size() + written > problem.limits.output_bytes:
                    run = structs.replace(run, exceeded=LimitExceeded.OUTPUT)
            if run.exit_code == 1 and output.read(len(_RUNTIME_FAILURE)) == _RUNTIME_FAILURE:
                raise JudgeError(msg("the Java runtime cannot start; is there enough memory?"))
            error_text, failure = _diagnostics(program, run, errors, self._error_bytes)
            if outcome := verdicts.outcome_of_run(run, pass_.limits, failure):
                return _PassResult(outcome, run, error_text, _start(output, keep))
            if problem.output_file:
                checked = self._check_file(pass_, jail, output.size(), keep, stop)
            else:
                checked = self._check(pass_, output, keep, stop)
        outcome = verdicts.outcome_after_exception(checked.outcome, run, pass_.limits, failure)
        digest = checked.output_digest if outcome.verdict is Verdict.WA else ""
        return _PassResult(outcome, run, error_text, checked.output, digest, checked.next_pass)

    def _folder_bytes(self, jail: Jail) -> int:
        if not self.problem.limits.output_includes_all:
            return 0
        return sum(status.st_size for _, status in jail.work_files())

    def _check_file(
        self, pass_: Pass, jail: Jail, printed: int, keep: int | None, stop: Cancel
    ) -> _PassResult:
        name = f"{self.problem.output_file}"
        status = dict(jail.work_files()).get(name)
        if status is None or not status.st_mode & 0o400:
            hint = msg("it printed to standard output instead") if printed else ""
            message = clauses(msg("the program wrote no file named {0}", name), hint)
            return _PassResult(TestOutcome.plain(Verdict.WA, message))
        if status.st_size > self.problem.limits.output_bytes:
            return _PassResult(verdicts.output_limit_exceeded(self.problem.limits))
        with Stream.holding(read_blocks(jail.work / name)) as output:
            return self._check(pass_, output, keep, stop)

    def _check(self, pass_: Pass, output: Stream, keep: int | None, stop: Cancel) -> _PassResult:
        if keep is not None and pass_.test.answer is None and pass_.test not in self.problem.tests:
            return _PassResult(TestOutcome(Verdict.AC), output=_start(output, keep))
        checked = None
        named = [each for each in self._checkers if each.tool.is_named(pass_.test.checker)]
        for checker in named or self._checkers:
            checked = checkers.check(checker, pass_, output, stop)
            if checked.outcome.verdict is not Verdict.AC:
                break
            pass_ = structs.replace(pass_, feedback=checked.feedback)
        checked = checked or CheckerResult(check_output(self.problem, pass_.test, output))
        outcome, digest = checked.outcome, ""
        if outcome.verdict is Verdict.WA:
            digest = token_digest(output.blocks())
            mismatch = outcome.mismatch or mismatch_under_checker(self.problem, pass_.test, output)
            outcome = structs.replace(outcome, mismatch=mismatch)
        kept, following = _start(output, keep), _next_pass(pass_, checked)
        return _PassResult(outcome, output=kept, output_digest=digest, next_pass=following)

    def _interactive_pass(
        self, program: Executable, pass_: Pass, stop: Cancel, keep: int | None
    ) -> _PassResult:
        runner = self._interactor
        assert runner
        with (
            self._endpoint(program, pass_) as solution,
            checkers.checker_jail(runner, pass_, None) as (jail, command),
            Stream() as errors,
        ):
            interactor = Endpoint(jail, command, errors, runner.run_limits())

            def verdict(ending: RunResult) -> Verdict | None:
                return verdict_of(runner.tool, runner.result(ending, errors))

            run, its_run = interact(solution, interactor, verdict, stop)
            error_text, failure = _diagnostics(program, run, solution.errors, self._error_bytes)
            reply = CheckerReply(runner.result(its_run, errors), checkers.feedback_in(jail))
            checked = checker_result(runner.tool, self.problem, pass_.test, reply)
            own = verdicts.outcome_of_run(run, pass_.limits, failure)
            interactor_first = its_run.ended_at <= run.ended_at
            outcome = verdicts.outcome_of_interaction(own, checked.outcome, interactor_first)
            if outcome.verdict is not Verdict.AC or not self._checkers:
                return _PassResult(outcome, run, error_text, next_pass=_next_pass(pass_, checked))
            # A testlib interactor leaves a log for the checker.
            written = checkers.OUTPUT in dict(jail.work_files())
            with Stream.holding(read_blocks(jail.work / checkers.OUTPUT) if written else []) as log:
                last = self._check(
                    structs.replace(pass_, feedback=checked.feedback), log, keep, stop
                )
            return structs.replace(last, run=run, error_text=error_text)


def _next_pass(pass_: Pass, checked: CheckerResult) -> Pass | None:
    if checked.next_input is None:
        return None
    return structs.replace(pass_, own_input=checked.next_input, feedback=checked.feedback)


def _start(output: Stream, size: int | None) -> bytes:
    return output.read(min(size, output.size())) if size else b""


def _diagnostics(
    program: Executable, run: RunResult, errors: Stream, size: int
) -> tuple[str, RuntimeFailure]:
    """The error stream under the user's file names, and what it says of how the program ended."""
    if errors.size():
        text = program.layout.with_original_names(errors.excerpt(size)).rstrip()
        exception = program.exception_in(errors.excerpt(64 * ERROR_TEXT_BYTES))
        return text, RuntimeFailure(exception, program.ran_out_of_memory(exception))
    if run.signal == signal.SIGSEGV and (size := program.unloadable_bytes()):
        return "", RuntimeFailure(msg("its static data is {0}", format_bytes(size)), True)
    return "", RuntimeFailure()
