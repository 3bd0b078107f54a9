"""Hydro's subtasks: as config.yaml lists them, or as the tests' file names imply."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct, field, structs

from judge.formats.foreign import Reading, in_group_order, subtasks_of, whole_shares
from judge.formats.pairing import is_test_file
from judge.formats.yaml_file import Fields, Node
from judge.model import N_, located, msg
from judge.model.encoding import readable_path
from judge.model.message import and_more
from judge.model.problem import Aggregation, Group, Subtasks, Test
from judge.model.units import GB, MB
from judge.storage.reading import walk

_CASE_KEYS = ("input", "output", "score", "time", "memory", "id")
_SUBTASK_KEYS = ("cases", "type", "score", "time", "memory", "id", "if")
_TYPES: tuple[Aggregation, ...] = ("min", "sum", "max")
_NUMBERED = re.compile(r"(?P<stem>.*?(?:(?P<subtask>\d*)[-_])?\d+)\.(?:in|txt|in\.txt)", re.I)
_NUMBERED_ENDING = re.compile(r"(\D*)\.in(\d+)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"(\d+[-_].*)\.in", re.IGNORECASE)


class _Subtask(Struct):
    id: int
    fields: Fields
    usual_type: Aggregation = "min"
    cases: list[Fields] = field(default_factory=list)


def read_tests(
    data: Path, config: Fields, reading: Reading, empty: Path
) -> tuple[list[Test], Subtasks | None]:
    """`empty` is the file that stands for a missing input or output."""
    subtasks = _listed(config, reading)
    if not any(each.cases for each in subtasks):
        subtasks = _by_file_names(data, subtasks, reading)
    subtasks.sort(key=lambda each: each.id)
    tests, groups = [], list[Group]()
    totals = whole_shares(100, [_score(each.fields) for each in subtasks])
    for subtask, total in zip(subtasks, totals, strict=True):
        fields, name = subtask.fields, f"{subtask.id}"
        if not subtask.cases or any(group.name == name for group in groups):
            place = next(iter(fields.values()), Node("", reading.origin, 1))
            raise place.error("the subtask {0} needs an id of its own, and a case", name)
        own = list(map(_score, subtask.cases))
        aggregation = fields["type"].choice(_TYPES) if "type" in fields else subtask.usual_type
        points = whole_shares(total, own) if aggregation == "sum" else [e or total for e in own]
        points = [min(each, total) for each in points] if aggregation == "min" else points
        needed = list(_needed(fields.get("if"), subtasks, reading))
        group = Group(name, None, aggregation, tuple(needed))
        groups.append(structs.replace(group, points=group.combined(points)))
        for case, worth in zip(subtask.cases, points, strict=True):
            given, answer = (_file(data, case.get(e), reading, empty) for e in ("input", "output"))
            seconds, memory = _limits(config | fields | case)
            limits = {"points": worth, "seconds": seconds, "memory_bytes": memory}
            tests.append(structs.replace(Test("", given, answer, name), **limits))
    if len(groups) == 1 and groups[0].aggregation == "sum":
        return list(_named([structs.replace(test, group="") for test in tests])), None
    scoring = subtasks_of(groups, reading.origin)
    return list(_named(in_group_order(tests, scoring))), scoring


def _needed(listing: Node | None, subtasks: list[_Subtask], reading: Reading) -> Iterator[str]:
    for node in listing.items() if listing else ():
        if any(node.number() == each.id for each in subtasks):
            yield f"{node.number():g}"
        else:
            reading.warn_at(node, "there is no subtask {0}, so this is ignored", node.text())


def _score(fields: Fields) -> float | None:
    """To Hydro, a score of 0 is no score."""
    return fields["score"].number() or None if "score" in fields else None


def _file(data: Path, name: Node | None, reading: Reading, empty: Path) -> Path:
    return reading.file(data, name) if name and name.text() != "/dev/null" else empty


def _named(tests: list[Test]) -> Iterator[Test]:
    taken: set[str] = set()
    for number, test in enumerate(tests, 1):
        assert test.input
        stem = re.sub(r"(?i)\.(in|txt|in\.txt)$", "", readable_path(test.input.name))
        name = str(PurePosixPath(test.group, stem or "test"))
        name = f"{name}-{number}" if name in taken else name
        taken.add(name)
        yield structs.replace(test, name=name)


def _limits(fields: Fields) -> tuple[float, int]:
    """A whole number without a unit is milliseconds, or MB."""
    seconds, memory = 1.0, 256 * MB
    if node := fields.get("time"):
        with suppress(ValueError):
            node = Node(f"{int(node.text())}ms", node.path, node.line, node.key)
        seconds = node.seconds()
    if node := fields.get("memory"):
        memory = node.size(1, 1024 * GB)
    return seconds, memory


def _listed(config: Fields, reading: Reading) -> list[_Subtask]:
    def cases(fields: Fields) -> list[Fields]:
        listed = fields["cases"].items() if "cases" in fields else []
        found = [reading.fields(each, _CASE_KEYS) for each in listed]
        has_ids = all("id" in each for each in found)
        return sorted(found, key=lambda each: each["id"].number()) if has_ids else found

    if top := cases(config):
        return [_Subtask(1, {}, "sum", top)]
    subtasks = []
    for number, node in enumerate(config["subtasks"].items() if "subtasks" in config else (), 1):
        fields = reading.fields(node, _SUBTASK_KEYS)
        id_ = int(fields["id"].number()) if "id" in fields else number
        subtasks.append(_Subtask(id_, fields, cases=cases(fields)))
    return subtasks


def _by_file_names(data: Path, listed: list[_Subtask], reading: Reading) -> list[_Subtask]:
    """Listed subtasks lend their settings to those of their ids."""
    paths = {readable_path(name): path for name, path in walk(data, reading.folder)}
    names = {name.lower(): name for name in paths}
    subtasks = {each.id: each for each in listed if "id" in each.fields}
    if len(subtasks) < len(listed):
        reading.doubt("a subtask that has neither an id nor cases is ignored")
    paired: set[str] = set()
    for name in paths:
        # Hydro's uploads drop the folders input/ and output/, and have no others.
        folder, _, file = name.lower().rpartition("/")
        outputs, number = _answer_names(file) if folder in ("", "input") else ([], None)
        outputs = [f"output/{each}" for each in outputs] if folder else outputs
        if answer := next((names[e] for e in outputs if e in names and names[e] != name), None):
            id_ = int(number or 1)
            subtask = subtasks.setdefault(id_, _Subtask(id_, {}, "min" if number else "sum"))
            pair = {"input": name, "output": answer}
            subtask.cases.append({key: Node(e, reading.origin, 1) for key, e in pair.items()})
            paired |= {name, answer}
    unpaired = [paths[name] for name in paths if name not in paired and is_test_file(name)]
    if unpaired:
        text = N_("ignored, as Hydro wants a test named like a1.in, with a1.out or a1.ans")
        reading.warnings.append(located(and_more(str(unpaired[0]), len(unpaired) - 1), msg(text)))
    return list(subtasks.values())


def _answer_names(name: str) -> tuple[list[str], str | None]:
    """What the answer to an input may be called, and the number of its subtask, if it has one."""
    if found := _NUMBERED_ENDING.fullmatch(name):
        return [f"{found[1]}.{ending}{found[2]}" for ending in ("ou", "out")], None
    if found := _NUMBERED.fullmatch(name):
        stem, endings = found["stem"], ("out", "out.txt", "ans", "ans.txt")
        names = [
            f"{e}.{ending}" for ending in endings for e in (stem, stem.replace("input", "output"))
        ]
        names += [f"{stem.replace('input', 'output')}.txt"] if "input" in stem else []
        return names, found["subtask"] or None
    if found := _NUMBER_FIRST.fullmatch(name):
        return [f"{found[1]}.out", f"{found[1]}.ans"], None
    return [], None
