"""Large files that are made once for a machine, and only when they will pay."""

import fcntl
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judge.storage.writing import write_atomically

_MAX_ENTRIES = 256  # most hold only a count
_RETRY_SECONDS = 24 * 3600

Maker = Callable[[Path], bool]  # fills the folder that it is given, and says whether that worked


class MachineFiles:
    """Each key has a folder with its demand so far, its product, and a stamp of that product."""

    def __init__(self, folder: Path, max_bytes: int):
        self._folder, self._max_bytes = folder, max_bytes

    def obtain(self, key: str, make: Maker, pays_from: int, demand: int = 1) -> Path | None:
        """The product's folder, or None to do without.

        While another makes it, the caller waits only for one that pays from its first use.
        """
        entry = self._folder / key[:32]
        try:
            if product := _intact_product(entry):
                with suppress(OSError):
                    os.utime(entry)
                return product
            if _has_failed(entry):
                return None
            is_new = not entry.exists()
            entry.mkdir(parents=True, exist_ok=True)
            with (entry / "demand").open("ab", buffering=0) as counter:
                counter.write(b"." * min(demand, pays_from))
                if counter.tell() >= pays_from:
                    fcntl.flock(counter, fcntl.LOCK_EX | fcntl.LOCK_NB * (pays_from > 1))
                    return _intact_product(entry) or self._make(entry, make)
            if is_new:
                self._trim(entry)
        except OSError:
            pass
        return None

    def discard(self, product: Path) -> None:
        """It is made again once there is new demand."""
        shutil.rmtree(product.parent, ignore_errors=True)

    def _make(self, entry: Path, make: Maker) -> Path | None:
        for old in filter(Path.is_dir, entry.iterdir()):
            shutil.rmtree(old)
        # A new name each time, as a jail keeps showing the folder that it was built with.
        (product := entry / os.urandom(6).hex()).mkdir()
        is_made = False
        with suppress(OSError):
            is_made = make(product)
        if not is_made:
            shutil.rmtree(product)
            (entry / "failed").touch()
            return None
        for path in _files_in(product):
            with path.open("rb") as file:
                os.fsync(file.fileno())
        write_atomically(entry / "stamp", _stamp(product))
        self._trim(entry)
        return product

    def _trim(self, kept: Path) -> None:
        """Those that were used longest ago go first."""
        size = 0
        entries = sorted(self._folder.iterdir(), key=os.path.getmtime, reverse=True)
        for count, entry in enumerate(entries):
            own = sum(each.stat().st_size for each in _files_in(entry))
            if entry != kept and (size + own > self._max_bytes or count >= _MAX_ENTRIES):
                shutil.rmtree(entry, ignore_errors=True)
            else:
                size += own


def _has_failed(entry: Path) -> bool:
    with suppress(OSError):
        return 0 <= time.time() - (entry / "failed").stat().st_mtime < _RETRY_SECONDS
    return False


def _intact_product(entry: Path) -> Path | None:
    with suppress(OSError, ValueError):
        stamp = (entry / "stamp").read_bytes()
        product = entry / stamp.partition(b" ")[0].decode()
        return product if stamp == _stamp(product) else None
    return None


def _stamp(product: Path) -> bytes:
    """Any change to a file shows in its ctime, which cannot be set back."""
    found = [(each.st_size, each.st_ctime_ns) for each in map(os.stat, _files_in(product))]
    return f"{product.name} {found}".encode()


def _files_in(folder: Path) -> list[Path]:
    return sorted(Path(top, name) for top, _, names in os.walk(folder) for name in names)
