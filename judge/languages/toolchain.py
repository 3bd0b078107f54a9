"""Finding a language's real programs on this machine, past any version manager's shims."""

import glob
import os
import re
import shutil
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, STDOUT, SubprocessError, check_output
from typing import ClassVar

import msgspec

from judge.languages.registry import Language
from judge.model import Text, Verdict, external, msg
from judge.storage.cache import FileCache, digest_of
from judge.version import code_fingerprint

_ASK_SECONDS = 60
_TRUSTED_FOR_SECONDS = 24 * 3600
_VERSION_FILES = (
    *(".python-version", ".java-version", ".node-version", ".go-version", ".tool-versions"),
    *("mise.toml", ".mise.toml", "rust-toolchain", "rust-toolchain.toml"),
    *(".rustup/settings.toml", ".config/mise/config.toml"),
)
_SYSTEM_PREFIXES = ("/", "/usr", "/usr/local")
_GOLD = ("-fuse-ld=gold", "-fno-use-linker-plugin", "-Wl,--build-id=none")
_PROGRAM_FOLDERS = ("bin", "lib", "lib64", "libexec", "include")


class Toolchain(msgspec.Struct, frozen=True):
    programs: dict[str, str]  # a command's first word → the path to start
    version: str
    readable: tuple[str, ...]
    stamps: list[tuple[int, int]]
    links_statically: bool = False
    is_permissive: bool = False  # takes -fpermissive, as GCC does for C from version 14 on
    found_at: float = 0
    has_gold: bool = False  # a linker that links statically in a third of the time
    run_flags: tuple[str, ...] = ()  # that only make its runtime start sooner

    @property
    def static_flags(self) -> list[str]:
        return ["-static", *(_GOLD if self.has_gold else ())] if self.links_statically else []

    @property
    def fingerprint(self) -> bytes:
        return msgspec.msgpack.encode((self.programs, self.version, self.stamps))


class Unavailable(msgspec.Struct, frozen=True):
    """A program cannot be run here, as its language is unknown or is not installed."""

    verdict: ClassVar = Verdict.SKIP
    message: Text


class Toolchains:
    """Asking a tool about itself is slow, so the answer is kept until something has changed."""

    def __init__(self, cache: FileCache, refresh: bool = False):
        self._cache = cache
        self._refresh = refresh
        self._lock = threading.Lock()
        self._known: dict[Language, Toolchain | Unavailable] = {}

    def anew(self) -> "Toolchains":
        return Toolchains(self._cache, self._refresh)

    def find(self, language: Language) -> Toolchain | Unavailable:
        with self._lock:
            if language not in self._known:
                self._known[language] = self._find(language)
            return self._known[language]

    def _find(self, language: Language) -> Toolchain | Unavailable:
        on_path = {tool: _search(tool) for tool in language.tools}
        settings = repr((language, on_path, _selection(on_path))).encode(errors="replace")
        key = digest_of(settings, code_fingerprint())
        if not self._refresh and (stored := self._cache.get(key)):
            with suppress(OSError, msgspec.DecodeError):
                known = msgspec.msgpack.decode(stored, type=Toolchain)
                young = 0 <= time.time() - known.found_at < _TRUSTED_FOR_SECONDS
                if young and known.stamps == _stamps(known.programs):
                    return known
        found = _examine(language, on_path)
        if isinstance(found, Toolchain):
            self._cache.put(key, msgspec.msgpack.encode(found))
        return found


def _search(tool: str) -> str | None:
    for folder in os.get_exec_path():
        path = shutil.which(tool, path=folder or ".")
        if path and os.path.basename(os.path.realpath(path)) not in ("ccache", "sccache"):
            return os.path.abspath(path)
    return None


def _selection(on_path: dict[str, str | None]) -> list[object]:
    """All that a version manager looks at when it picks a version."""
    here, home = Path.cwd(), os.path.expanduser("~")
    files = [f"{top}/{name}" for top in (here, *here.parents, home) for name in _VERSION_FILES]
    for path in filter(None, on_path.values()):
        files += [path, os.path.dirname(os.path.dirname(path)) + "/version"]
    settings = [pair for pair in os.environ.items() if pair[0].endswith(("_VERSION", "_TOOLCHAIN"))]
    changes = [(file, os.stat(file).st_mtime_ns) for file in files if os.path.exists(file)]
    return [*sorted(settings), *changes]


def _stamps(programs: dict[str, str]) -> list[tuple[int, int]]:
    return [(each.st_size, each.st_mtime_ns) for each in map(os.stat, programs.values())]


def _examine(language: Language, on_path: dict[str, str | None]) -> Toolchain | Unavailable:
    programs: dict[str, str] = {}
    for tool, path in on_path.items():
        real = path and _behind_shim(path, language.locate if not programs else ())
        if real is None and tool == "python3":
            real = os.path.realpath(sys.executable)
        if real is None:
            return _not_installed(language, tool)
        programs[tool] = real
    first = next(iter(programs.values()), None)
    version = _ask(first, *language.version) if first else ""
    if version is None and language.family in ("java", "kotlin", "c"):
        # macOS ships stand-ins for these that only say how to install them.
        return _not_installed(language, f"{first}")
    readable = {folder for path in programs.values() for folder in _installation(path)}
    readable.update(path for pattern in language.reads for path in glob.glob(pattern))
    is_static = "{static}" in language.compile and _links_statically(programs, language)
    return Toolchain(
        programs=programs,
        version=_headline(version or ""),
        readable=tuple(sorted(readable)),
        links_statically=is_static,
        has_gold=is_static and _has_known_gold(f"{first}"),
        is_permissive="{permissive}" in language.compile and _takes_permissive(f"{first}"),
        stamps=_stamps(programs),
        found_at=time.time(),
    )


def _not_installed(language: Language, tool: str) -> Unavailable:
    message = msg("{0} is not installed (no working {1})", language.name, tool)
    if language.install:
        message = msg("{0}; to get it: {1}", message, external(language.install))
    return Unavailable(message)


def _behind_shim(path: str, locate: tuple[str, ...]) -> str | None:
    folder, name = os.path.split(path)
    if locate:
        answer = _ask(path, *locate, include_errors=False)
    elif os.path.basename(folder) == "shims":
        root = os.path.dirname(folder)
        manager = os.path.basename(root).lstrip(".")
        program = shutil.which(manager, path=f"{root}/bin") or shutil.which(manager)
        answer = _ask(program, "which", name, include_errors=False) if program else path
    else:
        return path
    if not answer:
        return None
    real = answer.splitlines()[-1]
    if os.path.isdir(real):
        real = os.path.join(real, "bin", name)
    if not os.path.isfile(real):
        return None
    # Some compilers go by the name that they were started under, so their links stay.
    return os.path.realpath(real) if locate else real


def _installation(program: str) -> list[str]:
    folder = os.path.dirname(os.path.realpath(program))
    prefix = os.path.dirname(folder) if os.path.basename(folder) == "bin" else folder
    home = Path(os.path.expanduser("~")).resolve()
    if prefix in _SYSTEM_PREFIXES:
        return [program]
    if home.is_relative_to(prefix) or prefix in (str(home / ".local"), "/tmp", "/opt"):
        return [program, *(os.path.join(prefix, name) for name in _PROGRAM_FOLDERS)]
    return [program, prefix]


def _links_statically(programs: dict[str, str], language: Language) -> bool:
    """A static program starts three times as fast, but before glibc 2.34 its threads crash.

    So do they with a compiler's own libraries, such as conda's, which are built for an older one.
    """
    try:
        release = (os.confstr("CS_GNU_LIBC_VERSION") or "").split()[-1]
    except (ValueError, OSError, IndexError):
        return False
    if tuple(map(int, release.split(".")[:2])) < (2, 34):
        return False
    compiler = programs.get(language.compile[0], "")
    needed = ("libc.a", "libm.a", *(["libstdc++.a"] if "++" in language.compile[0] else []))
    paths = (library_path(compiler, name) for name in needed)
    return all(os.path.normpath(path).startswith(("/usr/lib", "/lib")) for path in paths)


def _has_known_gold(compiler: str) -> bool:
    """Only on x86-64, and before binutils 2.44, which no longer maintains it."""
    answer = _ask(compiler, *_GOLD, "-Wl,--version") or ""
    found = re.search(r"GNU gold .*\b2\.(\d+)", answer)
    return bool(found and 38 <= int(found[1]) < 44) and os.uname().machine == "x86_64"


def library_path(compiler: str, name: str) -> str:
    """Only the name, if the compiler has no such library."""
    return _ask(compiler, f"-print-file-name={name}") or name


def _takes_permissive(compiler: str) -> bool:
    return _ask(compiler, "-fpermissive", "-fsyntax-only", "-x", "c", os.devnull) == ""


def _headline(text: str) -> str:
    lines = [line for line in text.splitlines() if "warning" not in line.lower()]
    return next((line for line in lines if not line.startswith("Picked up")), "").strip()


def _ask(*command: str, include_errors: bool = True) -> str | None:
    errors = STDOUT if include_errors else DEVNULL
    with suppress(OSError, SubprocessError):
        reply = check_output(command, stdin=DEVNULL, stderr=errors, timeout=_ASK_SECONDS)
        return reply.decode(errors="replace").strip()
    return None
