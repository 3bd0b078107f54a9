"""The progress bar."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from msgspec import structs

from judge.backends.interface import Invocation
from judge.cli.terminal import Terminal
from judge.model import N_, Observer, msg, say
from judge.model.report import Report

# A quick command ends before the bar, or the library that draws it, is needed.
_DELAY_SECONDS = 0.3


class _Bar(threading.Thread):
    def __init__(self, label: str, left: str):
        super().__init__(daemon=True)
        self.finished = threading.Event()
        self._label, self._left = label, left
        self._lock = threading.Lock()
        self._total = 0
        self._done = 0.0

    def expect(self, total: int) -> None:
        self._total = total

    def advance(self, amount: float) -> None:
        with self._lock:
            self._done += amount

    def run(self) -> None:
        if self.finished.wait(_DELAY_SECONDS):
            return
        from rich import progress
        from rich.console import Console

        counts = progress.BarColumn(), progress.MofNCompleteColumn()
        columns = self._label, *counts, progress.TimeRemainingColumn(compact=True), self._left
        with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=None)
            while not self.finished.wait(0.05):
                bar.update(task, total=self._total or None, completed=self._done + 1e-6)


@contextmanager
def with_progress(call: Invocation, terminal: Terminal, label: str) -> Iterator[Invocation]:
    """The bar goes away before any verdict is printed."""
    bar = _Bar(*(say(msg(each), terminal.locale) for each in (label, N_("left"))))
    with ExitStack() as stack:
        if sys.stderr.isatty() and sys.stdout.isatty():
            bar.start()
            stack.callback(bar.join)
            stack.callback(bar.finished.set)

        def judged(report: Report) -> None:
            stack.close()
            call.observer.judged(report)

        observer = Observer(terminal.warn, bar.expect, bar.advance, judged)
        yield structs.replace(call, observer=observer)
