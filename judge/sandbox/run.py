"""Watching runs until they end or overstep their allowance."""

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Sequence

from msgspec import structs

from judge.sandbox import usage
from judge.sandbox.facts import Allowance, Excess, Facts, Level, SandboxError
from judge.sandbox.gate import MOST_PROCESSES
from judge.sandbox.jail import Jail
from judge.sandbox.streams import Stream
from judge.units import KB

MOST_THREADS = 512

_SAMPLE_SECONDS = 0.01
_PS_SAMPLE_SECONDS = 0.1
_SAMPLES_PER_FOLDER_CHECK = 5
# Time spent waiting for a CPU is not held against a program, up to this many wall allowances.
_MOST_PATIENCE = 20
_RUSAGE_UNIT = 1 if sys.platform == "darwin" else KB


class Cancelled(Exception):  # noqa: N818 - not a failure
    """Nobody wants the run's result any more."""


class Run:
    """A started command. `facts` is set when it has ended and left no process behind.

    Time spent waiting for a `partner` to think does not count towards the wall allowance.
    """

    def __init__(
        self, jail: Jail, command: Sequence[str], streams: Sequence[int], allowance: Allowance
    ):
        self.jail = jail
        self.facts: Facts | None = None
        self.partner: Run | None = None
        self._program = command[0]
        self._stdout, self._stderr = streams[1:]
        self._allowance = allowance
        self._pids: list[int] = []
        self._samples = 0
        self._cpu = 0.0
        self._peak = 0
        self._started = time.monotonic()
        jail.send(command, streams)

    def receive(self) -> None:
        """The launcher has something to say."""
        try:
            word, *fields = self.jail.channel.recv(256).split() or [b"died"]
        except OSError:
            word, fields = b"died", []
        if word == b"failed":
            raise SandboxError(f"cannot start {self._program}: {os.strerror(int(fields[0]))}")
        if word != b"ended":
            self.jail.kill()
            raise SandboxError("the launcher was killed during the run")
        status, cpu, peak, survivors, ended_at = map(float, fields)
        if survivors:
            left_behind = self._measure()
            cpu += left_behind.cpu_seconds
            self._peak = max(self._peak, left_behind.memory_bytes)
            self.jail.kill()
        self._cpu = max(self._cpu, cpu)
        self._peak = max(self._peak, int(peak) * _RUSAGE_UNIT, self._shared_bytes())
        code = os.waitstatus_to_exitcode(int(status))
        excess = self._excess(check_folder=self.jail.take_stock())
        if excess is None and code == -signal.SIGXFSZ:
            excess = Excess.FILES
        self._end(excess, ended_at, code)

    def sample(self) -> None:
        now = self._measure()
        self._samples += 1
        self._cpu = max(self._cpu, now.cpu_seconds)
        self._peak = max(self._peak, now.memory_bytes)
        excess = self._excess(check_folder=self._samples % _SAMPLES_PER_FOLDER_CHECK == 0)
        if now.threads > MOST_THREADS or len(self._pids) > 2 * MOST_PROCESSES:
            excess = excess or Excess.TASKS
        if excess is None and self._overdue():
            excess = Excess.WALL
        if excess:
            self.stop(excess)

    def has_closed_its_output(self) -> bool:
        return usage.has_let_go_of(self._pids, self._stdout)

    def forget_its_output(self) -> None:
        """The judge is about to close its own copy, which it can then no longer measure."""
        self._stdout = self._stderr

    def hurry(self, wall_seconds: float) -> None:
        """Allow only this much more time on the clock."""
        elapsed = time.monotonic() - self._started
        self._allowance = structs.replace(self._allowance, wall_seconds=elapsed + wall_seconds)
        self.partner = None

    def stop(self, excess: Excess | None = None) -> None:
        ended_at = time.monotonic()
        self.jail.kill()
        self._end(excess, ended_at, None)

    def _end(self, excess: Excess | None, ended_at: float, code: int | None) -> None:
        self.facts = Facts(
            cpu_seconds=self._cpu,
            wall_seconds=max(0, ended_at - self._started),
            memory_bytes=self._peak,
            exit_code=code if code is not None and code >= 0 else None,
            signal=-code if code is not None and code < 0 else None,
            excess=excess,
            ended_at=ended_at,
        )

    def _measure(self) -> usage.Usage:
        if not usage.has_proc():
            return usage.measure_with_ps(self.jail.launcher)
        gate = self.jail.gate
        if gate is None or gate.forks or not self._pids:
            self._pids = usage.members(self.jail.launcher)
        return usage.measure(self._pids, self._shared_bytes(), self._peak)

    def _shared_bytes(self) -> int:
        return self.jail.gate.shared_bytes if self.jail.gate else 0

    def _excess(self, check_folder: bool) -> Excess | None:
        allowance, blueprint = self._allowance, self.jail.blueprint
        if self._peak > allowance.memory_bytes:
            return Excess.MEMORY
        if (
            os.fstat(self._stdout).st_size > allowance.output_bytes
            or os.fstat(self._stderr).st_size >= blueprint.file_bytes
        ):
            return Excess.OUTPUT
        if self._cpu > allowance.cpu_seconds:
            return Excess.CPU
        if check_folder and self._folder_is_full():
            return Excess.FILES
        return None

    def _folder_is_full(self) -> bool:
        if self.jail.level is Level.NAMESPACES:
            space = os.statvfs(self.jail.work)
            return space.f_bavail == 0 or space.f_favail == 0
        used = sum(max(status.st_size, 16 * KB) for _, status in self.jail.work_files())
        if self._pids:
            used += usage.unlinked_bytes(self._pids, self.jail.work.stat().st_dev)
        return used >= self.jail.blueprint.folder_bytes

    def _overdue(self) -> bool:
        over = time.monotonic() - self._started - self._allowance.wall_seconds
        if over <= 0:
            return False
        patience = _MOST_PATIENCE * self._allowance.wall_seconds
        excuse = usage.seconds_kept_waiting(self._pids)
        if partner := self.partner:
            excuse += partner._cpu + usage.seconds_kept_waiting(partner._pids)
        return over > min(excuse, patience)


def watch(
    runs: Sequence[Run], cancelled: Callable[[], bool], meanwhile: Callable[[], None] | None = None
) -> None:
    """Returns as soon as one of `runs` has ended."""
    poller = select.poll()
    handlers: dict[int, Callable[[], None]] = {}
    for run in runs:
        handlers[run.jail.channel.fileno()] = run.receive
        if run.jail.gate:
            handlers[run.jail.gate.listener] = run.jail.gate.answer
    for descriptor in handlers:
        poller.register(descriptor, select.POLLIN)
    interval = _SAMPLE_SECONDS if sys.platform == "linux" else _PS_SAMPLE_SECONDS
    next_sample = time.monotonic() + interval
    while True:
        for descriptor, events in poller.poll(max(0, next_sample - time.monotonic()) * 1000):
            if events & select.POLLIN:
                handlers[descriptor]()
        if any(run.facts for run in runs):
            return
        if time.monotonic() >= next_sample:
            if cancelled():
                raise Cancelled
            if meanwhile:
                meanwhile()
            for run in runs:
                run.sample()
            if any(run.facts for run in runs):
                return
            next_sample = time.monotonic() + interval


def run_to_end(
    jail: Jail,
    command: Sequence[str],
    streams: Sequence[Stream],
    allowance: Allowance,
    cancelled: Callable[[], bool],
) -> Facts:
    run = Run(jail, command, [stream.descriptor for stream in streams], allowance)
    watch([run], cancelled)
    assert run.facts
    return run.facts
