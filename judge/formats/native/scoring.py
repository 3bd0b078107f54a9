"""`groups:` and `tests:`: the points and the limits of groups and of single tests."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.limits import memory_limit
from judge.formats.native.plan import TestPlan
from judge.formats.yaml_file import Fields, Node
from judge.model import N_
from judge.model.problem import Aggregation, Group, Subtasks, Test

_LIMIT_KEYS = ("time_limit", "memory_limit")
_GROUP_KEYS = ("points", "score", "depends", "capped_by", "validator_arguments", *_LIMIT_KEYS)
_AGGREGATIONS: tuple[Aggregation, ...] = ("min", "sum", "max")


def scored(
    tests: Sequence[Test], plan: TestPlan, fields: Fields, unfinished: bool
) -> tuple[tuple[Test, ...], Subtasks | None]:
    listing, groups = fields.get("tests"), fields.get("groups")
    by_name = {test.name: test for test in tests}
    for name, (entry, own) in plan.settings.items():
        if name in by_name:
            by_name[name] = _with_own(by_name[name], own)
        elif not unfinished:
            raise entry.error(
                "there is no test {0}; {1}", name, yaml_file.suggestion(name, by_name)
            )
    scoring = _subtasks(groups, by_name, unfinished) if groups else None
    if listing and not groups:
        counted = [test for test in by_name.values() if not test.sample or test.points]
        by_name |= _with_shares(counted, 100, listing)
    return tuple(by_name.values()), scoring


def _with_own(test: Test, fields: Fields) -> Test:
    own: dict[str, Any] = {}
    if "points" in fields:
        own["points"] = fields["points"].number()
    if "sample" in fields:
        own["sample"] = fields["sample"].flag()
    return _with_limits(structs.replace(test, **own), fields)


def _with_limits(test: Test, fields: Fields) -> Test:
    """Those that it has already stay."""
    time, memory = map(fields.get, _LIMIT_KEYS)
    seconds, size = time.seconds() if time else None, memory_limit(memory) if memory else None
    return structs.replace(
        test, seconds=test.seconds or seconds, memory_bytes=test.memory_bytes or size
    )


def _with_shares(tests: list[Test], total: float, node: Node) -> dict[str, Test]:
    """Where only some have points of their own, the others share the rest of the total."""
    others = [test for test in tests if test.points is None]
    if len(others) in (0, len(tests)):
        return {}
    if (rest := total - math.fsum(test.points or 0 for test in tests)) <= 0:
        raise node.error("no points are left for test {0}; give it `points:`", others[0].name)
    return {test.name: structs.replace(test, points=rest / len(others)) for test in others}


def _subtasks(node: Node, tests: dict[str, Test], unfinished: bool) -> Subtasks:
    """Also gives the tests their groups' limits and shares."""
    members: dict[str, list[Test]] = {}
    for test in tests.values():
        members.setdefault(test.group, []).append(test)
    earlier = [name for name, each in members.items() if name and all(e.sample for e in each)]
    earlier = [name for name in earlier if name not in node.mapping()]
    groups: list[Group] = []
    for name, entry in node.mapping().items():
        if not name or (name not in members and not unfinished):
            hint = yaml_file.suggestion(name, filter(None, members))
            raise entry.error("tests/{0}/ holds no tests; {1}", name, hint)
        fields = entry.mapping(_GROUP_KEYS, short="points")
        if "points" not in fields:
            raise entry.error("the group {0} needs `points:`", name)
        listed = [group.name for group in groups]
        group = Group(
            name,
            points := fields["points"].number(),
            fields["score"].choice(_AGGREGATIONS) if "score" in fields else "min",
            _earlier(fields.get("depends"), name, [*earlier, *listed]),
            _earlier(fields.get("capped_by"), name, listed),
        )
        own = {test.name: _with_limits(test, fields) for test in members.get(name, ())}
        if group.aggregation == "sum":
            own |= _with_shares([*own.values()], points, entry)
        _check_points(group, [each.points for each in own.values()], fields["points"])
        tests |= own
        groups.append(group)
    for test in tests.values():
        if test.group not in node.mapping() and (test.points or not test.sample):
            text = N_("test {0} is in no listed group; list its folder, or move it")
            raise node.error(text, test.name)
    return Subtasks(tuple(groups), points=sum(group.points or 0 for group in groups))


def _earlier(node: Node | None, group: str, earlier: list[str]) -> tuple[str, ...]:
    for each in node.items() if node else ():
        if each.text() not in earlier:
            hint = yaml_file.suggestion(each.text(), earlier)
            raise each.error("{0} can depend only on groups listed above it; {1}", group, hint)
    return node.texts() if node else ()


def _check_points(group: Group, own: list[float | None], node: Node) -> None:
    if any(each is not None for each in own):
        best = group.combined([(group.points or 0) if each is None else each for each in own])
        if not math.isclose(best, group.points or 0, abs_tol=1e-6):
            text = N_("the tests of {0} can earn {1} points, not {2}; change one of them")
            raise node.error(text, group.name, f"{best:g}", node.text())
