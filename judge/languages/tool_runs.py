"""Running a toolchain's programs. They are confined like any other."""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from judge.languages.commands import environment_for
from judge.languages.compile_error import CompileError, error_of
from judge.languages.registry import Language
from judge.languages.toolchain import Toolchain
from judge.model import JudgeError, msg
from judge.model.units import GB, KB, MB
from judge.sandbox.jail import PROGRAM_FOLDER, Command, Files, Jail
from judge.sandbox.pool import Sandbox
from judge.sandbox.run import Cancel, run_to_end
from judge.sandbox.streams import Stream
from judge.sandbox.types import RunLimits, SandboxConfig

MESSAGE_BYTES = 64 * KB

_MAX_FILE_BYTES = 512 * MB
_MAX_FOLDER_BYTES = GB
_CANNOT_START = re.compile(
    r"Error occurred during initialization of VM"
    r"|\A(error|javac): (release version \d+ not supported|invalid flag: --release)"
)
_NOTHING: Files = {}


class BuildLimits(Struct, frozen=True):
    seconds: float = 30
    memory_bytes: int = 2 * GB

    def of_run(self) -> RunLimits:
        return RunLimits(self.seconds, 2 * self.seconds, self.memory_bytes, 64 * MB)


# For what is built once for a toolchain, and counts against no submission.
SHARED_LIMITS = BuildLimits(seconds=300)


class Built(Struct, frozen=True, array_like=True, tag=True):
    files: dict[str, bytes]
    warnings: str = ""  # the compiler's words
    older_standard: str = ""  # if one had to be used


def all_files(jail: Jail, hidden_too: bool = True) -> dict[str, bytes]:
    names = [name for name, _ in jail.work_files() if hidden_too or not name.startswith(".")]
    return {n: (jail.work / n).read_bytes() for n in names if os.access(jail.work / n, os.R_OK)}


def visible_files(jail: Jail) -> dict[str, bytes]:
    return all_files(jail, hidden_too=False)


class Tools(Struct, frozen=True):
    language: Language
    toolchain: Toolchain
    sandbox: Sandbox
    stop: Cancel

    def config(
        self, limits: BuildLimits, readable: Sequence[object] = (), warm_command: Command = ()
    ) -> SandboxConfig:
        return SandboxConfig(
            readable=(*self.toolchain.readable, *map(str, readable)),
            environment=environment_for(self.language, self.toolchain, limits.memory_bytes),
            stack_bytes=64 * MB,
            file_bytes=_MAX_FILE_BYTES,
            folder_bytes=_MAX_FOLDER_BYTES,
            for_building=True,
            warm_command=tuple(warm_command),
        )

    def make(self, command: Command, files: Files, product: str, target: Path) -> bool:
        """For a large file, which is copied to `target`."""

        def copy_out(jail: Jail) -> dict[str, bytes]:
            shutil.copyfile(jail.work / product, target)
            return {}

        return isinstance(self.run(command, files, collect=copy_out), Built)

    def run(
        self,
        command: Command,
        files: Files,
        limits: BuildLimits = SHARED_LIMITS,
        collect: Callable[[Jail], dict[str, bytes]] = visible_files,
        readable: Sequence[object] = (),
    ) -> Built | CompileError:
        # A lone file's command is always the same, so its interpreter can be kept warm.
        warm = self.language.warm and len(files) == 1
        config = self.config(limits, readable, command if warm else ())
        borrowed = self.sandbox.jail(config, _NOTHING)
        with borrowed as jail, Stream.holding([]) as nothing, Stream() as output:
            jail.put(files)
            run = run_to_end(jail, command, (nothing, output, output), limits.of_run(), self.stop)
            if run.succeeded:
                return Built(collect(jail), output.excerpt(MESSAGE_BYTES))
            words = output.excerpt(MESSAGE_BYTES).replace(f"{PROGRAM_FOLDER}/", "")
        if run.exceeded is None and _CANNOT_START.search(words):
            message = msg("the {0} compiler cannot start: {1}", self.language.name, words.strip())
            raise JudgeError(message)
        return error_of(run, limits.of_run(), words)
