"""Counts that change when an account's pages do. One statement, as every open page asks."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, or_, select, true

from judge.contest.database import Database
from judge.contest.schema import announcements, news_read, questions, submissions


class Activity(NamedTuple):
    announcements: int
    last_announcement: int | None
    unread_announcements: int
    answers: int
    last_answer: float | None
    unread_answers: int
    submissions: int
    judged: int
    rejudgings: int | None
    explained: int
    read_until: float

    @property
    def messages(self) -> tuple[object, ...]:
        return self.announcements, self.last_announcement, self.answers, self.last_answer

    @property
    def unread(self) -> int:
        return self.unread_announcements + self.unread_answers


_n, _q, _r, _s = announcements.c, questions.c, news_read.c, submissions.c
_CONTEST = bindparam("of_contest", type_=_s.contest.type)
_ACCOUNT = bindparam("of_account", type_=_s.account.type)
_WITH_PROBLEMS = bindparam("with_problems", type_=_q.for_all.type)

_OWN_MARK = select(_r.until).where(_r.contest == _CONTEST, _r.account == _ACCOUNT)
_READ_UNTIL = func.coalesce(_OWN_MARK.scalar_subquery(), 0.0)
_ANNOUNCED = (
    select(func.count(), func.max(_n.id), func.count().filter(_n.made_at > _READ_UNTIL))
    .where(_n.contest == _CONTEST, or_(_n.problem.is_(None), _WITH_PROBLEMS))
    .subquery()
)
_ANSWERED = (
    select(func.count(), func.max(_q.answered_at))
    .add_columns(func.count().filter(_q.answered_at > _READ_UNTIL))
    .where(_q.contest == _CONTEST, or_(_q.problem.is_(None), _WITH_PROBLEMS))
    .where(_ACCOUNT.is_not(None), or_(_q.account == _ACCOUNT, _q.for_all))
    .subquery()
)
_SUBMITTED = (
    select(func.count(), func.count(_s.verdict), func.sum(_s.rejudgings))
    .add_columns(func.count().filter(_s.explained))
    .where(_s.contest == _CONTEST, _s.account == _ACCOUNT)
    .subquery()
)
_ACTIVITY = select(_ANNOUNCED, _ANSWERED, _SUBMITTED, _READ_UNTIL).select_from(
    _ANNOUNCED.join(_ANSWERED, true()).join(_SUBMITTED, true())
)


def activity_of(
    database: Database, contest: str, account: int | None, with_problems: bool
) -> Activity:
    values = {"of_contest": contest, "of_account": account, "with_problems": with_problems}
    return Activity(*database.rows(_ACTIVITY, **values)[0])
