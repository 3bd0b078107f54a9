"""From a source to a program, through the cache of builds."""

import re

import msgspec
from msgspec import Struct, structs

from judge.languages.build import SCRIPTED, Build, BuildSpec, SharedParts
from judge.languages.class_archives import toolchain_for_runs
from judge.languages.commands import Executable
from judge.languages.compile_error import CompileError
from judge.languages.layout import Layout, lay_out
from judge.languages.registry import Language, LanguageRegistry
from judge.languages.tool_runs import BuildLimits, Built, Tools
from judge.languages.toolchain import Toolchain, Toolchains, Unavailable
from judge.model import N_, Text, msg
from judge.model.submission import Source
from judge.sandbox.pool import Sandbox
from judge.sandbox.run import Cancel
from judge.storage.cache import FileCache, digest_of
from judge.version import code_fingerprint

_SCRIPT_LANGUAGES = ("c", "cpp", "python", "java", "shell")
_Outcome = Built | CompileError


class Compiler(Struct, frozen=True):
    languages: LanguageRegistry
    toolchains: Toolchains
    _sandbox: Sandbox
    _cache: FileCache
    _shared: SharedParts

    def for_languages(self, languages: LanguageRegistry) -> "Compiler":
        return structs.replace(self, languages=languages, toolchains=self.toolchains.anew())

    def spec(
        self, source: Source, language: Language, limits: BuildLimits
    ) -> BuildSpec | Unavailable:
        toolchain = self.toolchains.find(language)
        if isinstance(toolchain, Unavailable):
            return toolchain
        return self.spec_for(source, language, toolchain, limits)

    def script_spec(self, source: Source, limits: BuildLimits) -> BuildSpec:
        """For a program with its own `build` or `run` script, which may call any common tool."""
        languages = [each for each in self.languages if each.id in _SCRIPT_LANGUAGES]
        found = [e for e in map(self.toolchains.find, languages) if isinstance(e, Toolchain)]
        merged = Toolchain(
            programs={name: path for each in found for name, path in each.programs.items()},
            version="; ".join(each.version for each in found),
            readable=tuple(sorted({path for each in found for path in each.readable})),
            stamps=[stamp for each in found for stamp in each.stamps],
        )
        script = source.files.get("build")
        command = ("./build",) if script and script.startswith(b"#!") else ("/bin/sh", "build")
        language = structs.replace(SCRIPTED, compile=command if script else ())
        return self.spec_for(source, language, merged, limits)

    def spec_for(
        self, source: Source, language: Language, toolchain: Toolchain, limits: BuildLimits
    ) -> BuildSpec:
        inputs = msgspec.msgpack.encode((source, language, limits, self._sandbox.level))
        key = digest_of(inputs, toolchain.fingerprint, code_fingerprint())
        return BuildSpec(source, language, toolchain, limits, key)

    def for_runs(self, spec: BuildSpec, runs: int, stop: Cancel) -> Toolchain:
        """The toolchain, with whatever makes so many runs start sooner."""
        tools = Tools(spec.language, spec.toolchain, self._sandbox, stop)
        return toolchain_for_runs(tools, self._shared.files, runs)

    def build(self, spec: BuildSpec, reuse: bool, stop: Cancel) -> Executable | CompileError:
        language = spec.language
        if language.id == SCRIPTED.id:
            layout = Layout(dict(spec.source.files), [], "run", {})
        else:
            layout = lay_out(spec.source, language)
        built: _Outcome
        if reuse and (stored := self._cache.get(spec.key)):
            built = msgspec.msgpack.decode(stored, type=_Outcome)
            if isinstance(built, CompileError):
                return structs.replace(built, cached=True)
        else:
            built = Build(spec, layout, self._sandbox, self._shared, stop).run()
            if isinstance(built, CompileError):
                if built.repeatable:
                    self._cache.put(spec.key, msgspec.msgpack.encode(built))
                return built
            # A warm check is quicker than storing it.
            if spec.is_kept and language.compile and not language.warm:
                self._cache.put(spec.key, msgspec.msgpack.encode(built))
        used = built.older_standard or next(iter(language.standards), "")
        remark: Text = ""
        if built.older_standard:
            text = N_("compiled as {0}, since it does not compile as {1}")
            remark = msg(text, _title(used), _title(language.standards[0]))
        return Executable(
            language, spec.toolchain, built.files, layout, remark, used, built.warnings
        )


def _title(standard: str) -> str:
    return f"{re.sub('^(gnu|c)', 'C', standard)} ({standard})"
