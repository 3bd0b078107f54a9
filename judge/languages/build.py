"""Compiling one source."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from judge.languages.class_archives import (
    archive_for_compiling,
    flags_for,
    is_known_jdk,
    with_javac_flags,
)
from judge.languages.commands import compile_commands, expand
from judge.languages.compile_error import CompileError, up_to_first_error
from judge.languages.javac_server import JavacServers, can_be_served
from judge.languages.layout import Layout
from judge.languages.machine_files import MachineFiles
from judge.languages.precompiled import Header, headers_for
from judge.languages.prelinked import prelinked_library
from judge.languages.registry import Language
from judge.languages.tool_runs import BuildLimits, Built, Tools, all_files
from judge.languages.toolchain import Toolchain
from judge.model import located, msg
from judge.model.submission import Source
from judge.sandbox.jail import Command, Files
from judge.sandbox.pool import Sandbox
from judge.sandbox.run import Cancel
from judge.storage.cache import digest_of
from judge.storage.reading import NOT_TEXT
from judge.storage.writing import write_atomically

SCRIPTED = Language("script", "script", (), run=("{program}/run",))

_TOO_FAR = re.compile(r"relocation truncated to fit: R_X86_64|failed to convert GOTPCREL")
_BAD_HEADER = re.compile(r"\.gch|PCH|precompiled|internal compiler error")
_GOLD_FAILED = re.compile(r"(?m)^collect2: ")


class BuildSpec(Struct, frozen=True):
    """One way to build a source. `key` covers all that decides the outcome."""

    source: Source
    language: Language
    toolchain: Toolchain
    limits: BuildLimits
    key: str
    is_kept: bool = True  # in the cache of builds


class SharedParts(Struct, frozen=True):
    """What is built once for a toolchain, and counts against no submission's limits."""

    files: MachineFiles
    javac: JavacServers


class Build(Struct, frozen=True):
    spec: BuildSpec
    layout: Layout
    sandbox: Sandbox
    shared: SharedParts
    stop: Cancel

    def run(self) -> Built | CompileError:
        language = self.spec.language
        built = self._compile() if language.compile else Built(self.layout.files)
        if isinstance(built, CompileError):
            return built
        if self.layout.entry is None:
            return CompileError(msg("no class has `public static void main(String[] args)`"))
        if language.id == SCRIPTED.id and "run" not in built.files:
            return CompileError(msg("the build script made no file named `run`"))
        return built

    def _compile(self) -> Built | CompileError:
        language, layout = self.spec.language, self.layout
        if not layout.sources and language.id != SCRIPTED.id:
            return CompileError(msg("there is no {0} file", language.name))
        main = layout.original_names.get(f"{layout.entry}", layout.entry)
        if language.id in ("python", "pypy") and main in layout.not_text:
            # The syntax check lets a stray byte in a comment pass, but the interpreter does not.
            return CompileError(located(main, NOT_TEXT))
        built = self._under_any_standard()
        if isinstance(built, Built):
            return built
        from judge.languages.hints import hint_for

        words = up_to_first_error(layout.with_original_names(built.output).strip(), language.family)
        built, hint = (
            structs.replace(built, output=words),
            hint_for(self.spec.source, language, words),
        )
        error = built.message or built.first_error()
        return structs.replace(built, message=msg("{0} ({1})", hint, error) if hint else error)

    def _under_any_standard(self) -> Built | CompileError:
        """If none will do, the errors are those under the standard that found the fewest."""
        language = self.spec.language
        built = self._with_header()
        has_choice = any("{standard}" in word for word in language.compile)
        for older in language.standards[1:] if has_choice else ():
            if isinstance(built, Built) or not built.repeatable:
                break
            attempt = self._changed(standards=(older,))._with_header()
            if isinstance(attempt, Built):
                return structs.replace(attempt, older_standard=older)
            if len(attempt.error_lines) < len(built.error_lines) and _is_about_source(attempt):
                built = attempt
        return built

    def _with_header(self) -> Built | CompileError:
        for header in headers_for(self.layout) if "{precompiled}" in self._words else ():
            command = _precompiling_command(self.spec)
            key = digest_of(repr(command).encode(), header.text, self.spec.toolchain.fingerprint)
            make = partial(self._precompile, command, header)
            if folder := self.shared.files.obtain(key, make, header.pays_from):
                built = self._linked(header.flags(folder), [folder])
                if isinstance(built, Built) or self._is_own_mistake(built):
                    return built
                if isinstance(plain := self._linked(), Built):
                    self.shared.files.discard(folder)
                return plain
        return self._linked()

    def _is_own_mistake(self, error: CompileError) -> bool:
        """Any other failure may be the header's."""
        first = next(iter(error.error_lines), "")
        place = re.match(r"(?:\./)?(.+?):\d+:\d+: error: ", first)
        return bool(place and place[1] in self.layout.files) and not _BAD_HEADER.search(
            error.output
        )

    def _linked(
        self, flags: Sequence[str] = (), shown: Sequence[Path] = ()
    ) -> Built | CompileError:
        """Whatever gold cannot link is left to the usual linker, whose word counts."""
        toolchain, library = self.spec.toolchain, prelinked_library(self._tools, self.shared.files)
        built = self._run_commands(flags, [*shown, library.parent] if library else shown, library)
        if isinstance(built, Built) or "{static}" not in self._words:
            return built
        if toolchain.has_gold and (
            _GOLD_FAILED.search(built.output) or f"{library}" in built.output
        ):
            spec = structs.replace(self.spec, toolchain=structs.replace(toolchain, has_gold=False))
            return structs.replace(self, spec=spec)._linked(flags, shown)
        if _TOO_FAR.search(built.output):
            # Over 2 GB of static data. Whether that is too much depends on how much is touched.
            words = tuple("-mcmodel=medium" if e == "{static}" else e for e in self._words)
            return self._changed(compile=words)._run_commands((), ())
        return built

    @property
    def _words(self) -> tuple[str, ...]:
        return self.spec.language.compile

    @property
    def _tools(self) -> Tools:
        return Tools(self.spec.language, self.spec.toolchain, self.sandbox, self.stop)

    def _changed(self, **keys: object) -> "Build":
        language = structs.replace(self.spec.language, **keys)
        return structs.replace(self, spec=structs.replace(self.spec, language=language))

    def _run_commands(
        self, flags: Sequence[str], shown: Sequence[Path], last: Path | None = None
    ) -> Built | CompileError:
        spec, files, warnings = self.spec, self._library() | self.layout.files, ""
        for command in compile_commands(spec.language, spec.toolchain, self.layout, flags):
            if is_known_jdk(self._tools):
                outcome = self._run_javac(command, files)
            else:
                words = (*command, f"{last}") if last else command
                outcome = self._tools.run(words, files, spec.limits, readable=shown)
            if isinstance(outcome, CompileError):
                return outcome
            files, warnings = outcome.files, warnings + outcome.warnings
        return Built(files, warnings)

    def _run_javac(self, command: Command, files: Files) -> Built | CompileError:
        tools, limits = self._tools, self.spec.limits
        is_servable = can_be_served(command, files, limits)
        if is_servable and (served := self.shared.javac.compile(tools, command, files, limits)):
            return served
        if archive := archive_for_compiling(tools, self.shared.files):
            quicker = with_javac_flags(command, flags_for(archive))
            return tools.run(quicker, files, limits, readable=[archive])
        return tools.run(command, files, limits)

    def _library(self) -> dict[str, bytes]:
        """If it cannot be built, the compiler builds what it needs each time."""
        language, toolchain = self.spec.language, self.spec.toolchain
        if not language.library:
            return {}

        def build() -> dict[str, bytes]:
            built = self._tools.run(expand(language.library, toolchain), {}, collect=all_files)
            return built.files if isinstance(built, Built) else {}

        def make(folder: Path) -> bool:
            write_atomically(folder / "files", msgspec.msgpack.encode(files := build()))
            return bool(files)

        key = digest_of(msgspec.msgpack.encode(language), toolchain.fingerprint)
        if folder := self.shared.files.obtain(key, make, pays_from=1):
            with suppress(OSError):  # another judge may have just trimmed it
                return msgspec.msgpack.decode(
                    (folder / "files").read_bytes(), type=dict[str, bytes]
                )
        return build()

    def _precompile(self, command: Command, header: Header, folder: Path) -> bool:
        write_atomically(folder / header.name, header.text)
        target = folder / f"{header.name}.gch"
        return self._tools.make(command, {"all.h": header.text}, "all.h.gch", target)


def _precompiling_command(spec: BuildSpec) -> Command:
    """With all of the language's flags but those for linking."""
    words = expand(spec.language.compile, spec.toolchain, standard=[*spec.language.standards[:1]])
    flags = (word for word in words if not re.fullmatch(r"-o|main\.bin|-(l|L|Wl,).*", word))
    return (*flags, "-x", "c++-header", "all.h", "-o", "all.h.gch")


def _is_about_source(error: CompileError) -> bool:
    """Not one that only says that a header or a feature needs a newer standard."""
    return error.repeatable and not re.search(r"-std=|\[…\]", error.output)
