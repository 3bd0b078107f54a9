"""`--watch`: a command is judged again whenever one of its files is saved."""

import os
import select
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from msgspec import structs

from judge.backends.interface import Invocation
from judge.backends.local import WarmMachine
from judge.cli.options import Output
from judge.cli.outcome import judge_and_print
from judge.cli.terminal import INTERRUPTED
from judge.model import N_, InputError, Text, msg
from judge.model.message import and_more
from judge.model.report import Report
from judge.storage.cache import user_cache_folder
from judge.storage.changes import WatchedFiles

_STREAM_FORMATS = ("text", "markdown", "json")  # one report can follow another


def judge_on_each_save(
    call: Invocation,
    output: Output,
    command: Callable[..., Report],
    problems: Sequence[str],
    files: Sequence[str] = (),
) -> int:
    """`command` takes an invocation and `open_backend`."""
    if output.path is None and output.format not in _STREAM_FORMATS:
        raise InputError(msg("with --watch, the format {0} needs --output FILE", output.format))
    terminal, start, own = output.terminal, Path.cwd(), _own_files(call, output)

    def watched_files() -> WatchedFiles:
        return WatchedFiles([*map(Path, files), *call.workspace.places_read(problems)], own)

    watched = watched_files()
    stdout = os.dup(sys.stdout.fileno())  # the original is replaced once its reader has gone
    with suppress(KeyboardInterrupt), closing(WarmMachine()) as machine:
        warm = partial(command, open_backend=machine.backend)
        while True:
            with suppress(InputError, OSError):  # the problem may be gone for a moment
                os.chdir(start)  # git may have replaced the folder
                watched = watched_files()
            before = watched.snapshot()
            try:
                again = structs.replace(
                    call, workspace=call.workspace.reread(call.workspace.contest_name)
                )
                judge_and_print(again, output, N_("judging"), warm)
            except Exception as error:  # the next save may mend it
                terminal.report_failure(error)
            terminal.note(msg("Waiting for a save. Ctrl-C stops."))
            for changed in watched.changes_since(before):
                if output.path is None and _has_no_reader(stdout):
                    return 0
                if changed:
                    break
            terminal.note("")
            terminal.note(_heading([os.path.relpath(each, start) for each in changed]))
    return INTERRUPTED


def _has_no_reader(descriptor: int) -> bool:
    """As after `| head`."""
    poll = select.poll()
    poll.register(descriptor, 0)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0))


def _heading(changed: list[str]) -> Text:
    return msg("[{0}] Changed: {1}", time.strftime("%T"), and_more(changed[0], len(changed) - 1))


def _own_files(call: Invocation, output: Output) -> list[Path]:
    """What judging writes must not start it again."""
    streams = (Path(f"/dev/fd/{each.fileno()}") for each in (sys.stdout, sys.stderr))
    return [call.workspace.state, user_cache_folder(), *streams, *filter(None, [output.path])]
