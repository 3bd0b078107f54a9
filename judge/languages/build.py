"""Turning a source into something that runs. Compilers are confined like any other program."""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from judge.errors import JudgeError
from judge.languages import precompiled
from judge.languages.catalogue import Catalogue, Language
from judge.languages.commands import Executable, compile_commands, environment_for, expand
from judge.languages.layout import Layout, lay_out
from judge.languages.toolchain import Missing, Toolchain, Toolchains
from judge.sandbox.facts import Allowance, Blueprint, Excess, Facts
from judge.sandbox.jail import PROGRAM_FOLDER, Files, Jail
from judge.sandbox.pool import Sandbox
from judge.sandbox.run import run_to_end
from judge.sandbox.streams import Stream
from judge.source import Source
from judge.store import Cache, digest_of
from judge.units import GB, KB, MB, format_bytes, format_seconds
from judge.version import code_fingerprint

_MOST_FILE_BYTES = 512 * MB
_MOST_FOLDER_BYTES = GB
_MESSAGE_BYTES = 8 * KB
_TOO_FAR = re.compile(r"relocation truncated to fit: R_X86_64|failed to convert GOTPCREL")
_NOTHING: Files = {}
_SCRIPT_LANGUAGES = ("c", "cpp", "python", "java", "shell")
_SCRIPTED = Language("script", "script", (), run=("{program}/run",))

T = TypeVar("T")


class BuildLimits(Struct, frozen=True):
    seconds: float = 30
    memory_bytes: int = 2 * GB


class Recipe(Struct, frozen=True):
    """One way to build a source. `key` covers all that decides the outcome."""

    source: Source
    language: Language
    toolchain: Toolchain
    limits: BuildLimits
    key: str


class Refusal(Struct, frozen=True):
    """A failed build."""

    summary: str
    output: str = ""
    repeatable: bool = True


class Builder:
    def __init__(
        self,
        catalogue: Catalogue,
        toolchains: Toolchains,
        sandbox: Sandbox,
        cache: Cache,
        headers: precompiled.PrecompiledHeaders,
        cancelled: Callable[[], bool],
    ):
        self.catalogue = catalogue
        self.toolchains = toolchains
        self._sandbox = sandbox
        self._cache = cache
        self._headers = headers
        self._cancelled = cancelled

    def recipe(self, source: Source, language: Language, limits: BuildLimits) -> Recipe | Missing:
        toolchain = self.toolchains.find(language)
        if isinstance(toolchain, Missing):
            return toolchain
        return self._recipe(source, language, toolchain, limits)

    def script_recipe(self, source: Source, limits: BuildLimits) -> Recipe:
        """For a program with its own `build` or `run` script, which may call any common tool."""
        languages = [each for each in self.catalogue if each.id in _SCRIPT_LANGUAGES]
        found = [
            each for each in map(self.toolchains.find, languages) if isinstance(each, Toolchain)
        ]
        merged = Toolchain(
            programs={name: path for each in found for name, path in each.programs.items()},
            version="; ".join(each.version for each in found),
            readable=tuple(sorted({path for each in found for path in each.readable})),
            links_statically=False,
            stamps=[stamp for each in found for stamp in each.stamps],
            found_at=0,
        )
        script = source.files.get("build")
        command = ("./build",) if script and script.startswith(b"#!") else ("/bin/sh", "build")
        language = msgspec.structs.replace(_SCRIPTED, compile=command if script else ())
        return self._recipe(source, language, merged, limits)

    def _recipe(
        self, source: Source, language: Language, toolchain: Toolchain, limits: BuildLimits
    ) -> Recipe:
        inputs = msgspec.msgpack.encode((source, language, limits, self._sandbox.level))
        key = digest_of(inputs, toolchain.fingerprint, code_fingerprint())
        return Recipe(source, language, toolchain, limits, key)

    def build(self, recipe: Recipe, reuse: bool) -> Executable | Refusal:
        if recipe.language.id == _SCRIPTED.id:
            layout = Layout(dict(recipe.source.files), [], "run", {})
        else:
            layout = lay_out(recipe.source, recipe.language)
        built: dict[str, bytes] | Refusal
        if not recipe.language.compile:
            built = layout.files
        elif reuse and (stored := self._cache.get(recipe.key)):
            built = msgspec.msgpack.decode(stored, type=dict[str, bytes])
        else:
            built = self._compile(recipe, layout)
            # A warm syntax check takes less time than storing its result.
            if not isinstance(built, Refusal) and not recipe.language.warm:
                self._cache.put(recipe.key, msgspec.msgpack.encode(built))
        if isinstance(built, Refusal):
            return built
        if layout.entry is None:
            return Refusal("no class has `public static void main(String[] args)`")
        if recipe.language.id == _SCRIPTED.id and "run" not in built:
            return Refusal("the build script made no file named `run`")
        return Executable(recipe.language, recipe.toolchain, built, layout)

    def _compile(self, recipe: Recipe, layout: Layout) -> dict[str, bytes] | Refusal:
        if not layout.sources and recipe.language.id != _SCRIPTED.id:
            return Refusal(f"there is no {recipe.language.name} file")
        if recipe.language.id in ("python", "pypy") and (name := layout.undecodable_source()):
            # The syntax check lets a stray byte in a comment pass, but the interpreter does not.
            return Refusal(f"{name} is not text in UTF-8, GB18030 or UTF-16; save it as UTF-8")
        header = None
        if "{precompiled}" in recipe.language.compile and precompiled.is_useful_for(recipe.source):
            key = digest_of(repr(recipe.language.compile).encode(), recipe.toolchain.fingerprint)
            header = self._headers.obtain(key, lambda target: self._precompile(recipe, target))
        built = self._compile_with(recipe, layout, header)
        if header and isinstance(built, Refusal) and _blames_header(built):
            self._headers.discard(header)
            built = self._compile_with(recipe, layout, None)
        words = recipe.language.compile
        if isinstance(built, Refusal) and "{static}" in words and _TOO_FAR.search(built.output):
            # Over 2 GB of static data. Whether that is too much depends on how much is touched.
            flags = tuple("-mcmodel=medium" if word == "{static}" else word for word in words)
            roomy = msgspec.structs.replace(recipe.language, compile=flags)
            built = self._compile_with(
                msgspec.structs.replace(recipe, language=roomy), layout, None
            )
        return built

    def _compile_with(
        self, recipe: Recipe, layout: Layout, header: Path | None
    ) -> dict[str, bytes] | Refusal:
        files = layout.files
        for command in compile_commands(recipe.language, recipe.toolchain, layout, header):
            if isinstance(outcome := self._run(recipe, command, files, header, _collect), Refusal):
                break
            files = outcome
        else:
            return files
        output = layout.with_original_names(outcome.output).strip()
        from judge.languages.hints import hint_for

        hint = hint_for(recipe.source, recipe.language, output)
        summary = "; ".join(filter(None, (outcome.summary or _first_error(output), hint)))
        return Refusal(summary, output, outcome.repeatable)

    def _precompile(self, recipe: Recipe, target: Path) -> bool:
        words = recipe.language.compile
        flags = [word for word in words[1:] if re.match(r"-([ODUfmgW]|std|pthread)", word)]
        command = [*expand(words[:1], recipe.toolchain), *flags, "-x", "c++-header", "all.h"]
        patient = msgspec.structs.replace(recipe, limits=BuildLimits(seconds=120))

        def copy_out(jail: Jail) -> None:
            shutil.copyfile(jail.work / "all.h.gch", target)

        files = {"all.h": precompiled.WRAPPER}
        return self._run(patient, [*command, "-o", "all.h.gch"], files, None, copy_out) is None

    def _run(
        self,
        recipe: Recipe,
        command: Sequence[str],
        files: Files,
        header: Path | None,
        collect: Callable[[Jail], T],
    ) -> T | Refusal:
        language, toolchain, limits = recipe.language, recipe.toolchain, recipe.limits
        # A lone file's command is always the same, so its interpreter can be kept warm.
        warm = language.warm and len(files) == 1
        blueprint = Blueprint(
            readable=(*toolchain.readable, *([str(header)] if header else [])),
            environment=environment_for(language, toolchain, limits.memory_bytes),
            stack_bytes=64 * MB,
            file_bytes=_MOST_FILE_BYTES,
            folder_bytes=_MOST_FOLDER_BYTES,
            for_building=True,
            warm_command=tuple(command) if warm else (),
        )
        allowance = Allowance(limits.seconds, 2 * limits.seconds, limits.memory_bytes, 64 * MB)
        with (
            self._sandbox.jail(blueprint, _NOTHING) as jail,
            Stream.holding([]) as nothing,
            Stream() as output,
        ):
            jail.put(files)
            facts = run_to_end(jail, command, (nothing, output, output), allowance, self._cancelled)
            if facts.succeeded:
                return collect(jail)
            words = output.excerpt(_MESSAGE_BYTES).replace(f"{PROGRAM_FOLDER}/", "")
        if facts.excess is None and "Error occurred during initialization of VM" in words:
            raise JudgeError(f"the {language.name} compiler cannot start: {words.strip()}")
        if "File size limit exceeded" in words:
            facts = msgspec.structs.replace(facts, excess=Excess.FILES)
        return Refusal(_overstep(facts, limits), words, repeatable=facts.exit_code is not None)


def _collect(jail: Jail) -> dict[str, bytes]:
    return {
        name: (jail.work / name).read_bytes()
        for name, _ in list(jail.work_files())
        if not name.startswith(".") and os.access(jail.work / name, os.R_OK)
    }


def _blames_header(refusal: Refusal) -> bool:
    return bool(re.search(r"\.gch|PCH|precompiled|internal compiler error", refusal.output))


def _overstep(facts: Facts, limits: BuildLimits) -> str:
    match facts.excess:
        case None:
            return ""
        case Excess.CPU | Excess.WALL:
            return f"compiling took longer than {format_seconds(limits.seconds)}"
        case Excess.MEMORY:
            return f"compiling needed more than {format_bytes(limits.memory_bytes)} of memory"
        case Excess.TASKS:
            return "compiling started too many processes"
        case _:
            return "compiling wrote too much; is a huge array given initial values?"


def _first_error(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    if python := re.search(r'File "(.*)", line (\d+)\n(?:.*\n)*?(\w*Error: .*)', output):
        return f"{python[1]}:{python[2]}: {python[3]}"
    errors = [line for line in lines if re.search(r"(?i)error\b|undefined reference", line)]
    return (errors or lines or ["the compiler failed without a message"])[0][:300]
