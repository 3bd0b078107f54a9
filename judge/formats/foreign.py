"""What the readers of other judges' formats share. Their problems follow our own conventions."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import Struct, field, structs

from judge.formats.limits import MIN_MEMORY_BYTES
from judge.formats.native.reader import CONVENTIONS
from judge.formats.native.tools import for_tools, headers_beside
from judge.formats.pairing import is_settings_or_program
from judge.formats.test_data import encoding_of
from judge.formats.yaml_file import Fields, Node, suggestion
from judge.model import N_, InputError, Text, clauses, located, msg
from judge.model.encoding import readable_path
from judge.model.problem import (
    Comparison,
    Convention,
    Group,
    Kind,
    Limits,
    Problem,
    Subtasks,
    Test,
    Tool,
)
from judge.model.submission import Source
from judge.model.units import GB, format_bytes, format_seconds
from judge.storage.reading import check_inside
from judge.storage.sources import read_source

_ID_CHARACTERS = 48
_MAX_SECONDS, _MAX_MEMORY_BYTES = 3600, 64 * GB
_C_FAMILY = (".c", ".cc", ".cpp", ".cxx")


class Reading(Struct):
    """One problem while it is being read."""

    folder: Path  # all its files lie in it
    origin: Path  # the file or the folder that messages about the whole problem name
    warnings: list[Text] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)
    used: set[Path] = field(default_factory=set)

    def warn_at(self, place: Node | Path, template: str, *arguments: object) -> None:
        """About something that is lost, but decides no verdict and no score."""
        where = f"{place.path}:{place.line}" if isinstance(place, Node) else place
        if (warning := located(where, msg(template, *arguments))) not in self.warnings:
            self.warnings.append(warning)

    def doubt(self, template: str, *arguments: object, place: Node | Path | None = None) -> None:
        """About something that may change a verdict or a score."""
        count = len(self.warnings)
        self.warn_at(place or self.origin, template, *arguments)
        self.doubts += self.warnings[count:]

    def fields(self, node: Node, keys: Collection[str]) -> Fields:
        """The known keys that have a value. Any other is named."""
        given = {key: value for key, value in node.mapping().items() if not value.is_null}
        for key in (each for each in given if each not in keys):
            text = N_("the key {0!r} is not supported; {1}")
            self.doubt(text, key, suggestion(key, keys), place=given[key])
        return {key: value for key, value in given.items() if key in keys}

    def file(self, below: Path, name: Node) -> Path:
        """Windows' separators and its blindness to case are allowed for."""
        path = self.existing(below, name.text())
        if path is None:
            raise name.error("the file {0!r} is missing; restore it", name.text())
        return path

    def existing(self, below: Path, name: str) -> Path | None:
        path = below
        for part in PurePosixPath(name.replace("\\", "/").replace("\0", "")).parts:
            if len(part.encode(errors="replace")) > 255 or not path.is_dir():
                return None
            others = () if (path / part).exists() else path.iterdir()
            same = (e for e in others if readable_path(e.name).casefold() == part.casefold())
            path = next(same, path / part)
        check_inside(path, self.folder)
        self.used.add(path)
        return path if path.is_file() else None

    def tool(self, path: Path, convention: Convention, **settings: Any) -> Tool:
        self.used.add(path)
        files = read_source(path, self.folder).files
        if path.suffix.lower() in _C_FAMILY:
            files |= headers_beside(path, self.folder)
        return Tool(readable_path(path.name), Source(files), convention, **settings)

    def name_unused(self, paths: Iterable[Path]) -> None:
        """A file of settings or a checker must never be passed over in silence."""
        for path in paths:
            if path not in self.used and is_settings_or_program(path.name):
                self.doubt("not used, though it looks like settings or a checker", place=path)

    def problem(self, tests: Sequence[Test], comparison: Comparison, **parts: Any) -> Problem:
        """Each test states its own limits. The greatest become the problem's."""
        if not tests:
            message = msg("{0} has no tests", next(iter(parts["title"].values())))
            raise InputError(clauses(message, *self.warnings[:1]), self.origin)
        tests = [self._within_bounds(test) for test in tests]
        usual = Limits()
        if not all(test.seconds and test.memory_bytes for test in tests):
            limits = format_seconds(usual.seconds or 0), format_bytes(usual.memory_bytes)
            self.doubt("no limits are stated for some or all tests; taking {0} and {1}", *limits)
        own = [usual.of(test) for test in tests]
        seconds, memory = max(e.seconds or 0 for e in own), max(e.memory_bytes for e in own)
        has_program = bool(parts.get("checkers") or parts.get("interactor"))
        comparison = Comparison() if has_program else comparison
        tests = [
            structs.replace(
                test,
                comparison=comparison,
                seconds=None if limits.seconds == seconds else limits.seconds,
                memory_bytes=None if limits.memory_bytes == memory else limits.memory_bytes,
            )
            for test, limits in zip(tests, own, strict=True)
        ]
        encoding = encoding_of(path for e in tests for path in (e.input, e.answer) if path)
        if encoding not in ("utf-8", None):
            self.doubt("the tests are read as {0}", f"{encoding}".upper())
        problem = Problem(
            id="",
            folder=self.folder,
            conventions=CONVENTIONS,
            encoding=encoding,
            kind=Kind.INTERACTIVE if parts.get("interactor") else Kind.PROGRAM,
            limits=Limits(seconds, memory),
            tests=tuple(tests),
            comparison=comparison,
            warnings=tuple(self.warnings),
            doubts=tuple(self.doubts),
            statement=parts.pop("statement", {}),
            **parts,
        )
        return for_tools(problem)

    def _within_bounds(self, test: Test) -> Test:
        if test.seconds is not None and not 0.001 <= test.seconds <= _MAX_SECONDS:
            message = msg("the time limit cannot be {0}", format_seconds(test.seconds))
            raise InputError(message, self.origin)
        if test.memory_bytes is None:
            return test
        memory = min(max(test.memory_bytes, MIN_MEMORY_BYTES), _MAX_MEMORY_BYTES)
        if memory != test.memory_bytes:
            sizes = format_bytes(test.memory_bytes), format_bytes(memory)
            self.doubt("a memory limit of {0} is not supported; taking {1}", *sizes)
        return structs.replace(test, memory_bytes=memory)


def subtasks_of(groups: Sequence[Group], origin: Path) -> Subtasks:
    """Each comes after those that it depends on."""
    waiting, ordered = list(groups), dict[str, Group]()
    while waiting:
        ready = (e for e in waiting if ordered.keys() >= {*e.requires, *e.capped_by})
        if (group := next(ready, None)) is None:
            message = msg("the group {0} depends on itself or on a missing group", waiting[0].name)
            raise InputError(message, origin)
        waiting.remove(group)
        ordered[group.name] = group
    return Subtasks(tuple(ordered.values()), points=sum(each.points or 0 for each in groups))


def in_group_order(tests: Iterable[Test], scoring: Subtasks) -> list[Test]:
    ranks = {group.name: rank for rank, group in enumerate(scoring.groups)}
    return sorted(tests, key=lambda test: ranks.get(test.group, -1))


def whole_shares(total: float, own: Sequence[float | None]) -> list[float]:
    """Those without points share the rest of the total, and the last get the remainder."""
    count = own.count(None)
    each, remainder = divmod(max(total - sum(filter(None, own)), 0), count or 1)
    shares = (each + (index >= count - remainder) for index in range(count))
    return [next(shares) if points is None else points for points in own]


def id_from(*names: str) -> str:
    """A folder's name, from the first of the titles or source ids that gives one."""
    for name in names:
        words = re.findall(r"\w[\w+]*", unicodedata.normalize("NFKC", name))
        if id_ := "-".join(words)[:_ID_CHARACTERS].rstrip("-"):
            return id_.lower() if " " in name.strip() else id_
    return "problem"


def named_files(input_name: str, output_name: str, origin: Path) -> Mapping[str, str | None]:
    """The settings for file I/O. An empty name stands for the standard stream."""
    for name in filter(None, (input_name, output_name)):
        if not re.fullmatch(r"[^/\\\0.][^/\\\0]{0,60}", name):
            raise InputError(msg("{0} must be a plain file name, such as sum.in", name), origin)
    return {"input_file": input_name or None, "output_file": output_name or None}
