"""The supervisor: the unconfined process that owns one jail and outlives the judge.

It reads its settings from the control socket, makes the jail's folder and forks the launcher. When
the judge writes to that socket, or dies, it kills and reaps the jail's processes. When the socket
closes, it removes the folder.
"""

import _signal
import _socket
import marshal
import os
import resource
import sys
import time

from . import HANDOVER_DESCRIPTOR, OPEN_FILES, cleanup, launcher, spawning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    Settings = dict[str, Any]

_CONTROL = 0


def main() -> None:
    if int(sys.argv[1]) != launcher.CHANNEL:
        os.dup2(int(sys.argv[1]), launcher.CHANNEL)
        os.close(int(sys.argv[1]))
    # Whoever signals every process of the judge must not stop the cleaning up.
    for number in (_signal.SIGINT, _signal.SIGTERM, _signal.SIGHUP):
        _signal.signal(number, _signal.SIG_IGN)
    settings = marshal.loads(_read_exactly(int.from_bytes(_read_exactly(4))))
    child = folder = None
    try:
        os.mkdir(settings["folder"], 0o700)
        folder = os.open(settings["folder"], os.O_RDONLY)
        for name in ("work", "program", "hook"):
            os.mkdir(settings[name])
        if settings["warm_command"]:
            _copy(launcher.__file__, settings["hook"] + "/sitecustomize.py")
        child = _fork_launcher(settings)
        os.close(launcher.CHANNEL)
        os.write(_CONTROL, child.to_bytes(4))
        os.read(_CONTROL, 1)
    except OSError as error:
        _report(error)
    finally:
        if child is not None:
            _kill_and_reap(child)
        _wait_for_disconnect()
        if folder is not None:
            cleanup.empty_folder(folder)
            os.rmdir(settings["folder"])
    os._exit(0)


def _read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(_CONTROL, size - len(data)) or os._exit(0)
    return data


def _copy(source: str, target: str) -> None:
    with open(source, "rb") as original, open(target, "wb") as copy:
        copy.write(original.read())


def _report(error: BaseException) -> None:
    try:
        reason = getattr(error, "strerror", None) or str(error)
        if name := getattr(error, "filename", None):
            reason += f": {name}"
        os.write(launcher.CHANNEL, b"failed " + os.fsencode(reason))
        os.close(launcher.CHANNEL)
    except OSError:
        pass


def _wait_for_disconnect() -> None:
    try:
        os.write(_CONTROL, b"gone")
        while os.read(_CONTROL, 1):
            pass
    except OSError:
        pass


def _fork_launcher(settings: "Settings") -> int:
    if sys.platform == "linux":
        from . import kernel, namespaces

        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
        if settings["level"] == "namespaces":
            namespaces.enter()
    child = os.fork()
    if child == 0:
        try:
            _become_launcher(settings)
        except Exception as error:
            _report(error)
        finally:
            os._exit(1)
    return child


def _kill_and_reap(child: int) -> None:
    """Only unreaped children and their group are signalled, so no id can have been reused."""
    os.kill(child, _signal.SIGKILL)
    try:  # noqa: SIM105 - contextlib is slow to import
        os.killpg(child, _signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass
    try:
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                # With no sandbox, a process can leave the group; it still ends up as our child.
                for stray in _children():
                    os.kill(stray, _signal.SIGKILL)
                time.sleep(0.0005)
    except ChildProcessError:
        pass


def _children() -> list[int]:
    try:
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listing:
            return [int(number) for number in listing.read().split()]
    except OSError:
        return []


def _become_launcher(settings: "Settings") -> "NoReturn":
    os.setsid()
    os.umask(0o022)
    for number in (_signal.SIGINT, _signal.SIGTERM, _signal.SIGHUP, _signal.SIGCHLD):
        _signal.signal(number, _signal.SIG_DFL)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
    # A warm interpreter keeps what it learns of its streams, such as whether it can seek.
    nothing = os.open(settings["work"] + "/stream", os.O_RDWR | os.O_CREAT)
    os.unlink(settings["work"] + "/stream")
    for number, stream in enumerate(
        [*(os.pipe() if settings["piped"] else [nothing] * 2), nothing]
    ):
        os.dup2(stream, number)
    os.closerange(launcher.CHANNEL + 1, 64)
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (HANDOVER_DESCRIPTOR + 1, ceiling))
    handover = os.dup2(launcher.CHANNEL, HANDOVER_DESCRIPTOR)
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, handover)
    _set_limits(settings)
    environment = dict(settings["environment"])
    handles = _confine(settings) if sys.platform == "linux" else []
    os.chdir(settings["work"])
    handles.insert(0, os.open(".", os.O_RDONLY))
    rights = b"".join(handle.to_bytes(4, sys.byteorder) for handle in handles)
    channel.sendmsg([b"built\n"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)])
    channel.close()
    for handle in handles:
        os.close(handle)
    if command := settings["warm_command"]:
        environment[b"PYTHONPATH"] = os.fsencode(settings["hook"])
        environment[launcher.OWN_WORDS.encode()] = b"%d" % len(command)
        os.execve(command[0], command, environment)
    launcher.serve(lambda command, streams: spawning.spawn(command, streams, environment))
    os._exit(1)


def _set_limits(settings: "Settings") -> None:
    for kind, wanted, may_rise in (
        (resource.RLIMIT_CORE, 0, False),
        (resource.RLIMIT_FSIZE, settings["file_bytes"], False),
        (resource.RLIMIT_NOFILE, OPEN_FILES, False),
        # Contest code often lifts its own stack limit. That is safe, as memory is measured.
        (resource.RLIMIT_STACK, settings["stack_bytes"], True),
    ):
        ceiling = resource.getrlimit(kind)[1]
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (value, ceiling if may_rise else value))


def _confine(settings: "Settings") -> list[int]:
    """Returns the filter's listener, where there is one."""
    from . import kernel, landlock, namespaces

    kernel.prctl(kernel.PR_SET_PDEATHSIG, _signal.SIGKILL)
    kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
    # Huge pages would charge a program for memory that it never touched.
    kernel.prctl(kernel.PR_SET_THP_DISABLE, 1)
    if settings["level"] == "none":
        return []
    readable = [*settings["readable"], settings["program"], settings["hook"]]
    if settings["level"] == "namespaces":
        namespaces.change_root(settings, readable)
    # Python 3.14 finds the size of its stack there. This process becomes the warm interpreter.
    readable.append("/proc" if settings["level"] == "namespaces" else "/proc/self/maps")
    kernel.drop_privileges()
    # Landlock 1 forbids moving a file between folders, which the mounts have no need to do.
    if settings["level"] == "landlock" or landlock.version() > 1:
        landlock.restrict(readable, settings["listable"], [settings["work"], "/dev/null"])
    seccomp = settings["numbers"]["seccomp"]
    listening = kernel.SPEC_ALLOW | kernel.NEW_LISTENER
    for flags in (listening | kernel.WAIT_KILLABLE, listening):
        try:
            return [kernel.load_filter(seccomp, settings["notifying_filter"], flags)]
        except OSError:
            pass  # the kernel is too old, or WSL has taken the one listener that a process can have
    kernel.load_filter(seccomp, settings["plain_filter"], kernel.SPEC_ALLOW)
    return []
