"""Judges and explains the submissions of all contests. The database is the queue of all servers."""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, suppress
from typing import NamedTuple

from msgspec import structs

from judge.backends.batch import not_explained
from judge.backends.interface import Backend, Invocation
from judge.contest.claims import RENEWAL_SECONDS, Claims, OtherServer, Problems, Work
from judge.contest.database import Database, DatabaseError
from judge.contest.loaded import LoadedContest
from judge.contest.records import SubmissionRow
from judge.contest.store import ContestStore
from judge.contest.visibility import shows_explanations
from judge.grading.submission import unjudged
from judge.model import Text, Verdict, msg, text_of
from judge.model.contest import ScoringRule
from judge.model.explanation import Explanation
from judge.model.policy import Policy
from judge.model.result import Result
from judge.model.submission import Submission
from judge.sandbox.run import Cancelled

_PAUSE_SECONDS = 3
_LOOK_SECONDS = 0.25  # for what other servers have stored
_CONTESTANTS_AT_ONCE = 64
# Few, so that they never fill the places that a worker keeps for judging.
_EXPLANATIONS_AT_ONCE = 4


class _Job(NamedTuple):
    row: SubmissionRow
    loaded: LoadedContest
    submission: Submission
    future: Future[Result]


class SubmissionQueue(threading.Thread):
    """Starts one submission of each contestant, so that the backend shares itself between them."""

    def __init__(
        self,
        call: Invocation,
        database: Database,
        backend: Backend,
        contests: Callable[[], Mapping[str, LoadedContest]],
    ):
        super().__init__(name="queue", daemon=True)
        self.claims = Claims(database, call.workspace.contest_name, backend.capacity)
        self.claims.renew()
        self._database, self._backend, self._contests = database, backend, contests
        self._policy, self._warn = call.policy, call.observer.warn
        self._jobs: dict[tuple[Work, int], _Job] = {}  # by work and submission
        self._delays: dict[tuple[Work, int], Text] = {}  # as the database has them
        self._retired: list[ExitStack] = []
        self._reported: set[Text] = set()
        self._woken, self._stopping = threading.Event(), threading.Event()

    def retire(self, files: ExitStack) -> None:
        """Call this once a contest's files have been replaced. They go when no job uses them."""
        self._retired.append(files)
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping.set()
        self.wake()
        self.join()

    def run(self) -> None:
        # A thread of its own, as a step may wait for files to be read.
        renewing = threading.Thread(target=self._keep_claims, name="claims", daemon=True)
        renewing.start()
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                self.step()
                self._woken.wait(_LOOK_SECONDS)
            except Exception as error:  # such as a full disk; the submission is still waiting
                self._warn(msg("judging is held up: {0}", text_of(error)))
                self._stopping.wait(_PAUSE_SECONDS)
        renewing.join()
        with suppress(DatabaseError):  # then they lapse
            self.claims.leave()

    def _keep_claims(self) -> None:
        while not self._stopping.wait(RENEWAL_SECONDS):
            with suppress(DatabaseError):  # the queue reports it
                self.claims.renew()
                self.report_stuck()

    def report_stuck(self) -> None:
        reasons = set(self.claims.without_server().values())
        for reason in reasons - self._reported:
            self._warn(msg("submissions are waiting: {0}", reason))
        self._reported = reasons

    def step(self) -> None:
        """Stores what has ended, and starts what there is room for."""
        for (work, id_), job in [each for each in self._jobs.items() if each[1].future.done()]:
            # If this fails, the job stays, and its result is stored by a later step.
            self._store(work, job)
            del self._jobs[work, id_]
            self.claims.release(work, id_)
        for old in set(self._retired) - {job.loaded.files for job in self._jobs.values()}:
            self._retired.remove(old)
            old.close()
        self._note_delays()
        contests, capacity = self._contests(), self._backend.capacity
        self.claims.offer(problems := _problems_of(contests))
        most = _most_at_once(capacity, self.claims.others())
        self._take(Work.NEW, problems, most - self._count(Work.NEW))
        # One more than can run, so that no thread idles while a result is being stored.
        self._take(Work.REJUDGING, problems, capacity + 1 - self._count(Work.NEW, Work.REJUDGING))
        now = time.time()
        shown = {name: e for name, e in contests.items() if shows_explanations(e.contest, now)}
        room = min(_EXPLANATIONS_AT_ONCE, capacity) - self._count(Work.EXPLAINING)
        self._take(Work.EXPLAINING, _problems_of(shown), room)

    def _count(self, *works: Work) -> int:
        return sum(key[0] in works and key not in self._delays for key in self._jobs)

    def _note_delays(self) -> None:
        reasons = self._backend.delays.copy()
        judging = ((key, job) for key, job in self._jobs.items() if key[0] is not Work.EXPLAINING)
        delays = {key: reasons[job.future] for key, job in judging if job.future in reasons}
        if changed := {key for key, _ in delays.items() ^ self._delays.items()}:
            self.claims.note_delays({key: delays.get(key) for key in changed})
            self._delays = delays

    def _take(self, work: Work, problems: Problems, count: int) -> None:
        if not (rows := self.claims.take(work, problems, count)):
            return
        try:
            # Asked after claiming, so that the files are those of the rejudging that was claimed.
            contests = self._contests()
            for row in rows:
                if (loaded := contests.get(row.contest)) and row.problem in loaded.problems:
                    self._start(work, row, loaded)
        finally:
            for row in rows:
                if (work, row.id) not in self._jobs:
                    self.claims.release(work, row.id)

    def _start(self, work: Work, row: SubmissionRow, loaded: LoadedContest) -> None:
        store, problem = ContestStore(self._database, row.contest), loaded.problems[row.problem]
        submission = store.handed_in(row)
        if work is not Work.EXPLAINING:
            policy = _policy_for(row, loaded.contest.rule, self._policy)
            future = self._backend.submit(problem, submission, policy, lambda: None)
        elif result := store.result(row.id):
            policy = structs.replace(self._policy, fresh=False)
            future = self._backend.explain(problem, submission, result, policy)
        else:
            return
        self._jobs[work, row.id] = _Job(row, loaded, submission, future)
        future.add_done_callback(lambda _: self.wake())

    def _store(self, work: Work, job: _Job) -> None:
        store = ContestStore(self._database, job.row.contest)
        if job.future.cancelled() or isinstance(job.future.exception(), Cancelled | CancelledError):
            return
        if work is Work.EXPLAINING:
            self._store_explanation(store, job)
        else:
            self._store_result(store, job)

    def _store_result(self, store: ContestStore, job: _Job) -> None:
        try:
            result = job.future.result()
        except Exception as error:
            problem = job.loaded.problems[job.row.problem]
            result = unjudged(problem, job.submission, Verdict.JE, text_of(error))
        store.record(job.row, result, self._backend.sandbox)
        if result.verdict in (Verdict.JE, Verdict.SKIP):
            self._warn(msg("submission {0}: {1}: {2}", job.row.id, result.verdict, result.message))

    def _store_explanation(self, store: ContestStore, job: _Job) -> None:
        try:
            result: Result | None = job.future.result()
        except Exception as error:  # whatever it is, the verdict stands
            self._warn(not_explained(f"#{job.row.id}", error))
            judged = store.result(job.row.id)
            result = judged and structs.replace(judged, explanation=Explanation())
        if result:
            store.record_explanation(job.row, result)


def _problems_of(contests: Mapping[str, LoadedContest]) -> Problems:
    return {(name, id_) for name, loaded in contests.items() for id_ in loaded.problems}


def _most_at_once(capacity: int, others: list[OtherServer]) -> int:
    """Starting more than can run lets the quick pass the slow, but other servers go without."""
    if not others:
        return max(_CONTESTANTS_AT_ONCE, capacity)
    return capacity if any(each.running < each.capacity for each in others) else 2 * capacity


def _policy_for(row: SubmissionRow, rule: ScoringRule, given: Policy) -> Policy:
    """In practice, the later tests still tell a contestant something."""
    rule = ScoringRule.PRACTICE if row.late else rule
    return structs.replace(
        given,
        score_counts=rule is not ScoringRule.ICPC,
        stop_early=rule is not ScoringRule.PRACTICE,
        awaited=not row.rejudgings,
        fresh=given.fresh or row.rejudgings > 0,
    )
