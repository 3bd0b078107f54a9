"""The settings that a new input gets in each of a problem's groups."""

import re
from collections.abc import Hashable
from statistics import mode

from msgspec import structs

from judge.model.problem import Problem, Subtasks, Test


def in_its_group(problem: Problem, test: Test) -> Test:
    """With the limits and the programs' arguments that the reader will give it."""
    own = {key: getattr(test, key) for key in ("name", "input", "answer", "group", "sample")}
    alike = [each for each in problem.tests if each.group == test.group]
    models = alike or problem.tests or [structs.replace(test, comparison=problem.comparison)]
    # One test may have settings of its own.
    usual = mode(structs.replace(each, **own, points=None, recipe=None) for each in models[::-1])
    stated = problem.validator_arguments
    for_validators = stated.get(test.group, stated.get("", usual.validator_arguments))
    limits = {} if alike else {"seconds": None, "memory_bytes": None}
    return structs.replace(usual, **limits, validator_arguments=for_validators)


def new_test_in(problem: Problem, group: str) -> Test:
    """It has no files yet."""
    return in_its_group(problem, Test("generated", None, None, group))


def tests_of_each_group(problem: Problem) -> list[Test]:
    """A new one for each, the last group first, as it tends to allow the most.

    Samples are left out, as their validator is seldom given any bounds.
    """
    listed = problem.scoring.groups if isinstance(problem.scoring, Subtasks) else ()
    samples = {test.group for test in problem.tests if test.sample}
    hidden = [test.group for test in problem.tests if not test.sample]
    names = [each.name for each in listed if each.name in hidden or each.name not in samples]
    names = list(dict.fromkeys(names or hidden)) or sorted(samples) or [""]
    return [new_test_in(problem, name) for name in reversed(names)]


def judging_of(test: Test) -> Hashable:
    """Equal for tests on which a solution is run and checked alike."""
    return structs.replace(test, group="", worth=None, validator_arguments=())


def validation_of(problem: Problem, test: Test) -> Hashable:
    """Equal for tests whose groups the validators cannot tell apart."""
    calls = []
    for tool in (each for each in problem.validators if each.takes_arguments):
        words = tool.arguments_among(test.validator_arguments)
        own = (code for name, code in tool.source.files.items() if not name.endswith("testlib.h"))
        if tool.convention == "testlib" and not any(re.search(rb"(?i)group", e) for e in own):
            words = _without_group(words)
        calls.append(words)
    return tuple(calls), test.files


def _without_group(words: tuple[str, ...]) -> tuple[str, ...]:
    at = words.index("--group") if "--group" in words else len(words)
    return words[:at] + words[at + 2 :]
