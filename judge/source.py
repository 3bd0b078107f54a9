"""A program as plain values: what is handed to a compiler, a cache or another machine."""

from pathlib import Path

from msgspec import Struct

from judge.encoding import decode_if_text, readable_name
from judge.errors import InputError
from judge.files import read_limited, walk
from judge.units import MB, format_bytes

MOST_SOURCE_BYTES = MB
MOST_FOLDER_BYTES = 32 * MB
MOST_FILES = 1000

_SHOWN_CHARACTERS = 32_000
_COMPILED = (".exe", ".o", ".obj", ".class", ".pyc", ".jar", ".so", ".dll", ".a", ".gch")


class Source(Struct, frozen=True):
    files: dict[str, bytes]
    language: str | None = None  # by default, the file names decide
    entry: str | None = None  # the main file or class of a program of several files

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))

    def as_text(self) -> dict[str, str]:
        """For showing to people: without binary files, and cut short if long."""
        texts = {name: decode_if_text(data) for name, data in self.files.items()}
        return {
            name: text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "\n[…]"
            for name, text in texts.items()
            if text is not None
        }


def read_source(path: Path, root: Path | None = None) -> Source:
    """A file, or a folder whose links stay within `root` (by default, itself)."""
    if not path.is_dir():
        data = read_limited(path, MOST_SOURCE_BYTES, "a source file")
        return Source({readable_name(path.name): data})
    files: dict[str, bytes] = {}
    total = 0
    for name, file in walk(path, root or path):
        files[readable_name(name)] = data = read_limited(file, MOST_FOLDER_BYTES, "a program")
        total += len(data)
        if len(files) > MOST_FILES or total > MOST_FOLDER_BYTES:
            limit = f"{MOST_FILES} files and {format_bytes(MOST_FOLDER_BYTES)}"
            raise InputError(f"too large: the limit for a program is {limit}", path)
    return Source(files)


def is_compiled(path: Path) -> bool:
    return path.suffix.lower() in _COMPILED


def is_binary(path: Path) -> bool:
    """A compiled program or the like, left beside the sources."""
    if path.is_dir():
        return False
    if is_compiled(path):
        return True
    try:
        with path.open("rb") as file:
            start = file.read(512)
    except OSError:
        return False
    return b"\0" in start and decode_if_text(start) is None
