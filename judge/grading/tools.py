"""Building and running a problem's own programs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from msgspec import Struct, structs

from judge.grading.compilation import build
from judge.grading.machine import Context
from judge.grading.scoring import Grade
from judge.grading.verdicts import describe_ending
from judge.languages.build import BuildSpec
from judge.languages.commands import Executable, allowed_memory, sandbox_config
from judge.languages.compile_error import CompileError
from judge.languages.tool_runs import BuildLimits
from judge.languages.toolchain import Unavailable
from judge.model import JudgeError, Text, Verdict, clauses, located, msg, one_line
from judge.model.policy import Policy
from judge.model.problem import Tool
from judge.model.submission import TESTLIB_REMEDY
from judge.model.units import KB, MB
from judge.sandbox.jail import Command, Contents, Files, Jail
from judge.sandbox.run import Cancel, run_to_end
from judge.sandbox.streams import Stream
from judge.sandbox.types import RunLimits, RunResult

SCRATCH_BYTES = 64 * MB
ERROR_TEXT_BYTES = 4 * KB

_MAX_LOG_BYTES = 64 * KB
_BUILD_LIMITS = BuildLimits(seconds=120)


class ToolMissingError(JudgeError):
    """One of a problem's programs is in a language that is not installed."""


class ToolResult(Struct, frozen=True):
    run: RunResult
    error_text: str
    exception: str | None
    log: str | None = None  # if one was asked for, and a whole one was written

    def describe(self) -> Text:
        words = describe_ending(self.run, self.exception)
        said = "" if self.exception else one_line(self.error_text)
        return located(words, said) if said else words


def room_for(size: int) -> int:
    """A folder size for `size` bytes and some scratch files. Rounded, so that jails are reused."""
    return SCRATCH_BYTES * (1 + -(-size // SCRATCH_BYTES))


class ToolRunner:
    """Builds its tool at the first run, so a fully cached command compiles nothing."""

    def __init__(self, context: Context, tool: Tool):
        self.tool = tool
        self.limits = context.problem.limits
        self._machine = context.machine
        self._context = structs.replace(context, policy=Policy())  # --fresh does not rebuild tools
        self.spec = self._find_spec()
        self._built: Executable | None = None

    def _find_spec(self) -> BuildSpec:
        compiler, tool = self._machine.compiler, self.tool
        if tool.scripted:
            return compiler.script_spec(tool.source, _BUILD_LIMITS)
        languages = compiler.languages.candidates(tool.source)
        if not languages:
            raise ToolMissingError(msg("the problem's {0} is in no known language", tool.name))
        spec = compiler.spec(tool.source, languages[-1], _BUILD_LIMITS)
        if isinstance(spec, Unavailable):
            raise self._missing(spec)
        return spec

    def build(self) -> Executable:
        """Call this first outside any turn, as building takes one."""
        self._built = self._built or self._build()
        return self._built

    def _build(self) -> Executable:
        key = self.spec.key, self._context.problem.conventions
        built = self._machine.tool_builds.get(
            key,
            partial(build, self._context, self.spec, True),
            lasts=lambda made: not isinstance(made, CompileError) or made.repeatable,
        )
        if isinstance(built, Unavailable):
            raise self._missing(built)
        if isinstance(built, CompileError):
            name = self.tool.name
            message = msg("the problem's {0} does not compile: {1}", name, built.message)
            hint = TESTLIB_REMEDY if self.tool.source.lacks_testlib else ""
            raise JudgeError(clauses(message, hint))
        return built

    def _missing(self, why: Unavailable) -> ToolMissingError:
        name = self.tool.name
        return ToolMissingError(msg("the problem's {0} cannot run: {1}", name, why.message))

    @contextmanager
    def jail(
        self, arguments: Command, data_bytes: int, piped: bool = False
    ) -> Iterator[tuple[Jail, Command]]:
        """A jail with room for `data_bytes` of files, and the command to run in it."""
        built, memory = self.build(), self.limits.validation_memory_bytes
        command, room = built.command(memory), room_for(data_bytes)
        config = sandbox_config(built.language, built.toolchain, memory, room, room, command, piped)
        with self._machine.sandbox.jail(config, built.files) as jail:
            yield jail, (*command, *arguments)

    def run_limits(self) -> RunLimits:
        seconds = self.limits.validation_seconds
        memory = allowed_memory(self.spec.language, self.limits.validation_memory_bytes)
        return RunLimits(seconds, seconds, memory, SCRATCH_BYTES)

    def run_in(
        self, jail: Jail, command: Command, stdin: Stream, stdout: Stream, stop: Cancel
    ) -> ToolResult:
        with Stream() as errors:
            run = run_to_end(jail, command, (stdin, stdout, errors), self.run_limits(), stop)
            return self.result(run, errors)

    def run(
        self,
        arguments: Command,
        stdin: Iterable[bytes],
        stdout: Stream,
        files: Contents,
        size: int,
        log_name: str = "",
    ) -> ToolResult:
        """`files`, of at most `size` bytes, are put into its folder, where it may write a log."""

        def run(stop: Cancel) -> ToolResult:
            with self.jail(arguments, size) as (jail, command), Stream.holding(stdin) as given:
                jail.put(files)
                ended = self.run_in(jail, command, given, stdout, stop)
                return structs.replace(ended, log=_log_in(jail, log_name)) if log_name else ended

        self.build()
        return self._context.in_turn(run)

    def own_files(self) -> Files:
        """Those that it may look for in its current folder."""
        built = self.build()
        return built.files if self.tool.scripted else built.layout.data_files()

    def result(self, run: RunResult, errors: Stream) -> ToolResult:
        built = self.build()
        text = built.layout.with_original_names(errors.excerpt(ERROR_TEXT_BYTES))
        return ToolResult(run, text.strip(), built.exception_in(text))


def _log_in(jail: Jail, name: str) -> str | None:
    with suppress(OSError):
        if (status := dict(jail.work_files()).get(name)) and status.st_size <= _MAX_LOG_BYTES:
            return (jail.work / name).read_bytes().decode(errors="replace")
    return None


def run_grader(context: Context, flags: Sequence[str], grades: Sequence[Grade]) -> Grade:
    problem = context.problem
    if problem.grader is None:
        raise JudgeError(msg("a group has `grading: custom`, but graders/ holds no program"))
    name = problem.grader.name
    lines = [f"{'RTE' if v is Verdict.RE else v} {score}\n".encode() for v, score in grades]
    with Stream() as output:
        ended = ToolRunner(context, problem.grader).run(flags, lines, output, {}, 0)
        reply = output.excerpt(200)
    if not ended.run.succeeded:
        raise JudgeError(located(msg("the problem's {0} failed", name), ended.describe()))
    with suppress(ValueError):
        word, score = reply.split()
        if word in ("AC", "WA", "TLE", "MLE", "OLE", "RTE") and math.isfinite(float(score)):
            return Verdict.RE if word == "RTE" else Verdict(word), float(score)
    raise JudgeError(msg("the problem's {0} printed {1!r}, not `VERDICT score`", name, reply))
