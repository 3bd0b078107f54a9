"""All of a workspace's contests together. A percentage is of a contest's or a problem's points."""

from typing import Literal

from msgspec import Struct

from judge.model.report import Notice, Report, Standing
from judge.model.student import Student
from judge.model.text import Translations


class TermContest(Struct, frozen=True):
    name: str  # the default contest has none
    title: Translations
    max_score: float
    is_icpc: bool  # so that a score is a number of problems
    present: int = 0
    mean_percent: float | None = None  # of those present


class Mistake(Struct, frozen=True):
    kind: Literal["approach", "finding", "verdict"]
    name: str  # a documented wrong solution's, a kind of finding or a verdict
    why: Translations = {}  # of an approach


class Place(Struct, frozen=True):
    contest: str
    problem: str

    @property
    def path(self) -> str:
        return f"{self.contest}/{self.problem}" if self.contest else self.problem


class MistakeMade(Struct, frozen=True):
    mistake: Mistake
    places: list[Place]  # one for each submission

    @property
    def recurs(self) -> bool:
        return len(self.places) > 1


class Entry(Struct, frozen=True):
    """One student in one contest."""

    standing: Standing
    percent: float


class Trend(Struct, frozen=True):
    direction: Literal["rising", "steady", "falling"]
    change: float  # in percentage points, from the first contest attended to the last


class TermStanding(Struct, frozen=True):
    student: Student
    rank: int
    total: float
    mean_percent: float  # an absence counts as 0
    entries: list[Entry | None]  # by contest; None if the student was not on its list
    trend: Trend | None  # None before the second contest attended
    mistakes: list[MistakeMade]  # the commonest first

    @property
    def recurring(self) -> list[MistakeMade]:
        return [each for each in self.mistakes if each.recurs]

    @property
    def percents(self) -> list[float | None]:
        """By contest, and None for one not attended."""
        return [e.percent if e and not e.standing.absent else None for e in self.entries]


class ProblemOutcome(Struct, frozen=True):
    """How those present at a contest did on one of its problems."""

    place: Place
    title: Translations
    present: int
    attempted: int
    solved: int
    mean_percent: float
    commonest: MistakeMade | None


class TermReport(Report, frozen=True, kw_only=True, tag="term"):
    """It is worked out from the contests' reports each time, and never stored."""

    contests: list[TermContest]
    standings: list[TermStanding]
    hardest: list[ProblemOutcome]  # the hardest first
    notices: list[Notice]


class TermSheet(TermReport, frozen=True, tag="term-sheet"):
    """One student's part of a term."""
