"""Finding and counting a contest's submissions, for the organiser."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import func, select

from judge.contest.records import SubmissionRow
from judge.contest.schema import submissions
from judge.contest.store import ROWS, ContestStore, as_rows
from judge.model import Verdict

WAITING = "waiting"  # in place of a verdict

_s = submissions.c


class SubmissionFilter(NamedTuple):
    accounts: Collection[int] | None = None
    problem: str = ""
    verdict: str = ""


class SubmissionSearch:
    def __init__(self, store: ContestStore):
        self._database, self._in_contest = store.database, _s.contest == store.name

    def _conditions(self, wanted: SubmissionFilter) -> list[Any]:
        conditions = [self._in_contest]
        if wanted.accounts is not None:
            conditions.append(_s.account.in_(wanted.accounts))
        if wanted.problem:
            conditions.append(_s.problem == wanted.problem)
        if wanted.verdict:
            conditions.append(_s.verdict == (None if wanted.verdict == WAITING else wanted.verdict))
        return conditions

    def count(self, wanted: SubmissionFilter) -> int:
        return int(self._database.value(select(func.count()).where(*self._conditions(wanted))))

    def rows(self, wanted: SubmissionFilter, part: slice) -> list[SubmissionRow]:
        """The latest first."""
        ids = select(_s.id).where(*self._conditions(wanted)).order_by(_s.id.desc())
        # The ids are found first, so that the rows of earlier pages are not read.
        query = ROWS.where(_s.id.in_(ids.slice(part.start, part.stop).correlate(None)))
        return as_rows(self._database, self._database.rows(query.order_by(_s.id.desc())))

    def counts_by_account(self) -> dict[int, int]:
        query = select(_s.account, func.count()).where(self._in_contest).group_by(_s.account)
        return dict(map(tuple, self._database.rows(query)))

    def counts_by_verdict(self, *conditions: Any) -> dict[tuple[str, str], int]:
        """By problem and verdict."""
        query = select(_s.problem, _s.verdict, func.count()).where(self._in_contest, *conditions)
        rows = self._database.rows(query.group_by(_s.problem, _s.verdict))
        return {(problem, verdict or WAITING): count for problem, verdict, count in rows}

    def counts_unjudged(self, problems: Collection[str]) -> dict[tuple[str, str], int]:
        """Those that the judge failed on."""
        failures = _s.verdict.in_([Verdict.JE.value, Verdict.SKIP.value])
        return self.counts_by_verdict(_s.problem.in_(problems), failures)
