"""Files that survive a kill and a second writer, and a cache made of them."""

import hashlib
import os
import sys
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_UNFINISHED = ".unfinished"
_ABANDONED_AFTER_SECONDS = 3600


def user_cache_folder() -> Path:
    if base := os.environ.get("XDG_CACHE_HOME"):
        return Path(base).absolute() / "judge"
    home = Path(os.path.expanduser("~"))
    return home / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "judge"


def keep_out_of_git(state: Path) -> None:
    if state.name == ".judge" and not (state / ".gitignore").exists():
        write_atomically(state / ".gitignore", b"*\n")


def write_atomically(path: Path, content: bytes | Iterable[bytes], durable: bool = False) -> None:
    """Readers see the old content or the new, never a mixture."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}{_UNFINISHED}")
    try:
        with draft.open("xb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def digest_of(*parts: bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.hexdigest()


def digest_of_blocks(blocks: Iterable[bytes]) -> bytes:
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
    return digest.digest()


class Cache:
    """Values by key, one file each. Whatever is damaged or cannot be written is simply absent."""

    def __init__(self, folder: Path, capacity_bytes: int):
        self.folder = folder
        self._capacity = capacity_bytes
        self._grown = False

    def get(self, key: str) -> bytes | None:
        path = self.folder / key
        try:
            with path.open("rb", buffering=0) as file:
                checksum, value = file.read(4), file.read()
        except OSError:
            return None
        if checksum != _checksum(key, value):
            return None
        with suppress(OSError):
            os.utime(path)
        return value

    def put(self, key: str, value: bytes) -> None:
        self._grown = True
        with suppress(OSError):
            write_atomically(self.folder / key, [_checksum(key, value), value])

    def trim(self, always: bool = False) -> None:
        """Drop the least recently used entries that exceed the capacity."""
        if not (self._grown or always):
            return
        self._grown = False
        entries = []
        with suppress(OSError):
            for entry in os.scandir(self.folder):
                with suppress(OSError):
                    status = entry.stat()
                    entries.append((status.st_mtime, status.st_blocks * 512, entry.path))
        total = 0
        for used, size, path in sorted(entries, reverse=True):
            if path.endswith(_UNFINISHED):
                stale = time.time() - used > _ABANDONED_AFTER_SECONDS
            else:
                total += size
                stale = total > self._capacity
            if stale:
                with suppress(OSError):
                    os.unlink(path)


def _checksum(key: str, value: bytes) -> bytes:
    return zlib.crc32(value, zlib.crc32(key.encode())).to_bytes(4)
