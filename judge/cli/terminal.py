"""Printing: results go to standard output or a file, and all else to standard error."""

import os
import sys
from pathlib import Path

from judge.model import (
    N_,
    InputError,
    JudgeError,
    Text,
    escape_controls,
    failing_as,
    located,
    msg,
    say,
    text_of,
)

INTERRUPTED = 130


class Terminal:
    def __init__(self, locale: str):
        self.locale = locale

    def warn(self, text: Text) -> None:
        print(self._words(N_("warning: {0}"), text), file=sys.stderr)

    def error(self, text: Text) -> None:
        for line in self._words("{0}", text).split("\n"):
            print(self._words(N_("error: {0}"), line), file=sys.stderr)

    def note(self, text: Text) -> None:
        print(self._words("{0}", text), file=sys.stderr)

    def report_failure(self, error: Exception) -> int:
        """Gives the exit status."""
        if isinstance(error, InputError):
            self.error(text_of(error))
            return 2
        if isinstance(error, JudgeError | OSError):
            self.error(located(msg("the judge failed"), text_of(error)))
        elif os.environ.get("JUDGE_DEBUG"):
            raise error
        else:
            self.error(msg("the judge failed: {0}. Set JUDGE_DEBUG=1 to see where.", repr(error)))
        return 3

    def announce(self, text: Text) -> None:
        emit(self._words("{0}", text) + "\n")

    def _words(self, template: str, text: Text) -> str:
        return escape_controls(say(msg(template, text), self.locale))


def wants_colour() -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not refused


def emit(content: str | bytes, output: Path | None = None) -> None:
    """Text follows the terminal's encoding; bytes, and anything in a file, are UTF-8."""
    if output is not None:
        _write(content.encode(errors="replace") if isinstance(content, str) else content, output)
        return
    with failing_as(N_("cannot write the output: {0}"), None):
        try:
            if isinstance(content, str):
                sys.stdout.write(content)
            else:
                sys.stdout.buffer.write(content)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has closed it, as with `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write(data: bytes, output: Path) -> None:
    from judge.storage.writing import write_atomically

    with failing_as(N_("cannot write it: {0}"), output):
        if output.is_symlink() or (output.exists() and not output.is_file()):
            output.write_bytes(data)
        else:
            write_atomically(output, data)
