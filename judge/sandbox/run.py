"""Watching runs until they end or exceed their limits."""

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Sequence

from msgspec import structs

from judge.model import external, msg
from judge.model.units import KB
from judge.sandbox import usage
from judge.sandbox.idle import IdleClock
from judge.sandbox.jail import Command, Jail
from judge.sandbox.seccomp_notify import MAX_PROCESSES
from judge.sandbox.streams import Stream
from judge.sandbox.types import Level, LimitExceeded, RunLimits, RunResult, SandboxError

MAX_THREADS = 512

_SAMPLE_SECONDS = 0.01
_BUILD_SAMPLE_SECONDS = 0.1
_PS_SAMPLE_SECONDS = 0.1
_SAMPLES_PER_FOLDER_CHECK = 5
_RUSAGE_UNIT = 1 if sys.platform == "darwin" else KB


Cancel = Callable[[], bool]  # says whether a run is no longer needed


class Cancelled(Exception):  # noqa: N818 - not a failure
    """The run was stopped because its result is no longer needed."""


class Run:
    """A started command. `result` is set when it has ended and left no process behind.

    It is not idle while its `partner` can run.
    """

    def __init__(self, jail: Jail, command: Command, streams: Sequence[int], limits: RunLimits):
        self.jail = jail
        self.result: RunResult | None = None
        self.partner: Run | None = None
        self._program = command[0]
        self._stdout, self._stderr = streams[1:]
        self._limits = limits
        self._pids: list[int] = []
        self._samples = 0
        self._cpu = 0.0
        self._peak = 0
        self._idle = IdleClock()
        self._started = time.monotonic()
        jail.send(command, streams)

    @property
    def sample_seconds(self) -> float:
        if sys.platform != "linux":
            return _PS_SAMPLE_SECONDS
        return _BUILD_SAMPLE_SECONDS if self.jail.config.for_building else _SAMPLE_SECONDS

    def receive(self) -> None:
        """Reads the launcher's report of how the command ended."""
        try:
            word, *fields = self.jail.channel.recv(256).split() or [b"died"]
        except OSError:
            word, fields = b"died", []
        if word == b"failed":
            reason = external(os.strerror(int(fields[0])))
            raise SandboxError(msg("cannot start {0}: {1}", self._program, reason))
        if word != b"ended":
            self.jail.kill()
            raise SandboxError(msg("the launcher was killed during the run"))
        status, cpu, peak, survivors, ended_at = map(float, fields)
        if survivors:
            left_behind = self._measure()
            cpu += left_behind.cpu_seconds
            self._peak = max(self._peak, left_behind.memory_bytes)
            self.jail.kill()
        self._cpu = max(self._cpu, cpu)
        self._peak = max(self._peak, int(peak) * _RUSAGE_UNIT, self._shared_bytes())
        code = os.waitstatus_to_exitcode(int(status))
        exceeded = self._exceeded(check_folder=self.jail.check_work_folder())
        if exceeded is None and code == -signal.SIGXFSZ:
            exceeded = LimitExceeded.FILES
        self._end(exceeded, ended_at, code)

    def sample(self) -> None:
        now = self._measure()
        self._samples += 1
        self._cpu = max(self._cpu, now.cpu_seconds)
        self._peak = max(self._peak, now.memory_bytes)
        is_due = self.jail.config.for_building or self._samples % _SAMPLES_PER_FOLDER_CHECK == 0
        exceeded = self._exceeded(check_folder=is_due)
        if now.threads > MAX_THREADS or len(self._pids) > 2 * MAX_PROCESSES:
            exceeded = exceeded or LimitExceeded.TASKS
        self._idle.observe(time.monotonic(), self._cpu, self._can_run(now))
        if exceeded is None and self._idle.seconds > self._limits.idle_seconds:
            exceeded = LimitExceeded.IDLE
        if exceeded:
            self.stop(exceeded)

    def has_closed_its_output(self) -> bool:
        return usage.has_closed(self._pids, self._stdout)

    def forget_its_output(self) -> None:
        """The judge is about to close its own copy, which it can then no longer measure."""
        self._stdout = self._stderr

    def limit_idle_time(self, seconds: float) -> None:
        """Allows only this much more of it."""
        self._limits = structs.replace(self._limits, idle_seconds=self._idle.seconds + seconds)
        self.partner = None

    def renew(self, limits: RunLimits) -> None:
        """What it has used so far no longer counts."""
        self._limits = structs.replace(limits, cpu_seconds=self._cpu + limits.cpu_seconds)
        self._idle = IdleClock()

    def stop(self, exceeded: LimitExceeded | None = None) -> None:
        ended_at = time.monotonic()
        self.jail.kill()
        self._end(exceeded, ended_at, None)

    def _end(self, exceeded: LimitExceeded | None, ended_at: float, code: int | None) -> None:
        wall = max(0, ended_at - self._started)
        accounted = self._cpu + self._idle.seconds + (self.partner._cpu if self.partner else 0)
        self.result = RunResult(
            cpu_seconds=self._cpu,
            wall_seconds=wall,
            delayed_seconds=max(0, wall - accounted),
            memory_bytes=self._peak,
            exit_code=code if code is not None and code >= 0 else None,
            signal=-code if code is not None and code < 0 else None,
            exceeded=exceeded,
            ended_at=ended_at,
        )

    def _measure(self) -> usage.Usage:
        if not usage.has_proc():
            return usage.measure_with_ps(self.jail.launcher)
        notifier = self.jail.notifier
        if notifier is None or notifier.has_forked or not self._pids:
            self._pids = usage.members(self.jail.launcher)
        # Nobody is told a build's peak, so it need be exact only above the limit.
        floor = self._limits.memory_bytes if self.jail.config.for_building else self._peak
        return usage.measure(self._pids, self._shared_bytes(), floor)

    def _shared_bytes(self) -> int:
        return self.jail.notifier.shared_bytes if self.jail.notifier else 0

    def _exceeded(self, check_folder: bool) -> LimitExceeded | None:
        limits, config = self._limits, self.jail.config
        if self._peak > limits.memory_bytes:
            return LimitExceeded.MEMORY
        stdout, stderr = os.fstat(self._stdout), os.fstat(self._stderr)
        if stdout.st_size > limits.output_bytes or stderr.st_size >= config.file_bytes:
            return LimitExceeded.OUTPUT
        if self._cpu > limits.cpu_seconds:
            return LimitExceeded.CPU
        if check_folder and self._folder_is_full():
            return LimitExceeded.FILES
        return None

    def _folder_is_full(self) -> bool:
        if self.jail.level is Level.NAMESPACES:
            space = os.statvfs(self.jail.work)
            return space.f_bavail == 0 or space.f_favail == 0
        used = sum(max(status.st_size, 16 * KB) for _, status in self.jail.work_files())
        if self._pids:
            used += usage.unlinked_bytes(self._pids, self.jail.work.stat().st_dev)
        return used >= self.jail.config.folder_bytes

    def _can_run(self, now: usage.Usage) -> bool:
        """Waiting for the judge or for the launcher is not the program's choice."""
        notifier, partner = self.jail.notifier, self.partner
        if not now.living:
            now = usage.measure([self.jail.launcher], 0, self._peak)
        if now.runnable or (notifier and notifier.is_asked()):
            return True
        return bool(partner and not partner.result and partner._can_run(partner._measure()))


def watch(
    runs: Sequence[Run],
    cancelled: Cancel,
    meanwhile: Callable[[], None] = lambda: None,
    until_readable: int | None = None,
) -> None:
    """Returns as soon as one of `runs` has ended, or that descriptor can be read."""
    poller = select.poll()
    handlers: dict[int, Callable[[], None]] = {}
    for run in runs:
        handlers[run.jail.channel.fileno()] = run.receive
        if run.jail.notifier:
            handlers[run.jail.notifier.listener] = run.jail.notifier.answer
    for descriptor in [*handlers, *filter(None, [until_readable])]:
        poller.register(descriptor, select.POLLIN)
    interval = min(run.sample_seconds for run in runs)
    next_sample = time.monotonic() + interval
    while True:
        for descriptor, events in poller.poll(max(0, next_sample - time.monotonic()) * 1000):
            if descriptor == until_readable:
                return
            if events & select.POLLIN:
                handlers[descriptor]()
        if any(run.result for run in runs):
            return
        if time.monotonic() >= next_sample:
            if cancelled():
                raise Cancelled
            meanwhile()
            for run in runs:
                run.sample()
            if any(run.result for run in runs):
                return
            next_sample = time.monotonic() + interval


def run_to_end(
    jail: Jail, command: Command, streams: Sequence[Stream], limits: RunLimits, stop: Cancel
) -> RunResult:
    run = Run(jail, command, [stream.descriptor for stream in streams], limits)
    watch([run], stop)
    assert run.result
    return run.result
