"""What each command produces. These classes are also the stored format: only ever add to them."""

import time

from msgspec import Struct, field

from judge.model.evidence import Audit, Search
from judge.model.message import Text
from judge.model.result import Result
from judge.model.similarity import SimilarPair
from judge.model.student import Student
from judge.model.text import Translations


class Sample(Struct, frozen=True):
    input: str
    output: str


class ProblemSummary(Struct, frozen=True, kw_only=True):
    id: str
    title: Translations
    kind: str
    time_limit_seconds: float | None
    time_factors: dict[str, float] = {}  # by language
    memory_limit_bytes: int
    points: float | None = field(name="max_score")  # what it is worth in the contest
    statement: Translations = {}
    source: str = ""
    figures: dict[str, bytes] = {}
    samples: list[Sample] = []
    template: dict[str, str] = {}  # a completion's one file, by name
    input_file: str | None = None
    output_file: str | None = None

    def points_for(self, score: float, max_score: float | None) -> float:
        """A result's own score, scaled to what the problem is worth."""
        if self.points is not None and max_score:
            score = score * self.points / max_score
        return round(score, 6)


class Attempts(Struct, frozen=True):
    """One contestant on one problem, under the ICPC rule."""

    tries: int  # those that count, with the accepted one
    minute: int | None  # of the accepted one


class Standing(Struct, frozen=True):
    contestant: str
    score: float
    penalty: int | None = None  # minutes, under the ICPC rule
    rank: int = 0
    results: tuple[int, ...] = ()  # positions among the report's results
    id: str | None = None  # the student number
    class_name: str = ""
    absent: bool = False  # on the class list, with nothing handed in
    attempts: dict[str, Attempts] = {}  # by problem id, under the ICPC rule

    @property
    def student(self) -> Student:
        return Student(self.contestant, self.id, self.class_name)


class Notice(Struct, frozen=True):
    """A hand-in that needs the organiser's attention."""

    contestant: str | None
    file: str
    message: Text
    ungraded: bool = True  # whether someone may be missing points because of it
    id: str | None = None  # the contestant's student number


class Report(Struct, frozen=True, tag_field="command"):
    sandbox: str
    problems: list[ProblemSummary]
    results: list[Result] = []
    errors: list[Text] = []  # the files that could not be used
    finished_at: float = field(default_factory=time.time)

    def points(self) -> list[float]:
        """What each result earns in the contest."""
        by_id = {problem.id: problem for problem in self.problems}
        return [by_id[each.problem].points_for(each.score, each.max_score) for each in self.results]


class RunReport(Report, frozen=True, kw_only=True, tag="run"):
    searches: list[Search] = []  # what `refute` found earlier


class SubmitReport(Report, frozen=True, kw_only=True, tag="submit"):
    searches: list[Search] = []
    given_name: str | None = None  # how the problem was named on the command line


class ClassReport(Report, frozen=True, kw_only=True, tag="grade"):
    title: Translations = {}
    standings: list[Standing] = []
    notices: list[Notice] = []
    contest: str = ""  # its name; the default one has none
    similar: list[SimilarPair] = []  # for the coach alone


class FeedbackSheet(ClassReport, frozen=True, tag="sheet"):
    """One contestant's part of a class report."""


class RefuteReport(Report, frozen=True, kw_only=True, tag="refute"):
    searches: list[Search]


class AuditReport(Report, frozen=True, kw_only=True, tag="audit"):
    audit: Audit


StoredReport = RunReport | SubmitReport | ClassReport | RefuteReport | AuditReport
