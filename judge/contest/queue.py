"""Judges the waiting submissions. The database is the queue, so a kill loses none."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from msgspec import structs

from judge.backends.interface import Backend, Invocation
from judge.contest.explanations import ExplanationQueue, Job
from judge.contest.loaded import LoadedContest
from judge.contest.records import SubmissionRow
from judge.contest.store import ContestStore
from judge.grading.submission import unjudged
from judge.model import Text, Verdict, msg, text_of
from judge.model.contest import ScoringRule
from judge.model.policy import Policy
from judge.model.submission import Submission
from judge.sandbox.run import Cancelled

_PAUSE_SECONDS = 3
_CONTESTANTS_AT_ONCE = 64


class SubmissionQueue(threading.Thread):
    """Starts one submission of each contestant, so that the backend shares itself between them."""

    def __init__(
        self,
        call: Invocation,
        store: ContestStore,
        backend: Backend,
        loaded: Callable[[], LoadedContest],
    ):
        super().__init__(name="queue", daemon=True)
        self.started: dict[int, Job] = {}  # by submission
        self._explanations = ExplanationQueue(call, store, backend)
        self._store = store
        self._backend = backend
        self._policy = call.policy
        self._loaded = loaded
        self._retired: list[LoadedContest] = []
        self._warn = call.observer.warn
        self._without_problem: dict[int, Text] = {}
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._stopping = False

    def delays(self) -> dict[int, Text]:
        """The submissions that cannot be judged just now, and why."""
        reasons = self._backend.delays.copy()
        started = self.started.copy().items() if reasons else ()
        delayed = {id_: reasons[job.future] for id_, job in started if job.future in reasons}
        return self._without_problem | delayed

    def retire(self, old: LoadedContest) -> None:
        """Call this once it has been replaced. Its files go when no job uses them."""

        def retire() -> None:
            self._retired.append(old)
            self._without_problem = {}

        self._events.put(retire)

    def wake(self) -> None:
        self._events.put(lambda: None)

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self.join()

    def run(self) -> None:
        while not self._stopping:
            try:
                self.step(timeout=1)
            except Exception as error:  # such as a full disk; the submission is still waiting
                self._warn(msg("judging is held up: {0}", text_of(error)))
                time.sleep(_PAUSE_SECONDS)

    def step(self, timeout: float) -> None:
        """Starts what there is room for, and stores a result if one comes in time."""
        delays = self._backend.delays.copy()
        active = [job.row for job in self.started.values() if job.future not in delays]
        busy = [row.account for row in active if not row.rejudgings]
        room = max(_CONTESTANTS_AT_ONCE, self._backend.capacity) - len(busy)
        for row in self._store.first_of_each(self._taken(), busy, room):
            self._start(row)
            active.append(row)
        # One more than can run, so that no thread idles while a result is being stored.
        if (room := self._backend.capacity + 1 - len(active)) > 0:
            for row in self._store.to_rejudge(self._taken(), room):
                self._start(row)
        self._explanations.step(self._loaded(), self.wake)
        with suppress(Empty):
            self._events.get(timeout=timeout)()
        jobs = *self.started.values(), *self._explanations.started.values()
        for old in set(self._retired) - {job.loaded for job in jobs}:
            self._retired.remove(old)
            old.files.close()

    def _taken(self) -> list[int]:
        return [*self.started, *self._without_problem]

    def _start(self, row: SubmissionRow) -> None:
        loaded = self._loaded()
        if (problem := loaded.problems.get(row.problem)) is None:
            reason = msg("{0} is no longer in the contest", row.problem)
            if reason not in self._without_problem.values():
                self._warn(msg("submissions are waiting: {0}", reason))
            self._without_problem[row.id] = reason
            return self.wake()
        submission = self._store.handed_in(row)
        policy = _policy_for(row, loaded.contest.rule, self._policy)
        future = self._backend.submit(problem, submission, policy, lambda: None)
        self.started[row.id] = job = Job(row, loaded, future)
        future.add_done_callback(lambda _: self._events.put(partial(self._finish, job, submission)))
        return None

    def _finish(self, job: Job, submission: Submission) -> None:
        row, problem = job.row, job.loaded.problems[job.row.problem]
        try:
            result = self.started.pop(row.id).future.result()
        except (Cancelled, CancelledError):
            return
        except Exception as error:
            result = unjudged(problem, submission, Verdict.JE, text_of(error))
        self._store.record(row, result, self._backend.sandbox)
        if result.verdict in (Verdict.JE, Verdict.SKIP):
            self._warn(msg("submission {0}: {1}: {2}", row.id, result.verdict, result.message))


def _policy_for(row: SubmissionRow, rule: ScoringRule, given: Policy) -> Policy:
    """In practice, the later tests still tell a contestant something."""
    return structs.replace(
        given,
        score_counts=rule is not ScoringRule.ICPC,
        stop_early=rule is not ScoringRule.PRACTICE,
        awaited=not row.rejudgings,
        fresh=given.fresh or row.rejudgings > 0,
    )
