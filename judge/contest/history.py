"""The last report of each command, kept so that it can be printed again."""

import fcntl
from contextlib import suppress
from pathlib import Path

import msgspec

from judge.errors import InputError
from judge.result import Report
from judge.store import write_atomically

FORMAT_VERSION = 1


class _Envelope(msgspec.Struct):
    format: int
    report: msgspec.Raw


def save(state: Path, report: Report) -> None:
    folder = state / "results"
    folder.mkdir(parents=True, exist_ok=True)
    envelope = _Envelope(FORMAT_VERSION, msgspec.Raw(msgspec.json.encode(report)))
    with (folder / ".lock").open("w") as lock:
        with suppress(OSError):  # some network file systems cannot lock; the write is still atomic
            fcntl.flock(lock, fcntl.LOCK_EX)
            for abandoned in folder.glob(".*.unfinished"):
                abandoned.unlink()
        write_atomically(
            folder / f"{report.command}.json", msgspec.json.encode(envelope), durable=True
        )
    if state.name == ".judge" and not (state / ".gitignore").exists():
        write_atomically(state / ".gitignore", b"*\n")


def load(state: Path, command: str | None) -> Report:
    """The latest report of `command`, or of any command."""
    paths = list((state / "results").glob(f"{command or '*'}.json"))
    if not paths:
        raise InputError(f"nothing has been judged here yet; start with `judge {command or 'run'}`")
    path = max(paths, key=lambda each: each.stat().st_mtime_ns)
    try:
        envelope = msgspec.json.decode(path.read_bytes(), type=_Envelope)
        if envelope.format > FORMAT_VERSION:
            raise InputError(f"format {envelope.format} is from a newer judge; upgrade judge", path)
        return msgspec.json.decode(envelope.report, type=Report)
    except (msgspec.DecodeError, UnicodeError, OSError) as error:
        raise InputError(f"the stored results are damaged ({error}); judge again", path) from None
