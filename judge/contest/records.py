"""What the database holds, as plain values. Using them does not import SQLAlchemy."""

from collections.abc import Sequence

from msgspec import Struct

from judge.model import Verdict
from judge.model.contest import Contest
from judge.model.report import ProblemSummary
from judge.model.student import Student


class Account(Struct, frozen=True):
    id: int
    name: str
    organiser: bool
    number: str | None = None
    class_name: str = ""
    former_names: Sequence[str] = ()  # as digests, so that an old list still finds it
    revision: int = 0  # rises with each change
    withdrawn: bool = False

    @property
    def is_listed(self) -> bool:
        """Whether a class list made or changed it. An earlier release knew only names."""
        return self.revision > 0

    @property
    def student(self) -> Student:
        return Student(self.name, self.number, self.class_name)


class StoredContest(Struct, frozen=True):
    """The contest as it was last served, so that its reports need no other file."""

    contest: Contest  # in force
    problems: list[ProblemSummary]
    as_read: Contest | None = None  # as its file had it
    reading: int = 0  # rises whenever the files are read, so that other servers read theirs
    digests: dict[str, str] = {}  # by problem, of all that decides its verdicts
    languages_digest: str = ""


class HandedIn(Struct, frozen=True):
    """A submission that is about to be stored."""

    account: int
    problem: str
    file_name: str
    source: bytes
    received_at: float
    late: bool = False
    form_id: str | None = None


class SubmissionRow(Struct, frozen=True, array_like=True):
    """A submission, without its source or its full result. Unjudged, it has no verdict."""

    id: int
    account: int
    contestant: str
    by_organiser: bool
    problem: str
    file_name: str
    received_at: float
    rejudgings: int
    verdict: Verdict | None
    score: float | None  # the problem's own, out of max_score
    max_score: float | None
    number: str | None = None  # the contestant's student number
    contest: str = ""
    late: bool = False  # taken for practice after the end, so it counts for nothing

    @property
    def label(self) -> str:
        return Student(self.contestant, self.number).label
