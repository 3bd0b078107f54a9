"""The Celery worker: judges jobs on this machine."""

import logging
import os
import signal
import socket
import warnings
from contextlib import suppress
from typing import Any

import msgspec
from celery import signals
from celery.exceptions import SecurityWarning
from kombu.transport import redis
from msgspec import structs

from judge.backends.cluster.broker import CONNECTION_ERRORS, REDIS_ERRORS, Broker
from judge.backends.cluster.files import MissingFileError, ProblemCache, check_names
from judge.backends.cluster.protocol import JUDGED, TASK, Job, Reply, language_tag, queue_for
from judge.backends.interface import Backend, Invocation
from judge.backends.local import local_backend
from judge.model import N_, Warn, located, msg, text_of
from judge.sandbox.run import Cancelled

# A worker holds more jobs than it can run, so that a quick one can pass the slow ones.
_SPARE_JOBS = 16


class _Transport(redis.Transport):
    """Celery 5.7 raises AttributeError if Redis goes away during a job, which would end it."""

    connection_errors = (*redis.Transport.connection_errors, AttributeError)


def work(call: Invocation, announce: Warn) -> None:
    """Returns when it is told to stop."""
    broker = Broker(f"{call.broker}")
    broker.check()
    broker.app.conf.broker_transport = _Transport
    with local_backend(call, [], trusted=False) as backend:
        problems = ProblemCache(broker.redis, call.workspace.state / "cache" / "files")
        languages = list(filter(backend.supports, backend.languages))

        def stop(*_: object) -> None:
            """Celery's own answer to a second Ctrl-C does not work with threads."""
            call.observer.warn(msg("stopping after the running jobs; Ctrl-C again stops at once"))
            signal.signal(signal.SIGINT, lambda *_: os._exit(130))
            signal.raise_signal(signal.SIGTERM)

        def judge(message: Any) -> Any:
            return msgspec.to_builtins(_reply_to(message, backend, problems, call.policy.fresh))

        def say_ready(**_: object) -> None:
            signal.signal(signal.SIGINT, stop)
            names = ", ".join(each.id for each in languages)
            text = N_("Ready on {0}: {1}. Jobs: {2}. Sandbox: {3}.")
            announce(msg(text, broker.name, names, backend.capacity, backend.sandbox))

        broker.app.task(name=TASK, shared=False, after_return=_send_judged)(judge)
        signals.worker_ready.connect(say_ready)
        # Celery's warning about root is for workers that run their jobs unconfined.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        logging.basicConfig(level=logging.ERROR, format="%(levelname)s: %(message)s")
        # Threads, so that the jobs share one scheduler.
        broker.app.Worker(
            hostname=f"judge-{os.urandom(4).hex()}@{socket.gethostname()}",
            pool="threads",
            concurrency=backend.capacity + _SPARE_JOBS,
            queues=[queue_for([]), *(queue_for([language_tag(each)]) for each in languages)],
            loglevel=logging.ERROR,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()


def _send_judged(task: Any, *_: object) -> None:
    with suppress(*CONNECTION_ERRORS):
        task.send_event(JUDGED, retry=False)


def _reply_to(message: Any, backend: Backend, problems: ProblemCache, fresh: bool) -> Reply:
    try:
        job = msgspec.convert(message, Job)
        check_names(job.submission.source.files)
        try:
            problem = problems.problem(job.problem)
        except (MissingFileError, *REDIS_ERRORS):
            return Reply(backend.sandbox)
        policy = structs.replace(job.policy, fresh=fresh or job.policy.fresh)
        if job.trial:
            tried = backend.try_once(problem, job.submission, job.trial, policy)
            return Reply(backend.sandbox, trial_result=tried.result())
        if job.judged:
            future = backend.explain(problem, job.submission, job.judged, policy)
        else:
            future = backend.submit(problem, job.submission, policy, lambda: None)
        return Reply(backend.sandbox, future.result())
    except Cancelled:
        return Reply(backend.sandbox)
    except Exception as error:  # whatever it is, the sender must hear of it
        return Reply(backend.sandbox, failure=located(socket.gethostname(), text_of(error)))
