"""What goes into a run and what comes out of it."""

from collections.abc import Container
from enum import StrEnum

from msgspec import Struct

from judge.model import N_, JudgeError


class Level(StrEnum):
    NAMESPACES = "namespaces"
    LANDLOCK = "landlock"
    NONE = "none"


NOT_USED = N_("not used yet")


def weakest(levels: Container[str]) -> str:
    return next((str(level) for level in reversed(Level) if level in levels), NOT_USED)


class SandboxError(JudgeError):
    """The sandbox failed, which says nothing about the program in it."""


class RunLimits(Struct, frozen=True):
    cpu_seconds: float
    idle_seconds: float  # in which none of its threads could run
    memory_bytes: int
    output_bytes: int


class LimitExceeded(StrEnum):
    CPU = "cpu"
    IDLE = "idle"
    MEMORY = "memory"
    OUTPUT = "output"
    FILES = "files"
    TASKS = "tasks"


class RunResult(Struct, frozen=True):
    """A run ends in one of three ways: an exit code, a signal, or stopped by the judge."""

    cpu_seconds: float = 0
    wall_seconds: float = 0
    delayed_seconds: float = 0  # in which it could have run, but the machine was busy
    memory_bytes: int = 0
    exit_code: int | None = None
    signal: int | None = None
    exceeded: LimitExceeded | None = None
    ended_at: float = 0  # on the monotonic clock; orders an interactive test's two runs

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and self.exceeded is None


class SandboxConfig(Struct, frozen=True):
    """All that is fixed when a jail is built. Programs with equal configurations reuse a jail."""

    readable: tuple[str, ...]
    environment: tuple[tuple[str, str], ...]
    stack_bytes: int
    file_bytes: int  # for any one file, standard output included
    folder_bytes: int
    for_building: bool = False
    # A Python command line that is started once and forked for every run, which may add arguments.
    warm_command: tuple[str, ...] = ()
    piped: bool = False  # whether the input and the output of its runs are pipes
