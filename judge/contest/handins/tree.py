"""The collected files as one tree, in which an archive is a folder."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from judge.formats.archive import unpack
from judge.formats.scratch import Scratch
from judge.model import InputError, Text, msg
from judge.model.encoding import readable_names
from judge.storage.reading import is_junk, natural_key

_MAX_FOLDER_DEPTH = 12
_MAX_ARCHIVE_DEPTH = 3  # inside the collection
_ARCHIVE_ENDING = re.compile(r"(?i)(\.(zip|rar|7z|tar|tgz|tar\.(gz|xz|bz2)))+$")


class Entry(Struct, frozen=True, eq=False):
    name: str
    path: Path
    children: list["Entry"] | None = None  # None for a file
    fault: Text = ""

    @property
    def is_archive(self) -> bool:
        return bool(_ARCHIVE_ENDING.search(self.name)) and not os.path.isdir(self.path)

    @property
    def is_folder(self) -> bool:
        return self.children is not None or self.is_archive

    @property
    def title(self) -> str:
        """A folder's name, or an archive's without its ending."""
        return _ARCHIVE_ENDING.sub("", self.name) if self.is_archive else self.name

    def leaves(self) -> Iterator[tuple["Entry", ...]]:
        """The way from here to each file and each empty folder."""
        if not self.children:
            yield (self,)
        for child in self.children or ():
            yield from ((self, *way) for way in child.leaves())


def is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


class TreeReader:
    """All archives share the limits of one."""

    def __init__(self, scratch: Scratch):
        self._scratch, self._sizes = scratch, list[int]()
        self._damaged: dict[Path, list[Entry]] = defaultdict(list)

    def unpacked(self, archive: Path) -> Path:
        damaged, before = dict[str, Text](), len(self._sizes)
        try:
            folder = unpack(archive, self._scratch, damaged.__setitem__, self._sizes)
        except InputError:
            del self._sizes[before:]  # one that is refused must not use up the others' room
            raise
        for name, reason in damaged.items():
            path = folder / name
            holder = next(filter(os.path.isdir, path.parents))
            self._damaged[holder].append(Entry(path.name, path, fault=reason))
        return folder

    def entries(self, folder: Path, is_problem: Callable[[str], bool]) -> list[Entry]:
        """Clutter is left out, unless it is or holds something named like a problem."""

        def is_work(path: Path) -> bool:
            if is_folder(path):
                inner = (e.stem for e in path.glob("*") if path.name.lower() != "__pycache__")
                return any(map(is_problem, inner))
            return path.name.startswith(".") and is_problem(path.stem[1:])

        def listed(folder: Path, depth: int, archives: int) -> list[Entry]:
            names = sorted(os.listdir(folder), key=natural_key)
            names = [name for name in names if not is_junk(name) or is_work(folder / name)]
            named = zip(readable_names(names), names, strict=True)
            found = [entry(name, folder / own, depth, archives) for name, own in named]
            return found + self._damaged[folder]

        def entry(name: str, path: Path, depth: int, archives: int) -> Entry:
            plain = Entry(name, path)
            if plain.is_archive and not path.is_symlink() and path.is_file():
                try:
                    if archives == _MAX_ARCHIVE_DEPTH:
                        raise InputError(msg("archives are nested too deep; unpack this one"))
                    return Entry(name, path, listed(self.unpacked(path), depth + 1, archives + 1))
                except InputError as error:
                    return Entry(name, path, fault=error.reason)
            if not path.is_dir():
                return plain
            if is_folder(path) and depth < _MAX_FOLDER_DEPTH and os.access(path, os.R_OK | os.X_OK):
                return Entry(name, path, listed(path, depth + 1, archives))
            return Entry(name, path, fault=msg("this folder cannot be searched; move its files up"))

        return listed(folder, 0, 0) if os.access(folder, os.R_OK | os.X_OK) else []
