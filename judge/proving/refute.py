"""Finding the smallest input on which a solution fails."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import takewhile

from msgspec import structs

from judge.grading.machine import Context
from judge.grading.submission import judge_submission
from judge.grading.testcase import Attempt
from judge.grading.validation import input_rejection, rejections_by
from judge.model import InputError, Observer, Text, Verdict, Warn, located, msg, text_of
from judge.model.evidence import Search
from judge.model.problem import Test
from judge.model.submission import Expectation, Submission
from judge.proving import counterexamples
from judge.proving.new_tests import TestSaver
from judge.proving.runnable import RunnableSolution, make_runnable, tests_by_size
from judge.proving.search import (
    Budget,
    Outcome,
    SearchOptions,
    failed_on,
    first_failed_test,
    searcher_for,
)
from judge.sandbox.types import RunResult

_Suspect = tuple[Submission, RunnableSolution]


def refute_all(
    context: Context, suspects: Sequence[Submission], options: SearchOptions, observer: Observer
) -> tuple[list[Search], list[Text]]:
    """A search for each suspect, and the errors that were met."""
    problem = context.problem
    observer.expect(len(suspects))
    saver = TestSaver(problem, options.group, observer.warn) if options.save else None
    runnables = list(_built(context, suspects, observer.warn))
    searches, errors = [], []
    try:
        with ExitStack() as stack:
            searcher = searcher_for(context, stack, options.reference, observer.warn)
            if searcher:
                _warn_if_rejected(context, tests_by_size(problem)[:1], observer.warn)
            deadline = time.monotonic() + options.seconds
            for index, (submission, suspect) in enumerate(runnables):
                on_tests = partial(_smallest_failed_test, context, submission, suspect)
                spare = (deadline - time.monotonic()) / (len(runnables) - index)
                budget = Budget(max(spare, options.seconds / len(runnables)))
                outcome = (
                    searcher.search(suspect, options.seed, budget, on_tests)
                    if searcher
                    else on_tests()
                )
                found = outcome.described()
                if found and not found.test:
                    counterexamples.remember(context, submission, found)
                if saver and searcher:
                    found = saver.saved(outcome, searcher.oracle.validators)
                why = submission.expectation.why
                searches.append(Search(problem.id, suspect.name, outcome.tried, found, why))
                observer.advance(1)
    except InputError as error:
        errors.append(text_of(error))
    return searches, errors


def _warn_if_rejected(context: Context, tests: list[Test], warn: Warn) -> None:
    """A validator that rejects everything would otherwise look like a search without luck."""
    for tool in context.problem.validators:
        for test, why in rejections_by(context, tool, input_rejection, tests).items():
            warn(msg("{0} rejects {1} ({2})", tool.name, msg("test {0}", test.name), why))


def _smallest_failed_test(
    context: Context, submission: Submission, suspect: RunnableSolution
) -> Outcome:
    """Judging runs the tests in parallel, and may have them cached, but keeps no output."""
    tests = tuple(tests_by_size(context.problem))
    policy = structs.replace(context.policy, stop_early=True, score_counts=False)
    plain = structs.replace(context.with_problem(tests=tests, scoring=None), policy=policy)
    unexpected = structs.replace(submission, expectation=Expectation())
    judged = judge_submission(plain, unexpected).tests if tests else ()
    passed = sum(1 for _ in takewhile(lambda each: each.verdict is Verdict.AC, judged))
    if judged[passed:] and (result := judged[passed]).verdict is Verdict.TLE:  # once is enough
        attempt = Attempt(result, b"", doubtful=False, repeatable=True, run=RunResult())
        return failed_on(context.problem, tests[passed], attempt, passed + 1)
    found = first_failed_test(context, suspect, tests[passed:])
    return structs.replace(found, tried=passed + found.tried)


def _built(context: Context, suspects: Sequence[Submission], warn: Warn) -> Iterator[_Suspect]:
    built = context.machine.pool.map(suspects, partial(make_runnable, context))
    for suspect, made in zip(suspects, built, strict=True):
        if isinstance(made, RunnableSolution):
            yield suspect, made
            continue
        reason = located(made.verdict, made.message)
        if len(suspects) == 1:
            raise InputError(msg("it cannot run, so no input is tried: {0}", reason), suspect.name)
        warn(located(suspect.name, msg("not tried: {0}", reason)))
