"""How far a contest's rejudges have got, and what they have changed."""

from typing import NamedTuple

from msgspec import structs
from sqlalchemy import func, or_, select

from judge.contest.records import SubmissionRow
from judge.contest.schema import former_results, submissions
from judge.contest.store import ROWS, ContestStore, as_rows
from judge.model import Verdict

_s, _f = submissions.c, former_results.c
_COMPARED = ("verdict", "score", "max_score")


class Rejudge(NamedTuple):
    """Submissions that were sent back together. One that is sent back again leaves it."""

    began_at: float
    problem: str | None  # None for several
    total: int
    done: int


def rejudges(store: ContestStore) -> list[Rejudge]:
    """The latest first."""
    columns = func.min(_s.problem), func.max(_s.problem), func.count(), func.count(_s.verdict)
    query = select(_f.sent_back_at, *columns).join_from(former_results, submissions)
    query = query.where(_f.contest == store.name).group_by(_f.sent_back_at)
    rows = store.database.rows(query.order_by(_f.sent_back_at.desc()))
    return [Rejudge(at, one if one == other else None, *rest) for at, one, other, *rest in rows]


def changes(store: ContestStore, began_at: float) -> list[tuple[SubmissionRow, SubmissionRow]]:
    """Each submission as it was and as it is."""
    differs = or_(*(_s[each].is_distinct_from(_f[each]) for each in _COMPARED))
    query = ROWS.join(former_results).add_columns(*(_f[each] for each in _COMPARED))
    query = query.where(_f.contest == store.name, _f.sent_back_at == began_at)
    found = store.database.rows(query.where(_s.verdict.is_not(None), differs).order_by(_s.id))
    now = as_rows(store.database, [row[:-3] for row in found])
    return [
        (structs.replace(row, verdict=Verdict(verdict), score=score, max_score=most), row)
        for row, (*_, verdict, score, most) in zip(now, found, strict=True)
    ]
