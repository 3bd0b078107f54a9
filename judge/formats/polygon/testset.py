"""A Polygon package's tests and groups."""

import re
import shlex
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from judge.formats.foreign import Reading, in_group_order, subtasks_of
from judge.formats.native.tools import UNGROUPED
from judge.formats.xml_file import Element
from judge.model import N_, InputError
from judge.model.problem import Group, Recipe, Subtasks, Test

_POLICIES = ("each-test", "complete-group")


def read_tests(
    testset: Element, reading: Reading, generators: Collection[str], main: str
) -> tuple[list[Test], Subtasks | None]:
    """`main` names the solution that writes the missing answers, if there is one."""
    listed, stated = testset.all("tests/test"), testset.first("test-count")
    if stated and stated.value().number() != len(listed):
        text = N_("it states {0} tests, but lists {1}; download the package again")
        raise stated.value().error(text, stated.value().text(), len(listed))
    seconds = testset.needed("time-limit").value().number() / 1000
    memory = int(testset.needed("memory-limit").value().number())
    tests = []
    for number, element in enumerate(listed, 1):
        given, answer = (_file(testset, each, number, reading) for each in ("input", "answer"))
        recipe = Recipe(solution="" if answer else main)
        if given is None:
            recipe = structs.replace(
                _generating(element, number, generators), solution=recipe.solution
            )
        if not (answer or main):
            text = N_("test {0} has no answer, and no solution is tagged `main` to write it")
            raise element.value().error(text, number)
        group, points = element.value("group").text(), element.value("points")
        test = Test(
            f"{group}/{number:02}" if group else f"{number:02}",
            given,
            answer,
            group,
            sample=element.value("sample").text() == "true",
            points=points.number() if points.text() else 0,
            seconds=seconds,
            memory_bytes=memory,
            recipe=None if given and answer else recipe,
        )
        tests.append(test)
    return _scored(testset, tests, reading.origin)


def read_plan(
    testset: Element, tests: list[Test], generators: Collection[str]
) -> dict[str, Recipe]:
    """How each test is generated, even if its file exists."""
    names, plan = {int(test.name.rpartition("/")[2]): test.name for test in tests}, {}
    for number, element in enumerate(testset.all("tests/test"), 1):
        with suppress(InputError):
            plan[names[number]] = _generating(element, number, generators)
    return plan


def _file(testset: Element, role: str, number: int, reading: Reading) -> Path | None:
    pattern = testset.first(f"{role}-path-pattern")
    if pattern is None:
        return None
    if not re.fullmatch(r"[^%]*%(0\d)?d[^%]*", name := pattern.value().text()):
        raise pattern.value().error("{0} must hold one number, such as tests/%02d", pattern.tag)
    return reading.existing(reading.folder, name % number)


def _generating(test: Element, number: int, generators: Collection[str]) -> Recipe:
    line = test.value("cmd")
    try:
        command = tuple(shlex.split(line.text()))
    except ValueError:
        command = tuple(line.text().split())
    if not command:
        raise line.error("the input of test {0} is missing; download a full package", number)
    if command[0] not in generators:
        raise line.error("the source of the generator {0} is missing", command[0])
    # A generator that makes several tests in one run writes files named by their numbers.
    stated = test.value("from-file").text()
    names = [stated] * bool(stated) + [f"{number:0{width}}" for width in (1, 2, 3)]
    return Recipe(command, input_names=tuple(names))


def _scored(
    testset: Element, tests: list[Test], origin: Path
) -> tuple[list[Test], Subtasks | None]:
    """Without points, it is pass or fail."""
    listed = {each.value("name").text(): each for each in testset.all("groups/group")}
    stated = [each.value("points") for each in listed.values()]
    if not any(test.points for test in tests) and not any(e.number() for e in stated if e.text()):
        return [structs.replace(test, points=None) for test in tests], None
    if not any(test.group for test in tests):
        return tests, None
    tests = [
        e if e.group else structs.replace(e, name=f"{UNGROUPED}/{e.name}", group=UNGROUPED)
        for e in tests
    ]
    names = list(dict.fromkeys(test.group for test in tests))
    groups = []
    for name in names:
        element = listed.get(name, Element("group", {}, origin, 1))
        policy, points = element.value("points-policy"), element.value("points")
        total = sum(test.points or 0 for test in tests if test.group == name)
        needed = [each.value("group").text() for each in element.all("dependencies/dependency")]
        requires = tuple(each for each in needed if each in names or each not in listed)
        if policy.text() and policy.choice(_POLICIES) == "complete-group":
            total = (points.number() if points.text() else 0) or total
            groups.append(Group(name, total, "min", requires))
            tests = [structs.replace(e, points=None) if e.group == name else e for e in tests]
        else:
            groups.append(Group(name, total, "sum", requires))
    scoring = subtasks_of(groups, origin)
    return in_group_order(tests, scoring), scoring
