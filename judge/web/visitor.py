"""The contest as one visitor sees it. A contestant's routes get their data only from here."""

import hashlib
import math
import time
from functools import cached_property
from typing import Literal
from urllib.parse import quote

from fastapi import Request
from msgspec import Struct, structs

from judge.contest.activity import Activity, activity_of
from judge.contest.drafts import Draft
from judge.contest.questions import Announcement, Question, QuestionStore
from judge.contest.records import Account, SubmissionRow
from judge.contest.scoreboard import Cell, cells_of, counts, points_for
from judge.contest.visibility import Feedback, access_to, shows_explanations, visible
from judge.i18n import LOCALES
from judge.model import Verdict
from judge.model.contest import ScoringRule
from judge.model.encoding import decode
from judge.model.problem import Problem
from judge.model.report import ProblemSummary
from judge.model.result import Result
from judge.model.submission import Source
from judge.model.text import ids_named
from judge.web.contests import LiveContests
from judge.web.errors import ApiError
from judge.web.live import LiveContest
from judge.web.scoreboards import Scoreboard, ScoreboardCache

Status = Literal["waiting", "judged", "withheld"]


class VisibleSubmission(Struct, frozen=True):
    row: SubmissionRow
    status: Status
    points: float | None = None
    result: Result | None = None
    source: str | None = None
    delayed: bool = False
    explaining: bool = False  # an explanation is on its way


class Visitor:
    def __init__(
        self,
        contests: LiveContests,
        live: LiveContest,
        boards: ScoreboardCache,
        account: Account | None,
        request: Request,
    ):
        self.account = account
        self.request, self.locale = request, locale_of(request)
        self.now: float = getattr(request.state, "received_at", None) or time.time()
        self.contests, self.live = contests, live
        # What the paths of this contest's pages start with.
        self.base = "" if live is contests.default else f"/contests/{quote(live.name, safe='')}"
        self._boards = boards
        self._last_ids: dict[int, set[int]] = {}  # by account, of its last to each problem
        self._activity: Activity | None = None
        self._loaded = self.live.loaded
        self.contest = self._loaded.contest
        self.is_organiser = account is not None and account.organiser
        self._access = access_to(self.contest, self.now, self.is_organiser)

    @property
    def phase(self) -> Literal["before", "running", "over"]:
        if self.end is not None and self.now >= self.end:
            return "over"
        return "running" if self.contest.has_started(self.now) else "before"

    @property
    def end(self) -> float | None:
        """With any more time that this visitor has been given."""
        return self.contest.end_for(self.account.id if self.account else None)

    @property
    def is_practising(self) -> bool:
        """Whether a submission now would be judged, but count for nothing."""
        return self.contest.practice_after_end and self.contest.has_ended(self.now)

    @property
    def may_submit(self) -> bool:
        return self.is_organiser or self.phase == "running" or self.is_practising

    def afresh(self) -> "Visitor":
        """With the contest as it is now. In a transaction, it then stays so."""
        self.contests.refresh()
        return self._in(self.live)

    def in_each_contest(self) -> list["Visitor"]:
        self.signed_in()
        served = self.contests.by_name.values()
        return [self._in(each) for each in served if each.loaded.summaries]

    def _in(self, live: LiveContest) -> "Visitor":
        return Visitor(self.contests, live, self._boards, self.account, self.request)

    def has_withheld_results(self) -> bool:
        """In any contest, as a contestant has one turn for them all."""
        return any(each._access.feedback is Feedback.NONE for each in self.in_each_contest())

    def may_try(self, problem: Problem) -> bool:
        """A program can print the code that its problem adds to it, such as a grader's."""
        return self._access.feedback >= Feedback.TESTS or not (problem.includes or problem.wrappers)

    def sees_approaches(self, problem: str) -> bool:
        """Whether contestants do. Another contest that has the problem may not be over yet."""
        is_allowed = self.contest.shows_approaches and self.contest.has_ended(self.now)
        return is_allowed and problem not in self.contests.guarded_elsewhere(self.live, self.now)

    def signed_in(self) -> Account:
        if self.account is None:
            raise ApiError(401, "sign_in_first")
        return self.account

    def problems(self) -> list[ProblemSummary]:
        self.signed_in()
        return list(self._loaded.summaries.values()) if self._access.problems else []

    @cached_property
    def numbered(self) -> dict[str, tuple[int, ProblemSummary]]:
        """By id, each problem with its number."""
        return {each.id: (number, each) for number, each in enumerate(self.problems(), 1)}

    def problem(self, name: str) -> tuple[Problem, ProblemSummary]:
        """By its id or its title."""
        found = ids_named(name, {each.id: each.title for each in self.problems()})
        if not self._access.problems:
            raise ApiError(403, "not_started")
        if len(found) != 1:
            raise ApiError(404, "not_found")
        own = self._loaded.problems
        if found[0] not in own:  # another server has just added it
            self.contests.for_judging()
            own = self.live.loaded.problems
        if found[0] not in own:
            raise ApiError(503, "not_here")
        return own[found[0]], self._loaded.summaries[found[0]]

    def history(self, everyone: bool = False) -> list[VisibleSubmission]:
        """The latest first. Only the organiser gets everyone's."""
        account = self.signed_in()
        whose = None if everyone and self.is_organiser else account.id
        rows = self.live.store.submissions(whose)
        return [self.listed(row) for row in reversed(rows)]

    def listed(self, row: SubmissionRow) -> VisibleSubmission:
        if self._access.feedback is Feedback.NONE:
            return VisibleSubmission(structs.replace(row, verdict=None, score=None), "withheld")
        points = points_for(self.contest, self._loaded.summaries.get(row.problem), row)
        return VisibleSubmission(row, "judged" if row.verdict else "waiting", points)

    def effect_of(self, row: SubmissionRow) -> Literal["counts", "replaced", "practice", ""]:
        """It follows from the times alone, so it tells nothing of a result."""
        if row.late:
            return "practice"
        if self.contest.rule is not ScoringRule.OI or not counts(self.contest, row):
            return ""
        if row.account not in self._last_ids:
            rows = self.live.store.submissions(row.account)
            last = {each.problem: each.id for each in rows if counts(self.contest, each)}
            self._last_ids[row.account] = set(last.values())
        return "counts" if row.id in self._last_ids[row.account] else "replaced"

    def copy_of(self, id_: int) -> Draft:
        """A submission's whole text, to be edited."""
        language = self.live.languages.of_file(self._row(id_).file_name)
        text = decode(self.live.store.source(id_)) or ""
        return Draft(text, language.id if language else "text", self.now)

    def _row(self, id_: int) -> SubmissionRow:
        account, store = self.signed_in(), self.live.store
        row = store.submission(id_) if 0 < id_ < 2**63 else None
        if row is None or not (self.is_organiser or row.account == account.id):
            raise ApiError(404, "not_found")
        return row

    def submission(self, id_: int) -> VisibleSubmission:
        row, store = self._row(id_), self.live.store
        shown = self.listed(row)
        result = store.result(id_) if shown.status == "judged" else None
        result = result and visible(result, self._access.feedback)
        text = Source({"": store.source(id_)}).as_text().get("", "")
        delayed = shown.status == "waiting" and self.contests.queue.claims.is_delayed(row)
        shown = structs.replace(shown, result=result, source=text, delayed=delayed)
        is_due = shows_explanations(self.contest, self.now) and row.problem in self._loaded.problems
        is_missing = bool(result and result.can_be_explained and not result.explanation)
        return structs.replace(shown, explaining=is_due and is_missing)

    @property
    def question_store(self) -> QuestionStore:
        return QuestionStore(self.live.store.database, self.live.name)

    def announcements(self) -> list[Announcement]:
        """The latest first. Those about no problem also reach a public scoreboard's viewers."""
        if self.account is None and self.contest.private_scoreboard:
            return []
        return self.question_store.announcements(bool(self.account) and self._access.problems)

    def new_announcements(self) -> list[Announcement]:
        """The last few that a contestant has not seen on /questions; for others, the last."""
        if self.account is None or self.is_organiser:
            return self.announcements()[:1]
        latest = self.announcements()[:3] if self.activity.unread_announcements else []
        return [each for each in latest if each.made_at > self.activity.read_until]

    def questions(self) -> list[Question]:
        """Their own and those answered for all, the latest first. The organiser gets all."""
        if self.is_organiser:
            return self.question_store.questions()
        return self.question_store.readable(self.signed_in().id, self._access.problems)

    def unread(self) -> int:
        """The answers and announcements that are new since they last opened /questions."""
        return self.activity.unread if self.account and not self.is_organiser else 0

    def mark_read(self, until: float) -> None:
        self.question_store.mark_read(self.signed_in().id, until)
        self._activity = None

    @property
    def activity(self) -> Activity:
        if self._activity is None:
            id_ = self.account.id if self.account else None
            with_problems = bool(self.account) and self._access.problems
            self._activity = activity_of(self.contests.database, self.live.name, id_, with_problems)
        return self._activity

    def stamps(self) -> dict[str, str]:
        """By topic, a text that changes only when what this visitor may see of it does."""
        access, contest, account = self._access, self.contest, self.account
        done, id_ = self.activity, account.id if account else None
        messages = done.messages if account or not contest.private_scoreboard else None
        results = (done.judged, done.rejudgings) if access.feedback > Feedback.NONE else None
        explained = done.explained if access.feedback >= Feedback.DIAGNOSIS else None
        problems = [(e.id, e.title, e.points) for e in self.problems()] if account else None
        state = contest.rule, self.phase, contest.has_ended(self.now), self.may_submit, access
        times = contest.start, contest.end, self.end
        shown = {
            "top": (id_, state, times, messages, done.read_until),
            "messages": messages,
            "own": (state, problems, done.submissions, results, explained),
        }
        return {topic: stamp_of(each) for topic, each in shown.items()}

    def own_cells(self) -> list[Cell | None]:
        account = self.signed_in()
        rows = self.live.store.submissions(account.id)
        until = -math.inf if self._access.feedback is Feedback.NONE else math.inf
        return cells_of(self.contest, self.problems(), rows, until)

    def practised(self) -> dict[str, VisibleSubmission]:
        """By problem, the first right submission after the end, or else the latest one."""
        found: dict[str, VisibleSubmission] = {}
        for each in self.history() if self.is_practising else ():
            if each.row.late and (each.row.problem not in found or each.row.verdict is Verdict.AC):
                found[each.row.problem] = each
        return found

    def board(self) -> Scoreboard:
        if self.contest.private_scoreboard:
            self.signed_in()
        if self._access.feedback is Feedback.NONE or not self._access.problems:
            return Scoreboard([], [], withheld=True)
        return self._boards.get(self.live, self._access.frozen)


def stamp_of(shown: object) -> str:
    return hashlib.blake2s(repr(shown).encode(), digest_size=5).hexdigest()


def locale_of(request: Request) -> str:
    for chosen in (request.query_params.get("lang"), request.cookies.get("lang")):
        if chosen in LOCALES:
            return chosen
    return "zh" if request.headers.get("accept-language", "").lower().startswith("zh") else "en"
