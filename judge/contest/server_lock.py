"""A contest has one server at a time."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.model import InputError, Text


@contextmanager
def server_lock(database: Path, contest: str, refusal: Text) -> Iterator[None]:
    """The default contest's file is the one that the servers of earlier releases hold."""
    with database.with_name(f"serve-{contest}.lock" if contest else "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(refusal, database) from None
        yield
