"""Choosing a backend, and judging many submissions on it."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from judge.backends.interface import Backend, Invocation
from judge.backends.local import local_backend
from judge.grading.time_limit import margin_warning
from judge.model import InputError, Text, located, missing_extra, msg, text_of
from judge.model.problem import Problem
from judge.model.result import Result
from judge.model.submission import Submission

Assignment = tuple[Problem, Sequence[Submission]]
T = TypeVar("T")

_INTERRUPT_SECONDS = 0.5


def judge_all(
    backend: Backend, assignments: Sequence[Assignment], call: Invocation
) -> tuple[list[Problem], list[Result]]:
    """The problems with their time limits, and the results in the order of the submissions."""
    observer = call.observer
    observer.expect(sum(len(submissions) for _, submissions in assignments))
    prepared = [backend.prepare(problem, call.policy) for problem, _ in assignments]
    pending = []
    for (as_read, submissions), future in zip(assignments, prepared, strict=True):
        problem = _awaited(future)
        for warning in problem.warnings[len(as_read.warnings) :]:
            observer.warn(warning)
        pending += [(problem, e, _start(backend, problem, e, call)) for e in submissions]
    results = []
    for problem, submission, judged in pending:
        results.append(structs.replace(_awaited(judged), sources=submission.source.as_text()))
        if margin := margin_warning(problem, submission, results[-1]):
            observer.warn(margin)
    return [future.result() for future in prepared], results


def explain_all(
    backend: Backend,
    assignments: Sequence[Assignment],
    results: Sequence[Result],
    call: Invocation,
) -> list[Result]:
    """`results` are as `judge_all` gave them. One that cannot be explained stays as it is."""
    judged = ((problem, each) for problem, submissions in assignments for each in submissions)
    pending = {
        index: backend.explain(problem, submission, result, call.policy)
        for index, ((problem, submission), result) in enumerate(zip(judged, results, strict=True))
        if result.can_be_explained
    }
    call.observer.expect(len(results) + len(pending))
    explained = list(results)
    for index, future in pending.items():
        try:
            explained[index] = _awaited(future)
        except Exception as error:  # whatever it is, the verdict stands
            call.observer.warn(not_explained(results[index].solution, error))
        call.observer.advance(1)
    return explained


def _awaited(future: Future[T]) -> T:
    """Python misses a Ctrl-C that comes just before a wait begins, until that wait ends."""
    while not future.done():
        wait([future], _INTERRUPT_SECONDS)
    return future.result()


def not_explained(name: object, error: Exception) -> Text:
    return located(name, msg("the failure could not be explained: {0}", text_of(error)))


def _start(
    backend: Backend, problem: Problem, submission: Submission, call: Invocation
) -> Future[Result]:
    step = 1 / (len(problem.tests) + 1)
    steps: list[float] = []

    def on_test() -> None:
        steps.append(step)
        call.observer.advance(step)

    future = backend.submit(problem, submission, call.policy, on_test)
    future.add_done_callback(lambda _: call.observer.advance(1 - sum(steps)))
    return future


def open_backend(
    call: Invocation, hidden: Iterable[Path], wait: bool = False
) -> AbstractContextManager[Backend]:
    """With `wait`, a submission waits for a missing broker or worker instead of failing."""
    if call.broker is None:
        return local_backend(call, hidden, trusted=False)
    if call.level.wanted:
        raise InputError(msg("with --broker, the workers do the confining: give --sandbox to them"))
    with missing_extra("cluster"):
        from judge.backends.cluster.sender import ClusterBackend
    return closing(ClusterBackend(call, wait))
