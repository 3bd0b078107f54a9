"""Feeding the waiting submissions to the panel. The database is the queue, so a kill loses none."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from queue import Empty, SimpleQueue

from judge.contest.database import Database, Entry
from judge.grading.batch import unjudged
from judge.grading.panel import Panel, UnavailableError
from judge.problem.model import Problem, Submission
from judge.result import Result
from judge.sandbox.run import Cancelled
from judge.source import Source
from judge.verdict import Verdict

_RETRY_SECONDS = 3

_Finished = tuple[Entry, Problem, Submission, Future[Result]]


class Dispatcher(threading.Thread):
    def __init__(
        self,
        database: Database,
        panel: Panel,
        problem_named: Callable[[str], Problem | None],
        warn: Callable[[str], None],
    ):
        super().__init__(name="dispatcher", daemon=True)
        self.running: set[int] = set()
        self.held_up: dict[int, tuple[float, str]] = {}  # when to try again, and why
        self._database = database
        self._panel = panel
        self._problem_named = problem_named
        self._warn = warn
        self._events: SimpleQueue[_Finished | None] = SimpleQueue()
        self._stopping = False

    def wake(self) -> None:
        self._events.put(None)

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self.join()

    def run(self) -> None:
        while not self._stopping:
            try:
                self._start_more()
                if finished := self._events.get(timeout=1):
                    self._finish(*finished)
            except Empty:
                pass
            except Exception as error:  # such as a full disk; the submission is still waiting
                self._warn(f"judging is held up: {error}")
                time.sleep(_RETRY_SECONDS)

    def _start_more(self) -> None:
        # One more than can run, so that no worker idles while a result is being stored.
        most, now = self._panel.capacity + 1, time.monotonic()
        if len(self.running) >= most:
            return
        for entry in self._database.waiting(2 * most + len(self.held_up)):
            due = self.held_up.get(entry.id, (0, ""))[0] <= now
            if due and entry.id not in self.running and len(self.running) < most:
                self._start(entry)

    def _start(self, entry: Entry) -> None:
        problem = self._problem_named(entry.problem)
        if problem is None:
            self._hold_up(entry, f"{entry.problem} is no longer in the contest")
            return
        source = Source({entry.file_name: self._database.source(entry.id)})
        submission = Submission(entry.file_name, source, contestant=entry.contestant)
        future = self._panel.start(problem, submission, fresh=entry.rejudgings > 0)
        self.running.add(entry.id)
        future.add_done_callback(lambda done: self._events.put((entry, problem, submission, done)))

    def _finish(
        self, entry: Entry, problem: Problem, submission: Submission, done: Future[Result]
    ) -> None:
        self.running.discard(entry.id)
        try:
            result = done.result()
        except (Cancelled, CancelledError):
            return
        except UnavailableError as error:
            self._hold_up(entry, str(error))
            return
        except Exception as error:
            result = unjudged(problem, submission, Verdict.JE, str(error))
        self.held_up.pop(entry.id, None)
        self._database.record(entry, result, self._panel.sandbox)
        if result.verdict in (Verdict.JE, Verdict.SKIP):
            self._warn(f"submission {entry.id}: {result.verdict}: {result.message}")

    def _hold_up(self, entry: Entry, reason: str) -> None:
        if all(reason != known for _, known in self.held_up.values()):
            self._warn(f"submissions are waiting: {reason}")
        self.held_up[entry.id] = time.monotonic() + _RETRY_SECONDS, reason
