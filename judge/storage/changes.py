"""Noticing that files were saved."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from judge.storage.reading import is_junk

_RECHECK_SECONDS = 1
_HIDDEN_SETTINGS = (".timelimit",)


class Snapshot(NamedTuple):
    files: dict[str, tuple[int, ...]]  # each one's version
    folders: set[str]  # where a change would be seen

    def changed_since(self, earlier: "Snapshot") -> list[str]:
        return sorted({path for path, _ in self.files.items() ^ earlier.files.items()})


class WatchedFiles:
    """The files at and below some paths, which need not exist.

    An event only prompts a comparison of snapshots, and so does each second without one. Events
    alone would lose saves: a network drive sends none, and a new folder is not yet watched.
    """

    def __init__(self, places: Iterable[Path], ignored: Iterable[Path]):
        self._places = {os.path.abspath(each) for each in places}
        self._ignored = list(ignored)

    def snapshot(self) -> Snapshot:
        found = Snapshot({}, set())
        ignored = set()
        for each in self._ignored:
            with suppress(OSError):
                ignored.add(_identity(each.stat()))
        pending = list(self._places)
        # An editor may save by renaming, which only the folder's watcher sees.
        found.folders.update(os.path.dirname(os.path.realpath(each)) for each in self._places)
        while pending:
            path = pending.pop()
            with suppress(OSError):
                status = os.stat(path)
                if _identity(status) in ignored:
                    continue
                if not stat.S_ISDIR(status.st_mode):
                    times = status.st_mtime_ns, status.st_ctime_ns
                    found.files[path] = status.st_ino, status.st_size, *times
                elif path not in found.files:
                    found.files[path] = ()
                    # A link inside a problem may lead only to what is listed anyway.
                    if path in self._places or not os.path.islink(path):
                        found.folders.add(path)
                        names = filter(_may_be_read, os.listdir(path))
                        pending += [os.path.join(path, name) for name in names]
        return found

    def changes_since(self, earlier: Snapshot) -> Iterator[list[str]]:
        """The files that differ: at once, after each event, and at least once a second."""
        yield (now := self.snapshot()).changed_since(earlier)
        for _ in _events(now.folders):
            yield self.snapshot().changed_since(earlier)


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _events(folders: Iterable[str]) -> Iterator[object]:
    # A folder may be gone, the kernel's limit on watches reached, or a name not in UTF-8.
    with suppress(OSError, UnicodeError, RuntimeError):
        yield from watchfiles.watch(
            *filter(os.path.isdir, folders),
            watch_filter=None,
            recursive=False,
            rust_timeout=_RECHECK_SECONDS * 1000,
            yield_on_timeout=True,
        )
    while True:
        yield None
        time.sleep(_RECHECK_SECONDS)


def _may_be_read(name: str) -> bool:
    """A log may be the judge's own output, written by `tee`."""
    return name in _HIDDEN_SETTINGS or not (is_junk(name) or name.endswith(".log"))
