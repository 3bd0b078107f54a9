"""One contest's questions to the organiser, their answers, and its announcements."""

import time
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from judge.contest.database import Database
from judge.contest.schema import accounts, announcements, news_read, questions
from judge.model.student import Student

# The same announcement again within this time is a double click.
_REPEAT_SECONDS = 60


class Question(Struct, frozen=True):
    id: int
    problem: str | None
    text: str
    asked_at: float
    answer: str | None
    answered_at: float | None
    for_all: bool
    account: int | None  # None where the reader may not know who asked
    asker: Student | None


class Announcement(Struct, frozen=True):
    id: int
    problem: str | None
    text: str
    made_at: float


_q, _n, _a = questions.c, announcements.c, accounts.c
_CONTEST = bindparam("of_contest", type_=_q.contest.type)
_READER = bindparam("reader", type_=_a.id.type)
# Before the start, nothing about a problem is shown.
_WITH_PROBLEMS = bindparam("with_problems", type_=_q.for_all.type)

_QUESTIONS = (
    select(*(_q[field] for field in Question.__struct_fields__[:-1]))
    .add_columns(_a.name, _a.number, _a.class_name)
    .join_from(questions, accounts)
    .where(_q.contest == _CONTEST)
    .order_by(_q.id.desc())
)
_MAY_READ = or_(_q.account == _READER, _q.for_all), or_(_q.problem.is_(None), _WITH_PROBLEMS)
_READABLE = _QUESTIONS.where(*_MAY_READ)
_OPEN = _q.contest == _CONTEST, _q.answered_at.is_(None)
_COUNT_OPEN = select(func.count()).select_from(questions).where(*_OPEN)
_ANNOUNCEMENTS = (
    select(*(_n[field] for field in Announcement.__struct_fields__))
    .where(_n.contest == _CONTEST, or_(_n.problem.is_(None), _WITH_PROBLEMS))
    .order_by(_n.id.desc())
)


class QuestionStore:
    def __init__(self, database: Database, contest: str):
        self._database, self._contest = database, contest

    def _rows(self, query: Any, **values: object) -> Any:
        return self._database.rows(query, of_contest=self._contest, **values)

    def _questions(self, query: Any, **values: object) -> list[Question]:
        rows = self._rows(query, **values)
        return [Question(*row[:-3], asker=Student(*row[-3:])) for row in rows]  # type: ignore[misc]

    def questions(self) -> list[Question]:
        """The latest first."""
        return self._questions(_QUESTIONS)

    def question(self, id_: int) -> Question | None:
        return next(iter(self._questions(_QUESTIONS.where(_q.id == id_))), None)

    def readable(self, reader: int, with_problems: bool) -> list[Question]:
        """The reader's own, and those answered for all, without their askers."""
        found = self._questions(_READABLE, reader=reader, with_problems=with_problems)
        return [e if e.account == reader else replace(e, account=None, asker=None) for e in found]

    def count_unanswered(self) -> int:
        return int(self._rows(_COUNT_OPEN)[0][0])

    def unanswered_of(
        self, connection: Connection, account: int
    ) -> dict[tuple[str | None, str], int]:
        """Their ids, by problem and text."""
        query = select(_q.problem, _q.text, _q.id).where(*_OPEN, _q.account == account)
        rows = connection.execute(query, {"of_contest": self._contest})
        return {(problem, text): id_ for problem, text, id_ in rows}

    def ask(self, connection: Connection, account: int, problem: str | None, text: str) -> int:
        values = {"contest": self._contest, "account": account, "problem": problem, "text": text}
        added: Any = connection.execute(insert(questions), values | {"asked_at": time.time()})
        return int(added.inserted_primary_key.id)

    def answer(self, id_: int, answer: str, for_all: bool) -> None:
        """Only a change makes it new to its readers again."""
        differs = or_(_q.answer.is_distinct_from(answer), _q.for_all != for_all)
        own = update(questions).where(_q.contest == self._contest, _q.id == id_, differs)
        with self._database.transaction() as connection:
            connection.execute(own.values(answer=answer, for_all=for_all, answered_at=time.time()))

    def announcements(self, with_problems: bool) -> list[Announcement]:
        """The latest first."""
        return [Announcement(*e) for e in self._rows(_ANNOUNCEMENTS, with_problems=with_problems)]

    def announce(self, problem: str | None, text: str) -> None:
        values = {"contest": self._contest, "problem": problem, "text": text}
        with self._database.transaction() as connection:
            now = time.time()
            recent = select(_n.id).filter_by(**values).where(_n.made_at > now - _REPEAT_SECONDS)
            if not connection.execute(recent).first():
                connection.execute(insert(announcements), values | {"made_at": now})

    def remove_announcement(self, id_: int) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(announcements).filter_by(contest=self._contest, id=id_))

    def mark_read(self, reader: int, until: float) -> None:
        own = {"contest": self._contest, "account": reader}
        with self._database.transaction() as connection:
            connection.execute(delete(news_read).filter_by(**own))
            connection.execute(insert(news_read), own | {"until": until})
