"""A pool of jails of one level of isolation."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.model import msg
from judge.sandbox.jail import Files, Jail
from judge.sandbox.mounts import plan_mounts
from judge.sandbox.syscalls import filter_for
from judge.sandbox.types import Level, SandboxConfig, SandboxError
from judge.storage.cache import FileCache


class Sandbox:
    """Jails are kept and reused, because building one costs as much as thirty small runs."""

    def __init__(self, level: Level, hidden: Iterable[Path], cache: FileCache, max_idle: int):
        self.level = level
        self._hidden = [*map(str, hidden), os.path.expanduser("~")]
        self._cache = cache
        self._max_idle = max_idle
        self._parent = _folder_for_jails(cache.folder.parent)
        self._lock = threading.Lock()
        self._idle: list[Jail] = []

    def build(self, config: SandboxConfig) -> Jail:
        """It is not yet ready."""
        mounts = plan_mounts(self.level, config.readable, self._hidden)
        confined = self.level is not Level.NONE
        rules = filter_for(self.level, config.for_building, self._cache) if confined else None
        return Jail(self.level, config, mounts, rules, self._parent)

    @contextmanager
    def jail(self, config: SandboxConfig, program: Files) -> Iterator[Jail]:
        """A jail with `program` installed and an empty work folder."""
        jail = self._take_idle(config, program) or self.build(config)
        try:
            jail.wait_until_ready()
            jail.install(program)
            yield jail
            if jail.alive:
                jail.clear_work_folder()
        except BaseException:
            jail.close()
            raise
        self._give_back(jail)

    def prepare(self, config: SandboxConfig, count: int) -> None:
        """Start building jails that will be needed soon, without waiting for them."""
        with self._lock:
            missing = count - sum(jail.config == config for jail in self._idle)
        for _ in range(missing):
            self._give_back(self.build(config))

    def _take_idle(self, config: SandboxConfig, program: Files) -> Jail | None:
        with self._lock:
            fitting = [jail for jail in reversed(self._idle) if jail.config == config]
            if not fitting:
                return None
            jail = max(fitting, key=lambda each: each.installed is program)
            # Two programs that alternate, as in a stress test, each get a jail of their own.
            if jail.installed is not program and jail.evicted is program:
                return None
            self._idle.remove(jail)
            return jail

    def _give_back(self, jail: Jail) -> None:
        if jail.alive:
            with self._lock:
                self._idle.append(jail)
                if len(self._idle) <= self._max_idle:
                    return
                jail = self._idle.pop(0)
        jail.close()

    def close(self) -> None:
        with self._lock:
            jails, self._idle = self._idle, []
        for jail in jails:
            jail.disconnect()
        for jail in jails:
            jail.close()


def _folder_for_jails(last_resort: Path) -> Path:
    for name in (os.environ.get("TMPDIR"), "/tmp", "/var/tmp", last_resort):
        if name and os.access(name, os.W_OK | os.X_OK) and not _forbids_programs(name):
            return Path(name).resolve()
    message = msg("no temporary folder is writable and lets programs run: set TMPDIR to one")
    raise SandboxError(message)


def _forbids_programs(folder: str | Path) -> bool:
    return bool(os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0))
