"""The judge's handle on one jail: a keeper, a launcher and their folders."""

import marshal
import os
import select
import socket
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from judge.sandbox.facts import Blueprint, Level, SandboxError
from judge.sandbox.gate import Gate
from judge.sandbox.inside.sweep import empty_folder
from judge.sandbox.syscalls import Filter
from judge.sandbox.view import View

Files = Mapping[str, bytes]

# Commands start in the work folder and reach the installed, read-only program by this path.
PROGRAM_FOLDER = "../program"

_KEEPER = "import sys; sys.path.append(sys.argv[2]); from inside.keeper import main; main()"
_KEEPER_NEEDS = ("LD_LIBRARY_PATH",)
_START_SECONDS = 120


class Jail:
    """Runs one command at a time. Once killed it cannot be used again, but its files can."""

    def __init__(
        self, level: Level, blueprint: Blueprint, view: View, rules: Filter | None, parent: Path
    ):
        self.level = level
        self.blueprint = blueprint
        self.installed: Files | None = None
        self.evicted: Files | None = None  # what was installed before
        self.alive = True
        self.gate: Gate | None = None
        self._folder = parent / f"judge-{os.urandom(6).hex()}"
        self._rules = rules
        self._known_empty = True
        self._work_handle: int | None = None
        self._lifeline, keeper_end = socket.socketpair()
        self.channel, launcher_end = socket.socketpair()
        with keeper_end, launcher_end:
            channel, here = launcher_end.fileno(), os.path.dirname(__file__)
            self._keeper = subprocess.Popen(
                [sys.executable, "-S", "-I", "-X", "utf8", "-c", _KEEPER, str(channel), here],
                stdin=keeper_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[channel],
                cwd="/",
                env={name: os.environ[name] for name in _KEEPER_NEEDS if name in os.environ},
                start_new_session=True,
            )
        orders = marshal.dumps(self._orders(view))
        self._lifeline.sendall(len(orders).to_bytes(4) + orders)

    def _orders(self, view: View) -> dict[str, object]:
        work = str(self._folder / "work")
        environment = {"HOME": work, "TMPDIR": work}
        environment |= {
            name: value.replace("{work}", work) for name, value in self.blueprint.environment
        }
        orders = msgspec.structs.asdict(self.blueprint) | msgspec.structs.asdict(view)
        if self._rules:
            orders["asking_filter"] = self._rules.asking
            orders["silent_filter"] = self._rules.silent
            orders["numbers"] = self._rules.numbers
        return orders | {
            "level": self.level.value,
            "folder": str(self._folder),
            "work": work,
            "program": str(self._folder / "program"),
            "hook": str(self._folder / "hook"),
            "environment": [tuple(map(os.fsencode, pair)) for pair in environment.items()],
        }

    def wait_until_ready(self) -> None:
        if self._work_handle is not None:
            return
        message, handles = self._hear(len(b"built\n"))
        if message != b"built\n":
            reason = os.fsdecode(message + self._hear(4096)[0]).removeprefix("failed ")
            raise SandboxError(reason or "the jail's keeper died")
        self._work_handle = handles[0]
        self.launcher = int.from_bytes(self._lifeline.recv(4))
        if self._rules and handles[1:]:
            self.gate = Gate(handles[1], self.launcher, self._rules.numbers)
        if (message := self._hear(4096)[0]) != b"ready\n":
            reason = os.fsdecode(message).removeprefix("failed ") or "it exited at once"
            raise SandboxError(f"the launcher did not start: {reason}")

    def _hear(self, size: int) -> tuple[bytes, list[int]]:
        poller = select.poll()
        poller.register(self.channel, select.POLLIN)
        if self.gate:
            poller.register(self.gate.listener, select.POLLIN)
        while events := dict(poller.poll(_START_SECONDS * 1000)):
            if self.channel.fileno() in events:
                message, handles, _, _ = socket.recv_fds(self.channel, size, 2)
                for handle in handles:
                    os.set_inheritable(handle, False)
                return message, handles
            if self.gate and events[self.gate.listener] & select.POLLIN:
                self.gate.answer()
        raise SandboxError(f"the jail was not ready after {_START_SECONDS} s")

    @property
    def work(self) -> Path:
        """The program's private folder, by a path that the judge can use."""
        if self.level is Level.NAMESPACES:
            return Path(f"/proc/self/fd/{self._work_handle}")
        return self._folder / "work"

    def install(self, files: Files) -> None:
        if files is self.installed:
            return
        self.evicted, self.installed = self.installed, None
        folder = self._folder / "program"
        handle = os.open(folder, os.O_RDONLY)
        try:
            empty_folder(handle)
        finally:
            os.close(handle)
        _write_files(folder, files)
        self.installed = files

    def put(self, files: Mapping[str, bytes | Iterable[bytes]]) -> None:
        if files:
            self._known_empty = False
            _write_files(self.work, files)

    def work_files(self) -> Iterator[tuple[str, os.stat_result]]:
        """The regular files in the work folder. Links are never followed."""
        if self._known_empty:
            return
        root, folders = self.work, [""]
        while folders:
            folder = folders.pop()
            with suppress(OSError), os.scandir(root / folder) as entries:
                for entry in entries:
                    status = entry.stat(follow_symlinks=False)
                    if stat.S_ISDIR(status.st_mode):
                        folders.append(f"{folder}{entry.name}/")
                    elif stat.S_ISREG(status.st_mode):
                        yield folder + entry.name, status

    def send(self, command: Sequence[str], streams: Sequence[int]) -> None:
        self._known_empty = False
        if self.gate:
            self.gate.reset()
        words = b"\0".join(map(os.fsencode, command))
        request = len(words).to_bytes(4) + words
        try:
            sent = socket.send_fds(self.channel, [request], streams)
            if sent < len(request):
                self.channel.sendall(request[sent:])
        except OSError as error:
            self.kill()
            raise SandboxError(f"the launcher is gone: {error}") from error

    def take_stock(self) -> bool:
        """Call when no program is running. Returns whether the work folder holds anything."""
        assert self._work_handle is not None
        if self.level is Level.NONE or self.blueprint.for_building:
            os.chmod(self._work_handle, 0o700)
        self._known_empty = not os.listdir(self._work_handle)
        return not self._known_empty

    def tidy(self) -> None:
        assert self._work_handle is not None
        if not self._known_empty:
            empty_folder(self._work_handle)
            self._known_empty = True

    def kill(self) -> None:
        """Returns once every process in the jail is gone."""
        if self.alive:
            self.alive = False
            with suppress(OSError):
                self._lifeline.sendall(b"!")
                while (reply := self._lifeline.recv(8)) and not reply.endswith(b"gone"):
                    pass

    def hang_up(self) -> None:
        """The keeper now ends everything and removes the folders."""
        self.alive = False
        self._lifeline.close()
        self.channel.close()
        if self.gate:
            os.close(self.gate.listener)
        if self._work_handle is not None:
            os.close(self._work_handle)
        self.gate = self._work_handle = None

    def close(self) -> None:
        self.hang_up()
        self._keeper.wait()


def _write_files(folder: Path, files: Mapping[str, bytes | Iterable[bytes]]) -> None:
    for name, content in files.items():
        path = folder / name
        if "/" in name:
            path.parent.mkdir(parents=True, exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW
        with open(os.open(path, flags, 0o755), "wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
