"""What of another format's validation our own can keep, and where it goes."""

from pathlib import Path

from judge.formats.native.naming import folders_of, safe_name
from judge.formats.native.self_tests import INVALID_INPUTS, OUTPUT_FOLDERS
from judge.formats.search import unused_id
from judge.model.problem import Problem, SelfTest, Subtasks, Test

_Words = tuple[str, ...]


def kept_arguments(problem: Problem) -> dict[str, _Words] | None:
    """The first validator's, by group, with "" for the tests in no listed group.

    None if there is no validator, or if its arguments differ within a group.
    """
    if not problem.validators:
        return None
    scoring = problem.scoring
    listed = {group.name for group in scoring.groups} if isinstance(scoring, Subtasks) else ()
    pairs = {(e.group if e.group in listed else "", _arguments(problem, e)) for e in problem.tests}
    return dict(pairs) if len(dict(pairs)) == len(pairs) else None


def _arguments(problem: Problem, test: Test) -> _Words:
    """Without those that our reader gives every testlib validator."""
    tool = problem.validators[0]
    words = tool.arguments_among(test.validator_arguments) if tool.takes_arguments else ()
    while tool.convention == "testlib" and words[:1] in (("--testset",), ("--group",)):
        words = words[2:]
    return words


def self_test_files(problem: Problem) -> dict[SelfTest, dict[str, Path]]:
    """Only for the cases that would test the same thing afterwards."""
    kept, taken = {}, set[str]()
    for case in problem.self_tests:
        if (folder := _folder_for(problem, case)) and (test := case.test).input:
            stem = safe_name(test.name.rpartition("/")[2].removesuffix(".in"))
            taken.add((name := unused_id(f"{folder}/{stem}", taken)).casefold())
            paths = {"in": test.input, "ans": case.output and test.answer, "out": case.output}
            kept[case] = {f"{name}.{ending}": path for ending, path in paths.items() if path}
    return kept


def _folder_for(problem: Problem, case: SelfTest) -> str | None:
    test, usual = case.test, problem.tests[-1]
    if case.output:
        alike = (test.comparison, test.checker_arguments) == (
            usual.comparison,
            usual.checker_arguments,
        )
        folder = next(name for name, valid in OUTPUT_FOLDERS.items() if valid == case.valid)
        return folder if alike and test.answer and not problem.interactor else None
    if len(problem.validators) != 1 or not (by_group := kept_arguments(problem)):
        return None
    groups = [name for name, words in by_group.items() if words == _arguments(problem, test)]
    if len(groups) == len(by_group):
        return INVALID_INPUTS
    return next((f"{INVALID_INPUTS}/{folders_of(problem)[e]}" for e in sorted(groups) if e), None)
