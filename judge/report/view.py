"""What all reports have in common, and the blocks that text and Markdown lay out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct, structs

from judge.model import (
    N_,
    Text,
    counted,
    escape_controls,
    external,
    in_locale,
    joined,
    located,
    msg,
    say,
)
from judge.model.report import Notice, ProblemSummary, Report
from judge.model.result import Result
from judge.model.student import Student
from judge.model.units import MB
from judge.report.wording import expected

Row = dict[str, Text]  # by the column's heading, in English
SheetCell = Text | float | None
Sheet = list[list[SheetCell]]  # it starts with its headings


def cell_text(cell: SheetCell, locale: str) -> str:
    if isinstance(cell, Text):
        return escape_controls(say(cell, locale))
    return "" if cell is None else f"{cell:.12g}"


class Heading(NamedTuple):
    text: Text


class Table(NamedTuple):
    rows: list[Row]
    if_empty: Text = ""
    title: Text = ""
    results: Sequence[Result] = ()  # by row, to colour the verdicts
    legend: Text = ""
    names: Mapping[str, str] = {}  # by column, headings that are a person's own words


class Bullets(NamedTuple):
    heading: Text
    lines: list[Text]
    alarming: bool = False


class Explanation(NamedTuple):
    result: Result
    text: Text
    refute_command: str | None = None


class Item(Struct, frozen=True):
    title: Text
    failed: bool = False
    notes: list[Text] = []
    diff: str = ""
    texts: dict[str, str] = {}  # input, expected, got
    table: str = ""  # aligned already


class Section(NamedTuple):
    heading: Text
    items: list[Item]


class Case(NamedTuple):
    """A JUnit test case that is no result."""

    name: Text
    properties: Mapping[str, SheetCell]
    outcome: Literal["failure", "skipped"] | None = None
    message: Text = ""


Block = Heading | Table | Bullets | Explanation | Section


class View(ABC):
    """A report in one locale. Its scores are scaled to the contest's points."""

    name: ClassVar[str]
    template: ClassVar[str]

    def __init__(self, report: Report, locale: str):
        self.report = report
        self.locale = locale
        self.problems = {problem.id: problem for problem in report.problems}
        scored = zip(report.results, report.points(), strict=True)
        self.results = [structs.replace(result, score=score) for result, score in scored]
        self.owners: dict[int, Student] = {}  # by a result's position
        self.notices: list[Notice] = []
        self.sections: list[Section] = []

    @abstractmethod
    def passed(self) -> bool:
        """Whether the command has found nothing wrong."""

    @abstractmethod
    def counts(self) -> tuple[Text, list[Text]]:
        """For the last line: what was judged, and how it went."""

    @abstractmethod
    def blocks(self, brief: bool) -> Iterator[Block]:
        """`brief` leaves out what would only crowd a terminal."""

    def sheets(self) -> dict[str, Sheet]:
        """By name, in English. The first is the main one."""
        return {N_("Results"): self.results_sheet(msg("expected"), map(expected, self.results))}

    def json_keys(self) -> dict[str, Any]:
        return {}

    def suites(self) -> list[tuple[Text, list[Case]]]:
        """For JUnit, after those of the problems."""
        return []

    def explanation(self, result: Result) -> Text:
        return result.message

    def summary(self) -> Text:
        scope, parts = self.counts()
        if self.report.errors:
            parts.append(counted(len(self.report.errors), "{0} error", "{0} errors"))
        outcome = joined(msg(", "), parts) or msg("nothing graded")
        return msg("{0}: {1}. Sandbox: {2}.", scope, outcome, external(self.report.sandbox))

    def notice_block(self) -> Bullets:
        lines: list[Text] = [located(each.file, each.message) for each in self.notices]
        return Bullets(msg("Needs attention"), lines, alarming=True)

    def by_problem(self) -> list[tuple[ProblemSummary, list[Result]]]:
        grouped: dict[str, list[Result]] = {id_: [] for id_ in self.problems}
        for result in self.results:
            grouped[result.problem].append(result)
        return list(zip(self.problems.values(), grouped.values(), strict=True))

    def results_sheet(self, heading: Text, third_column: Iterable[SheetCell]) -> Sheet:
        sheet: Sheet = [[msg("problem"), msg("solution"), heading, msg("language"), msg("verdict")]]
        sheet[0] += [msg("score"), msg("CPU seconds"), msg("memory MB"), msg("message")]
        sheet[0] += [msg("diagnosis"), msg("sandbox")]
        sandbox = self.report.sandbox
        for each, third in zip(self.results, third_column, strict=True):
            why = in_locale(each.diagnosis.why, self.locale) if each.diagnosis else None
            names = each.problem, each.solution, third, each.language, each.verdict.value
            usage = round(each.cpu_seconds, 3), round(each.memory_bytes / MB, 1)
            sheet.append([*names, round(each.score, 4), *usage, each.message, why, sandbox])
        return sheet
