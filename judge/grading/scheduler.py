"""Shares the machine between submissions, one run at a time.

A submission that someone is waiting for is *light* until it has used a few seconds. Light ones go
first, in order of arrival. The others take turns, so that each gets the same time. A long run gives
way to a light submission that has no core: it is stopped, and later started again from its
beginning, as pausing it or crowding it could change its verdict.

Work in the *background*, which is explaining, gets only what is left and gives way at once.
"""

import math
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct, field

from judge.grading.stopwatch import Stopwatch
from judge.sandbox.run import Cancel, Cancelled

T = TypeVar("T")

LIGHT_SECONDS = 3
# Between two of its runs, a submission keeps its place for so long.
_KEPT_SECONDS = 0.1


class Share(Struct, eq=False):
    """What one submission has had of the machine."""

    awaited: bool = False
    background: bool = False
    stopwatch: Stopwatch = field(default_factory=Stopwatch)  # paused while it waits or compiles
    arrived_at: float = field(default_factory=time.monotonic)
    used_seconds: float = 0
    position: float = 0  # the time used in turns, brought up to date so that none is saved up
    expected_seconds: float = 0  # of its next run
    running: int = 0

    @property
    def is_light(self) -> bool:
        return self.awaited and self.used_seconds < LIGHT_SECONDS

    def priority(self) -> tuple[bool, int, bool, float]:
        """The lowest goes first. Nobody gets a second core while another has none.

        Turns go by where they would end, so a short run does not wait for a round of long ones.
        """
        order = self.arrived_at if self.is_light else self.position + self.expected_seconds
        return self.background, self.running, not self.is_light, order

    def charge(self, seconds: float, interrupted: bool) -> None:
        """The time used while light need not be paid back."""
        self.position += 0 if self.is_light else seconds
        self.expected_seconds = LIGHT_SECONDS if interrupted else seconds
        self.used_seconds += self.expected_seconds


class Turn(Struct, eq=False):
    share: Share
    cores: int
    granted: threading.Event = field(default_factory=threading.Event)
    started_at: float = 0
    crowded: bool = False  # whether another run was going on at some time during it
    interrupted: bool = False


class Scheduler:
    def __init__(self, jobs: int):
        self._jobs = jobs
        self._lock = threading.Lock()
        self._waiting: list[Turn] = []
        self._running: list[Turn] = []
        self._kept_until: dict[Share, float] = {}
        self._position = 0.0

    def run(
        self,
        share: Share,
        work: Callable[[Cancel], T],
        stop: Cancel,
        patience: float = math.inf,
        alone: bool = False,
    ) -> tuple[T, bool]:
        """What `work` gives, and whether it was crowded. It must not ask for a turn itself.

        After `patience` seconds it may be interrupted. That doubles each time, so it does end.
        """
        while (done := self._try(share, work, stop, patience, alone)) is None:
            patience *= 2
        return done

    def _try(
        self, share: Share, work: Callable[[Cancel], T], stop: Cancel, patience: float, alone: bool
    ) -> tuple[T, bool] | None:
        """None if it had to give way."""
        if alone:
            # It waits for no other that takes turns, or it might never find the machine empty.
            share.used_seconds = max(share.used_seconds, LIGHT_SECONDS)
            share.position = share.expected_seconds = 0
        turn = Turn(share, self._jobs if alone else 1)
        try:
            with share.stopwatch.paused():
                self._wait_for(turn, stop)
            return work(lambda: stop() or self._must_give_way(turn, patience)), turn.crowded
        except Cancelled:
            if not turn.interrupted:
                raise
            return None
        finally:
            self._end(turn)

    def leave(self, share: Share) -> None:
        with self._lock:
            self._kept_until.pop(share, None)
            self._grant()

    def _wait_for(self, turn: Turn, stop: Cancel) -> None:
        with self._lock:
            turn.share.position = max(turn.share.position, self._position)
            self._kept_until.pop(turn.share, None)
            self._waiting.append(turn)
            self._grant()
        while not turn.granted.wait(_KEPT_SECONDS):
            if stop():
                raise Cancelled
            with self._lock:
                self._grant()

    def _end(self, turn: Turn) -> None:
        share, now = turn.share, time.monotonic()
        with self._lock:
            if turn.granted.is_set():
                self._running.remove(turn)
                share.running -= 1
                share.charge((now - turn.started_at) * turn.cores, turn.interrupted)
                if share.awaited:
                    self._kept_until[share] = now + _KEPT_SECONDS
            else:
                self._waiting.remove(turn)
            self._grant()

    def _grant(self) -> None:
        now = time.monotonic()
        self._kept_until = {share: end for share, end in self._kept_until.items() if end > now}
        while self._waiting:
            turn = min(self._waiting, key=lambda each: each.share.priority())
            kept = sum(each.priority() < turn.share.priority() for each in self._kept_until)
            if sum(each.cores for each in self._running) + kept + turn.cores > self._jobs:
                return
            self._waiting.remove(turn)
            self._running.append(turn)
            for each in self._running:
                each.crowded |= len(self._running) > 1
            if not turn.share.is_light and not turn.share.background:
                self._position = max(self._position, turn.share.position)
            turn.share.running += 1
            turn.started_at = now
            turn.granted.set()

    def _must_give_way(self, turn: Turn, patience: float) -> bool:
        background = turn.share.background
        if self._waiting and (background or time.monotonic() - turn.started_at > patience):
            with self._lock:
                if background:
                    turn.interrupted |= any(not each.share.background for each in self._waiting)
                    return turn.interrupted
                needy = {e.share for e in self._waiting if e.share.is_light and not e.share.running}
                turn.interrupted |= len(needy) > sum(each.interrupted for each in self._running)
        return turn.interrupted
