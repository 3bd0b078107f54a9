"""Reads a workbook in a process of its own, so that it cannot stall a server.

One stray cell in the last row makes a small file fill gigabytes.
"""

import pickle
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from judge.contest.spreadsheets import Row, sheets_in
from judge.model import N_, InputError, msg
from judge.model.units import MB

_SECONDS, _MEMORY_BYTES = 30, 768 * MB
_TOO_LARGE = N_("this workbook has too many cells; copy the list's cells, and paste them")


def sheets_read_apart(data: bytes, path: Path) -> dict[str, list[Row]]:
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, cwd=root, timeout=_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(msg(_TOO_LARGE), path) from None
    if isinstance(answer := pickle.loads(done.stdout), dict):
        return answer
    raise InputError(answer, path)


def _main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # it is lower already, or this is macOS
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        sheets = sheets_in(sys.stdin.buffer.read(), Path())
        kept = {name: [row for row in rows if any(row[1])] for name, rows in sheets.items()}
        pickle.dump(kept, sys.stdout.buffer)
    except InputError as error:
        pickle.dump(error.reason, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
