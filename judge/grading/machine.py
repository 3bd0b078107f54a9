"""This machine's threads, sandbox, compiler and caches."""

import math
import os
import resource
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, field, structs

from judge.grading.cache import ResultCache
from judge.grading.pool import Once, ThreadPool
from judge.grading.scheduler import Scheduler, Share
from judge.languages.build import SharedParts
from judge.languages.compiler import Compiler
from judge.languages.javac_server import JavacServers
from judge.languages.machine_files import MachineFiles
from judge.languages.registry import LanguageRegistry
from judge.languages.toolchain import Toolchains
from judge.model.policy import Policy
from judge.model.problem import Problem
from judge.model.units import GB, MB
from judge.sandbox.levels import LevelChoice
from judge.sandbox.pool import Sandbox
from judge.sandbox.run import Cancel
from judge.storage.cache import FileCache, machine_cache, user_cache_folder
from judge.storage.file_sets import FileSetCache

T = TypeVar("T")

_RESULT_CACHE_BYTES = 256 * MB
_BUILD_CACHE_BYTES = 512 * MB
_TEST_CACHE_BYTES = 8 * GB
_MACHINE_FILES_BYTES = GB
_JOBS_PER_JAVAC = 2
_IDLE_JAILS_PER_JOB = 6
_DESCRIPTORS_PER_JOB = 64


class Machine(Struct, frozen=True):
    pool: ThreadPool
    scheduler: Scheduler
    sandbox: Sandbox
    compiler: Compiler
    results: ResultCache
    tool_builds: Once
    planned_tests: FileSetCache


class Context(Struct, frozen=True):
    """One problem, on one machine, under one policy."""

    machine: Machine
    problem: Problem
    policy: Policy
    share: Share = field(default_factory=Share)

    def cancelled(self) -> bool:
        return self.machine.pool.cancelled()

    def in_turn(self, work: Callable[[Cancel], T], patience: float = math.inf) -> T:
        return self.machine.scheduler.run(self.share, work, self.cancelled, patience)[0]

    def with_problem(self, **changes: object) -> "Context":
        return structs.replace(self, problem=structs.replace(self.problem, **changes))

    def with_time_limit(self, seconds: float) -> "Context":
        """For every test, whatever its own."""
        limits = structs.replace(self.problem.limits, seconds=seconds, own_time_factor=None)
        return self.with_problem(limits=structs.replace(limits, too_slow_factor=1))


@contextmanager
def open_machine(
    state: Path,
    languages_file: Path | None,
    hidden: list[Path],
    jobs: int | None,
    level: LevelChoice,
) -> Iterator[Machine]:
    """No confined program can see the `hidden` paths, or the judge's own files."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    pool = ThreadPool(jobs or cores)
    allow_descriptors(pool.jobs * _DESCRIPTORS_PER_JOB + 256)
    results = FileCache(state / "cache" / "results", _RESULT_CACHE_BYTES)
    builds = FileCache(state / "cache" / "builds", _BUILD_CACHE_BYTES)
    tests = FileSetCache(state / "cache" / "tests", _TEST_CACHE_BYTES)
    probes = machine_cache()
    package = Path(__file__).parent.parent
    own = [state, user_cache_folder(), package / "shipped", package.parent / "problems"]
    languages = LanguageRegistry(languages_file)
    sandbox = Sandbox(level.choose(), [*hidden, *own], probes, pool.jobs * _IDLE_JAILS_PER_JOB)
    made = MachineFiles(user_cache_folder() / "headers", _MACHINE_FILES_BYTES)
    javac = JavacServers(max(1, pool.jobs // _JOBS_PER_JAVAC))
    compiler = Compiler(languages, Toolchains(probes), sandbox, builds, SharedParts(made, javac))
    try:
        scheduler = Scheduler(pool.jobs)
        yield Machine(pool, scheduler, sandbox, compiler, ResultCache(results), Once(), tests)
    finally:
        pool.close()
        javac.close()
        sandbox.close()
        for cache in (results, builds, probes):
            cache.trim()


def allow_descriptors(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), hard))
