"""Recognising a documented wrong approach by what it prints."""

import re
from collections.abc import Iterable
from functools import partial

from msgspec import structs

from judge.formats.summary import start_of
from judge.grading.compare import token_digest
from judge.grading.compilation import is_typed_answer, source_to_compile
from judge.grading.language_choice import Choice, choices
from judge.grading.machine import Context
from judge.grading.pool import Once
from judge.grading.submission import judge_submission
from judge.languages.registry import Language, LanguageRegistry
from judge.model import Verdict
from judge.model.policy import Policy
from judge.model.problem import Kind, Problem
from judge.model.result import Diagnosis, Result
from judge.model.submission import Submission


class Diagnoser:
    """Judges each wrong approach at most once."""

    def __init__(self) -> None:
        self._known = Once()

    def diagnosed(self, context: Context, submission: Submission, result: Result) -> Result:
        problem = context.problem
        if submission.is_example and submission.expectation.why:
            own = _documentation(submission)
            holds = result.as_expected and result.verdict not in (Verdict.AC, Verdict.SKIP)
            return structs.replace(result, documented=own, diagnosis=own if holds else None)
        if result.verdict is Verdict.JE or not any(test.output_digest for test in result.tests):
            return result
        plain = structs.replace(context, policy=Policy(fresh=context.policy.fresh))
        for approach in documented(problem, Verdict.WA):
            key = (problem.folder, problem.limits, approach.name)
            judge = partial(judge_submission, plain, approach)
            if (output := _documented_answer(problem, approach)) is not None:
                matches = result.tests[0].output_digest == token_digest([output.encode()])
            else:
                matches = fail_alike(result, self._known.get(key, judge, lasts=_was_judged))
            if matches:
                found = self._known.get((*key, "why"), partial(diagnosis_of, problem, approach))
                return structs.replace(result, diagnosis=found)
        return result


def fail_alike(one: Result, other: Result) -> bool:
    """Whether they print the same wrong outputs, on the same tests."""
    pairs = zip(one.tests, other.tests, strict=False)
    both_ran = [(a, b) for a, b in pairs if Verdict.SKIP not in (a.verdict, b.verdict)]
    same = all((a.verdict, a.output_digest) == (b.verdict, b.output_digest) for a, b in both_ran)
    return same and any(a.output_digest for a, _ in both_ran)


def _was_judged(result: Result) -> bool:
    return result.verdict is not Verdict.JE


def documented(problem: Problem, verdict: Verdict) -> list[Submission]:
    wrong = (each for each in problem.solutions if each.expectation.why)
    return [each for each in wrong if verdict in each.expectation.verdicts]


def diagnosis_of(problem: Problem, approach: Submission) -> Diagnosis:
    found = _documentation(approach)
    return structs.replace(found, quotes_a_test=_quotes_a_test(problem, found.counterexample))


def _documented_answer(problem: Problem, approach: Submission) -> str | None:
    return approach.expectation.output if problem.kind is Kind.ANSWER else None


def _documentation(approach: Submission) -> Diagnosis:
    return Diagnosis(approach.name, approach.expectation.why, approach.expectation.counterexample)


def _quotes_a_test(problem: Problem, counterexample: str) -> bool:
    """Any text holds a one-digit input by chance, so that counts only on its own."""
    words = " ".join(counterexample.split())
    for test in problem.tests if words else ():
        if test.input and not test.sample and test.input.stat().st_size <= 8 * len(counterexample):
            given = " ".join(start_of(problem, test.input).split())
            pattern = rf"(?<!\w){re.escape(given)}(?!\w)"
            if given == words or (len(given) > 1 and re.search(pattern, words, re.ASCII)):
                return True
    return False


def languages_needed(
    languages: LanguageRegistry, problem: Problem, submission: Submission, explaining: bool
) -> tuple[set[Language], set[Language]]:
    """Those that its verdict needs, and those that PyPy's speed or an explanation does."""

    def of(solution: Submission) -> list[Choice]:
        if is_typed_answer(problem, solution):
            return []
        source = source_to_compile(problem, solution.source, languages)
        return choices(languages, problem, source, solution.is_example)

    def defined(built: Iterable[Language]) -> set[Language]:
        return set(filter(None, (languages.named(each.id) for each in built)))

    # Of several ways to build one language, only the last must be there.
    own = {each.written_in: each.built_as for each in of(submission)}
    tools = (each for tool in problem.verdict_tools for each in languages.candidates(tool.source))
    wrong = documented(problem, Verdict.WA)
    to_run = [each for each in wrong if _documented_answer(problem, each) is None]
    to_run += problem.solutions if explaining else ()
    helpful = (each.built_as for solution in (submission, *to_run) for each in of(solution))
    return defined([*own.values(), *tools]), defined(helpful)
