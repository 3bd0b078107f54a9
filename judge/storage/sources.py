"""Reading a program from a file or a folder."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judge.model import InputError, msg
from judge.model.encoding import decode, readable_path
from judge.model.submission import MAX_SOURCE_BYTES, Source
from judge.model.units import MB, format_bytes
from judge.storage.reading import check_inside, read_limited, walk

MAX_FOLDER_BYTES = 32 * MB
MAX_FILES = 1000
_IMPORT = re.compile(rb"(?m)(?:^|;)[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([^#;\n]+))")
_COMPILED = (".exe", ".o", ".obj", ".class", ".pyc", ".jar", ".so", ".dll", ".a", ".gch")


def read_source(path: Path, root: Path | None = None) -> Source:
    """A file, or a folder whose links stay within `root` (by default, itself)."""
    if not path.is_dir():
        data = read_limited(path, MAX_SOURCE_BYTES, msg("a source file"))
        return Source({readable_path(path.name): data})
    files: dict[str, bytes] = {}
    total = 0
    for name, file in walk(path, root or path):
        files[readable_path(name)] = data = read_limited(file, MAX_FOLDER_BYTES, msg("a program"))
        total += len(data)
        if len(files) > MAX_FILES or total > MAX_FOLDER_BYTES:
            limit = msg("{0} files and {1}", MAX_FILES, format_bytes(MAX_FOLDER_BYTES))
            raise InputError(msg("too large: the limit for a program is {0}", limit), path)
    return Source(files)


def with_modules(script: Path, root: Path, read: Callable[[Path], Source]) -> Source:
    """A Python script, with the modules beside it that it imports."""
    files = dict(read(script).files)
    unread, seen = list(files.values()), {script.stem}
    while unread:
        listed = b",".join(map(b"".join, _IMPORT.findall(unread.pop()))).decode("latin-1")
        names = set(re.findall(r"(?:^|,)\s*(\w+)", listed)) - seen
        seen |= names
        paths = (script.resolve().parent / (name + end) for name in names for end in (".py", ""))
        for path in sorted(filter(os.path.exists, paths)):
            check_inside(path, root)
            prefix = f"{path.name}/" if path.is_dir() else ""
            found = {prefix + name: data for name, data in read(path).files.items()}
            modules = {name: data for name, data in found.items() if name.endswith(".py")}
            unread += modules.values()
            files |= modules
    return Source(files, entry=script.name if len(files) > 1 else None)


def is_compiled(path: Path) -> bool:
    return path.suffix.lower() in _COMPILED


def is_binary(path: Path) -> bool:
    """A compiled program or the like, left beside the sources."""
    if path.is_dir():
        return False
    start = b""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(512)
    return is_compiled(path) or (b"\0" in start and decode(start) is None)
