"""The validator's bounds that no test reaches, from the logs that testlib and BAPCtools write."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import structs

from judge.grading.machine import Context
from judge.grading.tools import ToolRunner
from judge.grading.validation import input_log, input_rejection, rejections_by
from judge.model import N_, JudgeError, Text, located, msg, one_line
from judge.model.evidence import AuditFinding
from judge.model.message import and_more
from judge.model.problem import ArgumentsByName, Problem, Test, Tool

_MAX_LISTED = 20
_OPTIONS = ("--constraints_file", "--testOverviewLogFileName")
_TESTLIB_HITS = re.compile(r'(?m)^"(.+)":( min-value-hit)?( max-value-hit)?$')
_TESTLIB_VALUES = re.compile(r'(?m)^constant-bounds "(.+)": (\S+) (\S+)$')
# A place, a name, whether each bound was reached, the extremes that were read, and the bounds.
_BAPCTOOLS = re.compile(r"(?m)^\S+ (\S+) ([01]) ([01]) \S+ \S+ (\S+) (\S+)$")


class Bound(NamedTuple):
    variable: str
    is_upper: bool


class Log(NamedTuple):
    """What the validator says about one test."""

    values: dict[Bound, str]  # every bound; empty where the log gives no value
    reached: set[Bound]


class Unreached(NamedTuple):
    bound: Bound
    value: str  # empty unless it is the same for every test
    groups: list[str]  # empty if it is so in all


# The logs of those of the tests that are valid.
_Logs = Callable[[list[Test]], Mapping[Test, Log]]


def unreached_bounds(context: Context) -> Iterator[AuditFinding]:
    tests = [test for test in context.problem.tests if test.input]
    for tool in context.problem.validators:
        sources = tool.source.files.values() if tool.takes_arguments else ()
        option = next((e for e in _OPTIONS if any(e.encode() in data for data in sources)), None)
        if option is None:
            continue
        try:
            invalid = rejections_by(context, tool, input_rejection, tests)
            valid = [test for test in tests if test not in invalid]
            found = unreached(valid, partial(_logs, context, tool, option))
        except JudgeError:  # validating reports a validator that cannot run
            continue
        messages: list[Text] = [located(tool.name, _described(e)) for e in found[:_MAX_LISTED]]
        messages[-1:] = [and_more(last, len(found) - _MAX_LISTED) for last in messages[-1:]]
        yield from (AuditFinding("unreached_bound", each) for each in messages)


def _logs(context: Context, tool: Tool, option: str, tests: list[Test]) -> dict[Test, Log]:
    def bounds_log(runner: ToolRunner, problem: Problem, test: Test) -> str:
        log = input_log(runner, problem, test, option)
        return "" if log is None else f"{log}\n"

    logs = rejections_by(context, tool, bounds_log, tests)  # cached as rejections are
    return {test: read_log(str(text)) for test, text in logs.items()}


def read_log(text: str) -> Log:
    constants = {name: values for name, *values in _TESTLIB_VALUES.findall(text)}
    rows = [(*row, *constants.get(row[0], "??")) for row in _TESTLIB_HITS.findall(text)]
    log = Log({}, set())
    for name, *fields in rows + _BAPCTOOLS.findall(text):
        for is_upper, hit, value in zip((False, True), fields[:2], fields[2:], strict=True):
            log.values[Bound(name, is_upper)] = value.strip("?")
            if hit not in ("", "0"):
                log.reached.add(Bound(name, is_upper))
    return log


def unreached(tests: list[Test], logs_of: _Logs) -> list[Unreached]:
    """Each set of arguments has bounds of its own, which any test that it allows may reach."""
    logs = logs_of(tests)
    if len(logs) < len(tests):  # a test without a log may reach any bound
        return []
    by_arguments = defaultdict[ArgumentsByName, list[Test]](list)
    for test in tests:
        by_arguments[test.validator_arguments].append(test)
    found = defaultdict[tuple[Bound, str], list[str]](list)
    for arguments, own in by_arguments.items():
        # Samples are meant to be small, so bounds that only they have do not count.
        if not (groups := dict.fromkeys(test.group for test in own if not test.sample)):
            continue
        missing = {bound for test in own for bound in logs[test].values}
        near = [*own, *(test for test in tests if test.group in groups)]
        missing -= {bound for test in near for bound in logs[test].reached}
        # One test for each bound and each other set of arguments, as each costs a run.
        others = {(b, e.validator_arguments): e for e in tests for b in logs[e].reached & missing}
        moved = {structs.replace(e, validator_arguments=arguments) for e in others.values()}
        missing -= {bound for log in logs_of([*moved]).values() for bound in log.reached}
        for bound in missing:
            values = {logs[test].values[bound] for test in own if bound in logs[test].values}
            found[bound, values.pop() if len(values) == 1 else ""] += groups
    every = {test.group for test in tests if not test.sample}
    return [
        Unreached(bound, value, [] if {*groups} == every else [*dict.fromkeys(groups)])
        for (bound, value), groups in sorted(found.items())
    ]


def _described(found: Unreached) -> Text:
    text = N_("no test reaches the lower bound of {0}")
    if found.bound.is_upper:
        text = N_("no test reaches the upper bound of {0}")
    name = one_line(f"`{found.bound.variable}`" + (f" ({found.value})" if found.value else ""))
    if not (groups := [*filter(None, found.groups)]):
        return msg(text, name)
    where = N_("in the groups {0}, {1}") if groups[1:] else N_("in the group {0}, {1}")
    return msg(where, ", ".join(groups), msg(text, name))
