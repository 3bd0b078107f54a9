"""From a language's templates to the command, the jail and the memory that a run needs."""

import os
import re
import struct
from collections.abc import Sequence
from functools import partial

from msgspec import Struct, structs

from judge.languages.layout import Layout
from judge.languages.registry import PLACEHOLDER, Language
from judge.languages.toolchain import Toolchain
from judge.model import Text
from judge.model.units import GB, KB, MB
from judge.sandbox.jail import PROGRAM_FOLDER, Command, Files
from judge.sandbox.types import SandboxConfig

_MAX_JVM_STACK_MB = 1024


class Executable(Struct, frozen=True):
    language: Language
    toolchain: Toolchain
    files: Files
    layout: Layout
    remark: Text  # on how it was compiled
    standard: str  # the one that it compiles under, if its language has any
    warnings: str

    def command(self, memory_bytes: int) -> tuple[str, ...]:
        return run_command(self.language, self.toolchain, f"{self.layout.entry}", memory_bytes)

    def exception_in(self, error_text: str) -> str | None:
        """The uncaught exception that the runtime reported, if any."""
        found = re.findall(self.language.exception, error_text) if self.language.exception else []
        if not found:
            return None
        last = found[-1] if isinstance(found[-1], str) else found[-1][0]
        return " ".join(last.split())[:300]

    def unloadable_bytes(self) -> int:
        """The size of its static data, if that is more than the kernel will even reserve."""
        image = self.files.get("main.bin", b"")[: 4 * KB]
        if len(image) < 64 or not image.startswith(b"\x7fELF\x02\x01"):
            return 0
        table, width, count = struct.unpack_from("<Q14xHH", image, 32)
        sizes = (image[table + width * each + 40 :][:8] for each in range(count))
        largest = max((int.from_bytes(size, "little") for size in sizes), default=0)
        return largest if largest > _physical_bytes() else 0

    def ran_out_of_memory(self, exception: str | None) -> bool:
        pattern = self.language.out_of_memory
        return bool(exception and pattern and re.search(pattern, exception))


def compile_commands(
    language: Language,
    toolchain: Toolchain | None,
    layout: Layout,
    header_flags: Sequence[str] = (),
) -> list[tuple[str, ...]]:
    """One command, or one for each source if the template has {each}."""

    def as_file(name: str) -> str:
        return f"./{name}" if name[0] in "-@" else name

    values = {"sources": list(map(as_file, layout.sources)), "entry": [as_file(f"{layout.entry}")]}
    values["precompiled"] = list(header_flags)
    values["static"] = toolchain.static_flags if toolchain else []
    values["permissive"] = ["-fpermissive"] if toolchain and toolchain.is_permissive else []
    values["standard"] = list(language.standards[:1])
    command = partial(expand, language.compile, toolchain, program=["."], **values)
    if "{each}" in language.compile:
        return [command(each=[as_file(name)]) for name in layout.sources]
    return [command()] if language.compile else []


def run_command(
    language: Language, toolchain: Toolchain | None, entry: str, memory_bytes: int
) -> tuple[str, ...]:
    sizes = {name: [value] for name, value in _sizes(memory_bytes).items()}
    words = expand(language.run, toolchain, program=[PROGRAM_FOLDER], entry=[entry], **sizes)
    return (*words[:1], *(toolchain.run_flags if toolchain else ()), *words[1:])


def expand(template: Command, toolchain: Toolchain | None, **values: list[str]) -> tuple[str, ...]:
    """A placeholder that is a whole word may become any number of words.

    Without a toolchain, the command is for another machine and names its program plainly.
    """
    words: list[str] = []
    for word in template:
        if whole := PLACEHOLDER.fullmatch(word):
            words += values.get(whole[1], [])
        else:
            words.append(PLACEHOLDER.sub(lambda name: " ".join(values.get(name[1], [])), word))
    if toolchain and words:
        words[0] = toolchain.programs.get(words[0], words[0])
    return tuple(words)


def environment_for(
    language: Language, toolchain: Toolchain, memory_bytes: int
) -> tuple[tuple[str, str], ...]:
    folders = [*map(os.path.dirname, toolchain.programs.values()), "/usr/bin", "/bin"]
    folders.sort(key=lambda folder: folder in ("/usr/bin", "/bin"))
    sizes = _sizes(memory_bytes)
    variables = {"PATH": ":".join(dict.fromkeys(folders)), "LANG": "C.UTF-8"}
    for name, value in language.environment:
        variables[name] = PLACEHOLDER.sub(lambda found: sizes.get(found[1], found[0]), value)
    return tuple(variables.items())


def sandbox_config(
    language: Language,
    toolchain: Toolchain,
    memory_bytes: int,
    file_bytes: int,
    folder_bytes: int,
    command: Sequence[str],
    piped: bool,
) -> SandboxConfig:
    environment = environment_for(language, toolchain, memory_bytes)
    sizes = _stack_bytes(memory_bytes), file_bytes, folder_bytes
    config = SandboxConfig(toolchain.readable, environment, *sizes)
    return (
        structs.replace(config, warm_command=(*command,), piped=piped) if language.warm else config
    )


def allowed_memory(language: Language, memory_bytes: int) -> int:
    """The memory limit plus what the language's runtime needs for itself."""
    has_young_generation = any("{young_mb}" in word for word in language.run)
    young = _young_mb(memory_bytes) * MB if has_young_generation else 0
    return memory_bytes + language.runtime_memory + young


def _stack_bytes(memory_bytes: int) -> int:
    """Well above the limit, so that a deep stack shows as too much memory, not as a crash.

    Each thread reserves as much, and the kernel refuses a reservation beyond its memory.
    """
    return min(max(2 * memory_bytes, GB), _physical_bytes() * 3 // 4 // MB * MB)


def _physical_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _young_mb(memory_bytes: int) -> int:
    return min(max(memory_bytes // MB // 8, 8), 64)


def _sizes(memory_bytes: int) -> dict[str, str]:
    memory, young = memory_bytes // MB, _young_mb(memory_bytes)
    stack = min(memory, _MAX_JVM_STACK_MB, _stack_bytes(memory_bytes) // MB - 8)
    sizes = {"memory_mb": memory, "soft_limit_mb": memory * 7 // 8, "young_mb": young}
    # The JVM's old generation alone must hold an array as large as the limit.
    sizes |= {"heap_mb": memory + young, "stack_mb": stack, "stack_kb": stack * MB // KB}
    return {name: str(size) for name, size in sizes.items()}
