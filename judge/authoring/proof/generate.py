"""Writing tests from a problem's generator."""

import random
from dataclasses import dataclass

from msgspec import structs

from judge.authoring.proof.contender import accepted_solutions
from judge.authoring.proof.generator import Case, Generator, Request, running_generator
from judge.authoring.proof.new_tests import Ledger, TestFolder
from judge.authoring.proof.oracle import Oracle
from judge.authoring.proof.session import session
from judge.errors import InputError
from judge.grading.batch import Observer
from judge.grading.engine import Engine
from judge.operations import Settings
from judge.problem.model import Problem
from judge.text import counted
from judge.workspace import Workspace

_TRIES_PER_TEST = 20


@dataclass(frozen=True)
class Order:
    count: int
    seed: int
    max_size: int | None
    reference: str | None
    group: str | None


def generate(
    workspace: Workspace, name: str, order: Order, settings: Settings, observer: Observer
) -> str:
    """Returns a line that says what was written."""
    with session(workspace, name, settings, observer, writing=True, unfinished=True) as opened:
        engine, problem = opened
        if problem.generator is None:
            message = "there is no generator.py; `judge new ID --kind program` shows one"
            raise InputError(message, problem.folder)
        return engine.start(_generate, engine, problem, order, observer).result()


def _generate(engine: Engine, problem: Problem, order: Order, observer: Observer) -> str:
    folder = TestFolder(problem, order.group)
    ledger = Ledger(problem, folder)
    reference = order.reference or next((each.name for each in accepted_solutions(problem)), None)
    prefix = f"{folder.prefix}seed{order.seed}-"
    replaceable = set(ledger.untouched(prefix))
    # What was generated earlier may be out of date, so it does not vouch for the solutions.
    trusted = tuple(test for test in problem.tests if not ledger.is_untouched(test.name))
    oracle = Oracle(engine, structs.replace(problem, tests=trusted), reference)
    with running_generator(engine, problem) as generator:
        cases = _distinct_cases(generator, order)
    if len(cases) < order.count:
        observer.warn(f"the generator gave only {counted(len(cases), 'different input')}")
    observer.expect(len(cases))
    answers: dict[bytes, bytes] = {}

    def answer(case: Case) -> None:
        oracle.confirm(case.text, engine.cancelled)
        answers[case.text] = oracle.answer(case.text, engine.cancelled)
        observer.advance(1)

    engine.spread(cases, answer)
    written = 0
    try:
        for number, case in enumerate(cases, 1):
            name = f"{prefix}{number}"
            if name not in replaceable and folder.is_taken(name):
                observer.warn(f"{folder.paths(name)[0]}: kept, as it was written or edited by hand")
                continue
            folder.write(name, case.text, answers[case.text])
            ledger.record(name, case.request.size, oracle.reference.name)
            replaceable.discard(name)
            written += 1
        for name in replaceable:
            ledger.remove(name)
    finally:
        ledger.save()
    place = problem.folder / "tests" / f"{prefix}*"
    checked = "validated and " if problem.validators else ""
    origin = f"{checked}answered by {oracle.reference.name}"
    return f"Wrote {counted(written, 'test')} as {place}, {origin}."


def _distinct_cases(generator: Generator, order: Order) -> list[Case]:
    """Sizes grow by a constant factor, up to the largest."""
    largest = min(order.max_size or generator.largest_size, generator.largest_size)
    seeds = random.Random(order.seed)
    cases: dict[bytes, Case] = {}
    for number in range(1, order.count + 1):
        size = largest if number == order.count else round(largest ** (number / order.count))
        for repeat in range(_TRIES_PER_TEST):
            request = Request(min(size + repeat // 2, largest), seeds.getrandbits(48))
            case = generator.case(request)
            if case and cases.setdefault(case.text, case) is case:
                break
    return list(cases.values())
