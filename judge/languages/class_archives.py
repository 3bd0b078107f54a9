"""Archives of the JDK's own classes, which a JVM maps instead of loading them one by one."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs

from judge.languages.commands import compile_commands, run_command
from judge.languages.layout import Layout
from judge.languages.machine_files import MachineFiles
from judge.languages.tool_runs import Built, Tools
from judge.languages.toolchain import Toolchain
from judge.model.units import MB
from judge.sandbox.jail import PROGRAM_FOLDER, Command, Files
from judge.storage.cache import digest_of

_TRAINING, _ARCHIVE = "Training.java", "classes.jsa"
# Making one takes as long as it saves in so many starts.
_COMPILATIONS_BEFORE_IT_PAYS, _RUNS_BEFORE_IT_PAYS = 8, 100

_CommandWith = Callable[[list[str]], Command]  # given the JVM's further flags


def is_known_jdk(tools: Tools) -> bool:
    """From version 11 on, with its own two programs as the language's commands."""
    found = re.match(r"javac (\d+)", tools.toolchain.version)
    return bool(found and int(found[1]) >= 11) and tools.language.tools == ["javac", "java"]


def with_javac_flags(command: Command, flags: list[str]) -> Command:
    return (command[0], *(f"-J{each}" for each in flags), *command[1:])


def flags_for(folder: Path) -> list[str]:
    """A JVM that cannot use an archive does without, and must not say so in a program's output."""
    return [f"-XX:SharedArchiveFile={folder / _ARCHIVE}", "-Xlog:cds*=off"]


def archive_for_compiling(tools: Tools, kept: MachineFiles) -> Path | None:
    command = partial(with_javac_flags, _compile_command(tools))
    make = partial(_make, tools, command, _training())
    return kept.obtain(_key(tools, tools.language.compile), make, _COMPILATIONS_BEFORE_IT_PAYS)


def toolchain_for_runs(tools: Tools, kept: MachineFiles, runs: int) -> Toolchain:
    toolchain = tools.toolchain

    def command(flags: list[str]) -> Command:
        given = structs.replace(toolchain, run_flags=tuple(flags))
        words = run_command(tools.language, given, "Training", 256 * MB)
        return [word.replace(PROGRAM_FOLDER, ".") for word in words]

    def make(folder: Path) -> bool:
        built = tools.run(_compile_command(tools), _training())
        return isinstance(built, Built) and _make(tools, command, built.files, folder)

    key = _key(tools, tools.language.run)
    if not (is_known_jdk(tools) and (folder := kept.obtain(key, make, _RUNS_BEFORE_IT_PAYS, runs))):
        return toolchain
    readable = (*toolchain.readable, str(folder))
    return structs.replace(toolchain, run_flags=tuple(flags_for(folder)), readable=readable)


def _make(tools: Tools, command: _CommandWith, files: Files, folder: Path) -> bool:
    """It is kept only if the command really uses it, and then says exactly what it did without."""
    listed = tools.run(command(["-XX:DumpLoadedClassList=classes"]), files)
    if not isinstance(listed, Built) or "classes" not in listed.files:
        return False
    # Only G1 can write the objects that a JVM makes as it starts; from 19 on, others can read them.
    dump = [tools.toolchain.programs["java"], "-Xshare:dump", "-XX:+UseG1GC", "-Xmx256m"]
    dump += ["-XX:SharedClassListFile=classes", f"-XX:SharedArchiveFile={_ARCHIVE}"]
    if not tools.make(dump, {"classes": listed.files["classes"]}, _ARCHIVE, folder / _ARCHIVE):
        return False
    tried = tools.run(command([*flags_for(folder), "-Xshare:on"]), files, readable=[folder])
    return isinstance(tried, Built) and tried.warnings == listed.warnings


def _training() -> dict[str, bytes]:
    return {_TRAINING: Path(__file__).with_name(_TRAINING).read_bytes()}


def _compile_command(tools: Tools) -> Command:
    layout = Layout({}, [_TRAINING], "Training", {})
    return compile_commands(tools.language, tools.toolchain, layout)[0]


def _key(tools: Tools, command: Command) -> str:
    return digest_of(repr(command).encode(), tools.toolchain.fingerprint, *_training().values())
