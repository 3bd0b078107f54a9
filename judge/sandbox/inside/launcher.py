"""The launcher: the confined process that starts each run and says how it ended.

The supervisor calls `serve(spawn)` for ordinary programs. For Python, the interpreter is started
as `python main.py` and imports a copy of this file as `sitecustomize`, before it opens main.py.
The module then forks once per run, and in each child it returns. The interpreter carries on as
if nothing had happened, so `__main__`, tracebacks, `atexit` and exit codes are the real ones.

This file runs in whichever Python judges the solutions, from 3.6 on.
"""

import _signal
import _socket
import atexit
import gc
import os
import sys
import time

CHANNEL = 3
OWN_WORDS = "JUDGE_OWN_WORDS"  # how many the interpreter was started with; a run may add more
_FEW_BLOCKS = 20_000
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Start = Callable[[list[bytes], list[int]], int]


def serve(start: "Start") -> None:
    """Answer requests until the judge closes the channel. Returns only in a forked child."""
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, CHANNEL)
    os.set_inheritable(CHANNEL, False)
    # As process 1 of a namespace, the launcher can be sent only the signals that it handles.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    channel.sendall(b"ready\n")
    while True:
        command, streams = _receive(channel)
        try:
            child = start(command, streams)
        except OSError as error:
            child = -(error.errno or 1)
        if child == 0:
            channel.close()
            return
        for stream in streams:
            os.close(stream)
        channel.sendall(_wait_for(child) if child > 0 else b"failed %d\n" % -child)


def _receive(channel: _socket.socket) -> "tuple[list[bytes], list[int]]":
    request, rights, _, _ = channel.recvmsg(4096, _socket.CMSG_SPACE(12))
    if not request:
        os._exit(0)
    while len(request) < int.from_bytes(request[:4], "big") + 4:
        request += channel.recv(65536) or os._exit(0)
    return request[4:].split(b"\0"), memoryview(rights[0][2]).cast("i").tolist()


def _wait_for(child: int) -> bytes:
    _, status, usage = os.wait4(child, 0)
    ended_at = time.monotonic()
    cpu, peak, survivors = usage.ru_utime + usage.ru_stime, usage.ru_maxrss, False
    try:
        while not survivors:
            orphan, _, usage = os.wait4(-1, os.WNOHANG)
            survivors = orphan == 0
            if orphan:
                cpu += usage.ru_utime + usage.ru_stime
                peak = max(peak, usage.ru_maxrss)
    except ChildProcessError:
        pass
    return b"ended %d %f %d %d %f\n" % (status, cpu, peak, survivors, ended_at)


def _fork(own_words: int, command: "list[bytes]", streams: "list[int]") -> int:
    child = os.fork()
    if child == 0:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        if command[own_words:]:
            if not hasattr(sys, "argv"):  # before 3.8 it is set later
                os.execv(command[0], command)
            sys.argv += map(os.fsdecode, command[own_words:])
    return child


def _skip_teardown_if_safe(blocks_at_start: int, witness: "list[object]") -> None:
    """The last exit handler. Tearing the interpreter down takes longer than a small test.

    It can be skipped if the script ran to its end, and left no object that does something
    when it is destroyed, such as an open file. In every other case the real teardown follows.
    """
    # The interpreter removes __file__ when the script returns, but not on SystemExit.
    # From 3.13 on it does so in both cases, and an exit code would be lost.
    returned = "__file__" not in vars(sys.modules["__main__"]) and not hasattr(sys, "last_value")
    returned &= sys.version_info < (3, 13)
    small = sys.getallocatedblocks() - blocks_at_start < _FEW_BLOCKS
    usual_streams = sys.stdout is sys.__stdout__ and sys.stderr is sys.__stderr__
    if returned and small and "_ctypes" not in sys.modules and usual_streams:
        objects = gc.get_objects()
        complete = any(each is witness for each in objects)
        if complete and not any(hasattr(kind, "__del__") for kind in set(map(type, objects))):
            try:
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(0)
            except Exception:
                pass
    gc.unfreeze()  # or whatever __main__ holds in a cycle would never be destroyed


def _warm_up() -> None:
    folder, own_words = os.environ.pop("PYTHONPATH"), int(os.environ.pop(OWN_WORDS))
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)
    if hasattr(gc, "freeze"):
        compile("pass", "", "exec")  # the compiler's first use is slow
        # Objects that the collector leaves alone need not be copied into each child.
        gc.freeze()
        atexit.register(_skip_teardown_if_safe, sys.getallocatedblocks(), [])
    serve(lambda command, streams: _fork(own_words, command, streams))


if __name__ == "sitecustomize":
    _warm_up()
