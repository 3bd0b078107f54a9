"""Adding tests to a problem. Nothing that a person wrote or edited is ever overwritten."""

import os
from itertools import count

from msgspec import structs

from judge.formats.native.test_files import SAMPLE_FOLDERS
from judge.formats.test_data import as_saved
from judge.formats.yaml_file import suggestion
from judge.model import N_, InputError, Warn, failing_as, msg
from judge.model.evidence import Counterexample
from judge.model.problem import Problem, Subtasks, Test
from judge.proving.groups import new_test_in, tests_of_each_group, validation_of
from judge.proving.oracle import Failure, Validators
from judge.proving.runnable import input_of, input_size
from judge.proving.search import Outcome
from judge.storage.reading import check_inside, natural_key
from judge.storage.writing import write_atomically


def group_for_new_tests(problem: Problem, named: str | None) -> str:
    """In a problem with groups, it is the last one unless another is named."""
    groups = problem.scoring.groups if isinstance(problem.scoring, Subtasks) else ()
    names = [each.name for each in groups]
    if problem.cases_folder:
        names = [each.group for each in reversed(tests_of_each_group(problem))]
    group = named or (names[-1] if names else "")
    samples = SAMPLE_FOLDERS[:1] if problem.cases_folder else SAMPLE_FOLDERS
    is_a_name = not (names or "/" in group or group.startswith("."))
    if not (is_a_name or group in (*names, *samples)):
        hint = suggestion(group, names) if names else msg("name one folder")
        raise InputError(msg("{0!r} is not a group; {1}", group, hint), problem.folder)
    check_inside((problem.cases_folder or problem.folder / "tests") / group, problem.folder)
    return group


class TestSaver:
    def __init__(self, problem: Problem, group: str | None, warn: Warn):
        """Unless a group is named, an input goes into each that it is valid for."""
        if not (problem.has_tests_folder or problem.cases_folder):
            message = msg("tests cannot be added to this package; use `judge import` first")
            raise InputError(message, problem.folder)
        self._problem, self._warn = problem, warn
        self._root = problem.cases_folder or problem.folder / "tests"
        last = new_test_in(problem, group_for_new_tests(problem, group))
        # Of groups that the validators cannot tell apart, only the last surely allows the input.
        distinct = {validation_of(problem, last): last}
        for each in () if group else tests_of_each_group(problem):
            group_for_new_tests(problem, each.group)
            distinct.setdefault(validation_of(problem, each), each)
        self._groups = list(distinct.values())
        self._taken = {test.name.casefold() for test in problem.tests}
        self._saved: dict[tuple[str, bytes], str] = {}

    def saved(self, outcome: Outcome, validators: Validators) -> Counterexample | None:
        """With the names of the tests that now hold its input."""
        found, failure = outcome.described(), outcome.failure
        if not (found and failure):
            return None
        valid = [each for each in self._groups if not validators.objection(failure.input, each)]
        if not valid:
            objection = validators.objection(failure.input, self._groups[0])
            self._warn(msg("not saved in {0}: {1}", self._groups[0].group or "tests", objection))
            return found
        first, *others = (self._save(failure, each.group) for each in valid)
        return structs.replace(found, saved_as=first, also_saved_as=tuple(others))

    def _save(self, failure: Failure, group: str) -> str:
        if (key := (group, failure.input)) not in self._saved:
            same = (each.name for each in self._problem.tests if self._holds(each, *key))
            self._saved[key] = next(same, None) or self._write(failure, group)
        return self._saved[key]

    def _holds(self, test: Test, group: str, given: bytes) -> bool:
        is_near = group in ("", test.group) and input_size(test) <= 4 * len(given) + 8
        return is_near and input_of(self._problem, test) == given

    def _write(self, failure: Failure, group: str) -> str:
        for name in (f"{self._stem(group)}-{number}" for number in count(1)):
            paths = self._root / f"{name}.in", self._root / f"{name}.ans"
            if name.casefold() not in self._taken and not any(map(os.path.lexists, paths)):
                break
        for path, data in zip(paths, (failure.input, failure.expected), strict=True):
            with failing_as(N_("cannot write it: {0}"), path):
                write_atomically(path, as_saved(data, self._problem))
        return name

    def _stem(self, group: str) -> str:
        """A documented `output` is that of the first failed test, so a new one must come last."""
        prefix = f"{group}/" if group else ""
        tests = (each.name for each in self._problem.tests if not each.sample)
        last = max((e for e in tests if e.startswith(prefix)), key=natural_key, default="")
        documented = any(each.expectation.output for each in self._problem.solutions)
        if documented and natural_key(last) > natural_key(f"{prefix}found-999"):
            return f"{last.partition('-found-')[0]}-found"
        return f"{prefix}found"
