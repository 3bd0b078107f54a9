"""Choosing the level of isolation, by building a trial jail."""

import sys
from contextlib import closing, suppress

from judge.model import N_, InputError, msg
from judge.model.units import MB
from judge.sandbox.jail import Jail
from judge.sandbox.pool import Sandbox
from judge.sandbox.types import Level, SandboxConfig, SandboxError
from judge.storage.cache import machine_cache

_NOT_AVAILABLE = N_("the sandbox level {0} is not available here: {1}; see `judge doctor`")
_TRIAL = SandboxConfig((), (), stack_bytes=8 * MB, file_bytes=MB, folder_bytes=MB)


class LevelChoice:
    """The level that is wanted, or else the strongest that works here."""

    def __init__(self, wanted: Level | None = None):
        self.wanted = wanted
        self._levels = [wanted] if wanted else list(Level)
        self._started: list[Jail] = []

    def start(self) -> None:
        """Lets the first trial jail be built while the caller does something else."""
        with suppress(SandboxError):  # `choose` tries again, and says why
            self._started.append(_trial_jail(self._levels[0]))

    def choose(self) -> Level:
        for level in self._levels:
            try:
                with closing(self._started.pop() if self._started else _trial_jail(level)) as jail:
                    jail.wait_until_ready()
                break
            except SandboxError as error:
                if level is Level.NONE:
                    message = msg("no program can be run here: {0}", error.reason)
                    raise SandboxError(message) from error
                if self.wanted:
                    raise InputError(msg(_NOT_AVAILABLE, level, error.reason)) from error
        return level

    def close(self) -> None:
        while self._started:
            self._started.pop().close()


def _trial_jail(level: Level) -> Jail:
    if level is not Level.NONE and sys.platform != "linux":
        raise SandboxError(msg("it needs Linux"))
    return Sandbox(level, [], machine_cache(), max_idle=0).build(_TRIAL)
