"""The counterexamples that `refute` has found, kept for later reports on the same program."""

from collections.abc import Iterable, Iterator

import msgspec

from judge.grading.machine import Context, Machine
from judge.model.evidence import Counterexample, Search
from judge.model.problem import Problem
from judge.model.submission import Submission
from judge.storage.cache import digest_of


def remember(context: Context, submission: Submission, found: Counterexample) -> None:
    found = msgspec.structs.replace(found, saved_as=None)
    context.machine.results.files.put(
        key_for(context.problem, submission), msgspec.msgpack.encode(found)
    )


def recall(machine: Machine, problem: Problem, submitted: Iterable[Submission]) -> Iterator[Search]:
    for each in submitted if problem.generator or problem.validators or problem.plan else ():
        if data := machine.results.files.get(key_for(problem, each)):
            found = msgspec.msgpack.decode(data, type=Counterexample)
            yield Search(problem.id, each.name, 0, found)


def key_for(problem: Problem, submission: Submission) -> str:
    """A change to anything that decides what is right makes the counterexample unknown again."""
    accepted = [each.source for each in problem.solutions if not each.expectation.why]
    tools = (problem.checkers, problem.interactor, problem.validators, problem.template)
    deciders = (submission.source, accepted, tools, problem.limits, problem.comparison)
    return digest_of(b"counterexample", msgspec.msgpack.encode(deciders))
