"""Starting a program from the launcher."""

import _posixsubprocess
import _signal
import errno
import os
import sys
import time

# The last arguments of fork_exec, in the versions of Python whose own are known.
_MAY_VFORK = {11: (True,), 12: (True,), 13: (True,), 14: ()}.get(sys.version_info.minor)


def spawn(command: list[bytes], streams: list[int], environment: dict[bytes, bytes]) -> int:
    for stream in streams:
        os.set_inheritable(stream, False)
    start = _with_posix_spawn if _MAY_VFORK is None else _with_vfork
    while True:
        try:
            return start(command, streams, environment)
        except OSError as error:
            # A process that the judge has just forked may hold the new program open for a moment.
            if error.errno != errno.ETXTBSY:
                raise
            time.sleep(0.001)


def _with_posix_spawn(
    command: list[bytes], streams: list[int], environment: dict[bytes, bytes]
) -> int:
    """Slow in a jail: it sets fifty signals' handlers, and the judge is asked about each."""
    actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
    defaults = (_signal.SIGPIPE, _signal.SIGXFSZ)
    return os.posix_spawn(
        command[0], command, environment, file_actions=actions, setsigdef=defaults
    )


def _with_vfork(command: list[bytes], streams: list[int], environment: dict[bytes, bytes]) -> int:
    """As `subprocess` would. Importing that would add to every program's peak memory."""
    variables = [b"%b=%b" % pair for pair in environment.items()]
    failure, its_failure = os.pipe()
    try:
        arguments = (
            *(command, command[:1], False, (), None, variables),
            *(streams[0], -1, -1, streams[1], -1, streams[2], failure, its_failure),
            *(True, False, -1, None, None, None, -1, None, *(_MAY_VFORK or ())),
        )
        try:
            child = _posixsubprocess.fork_exec(*arguments)  # type: ignore[arg-type]
        finally:
            os.close(its_failure)
        report = os.read(failure, 256)
    finally:
        os.close(failure)
    if report:  # such as OSError:2:, with the error's number in hexadecimal
        os.waitpid(child, 0)
        raise OSError(int(report.split(b":")[1], 16), "")
    return child
