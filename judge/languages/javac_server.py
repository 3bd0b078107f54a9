"""Keeps javac running in a jail, as starting it takes twenty times as long as compiling.

It runs no code of a submission, and its folder is emptied after each one. Only success and ordinary
errors are believed. After anything else it is replaced, and a new javac compiles that source.
"""

import os
import struct
import threading
from contextlib import ExitStack
from pathlib import Path

from msgspec import structs

from judge.languages.compile_error import CompileError, error_of
from judge.languages.tool_runs import MESSAGE_BYTES, BuildLimits, Built, Tools, visible_files
from judge.sandbox.jail import PROGRAM_FOLDER, Command, Files
from judge.sandbox.resident import Resident
from judge.sandbox.run import Cancel
from judge.sandbox.types import RunResult, SandboxError

_SOURCE = "JavacServer.java"
_REPLY = struct.Struct(">4siI")
# A new javac can take ten times as long, and must still have kept to the limit.
_SHARE_OF_LIMIT, _SHORTEST_LIMIT_SECONDS = 0.1, 10
_MAX_COMPILATIONS = 2000
_MAX_FAILED_STARTS = 2
_WAIT_SECONDS = 5


def can_be_served(command: Command, files: Files, limits: BuildLimits) -> bool:
    """Any file but a source could be a plug-in, which javac would run."""
    has_only_sources = all(name.endswith(".java") for name in files)
    is_plain = "-proc:none" in command and not any(e.startswith(("-Xplugin", "@")) for e in command)
    return has_only_sources and is_plain and limits.seconds >= _SHORTEST_LIMIT_SECONDS


class _Server:
    def __init__(self, tools: Tools, start: Command, limits: BuildLimits):
        self.key, self.compilations = (start, limits), 0
        self._limits = structs.replace(limits, seconds=limits.seconds * _SHARE_OF_LIMIT).of_run()
        program = {_SOURCE: Path(__file__).with_name(_SOURCE).read_bytes()}
        with ExitStack() as stack:
            config = tools.config(limits)
            self._jail = stack.enter_context(tools.sandbox.jail(config, program))
            self._process = stack.enter_context(Resident(self._jail, start, limits.of_run()))
            self.is_working = self._reply(tools.stop) is not None
            self.close = stack.pop_all().close

    def compile(self, words: Command, files: Files, stop: Cancel) -> Built | CompileError | None:
        self.is_working = False
        self.compilations += 1
        self._jail.put(files)
        request = b"\0".join(map(os.fsencode, words))
        self._process.send(len(request).to_bytes(4) + request, self._limits)
        code, messages = self._reply(stop) or (-1, "")
        if code not in (0, 1):
            return None
        outcome: Built | CompileError
        if code:
            outcome = error_of(RunResult(exit_code=code), self._limits, messages)
        else:
            outcome = Built(visible_files(self._jail), messages)
        self._jail.clear_work_folder()
        self.is_working = self.compilations < _MAX_COMPILATIONS
        return outcome

    def _reply(self, stop: Cancel) -> tuple[int, str] | None:
        if (head := self._process.read(_REPLY.size, stop)) is None:
            return None
        mark, code, size = _REPLY.unpack(head)
        is_sound = mark == b"JAVC" and size <= MESSAGE_BYTES
        text = self._process.read(size, stop) if is_sound else None
        return None if text is None else (code, text.decode(errors="replace"))


class JavacServers:
    """The first compilation starts none, as it may be the only one."""

    def __init__(self, most: int):
        self._places = threading.Semaphore(most)
        self._idle: list[_Server] = []
        self._is_wanted = False
        self._failed_starts: list[Command] = []

    def compile(
        self, tools: Tools, command: Command, files: Files, limits: BuildLimits
    ) -> Built | CompileError | None:
        """None if javac must be started for it."""
        java = os.path.join(os.path.dirname(os.path.realpath(command[0])), "java")
        flags = (word[2:] for word in command if word.startswith("-J"))
        start = (java, *flags, f"{PROGRAM_FOLDER}/{_SOURCE}")
        was_wanted, self._is_wanted = self._is_wanted, True
        is_possible = self._failed_starts.count(start) < _MAX_FAILED_STARTS
        if not (was_wanted and is_possible and self._places.acquire(timeout=_WAIT_SECONDS)):
            return None
        server = None
        try:
            server = self._take((start, limits)) or _Server(tools, start, limits)
            if server.is_working:
                words = [word for word in command[1:] if not word.startswith("-J")]
                return server.compile(words, files, tools.stop)
        except (SandboxError, OSError):
            pass
        finally:
            self._give_back(server)
        if server is None or not server.compilations:
            self._failed_starts.append(start)
        return None

    def _take(self, key: object) -> _Server | None:
        try:
            server = self._idle.pop()
        except IndexError:
            return None
        if server.key == key:
            return server
        server.close()
        return None

    def _give_back(self, server: _Server | None) -> None:
        try:
            if server and server.is_working:
                self._idle.append(server)
            elif server:
                server.close()
        finally:
            self._places.release()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
