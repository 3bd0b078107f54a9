"""Running a failed program again: as it is, rebuilt, or under other conditions."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from importlib.resources import files as package_files

import msgspec
from msgspec import structs

from judge.explain.source_file import source_files
from judge.grading.compilation import build, compiled_submission, source_to_compile
from judge.grading.machine import Context
from judge.grading.testcase import Attempt, TestcaseRunner
from judge.grading.verdicts import CUTOFF_FACTOR
from judge.languages.commands import Executable
from judge.languages.registry import Language
from judge.languages.syntax import Edit, edited
from judge.languages.tool_runs import BuildLimits
from judge.languages.toolchain import Unavailable
from judge.model import Verdict
from judge.model.problem import Limits, Test
from judge.model.result import TestResult
from judge.model.submission import Source, Submission
from judge.model.units import MB
from judge.sandbox.run import Cancelled

KEPT_BYTES = MB  # of each stream
_BUILD_LIMITS = BuildLimits(seconds=60)


class Rerunner:
    """One program and a test that it fails. Raises Cancelled once the time is up."""

    def __init__(
        self,
        context: Context,
        program: Executable,
        own_files: Iterable[str],
        failure: tuple[Test, TestResult],
        deadline: float,
    ):
        """`own_files` are the contestant's, by their original names."""
        self.context, self.problem, self.program = context, context.problem, program
        self.family = program.language.family
        self.test, self.failed = failure
        self.deadline = deadline
        self._builds: dict[bytes, Executable | None] = {}  # shared with those for other tests
        layout, own = program.layout, set(own_files)
        names = (each for each in layout.files if layout.original_names.get(each, each) in own)
        is_code = (e for e in names if e in layout.sources or e.endswith((".h", ".hpp")))
        self.sources = source_files({e: layout.files[e] for e in is_code}, program.language)

    def on(self, test: Test, failed: TestResult) -> "Rerunner":
        other = copy(self)
        other.__dict__.pop("again", None)
        other.test, other.failed = test, failed
        return other

    @property
    def limits(self) -> Limits:
        return self.problem.limits.of(self.test)

    @property
    def seconds_left(self) -> float:
        return self.deadline - self.context.share.stopwatch.seconds()

    @property
    def ample_seconds(self) -> float:
        """For a run that should take about as long as the failed one."""
        if self.failed.verdict is Verdict.TLE:
            return 0.25 + 0.25 * (self.family == "java")
        return 0.3 + 2 * self.failed.cpu_seconds

    @cached_property
    def again(self) -> Attempt:
        """The same run once more, with its output."""
        return self.run(self.program, self.ample_seconds)

    def run(
        self,
        program: Executable,
        seconds: float,
        test: Test | None = None,
        limits: Mapping[str, int] = {},
        **problem: object,
    ) -> Attempt:
        """It is stopped after `seconds` of CPU time. `limits` and `problem` change the problem."""
        if self.context.cancelled():
            raise Cancelled
        limited = self.context.with_time_limit(seconds / CUTOFF_FACTOR).problem.limits.of(self.test)
        context = self.context.with_problem(limits=structs.replace(limited, **limits), **problem)
        test = test or self.test
        test = structs.replace(test, memory_bytes=None) if "memory_bytes" in limits else test
        return TestcaseRunner(context, KEPT_BYTES).run(program, test, context.cancelled, KEPT_BYTES)

    def rebuilt(
        self,
        edits: Mapping[str, Iterable[Edit]],
        language: Language | None = None,
        added: Mapping[str, bytes] = {},
    ) -> Executable | None:
        """None if it does not compile."""
        program = self.program
        files = program.layout.files | {
            n: edited(self.sources[n].data, e) for n, e in edits.items()
        }
        source = Source(files | dict(added), entry=program.layout.entry)
        key = msgspec.msgpack.encode((source, language))
        if key not in self._builds:
            self._builds[key] = self.built(source, language or program.language, is_kept=False)
        built = self._builds[key]
        return built and structs.replace(built, layout=program.layout)

    def built(self, source: Source, language: Language, is_kept: bool) -> Executable | None:
        if standard := self.program.standard:
            language = structs.replace(language, standards=(standard,))
        compiler, toolchain = self.context.machine.compiler, self.program.toolchain
        spec = compiler.spec_for(source, language, toolchain, _BUILD_LIMITS)
        made = build(self.context, structs.replace(spec, is_kept=is_kept), problems_own=False)
        return made if isinstance(made, Executable) else None


def rerunner_for(
    context: Context, submission: Submission, failure: tuple[Test, TestResult], deadline: float
) -> Rerunner | None:
    """None if it cannot run here."""
    compiled = compiled_submission(context, submission)
    if isinstance(compiled, Unavailable) or not isinstance(built := compiled.program(), Executable):
        return None
    languages = context.machine.compiler.languages
    source = source_to_compile(context.problem, submission.source, languages)
    return Rerunner(compiled.context, built, source.files, failure, deadline)


def probe(name: str) -> bytes:
    return (package_files("judge.explain.probes") / name).read_bytes()


def with_settings(program: Executable, settings: str) -> Executable:
    """For the probe that runs inside it."""
    return structs.replace(program, files={**program.files, "probe.settings": settings.encode()})


def behaviour(attempt: Attempt) -> tuple[Verdict, list[bytes]]:
    """Equal for two runs that did the same, spacing aside."""
    verdict = attempt.result.verdict
    return verdict, attempt.output.split() if verdict in (Verdict.WA, Verdict.RE) else []
