"""Adding tests to a problem. Nothing that a person wrote or edited is ever overwritten."""

import os
from itertools import count
from pathlib import Path

from judge.formats.native.test_files import SAMPLE_FOLDERS
from judge.formats.test_data import as_saved, clean_blocks
from judge.formats.yaml_file import suggestion
from judge.model import N_, InputError, failing_as, msg
from judge.model.problem import Problem, Subtasks
from judge.model.units import MB
from judge.proving.oracle import Failure
from judge.storage.reading import check_inside, natural_key
from judge.storage.writing import write_atomically


class TestFolder:
    def __init__(self, problem: Problem, group: str | None):
        """In a problem with groups, new tests go into the last one unless another is named."""
        groups = problem.scoring.groups if isinstance(problem.scoring, Subtasks) else ()
        names = [each.name for each in groups]
        group = group or (names[-1] if names else "")
        unlisted = names and group not in [*names, *SAMPLE_FOLDERS]
        if unlisted or "/" in group or group.startswith("."):
            hint = suggestion(group, names) if names else msg("name one folder")
            raise InputError(msg("{0!r} is not a group; {1}", group, hint), problem.folder)
        self._problem = problem
        self._root = problem.folder / "tests"
        self.prefix = f"{group}/" if group else ""
        self._taken = {test.name.casefold() for test in problem.tests}
        self._saved: dict[bytes, str] = {}
        check_inside(self._root / self.prefix, problem.folder)

    def paths(self, name: str) -> tuple[Path, Path]:
        return self._root / f"{name}.in", self._root / f"{name}.ans"

    def is_taken(self, name: str) -> bool:
        return name.casefold() in self._taken or any(map(os.path.lexists, self.paths(name)))

    def write(self, name: str, given: bytes, answer: bytes) -> None:
        for path, data in zip(self.paths(name), (given, answer), strict=True):
            with failing_as(N_("cannot write it: {0}"), path):
                write_atomically(path, as_saved(data, self._problem))

    def _stem(self) -> str:
        """A documented `output` is that of the first failed test, so a new one must come last."""
        stem = f"{self.prefix}found"
        tests = (each.name for each in self._problem.tests if not each.sample)
        last = max((e for e in tests if e.startswith(self.prefix)), key=natural_key, default="")
        documented = any(each.expectation.output for each in self._problem.solutions)
        if documented and natural_key(last) > natural_key(f"{stem}-999"):
            return f"{last.partition('-found-')[0]}-found"
        return stem

    def save(self, failure: Failure) -> str:
        """The test that now holds the failure's input."""
        for test in () if self._saved else self._problem.tests:
            if test.input and test.input.stat().st_size <= MB:
                self._saved[b"".join(clean_blocks(test.input, self._problem.encoding))] = test.name
        if failure.input not in self._saved:
            names = (f"{self._stem()}-{number}" for number in count(1))
            name = next(each for each in names if not self.is_taken(each))
            self.write(name, failure.input, failure.expected)
            self._saved[failure.input] = name
        return self._saved[failure.input]
