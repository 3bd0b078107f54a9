"""Reading files and folders that strangers made, within limits."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.model import N_, InputError, Text, failing_as, msg
from judge.model.encoding import decode
from judge.model.units import KB, format_bytes

BLOCK_BYTES = 256 * KB
MAX_FOLDER_DEPTH = 32
HEADERS = (".h", ".hpp", ".hh")
TOO_DEEP = msg("folders are nested more than {0} deep", MAX_FOLDER_DEPTH)
NOT_TEXT = msg("this is not text in UTF-8, GB18030 or UTF-16; save it as UTF-8")

_CANNOT_READ = N_("cannot read it: {0}")
_CANNOT_LIST = N_("cannot list it: {0}")
_JUNK_NAMES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


def is_junk(name: str) -> bool:
    """What editors and operating systems leave behind."""
    if len(name) > 2 and name[0] == name[-1] == "#":  # Emacs's automatic save
        return True
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _JUNK_NAMES


def natural_key(name: str) -> list[tuple[int, str]]:
    """Sorts 2 before 10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    keys = [(int(part), "") if odd % 2 else (0, part) for odd, part in enumerate(parts)]
    return [*keys, (-1, name)]


def read_limited(path: Path, max_bytes: int, what: Text) -> bytes:
    with failing_as(_CANNOT_READ, path):
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(msg("{0} must be an ordinary file", what), path)
        with path.open("rb") as file:
            data = file.read(min(max_bytes, os.fstat(file.fileno()).st_size) + 1)
    if len(data) > max_bytes:
        message = msg("too large: the limit for {0} is {1}", what, format_bytes(max_bytes))
        raise InputError(message, path)
    return data


def read_blocks(path: Path, size: int = BLOCK_BYTES) -> Iterator[bytes]:
    # Unbuffered: most tests are tiny, and their cost is the number of system calls.
    with failing_as(_CANNOT_READ, path), open(path, "rb", buffering=0) as file:
        while block := os.read(file.fileno(), size):
            yield block


def check_inside(path: Path, root: Path) -> None:
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(os.path.realpath(root)) and not _is_shared_header(path, root):
        message = msg("this leads outside {0}/; put a copy of the file here", root.name)
        raise InputError(message, path)
    if path.is_symlink() and not target.exists():
        raise InputError(msg("this link leads nowhere; remove it or restore its target"), path)


def _is_shared_header(path: Path, root: Path) -> bool:
    """Only a header is followed, so that a stranger's link can show no answer and no secret."""
    target = Path(os.path.realpath(path))
    if not {path.suffix, target.suffix} <= set(HEADERS) or target.is_dir():
        return False
    shared = (each for each in Path(os.path.realpath(root)).parents if target.is_relative_to(each))
    marks = ((each / ".git").exists() or (each / "problems").is_dir() for each in shared)
    return any(marks)


def entries(folder: Path, root: Path) -> list[os.DirEntry[str]]:
    """A folder's files and subfolders in natural order, if it exists. Links stay within `root`."""
    if folder.is_symlink():
        check_inside(folder, root)
    found = []
    with failing_as(_CANNOT_LIST, folder), suppress(FileNotFoundError, NotADirectoryError):
        found = [entry for entry in os.scandir(folder) if not is_junk(entry.name)]
    for entry in found:
        if entry.is_symlink():
            check_inside(Path(entry.path), root)
            if Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(entry.path)):
                message = msg("this link leads back to its own folder; remove it")
                raise InputError(message, entry.path)
        if not (entry.is_file() or entry.is_dir()):
            raise InputError(msg("this is neither a file nor a folder; remove it"), entry.path)
    return sorted(found, key=lambda entry: natural_key(entry.name))


def walk(folder: Path, root: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """Every file below `folder`, with its relative name."""
    if prefix.count("/") > MAX_FOLDER_DEPTH:
        raise InputError(TOO_DEEP, folder)
    for entry in entries(folder, root):
        if entry.is_dir():
            yield from walk(folder / entry.name, root, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, folder / entry.name


def read_text(path: Path, max_bytes: int, what: Text) -> str:
    if (text := decode(read_limited(path, max_bytes, what))) is None:
        raise InputError(NOT_TEXT, path)
    return text
