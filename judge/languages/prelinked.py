"""The parts of the C library that nearly every program uses, joined into one object.

Linking statically is then as quick as linking dynamically. So every program is linked one way,
whatever the number of tests: what a wrong program does often depends on how it was linked.
"""

from pathlib import Path

from judge.languages.machine_files import MachineFiles
from judge.languages.tool_runs import Tools
from judge.storage.cache import digest_of

_OBJECT = "library.o"
_WANTED = "__libc_start_main printf puts putchar getchar __isoc99_scanf __isoc23_scanf"
# The start-up file defines this. Without a stand-in, the library's version would come in too.
_STAND_IN = b'__asm__(".weak _dl_relocate_static_pie\\n_dl_relocate_static_pie: ret");\n'


def prelinked_library(tools: Tools, kept: MachineFiles) -> Path | None:
    """None for C++, where most of a link's time goes into its own library's sections."""
    compiler, is_static = tools.language.compile[0], "{static}" in tools.language.compile
    if not (is_static and tools.toolchain.has_gold) or "++" in compiler:
        return None
    command = [
        tools.toolchain.programs.get(compiler, compiler),
        "-r",
        "-nostdlib",
        "-static",
        "stand-in.c",
    ]
    command += [f"-Wl,-u,{each}" for each in _WANTED.split()]
    command += [
        "-Wl,--start-group",
        "-lgcc",
        "-lgcc_eh",
        "-lc",
        "-Wl,--end-group,-x",
        "-o",
        _OBJECT,
    ]

    def make(folder: Path) -> bool:
        return tools.make(command, {"stand-in.c": _STAND_IN}, _OBJECT, folder / _OBJECT)

    key = digest_of(repr(command).encode(), tools.toolchain.fingerprint)
    folder = kept.obtain(key, make, pays_from=1)
    return folder and folder / _OBJECT
