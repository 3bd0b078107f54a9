"""Judging on Celery workers. This is the one place that sends a job again.

Celery cannot: over Redis, it does not notice a lost worker until the visibility time-out.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

import msgspec
from celery import states
from msgspec import Struct, field, structs

from judge.backends.cluster.broker import CONNECTION_ERRORS, Broker
from judge.backends.cluster.files import publish
from judge.backends.cluster.protocol import JUDGED, TASK, Job, Reply, language_tag, queue_for
from judge.backends.cluster.registry import WorkerRegistry, Workers, workers_with
from judge.backends.interface import Invocation, UnavailableError
from judge.backends.local import local_backend
from judge.explain.diagnosis import languages_needed
from judge.grading.submission import unjudged
from judge.languages.registry import Language, LanguageRegistry
from judge.model import N_, JudgeError, Text, Verdict, joined, msg, text_of
from judge.model.policy import Policy
from judge.model.problem import Problem
from judge.model.result import Result
from judge.model.submission import Submission
from judge.model.trial import Trial, TrialResult
from judge.sandbox.types import weakest

_IN_FLIGHT = 64
_HIGHEST_PRIORITY, _LOWEST_PRIORITY = 0, 9
_MAX_SENDINGS = 5
_INSPECTION_SECONDS = 0.5
# A job is lost if so many inspections in a row find it neither queued nor running.
_MAX_MISSES = 3
# Workers that were started together with this command may take so long to join.
_JOINING_SECONDS = 5


class _Pending(Struct, eq=False):
    problem: Problem
    submission: Submission
    policy: Policy
    judged: Result | None = None  # the result to explain
    trial: Trial | None = None
    future: Future[Any] = field(default_factory=Future)
    tags: frozenset[str] = frozenset()
    sent_at: float = 0
    sendings: int = 0
    misses: int = 0

    @property
    def order(self) -> Hashable:
        """Jobs for which this is the same leave the broker in the order of their sending."""
        return self.tags, self.policy.awaited


class ClusterBackend:
    """One thread owns the jobs. New jobs, replies and inspections reach it through `_events`."""

    def __init__(self, call: Invocation, wait: bool):
        self.languages = LanguageRegistry(call.workspace.languages_file)
        self.capacity = call.jobs or _IN_FLIGHT
        self.delays: dict[Future[Result], Text] = {}
        self._call, self._wait = call, wait
        self._broker = Broker(f"{call.broker}")
        self._broker.check()
        self._levels: set[str] = set()
        self._published: dict[str, tuple[Problem, str]] = {}
        self._workers: Workers = {}
        self._outage: UnavailableError | None = None
        self._unsent: deque[_Pending] = deque()
        self._delayed: list[_Pending] = []  # until the next inspection
        self._sent: dict[str, _Pending] = {}  # by task id
        self._latest_answered: dict[Hashable, float] = {}  # when it was sent, by its order
        self._events: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._closing = threading.Event()
        self._began = time.monotonic()
        self._owner = threading.Thread(target=self._handle_events, daemon=True)
        self._owner.start()
        for loop in (self._listen, self._inspect):
            threading.Thread(target=loop, daemon=True).start()

    @property
    def sandbox(self) -> str:
        return weakest(self._levels)

    def use_languages(self, languages: LanguageRegistry) -> None:
        self.languages = languages

    def supports(self, language: Language) -> bool:
        return True  # a worker that has it may join at any time

    def prepare(self, problem: Problem, policy: Policy) -> Future[Problem]:
        # One limit and one set of tests must hold for all, so they are made here.
        if problem.limits.seconds is None or any(test.recipe for test in problem.tests):
            with local_backend(structs.replace(self._call, jobs=None), [problem.folder]) as local:
                problem = local.prepare(problem, policy).result()
        try:
            self._published[problem.id] = problem, publish(self._broker.redis, problem)
        except CONNECTION_ERRORS as error:
            raise self._broker.unreachable(error) from None
        done: Future[Problem] = Future()
        done.set_result(problem)
        return done

    def submit(
        self, problem: Problem, submission: Submission, policy: Policy, on_test: Callable[[], None]
    ) -> Future[Result]:
        return self._enqueue(_Pending(problem, submission, policy))

    def try_once(
        self, problem: Problem, submission: Submission, trial: Trial, policy: Policy
    ) -> Future[TrialResult]:
        return self._enqueue(_Pending(problem, submission, policy, trial=trial))

    def explain(
        self, problem: Problem, submission: Submission, result: Result, policy: Policy
    ) -> Future[Result]:
        policy = structs.replace(policy, awaited=False)
        return self._enqueue(_Pending(problem, submission, policy, result))

    def _enqueue(self, job: _Pending) -> Future[Any]:
        self._events.put(partial(self._unsent.append, job))
        return job.future

    def close(self) -> None:
        self._closing.set()
        self._events.put(None)
        self._owner.join()
        with suppress(*CONNECTION_ERRORS):
            for task in list(self._sent):
                self._withdraw(task)

    def _listen(self) -> None:
        """An event that is missed here costs only time: an inspection finds the reply."""
        handlers = {JUDGED: lambda event: self._events.put(partial(self._collect, event["uuid"]))}
        while not self._closing.is_set():
            with suppress(*CONNECTION_ERRORS), self._broker.connection() as connection:
                receiver = self._broker.app.events.Receiver(connection, handlers)
                receiver.connect_max_retries = 1
                receiver.capture(wakeup=False)
            self._closing.wait(_INSPECTION_SECONDS)

    def _inspect(self) -> None:
        registry = WorkerRegistry(self._broker)
        while not self._closing.is_set():
            try:
                self._events.put(partial(self._review, registry.inspect()))
            except CONNECTION_ERRORS as error:
                self._events.put(partial(self._lose_broker, error))
            self._closing.wait(_INSPECTION_SECONDS)

    def _handle_events(self) -> None:
        while (handle := self._events.get()) and not self._closing.is_set():
            try:
                handle()
            except CONNECTION_ERRORS as error:
                self._lose_broker(error)
            while job := next(filter(self._may_send, self._unsent), None):
                self._unsent.remove(job)
                try:
                    self._send(job)
                except CONNECTION_ERRORS as error:
                    self._unsent.appendleft(job)
                    self._lose_broker(error)
                except Exception as error:  # such as a test that can no longer be read
                    self._give_up(job, Verdict.JE, text_of(error))

    def _may_send(self, job: _Pending) -> bool:
        return job.policy.awaited or len(self._sent) < self.capacity

    def _send(self, job: _Pending) -> None:
        if self._outage:
            return self._delay(job, self._outage.reason)
        needed, helpful = languages_needed(
            self.languages, job.problem, job.submission, explaining=bool(job.judged)
        )
        for languages in (needed | helpful, needed):
            job.tags = frozenset(map(language_tag, languages))
            if able := workers_with(job.tags, self._workers):
                break
        else:
            return self._find_no_worker(job, needed)
        if self._published.get(job.problem.id, [None])[0] is not job.problem:
            self._published[job.problem.id] = job.problem, publish(self._broker.redis, job.problem)
        published = self._published[job.problem.id][1]
        message = Job(published, job.submission, job.policy, job.judged, job.trial)
        queue, app = queue_for(job.tags), self._broker.sending
        with self._broker.connection() as connection:
            # A job that needs several languages has a queue of its own, which able workers join.
            if joining := [name for name, state in able.items() if queue not in state.queues]:
                app.control.add_consumer(queue, destination=joining, connection=connection)
            arguments = [msgspec.to_builtins(message)]
            priority = _HIGHEST_PRIORITY if job.policy.awaited else _LOWEST_PRIORITY
            task = app.send_task(
                TASK, arguments, queue=queue, priority=priority, connection=connection
            )
        for state in able.values():
            state.queues.add(queue)
        job.sent_at, job.misses = time.monotonic(), 0
        self._sent[task.id] = job
        self.delays.pop(job.future, None)
        return None

    def _find_no_worker(self, job: _Pending, needed: set[Language]) -> None:
        if time.monotonic() - self._began < _JOINING_SECONDS:
            self._delayed.append(job)
        elif not self._workers:
            text = N_("no worker has joined; start `judge worker --broker {0}`")
            self._delay(job, msg(text, self._broker.name))
        else:
            names = joined(msg(" and "), sorted(each.name for each in needed))
            remedy = msg("start one that has, with the same version of judge and languages.yaml")
            reason = msg("no worker has {0}; {1}", names or msg("this version of judge"), remedy)
            if self._wait:
                self._delay(job, reason)
            else:
                self._give_up(job, Verdict.SKIP, reason)

    def _delay(self, job: _Pending, reason: Text) -> None:
        if not self._wait or job.trial:
            job.future.set_exception(UnavailableError(reason))
            return
        if reason not in self.delays.values():
            self._call.observer.warn(msg("submissions are waiting: {0}", reason))
        self.delays[job.future] = reason
        self._delayed.append(job)

    def _give_up(self, job: _Pending, verdict: Verdict, reason: Text) -> None:
        self.delays.pop(job.future, None)
        if job.judged or job.trial:
            job.future.set_exception(JudgeError(reason))
        else:
            job.future.set_result(unjudged(job.problem, job.submission, verdict, reason))

    def _collect(self, task: str) -> None:
        """Takes the reply to one of our jobs, if it is there."""
        if task not in self._sent or not (stored := self._broker.app.AsyncResult(task)).ready():
            return
        reply = msgspec.convert(stored.result, Reply) if stored.successful() else None
        stored.forget()
        job = self._sent.pop(task)
        self._latest_answered[job.order] = max(job.sent_at, self._latest_answered.get(job.order, 0))
        if reply and (result := reply.result or reply.trial_result):
            self._levels.add(reply.sandbox)
            job.future.set_result(result)
        elif reply and reply.failure:
            self._give_up(job, Verdict.JE, reply.failure)
        else:
            self._published.pop(job.problem.id, None)
            self._resend(job)

    def _review(self, workers: Workers) -> None:
        """Sends again each job that has left its queue, yet has neither a worker nor a reply."""
        self._workers, self._outage = workers, None
        self._requeue([])
        running = {task for state in workers.values() for task in state.tasks}
        for task, job in list(self._sent.items()):
            able = workers_with(job.tags, workers).values()
            state = self._broker.app.AsyncResult(task).state
            overtaken = job.sent_at < self._latest_answered.get(job.order, 0)
            dequeued = state == states.STARTED or overtaken or any(each.idle for each in able)
            job.misses = job.misses + 1 if dequeued and task not in running else 0
            if state in states.READY_STATES:
                self._collect(task)
            elif job.misses >= _MAX_MISSES or not able:
                self._withdraw(task)
                self._resend(job)

    def _withdraw(self, task: str) -> None:
        with self._broker.connection() as connection:
            self._broker.sending.control.revoke(task, connection=connection)
        del self._sent[task]

    def _resend(self, job: _Pending) -> None:
        job.sendings += 1
        if job.sendings < _MAX_SENDINGS:
            self._unsent.appendleft(job)
        else:
            self._give_up(job, Verdict.JE, msg("its worker was lost {0} times", _MAX_SENDINGS))

    def _lose_broker(self, error: Exception) -> None:
        """Redis may come back empty, so every job is sent again then."""
        self._outage = self._broker.unreachable(error)
        self._requeue(list(self._sent.values()))
        self._sent.clear()

    def _requeue(self, jobs: list[_Pending]) -> None:
        self._unsent.extendleft(reversed(jobs + self._delayed))
        self._delayed.clear()
