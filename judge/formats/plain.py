"""Plain pairs of tests. With config.yml or checker.cpp, they are Luogu's."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.foreign import Reading, id_from, in_group_order, subtasks_of, whole_shares
from judge.formats.native.test_files import SAMPLE_FOLDERS
from judge.formats.pairing import is_settings_or_program, is_test_file, pair_up
from judge.formats.place import Found, Place
from judge.formats.registry import SETTINGS_FILES
from judge.formats.yaml_file import Fields
from judge.model import N_, InputError, msg
from judge.model.encoding import readable_path
from judge.model.problem import Comparison, Group, Problem, Subtasks, Test
from judge.model.units import KB
from judge.storage.reading import natural_key, walk

_LUOGU_FILES = ("config.yml", "checker.cpp")
_LUOGU_KEYS = ("timeLimit", "memoryLimit", "score", "subtaskId", "isPretest")
_SAMPLE = re.compile(r"(samples?|examples?|样例)[-_. ]?(\d*)", re.IGNORECASE)


def find(place: Place) -> Iterator[Found]:
    is_plain = place.names.isdisjoint(_LUOGU_FILES)
    yield Found(id_from(place.name), partial(read, place), is_plain=is_plain)


def read(place: Place) -> Problem:
    folder = place.path
    reading = Reading(folder, folder)
    files = dict(walk(folder, folder))
    for name, path in files.items():
        if "/" in name and (path.name in SETTINGS_FILES or path.suffix == ".cdf"):
            message = msg("this problem lies among another's tests; give each its own folder")
            raise InputError(message, path)
    config, checker = (files.pop(name, None) for name in _LUOGU_FILES)
    if library := files.get("interactive_lib.cpp"):
        raise InputError(msg("Luogu's interactive problems are not supported"), library)
    others = {
        name: path
        for name, path in files.items()
        if not is_test_file(name) and (is_settings_or_program(path.name) or path.suffix == ".h")
    }
    reading.name_unused(others.values())
    tests = _tests({name: files[name] for name in files if name not in others}, reading)
    tests, scoring = _configured(tests, config, reading) if config and tests else (tests, None)
    tools = [reading.tool(checker, "testlib", points_scale="fraction")] if checker else []
    comparison = Comparison("lines" if config else "tokens")
    title = {"": place.name}
    return reading.problem(tests, comparison, title=title, checkers=tuple(tools), scoring=scoring)


def _tests(files: dict[str, Path], reading: Reading) -> list[Test]:
    pairs = pair_up(files.items(), True, reading.warnings.append)
    folders = [os.path.dirname(pair.name) for pair in pairs] or [""]
    shared = list(PurePosixPath(os.path.commonpath(folders)).parts)
    if shared and _SAMPLE.fullmatch(shared[-1]):
        shared.pop()
    tests: list[Test] = []
    for pair in pairs:
        name = pair.name.removeprefix("".join(f"{each}/" for each in shared))
        first, _, rest = name.partition("/")
        if sample := _SAMPLE.fullmatch(first):
            name = f"{SAMPLE_FOLDERS[0]}/{rest or sample[2] or first}"
        group = name.partition("/")[0] if "/" in name else ""
        if any(name == test.name for test in tests if sample):
            name = f"{group}/{pair.name.replace('/', '-')}"
        tests.append(Test(name, pair.input, pair.answer, group, bool(sample)))
    return sorted(tests, key=lambda test: not test.sample)


def _configured(
    tests: list[Test], config: Path, reading: Reading
) -> tuple[list[Test], Subtasks | None]:
    """Luogu scores every test, whatever its name."""
    owners = {
        readable_path(path.name).casefold(): test.name
        for test in tests
        for path in (test.input, test.answer)
        if path
    }
    settings: dict[str, Fields] = {test.name: {} for test in tests}
    for name, node in yaml_file.load(config).mapping().items():
        if name.casefold() not in owners:
            raise node.error("there is no test {0}; {1}", name, yaml_file.suggestion(name, owners))
        settings[owners[name.casefold()]] |= reading.fields(node, _LUOGU_KEYS)

    def number(test: Test, key: str) -> float | None:
        return node.number() if (node := settings[test.name].get(key)) else None

    points = whole_shares(100, [number(test, "score") for test in tests])
    groups = [f"subtask{number(test, 'subtaskId') or 0:g}" for test in tests]
    configured = []
    for test, worth in zip(tests, points, strict=True):
        time, memory = number(test, "timeLimit"), number(test, "memoryLimit")
        limits = {"seconds": time and time / 1000, "memory_bytes": memory and int(memory * KB)}
        configured.append(structs.replace(test, points=worth, **limits))
    return _in_subtasks(configured, groups, reading, config)


def _in_subtasks(
    tests: list[Test], groups: list[str], reading: Reading, config: Path
) -> tuple[list[Test], Subtasks | None]:
    """The file does not say how a subtask combines its tests, so the total of 100 must tell."""
    if len(set(groups)) < 2 and (len(tests) < 2 or {test.points for test in tests} != {100}):
        return tests, None
    names = (
        f"{group}/{test.name.replace('/', '-')}" for test, group in zip(tests, groups, strict=True)
    )
    tests = [
        structs.replace(e, name=(name := next(names)), group=name.partition("/")[0]) for e in tests
    ]
    points: dict[str, list[float]] = {name: [] for name in sorted(groups, key=natural_key)}
    for test in tests:
        points[test.group].append(test.points or 0)
    by_lowest = sum(map(min, points.values())) == 100 != sum(map(sum, points.values()))
    text = N_("it does not say how a subtask is scored; each gets the sum of its tests' points")
    if by_lowest:
        text = N_("it does not say how a subtask is scored; each is all or nothing")
    reading.doubt(text, place=config)
    listed = [
        Group(name, min(each), "min") if by_lowest else Group(name, sum(each), "sum")
        for name, each in points.items()
    ]
    scoring = subtasks_of(listed, config)
    return in_group_order(tests, scoring), scoring
