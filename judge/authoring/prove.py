"""`judge generate`, `judge refute` and `judge audit`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import structs

from judge.backends.batch import judge_all
from judge.backends.interface import Backend, Invocation
from judge.backends.local import LocalBackend, local_backend
from judge.grading.compilation import check_fit
from judge.grading.machine import Context
from judge.grading.tools import ToolMissingError
from judge.model import N_, InputError, Observer, Text, Verdict, failing_as, msg
from judge.model.encoding import readable_path
from judge.model.problem import Kind, Problem
from judge.model.report import AuditReport, RefuteReport
from judge.model.submission import Submission
from judge.proving.audit import audit_problem
from judge.proving.generate import GenerateOptions, generate_tests
from judge.proving.refute import refute_all
from judge.proving.search import SearchOptions
from judge.storage.sources import read_source
from judge.storage.writing import keep_out_of_git, locked


@contextmanager
def _opened(
    call: Invocation, name: str, writes: bool, hidden: Iterable[Path] = (), unfinished: bool = False
) -> Iterator[tuple[LocalBackend, Problem]]:
    """Proving runs programs on inputs that exist only here, so it needs the local backend."""
    with call.workspace.open(name, unfinished) as problem:
        if writes and (archive := problem.archive):
            raise InputError(
                msg("tests cannot be added to this file; use `judge import` first"), archive
            )
        call.workspace.points_of(problem)  # raises if contest.yaml has a mistake
        for warning in problem.warnings:
            call.observer.warn(warning)
        try:
            with local_backend(call, [problem.folder, *hidden]) as backend:
                yield backend, problem
        except ToolMissingError as error:
            raise InputError(error.reason, problem.folder) from None


def generate(call: Invocation, name: str, options: GenerateOptions) -> Text:
    state = call.workspace.state
    with failing_as(N_("cannot create it: {0}"), state):
        (lock := state / "generating").mkdir(parents=True, exist_ok=True)
        keep_out_of_git(state)
    # One at a time, as each works from the manifest that it has read.
    with locked(lock), _opened(call, name, writes=True, unfinished=True) as (backend, problem):
        context = Context(backend.machine, problem, call.policy)
        return backend.machine.pool.start(generate_tests, context, options, call.observer).result()


def refute(call: Invocation, name: str, file: str | None, options: SearchOptions) -> RefuteReport:
    hidden = [Path(file).absolute().parent] if file else []
    with _opened(call, name, options.save, hidden) as (backend, problem):
        if problem.kind is Kind.ANSWER:
            why = msg("{0} is an answer puzzle, which has no input to search for", problem.id)
            raise InputError(msg("{0}; `judge submit` explains a known wrong answer", why))
        suspects = [_named(backend, problem, file)] if file else _wrong_approaches(problem)
        problem = backend.prepare(problem, call.policy).result()
        context = Context(backend.machine, problem, call.policy)
        work = backend.machine.pool.start(refute_all, context, suspects, options, call.observer)
        searches, errors = work.result()
        summaries = call.workspace.summarise([problem])
        return RefuteReport(backend.sandbox, summaries, errors=errors, searches=searches)


def audit(call: Invocation, name: str, options: SearchOptions) -> AuditReport:
    with _opened(call, name, options.save) as (backend, problem):
        quiet = structs.replace(call, observer=Observer(call.observer.warn))
        problems, results = judge_all(backend, [(problem, problem.solutions)], quiet)
        context = Context(backend.machine, problems[0], call.policy)
        work = backend.machine.pool.start(audit_problem, context, results, options, call.observer)
        found, errors = work.result()
        summaries, errors = call.workspace.summarise(problems), [*problem.errors, *errors]
        return AuditReport(backend.sandbox, summaries, results, errors, audit=found)


def _named(backend: Backend, problem: Problem, file: str) -> Submission:
    own = [each for each in problem.solutions if each.name == file]
    if own and not Path(file).exists():
        return own[0]
    submission = Submission(readable_path(file), read_source(Path(file)))
    check_fit(problem, submission, backend.languages)
    return submission


def _wrong_approaches(problem: Problem) -> list[Submission]:
    """The slow ones come last, to get whatever time the others leave."""
    wrong = [each for each in problem.solutions if Verdict.AC not in each.expectation.verdicts]
    wrong = [each for each in wrong if set(each.expectation.verdicts) - {Verdict.CE}]
    if not wrong:
        message = msg("it documents no wrong approach; name a FILE to refute")
        raise InputError(message, problem.folder)
    return sorted(wrong, key=lambda each: each.expectation.verdicts == (Verdict.TLE,))
