"""The checker, the interactor, the validator and the graders of a problem in our own format."""

import os
import shlex
from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.yaml_file import Fields, Node
from judge.model import Text, msg, text_of
from judge.model.problem import (
    ArgumentsByName,
    Convention,
    PointsScale,
    Problem,
    Subtasks,
    Tool,
)
from judge.model.submission import MAX_SOURCE_BYTES, Source
from judge.storage.reading import HEADERS, check_inside, entries, read_limited
from judge.storage.sources import read_source, with_modules

UNGROUPED = "ungrouped"  # the folder for tests that earn points, but are in no group to a validator

_COMMON_KEYS = ("program", "convention", "language", "entry")
_KEYS = {
    "checker": (*_COMMON_KEYS, "points", "arguments", "answers_are_outputs"),
    "interactor": (*_COMMON_KEYS, "points", "arguments"),
    "validator": (*_COMMON_KEYS, "arguments"),
}


def read_tools(folder: Path, fields: Fields) -> dict[str, Tool]:
    """By role."""
    return {role: _tool(folder, fields[role]) for role in _KEYS if role in fields}


def answers_are_outputs(fields: Fields) -> bool:
    settings = fields["checker"].mapping(short="program") if "checker" in fields else {}
    return "answers_are_outputs" not in settings or settings["answers_are_outputs"].flag()


def checker_arguments(fields: Fields) -> ArgumentsByName:
    programs = (
        fields[e].mapping(short="program") for e in ("checker", "interactor") if e in fields
    )
    given = (each for each in programs if "arguments" in each)
    return tuple((Path(each["program"].text()).name, each["arguments"].texts()) for each in given)


def validator_arguments(fields: Fields) -> dict[str, tuple[str, ...]]:
    """By group, with "" for every other test. A group's own replace the validator's."""
    settings = fields["validator"].mapping(short="program") if "validator" in fields else {}
    common = _words(settings.get("arguments"))
    by_group = {"": common}
    for name, entry in fields["groups"].mapping().items() if "groups" in fields else ():
        own = entry.mapping(short="points").get("validator_arguments")
        if own and not settings:
            raise own.error("{0} has no effect without `validator:`; add one", own.key)
        by_group[name] = _words(own) if own else common
    return by_group


def _words(node: Node | None) -> tuple[str, ...]:
    """Given as a list, or as on a command line."""
    if node is None or isinstance(node.value, list):
        return node.texts() if node else ()
    try:
        return tuple(shlex.split(node.text()))
    except ValueError as error:
        raise node.error("{0} is not a command line: {1}", node.key, text_of(error)) from None


def for_tools(problem: Problem, stated: Mapping[str, tuple[str, ...]] = {}) -> Problem:
    """With what the programs are told about each test. `stated` are a validator's arguments."""
    scoring, by_group = problem.scoring, dict[str, ArgumentsByName]()
    is_testlib = any(each.convention == "testlib" for each in problem.validators)
    for name in ("", *stated, *(test.group for test in problem.tests)):
        words = _subtask(name) * is_testlib + stated.get(name, stated.get("", ()))
        by_group[name] = (("", words),) if words else ()
    tests = tuple(structs.replace(e, validator_arguments=by_group[e.group]) for e in problem.tests)
    if any(each.convention in ("testlib", "lemon") for each in problem.verdict_tools):
        sizes, worth = Counter(test.group for test in tests), {}
        for group in scoring.groups if isinstance(scoring, Subtasks) else ():
            shares = max(sizes[group.name], 1) if group.aggregation == "sum" else 1
            worth[group.name] = (group.points or 0) / shares
        equal_share = 100 / (sum(not test.sample for test in tests) or len(tests) or 1)
        # A sample is worth nothing, so a checker is told what the first other test is worth.
        usual = next(filter(None, worth.values()), equal_share)
        tests = tuple(
            structs.replace(e, worth=e.points or worth.get(e.group) or usual) for e in tests
        )
    return structs.replace(problem, tests=tests, validator_arguments=by_group)


def _subtask(group: str) -> tuple[str, ...]:
    return ("--testset", "tests", *(("--group", group) * (group not in ("", UNGROUPED))))


def own_file(folder: Path, node: Node, role: Text) -> Path:
    name = node.text()
    if not name or not os.path.exists(folder / name):
        beside = Path(name).parent if os.path.isdir(folder / Path(name).parent) else Path()
        check_inside(folder / beside, folder)
        found = (f"{beside / entry.name}" for entry in entries(folder / beside, folder))
        hint = yaml_file.suggestion(name, found)
        raise node.error("the {0} {1!r} is missing; {2}", role, name, hint)
    check_inside(folder / name, folder)
    return folder / name


def program_at(path: Path, folder: Path, name: str) -> Tool:
    """With the headers or the modules that lie beside it."""
    if path.suffix.lower() == ".py" and path.is_file():
        return Tool(name, with_modules(path, folder, partial(read_source, root=folder)))
    files = read_source(path, folder).files
    convention: Convention = "testlib" if Source(files).includes_testlib else "icpc"
    if path.suffix.lower() in (".c", ".cc", ".cpp", ".cxx"):
        files |= headers_beside(path, folder)
    scripted = path.is_dir() and ("build" in files or "run" in files)
    return Tool(name, Source(files), convention, scripted=scripted)


def _tool(folder: Path, node: Node) -> Tool:
    fields = node.mapping(_KEYS[node.key], short="program")
    if "program" not in fields:
        raise node.error("{0} needs `program:`", node.key)
    name, path = fields["program"].text(), own_file(folder, fields["program"], node.key)
    tool = program_at(path, folder, name)
    convention = tool.convention
    if chosen := fields.get("convention"):
        known = get_args(Convention) if node.key == "checker" else ("icpc", "testlib")
        convention = chosen.choice(known)
    scale: PointsScale = "auto"
    if points := fields.get("points"):
        if convention != "testlib":
            raise points.error("points has no effect without `convention: testlib`; remove it")
        scale = points.choice(get_args(PointsScale))
    if "arguments" in fields and convention != "icpc" and node.key != "validator":
        raise fields["arguments"].error(
            "arguments has no effect without `convention: icpc`; remove it"
        )
    return Tool(name, as_declared(tool.source, fields), convention, scale, tool.scripted)


def as_declared(source: Source, fields: Fields) -> Source:
    stated = {key: fields[key].text() for key in ("language", "entry") if key in fields}
    return structs.replace(source, **stated)


def read_graders(folder: Path, listing: Node | None) -> dict[str, dict[str, bytes]]:
    """By language, the files that are compiled with a solution."""
    graders: dict[str, dict[str, bytes]] = {}
    for language, node in listing.mapping().items() if listing else ():
        sources = (read_source(own_file(folder, each, "grader"), folder) for each in node.items())
        graders[language] = {name: data for each in sources for name, data in each.files.items()}
    return graders


def headers_beside(program: Path, folder: Path) -> dict[str, bytes]:
    return {
        entry.name: read_limited(Path(entry.path), MAX_SOURCE_BYTES, msg("a header"))
        for place in (folder, program.parent)
        for entry in entries(place, folder)
        if entry.name.endswith(HEADERS)
    }
