"""Explains a served contest's failures, once contestants may see that. The latest goes first."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import NamedTuple

from msgspec import structs

from judge.backends.batch import not_explained
from judge.backends.interface import Backend, Invocation
from judge.contest.loaded import LoadedContest
from judge.contest.records import SubmissionRow
from judge.contest.store import ContestStore
from judge.contest.visibility import shows_explanations
from judge.model.explanation import Explanation
from judge.model.result import Result
from judge.sandbox.run import Cancelled

# Few, so that they never fill the places that a worker keeps for judging.
_AT_ONCE = 4


class Job(NamedTuple):
    row: SubmissionRow
    loaded: LoadedContest
    future: Future[Result]


class ExplanationQueue:
    def __init__(self, call: Invocation, store: ContestStore, backend: Backend):
        self.started: dict[int, Job] = {}  # by submission
        self._call, self._store, self._backend = call, store, backend

    def step(self, loaded: LoadedContest, on_done: Callable[[], None]) -> None:
        """Stores those that have ended, and starts what there is room for."""
        for job in [each for each in self.started.values() if each.future.done()]:
            del self.started[job.row.id]
            self._finish(job)
        room = min(_AT_ONCE, self._backend.capacity) - len(self.started)
        if room <= 0 or not shows_explanations(loaded.contest, time.time()):
            return
        policy = structs.replace(self._call.policy, fresh=False)
        for row in self._store.unexplained([*self.started], [*loaded.problems], room):
            if result := self._store.result(row.id):
                problem, submission = loaded.problems[row.problem], self._store.handed_in(row)
                future = self._backend.explain(problem, submission, result, policy)
                self.started[row.id] = Job(row, loaded, future)
                future.add_done_callback(lambda _: on_done())

    def _finish(self, job: Job) -> None:
        try:
            result: Result | None = job.future.result()
        except (Cancelled, CancelledError):
            return
        except Exception as error:  # whatever it is, the verdict stands
            self._call.observer.warn(not_explained(f"#{job.row.id}", error))
            judged = self._store.result(job.row.id)
            result = judged and structs.replace(judged, explanation=Explanation())
        if result:
            self._store.record_explanation(job.row, result)
