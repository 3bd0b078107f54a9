"""Sending submissions back to be judged again, and keeping the results that they had."""

import time
from typing import Any

from sqlalchemy import Connection, delete, insert, literal, select, update

from judge.contest.schema import former_results, submissions

_s, _f = submissions.c, former_results.c
_WAIT_AGAIN = update(submissions).values(
    verdict=None,
    score=None,
    judged_at=None,
    result=None,
    explained=False,
    rejudgings=_s.rejudgings + 1,
)


def send_back(connection: Connection, contest: str, *conditions: Any) -> None:
    """A submission whose last rejudge has not ended for all keeps the result from before that."""
    chosen, now = (_s.contest == contest, *conditions), time.time()
    is_chosen = _f.submission.in_(select(_s.id).where(*chosen))
    waiting = select(_f.sent_back_at).join(submissions).where(_f.contest == contest)
    unfinished = connection.scalars(waiting.where(_s.verdict.is_(None)).distinct()).all()
    connection.execute(delete(former_results).where(is_chosen, _f.sent_back_at.not_in(unfinished)))
    connection.execute(update(former_results).where(is_chosen).values(sent_back_at=now))
    judged = select(_s.id, _s.contest, literal(now), _s.verdict, _s.score, _s.max_score)
    new = judged.where(*chosen, _s.verdict.is_not(None), _s.id.not_in(select(_f.submission)))
    connection.execute(insert(former_results).from_select(list(_f), new))
    connection.execute(_WAIT_AGAIN.where(*chosen))
