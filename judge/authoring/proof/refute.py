"""Finding the smallest input on which a solution fails."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from judge.authoring.proof.contender import SHOWN_BYTES, Contender, tests_by_size
from judge.authoring.proof.hunt import Hunt, hunting_ground
from judge.authoring.proof.new_tests import TestFolder
from judge.authoring.proof.oracle import Failure
from judge.authoring.proof.session import session
from judge.encoding import readable_name
from judge.errors import InputError, JudgeError
from judge.evidence import Counterexample, Search
from judge.grading import refutations, timing
from judge.grading.batch import Observer
from judge.grading.engine import Engine
from judge.grading.entrant import Rejected
from judge.operations import Settings, check_fit
from judge.problem.data import clean_start
from judge.problem.model import Kind, Problem, Submission
from judge.problem.summary import summarise
from judge.result import Report
from judge.source import read_source
from judge.verdict import Verdict
from judge.workspace import Workspace


@dataclass(frozen=True)
class Effort:
    seconds: float
    seed: int
    reference: str | None
    save: bool
    group: str | None


def refute(
    workspace: Workspace,
    name: str,
    file: str | None,
    effort: Effort,
    settings: Settings,
    observer: Observer,
) -> Report:
    hidden = [Path(file).absolute().parent] if file else []
    with session(workspace, name, settings, observer, writing=effort.save, hidden=hidden) as opened:
        engine, problem = opened
        if problem.kind is Kind.ANSWER:
            raise InputError(
                f"{problem.id} is an answer puzzle, which has no input to search for; "
                "`judge submit` explains a known wrong answer"
            )
        suspects = [_named(engine, problem, file)] if file else _wrong_approaches(problem)
        return engine.start(_refute, engine, problem, suspects, effort, observer).result()


def _named(engine: Engine, problem: Problem, file: str) -> Submission:
    own = [each for each in problem.solutions if each.name == file]
    if own and not Path(file).exists():
        return own[0]
    submission = Submission(readable_name(file), read_source(Path(file)))
    check_fit(problem, submission, engine.builder.catalogue)
    return submission


def _wrong_approaches(problem: Problem) -> list[Submission]:
    """The slow ones come last, to get whatever time the others leave."""
    wrong = [
        each
        for each in problem.solutions
        if set(each.expectation.verdicts) - {Verdict.CE}
        and Verdict.AC not in each.expectation.verdicts
    ]
    if not wrong:
        raise InputError("it documents no wrong approach; name a FILE to refute", problem.folder)
    return sorted(wrong, key=lambda each: each.expectation.verdicts == (Verdict.TLE,))


def _refute(
    engine: Engine,
    problem: Problem,
    suspects: Sequence[Submission],
    effort: Effort,
    observer: Observer,
) -> Report:
    problem, _ = timing.with_time_limit(engine, problem)
    observer.expect(len(suspects))
    folder = TestFolder(problem, effort.group) if effort.save and problem.generator else None
    if problem.generator is None:
        observer.warn(f"{problem.id} has no generator.py, so only its tests are tried")
    contenders = _built(engine, problem, suspects, observer)
    searches, errors = [], []
    try:
        with hunting_ground(engine, problem, effort.reference) as ground:
            deadline = time.monotonic() + effort.seconds
            for index, (submission, suspect) in enumerate(contenders):
                tried, found = 0, None
                if ground:
                    hunt = Hunt(ground, suspect, effort.seed)
                    spare = (deadline - time.monotonic()) / (len(contenders) - index)
                    hunt.run(max(spare, effort.seconds / len(contenders)))
                    tried, found = hunt.tried, counterexample_of(hunt.failure, hunt.shrunk, folder)
                if found:
                    refutations.remember(engine, problem, submission, found)
                else:
                    passed, found = _smallest_failing_test(engine, problem, suspect)
                    tried += passed + bool(found)
                search = Search(problem=problem.id, solution=suspect.name, tried=tried)
                why = submission.expectation.why
                searches.append(structs.replace(search, counterexample=found, why=why))
                observer.advance(1)
    except InputError as error:
        errors.append(readable_name(str(error)))
    return Report(
        command="refute",
        sandbox=engine.sandbox.level,
        finished_at=time.time(),
        problems=[summarise(problem)],
        results=[],
        searches=searches,
        errors=errors,
    )


def counterexample_of(
    failure: Failure | None, shrunk: bool, folder: TestFolder | None
) -> Counterexample | None:
    """Also saves it as a test, if a folder is given."""
    if failure is None:
        return None
    saved_as = folder.save(failure) if folder else None
    return structs.replace(failure.described(), shrunk=shrunk, saved_as=saved_as)


def _built(
    engine: Engine, problem: Problem, suspects: Sequence[Submission], observer: Observer
) -> list[tuple[Submission, Contender]]:
    built: dict[str, Contender] = {}

    def build(suspect: Submission) -> None:
        try:
            built[suspect.name] = Contender(engine, problem, suspect)
        except Rejected as rejected:
            reason = f"{rejected.verdict}: {rejected.message}"
            if len(suspects) == 1:
                raise InputError(
                    f"it cannot run, so no input is tried: {reason}", suspect.name
                ) from None
            observer.warn(f"{suspect.name}: not tried: {reason}")

    engine.spread(suspects, build)
    return [(each, built[each.name]) for each in suspects if each.name in built]


def _smallest_failing_test(
    engine: Engine, problem: Problem, suspect: Contender
) -> tuple[int, Counterexample | None]:
    """Also how many tests passed before it."""
    for passed, test in enumerate(tests_by_size(problem)):
        attempt = suspect.attempt(test, engine.cancelled)
        if attempt.result.verdict is Verdict.JE:
            raise JudgeError(f"test {test.name}: {attempt.result.message}")
        if attempt.failed:
            given, answer = (clean_start(path, SHOWN_BYTES) for path in (test.input, test.answer))
            failure = Failure(given, answer, attempt)
            return passed, structs.replace(failure.described(), test=test.name)
    return len(problem.tests), None
