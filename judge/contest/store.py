"""One contest's part of the database: its settings, its submissions and so its queue."""

import time
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Any

import msgspec
from msgspec import structs
from sqlalchemy import (
    Connection,
    Executable,
    bindparam,
    func,
    insert,
    or_,
    select,
    update,
)

from judge.contest.database import Database
from judge.contest.records import HandedIn, StoredContest, SubmissionRow
from judge.contest.rejudging import send_back
from judge.contest.schema import (
    UNEXPLAINED,
    WAITING,
    accounts,
    announcements,
    contests,
    questions,
    submissions,
)
from judge.model.contest import ScoringRule
from judge.model.result import Result
from judge.model.submission import Source, Submission
from judge.sandbox.types import weakest

# The frequent statements are built once, as building one takes longer than running it.
_s, _a = submissions.c, accounts.c
_IN_CONTEST = _s.contest == bindparam("of_contest")
_WITH_ID, _BY_ACCOUNT = _s.id == bindparam("with_id"), _s.account == bindparam("account")
_IS_NEW = WAITING, _s.rejudgings == 0

ROWS = select(
    *(_s.id, _s.account, _a.name, _a.organiser, _s.problem, _s.file_name, _s.received_at),
    *(_s.rejudgings, _s.verdict, _s.score, _s.max_score, _a.number, _s.contest, _s.late),
).join_from(submissions, accounts)
_OWN_ROWS = ROWS.where(_IN_CONTEST)
_ONE = _OWN_ROWS.where(_WITH_ID)
_ALL = _OWN_ROWS.order_by(_s.received_at, _s.id)
_OF_ACCOUNT = _ALL.where(_BY_ACCOUNT)
_REVISION = select(func.max(_s.revision))
# Of all contests, as SQLite would otherwise read the whole contest by the other index.
_CHANGED = ROWS.where(_s.revision > bindparam("since"))
_WAITING_PROBLEMS = select(_s.problem).where(_IN_CONTEST, _BY_ACCOUNT, *_IS_NEW)
_LAST = (
    select(_s.id, _s.form_id, _s.file_name, _s.source)
    .where(_IN_CONTEST, _BY_ACCOUNT, _s.problem == bindparam("problem"))
    .order_by(_s.received_at.desc(), _s.id.desc())
    .limit(1)
)
_INSERT = insert(submissions)
_SOURCE, _RESULT = select(_s.source).where(_WITH_ID), select(_s.result).where(_WITH_ID)
_UPDATE = update(submissions).where(_WITH_ID, _s.rejudgings == bindparam("with_rejudgings"))
_RECORD, _EXPLAIN = _UPDATE.where(WAITING), _UPDATE.where(UNEXPLAINED)
_REVISIONS = select(contests.c.name, contests.c.revision)
_LAST_ACTIVITY = func.coalesce(func.max(func.coalesce(_s.judged_at, _s.received_at)), 0)


def served_contests(database: Database) -> dict[str, float]:
    """By name, when each last took or judged a submission, or 0. The default contest's is ""."""
    joined = contests.outerjoin(submissions, _s.contest == contests.c.name)
    query = select(contests.c.name, _LAST_ACTIVITY).select_from(joined).group_by(contests.c.name)
    return {name: float(moment) for name, moment in database.rows(query)}


def as_rows(database: Database, found: Sequence[Any]) -> list[SubmissionRow]:
    """What a query that starts from ROWS has found."""
    with database.reading():
        return msgspec.convert(list(map(tuple, found)), list[SubmissionRow])


def revisions(database: Database) -> dict[str, int]:
    """By contest. Each rises whenever its settings are saved."""
    return {row.name: row.revision for row in database.rows(_REVISIONS)}


class ContestStore:
    def __init__(self, database: Database, name: str):
        self.database, self.name = database, name

    def save_settings(self, connection: Connection, stored: StoredContest) -> None:
        content = msgspec.json.encode(stored)
        own = update(contests).where(contests.c.name == self.name)
        saved = own.values(content=content, revision=contests.c.revision + 1)
        if not connection.execute(saved).rowcount:
            connection.execute(
                insert(contests), {"name": self.name, "revision": 1, "content": content}
            )

    def save_contest(
        self,
        connection: Connection,
        stored: StoredContest,
        rejudge: Collection[str],
        moves: Mapping[str, str],
    ) -> None:
        """The submissions to `rejudge` wait again, as do those whose scores are now of no use.

        `moves` has the new id of each problem that was renamed.
        """
        before = self.stored_contest()
        self.save_settings(connection, stored)
        for table, (old, new) in product((submissions, questions, announcements), moves.items()):
            about_it = table.c.contest == self.name, table.c.problem == old
            connection.execute(update(table).where(*about_it).values(problem=new))
        useless = [_s.max_score == 0, _s.max_score.is_(None) & (_s.score != 0)]
        if before and before.contest.rule is ScoringRule.ICPC is not stored.contest.rule:
            # That rule stops at the first failure, and leaves out tests that now earn points.
            cut_short = self._cut_short(connection)
            is_cut_short = _s.id.in_(bindparam("ids", cut_short, literal_execute=True))
            useless += [_s.verdict.is_(None), is_cut_short]
        scored = [each.id for each in stored.problems if each.points]
        send_back(connection, self.name, _s.problem.in_(scored), or_(*useless))
        if rejudge:
            send_back(connection, self.name, _s.problem.in_(rejudge))

    def _cut_short(self, connection: Connection) -> list[int]:
        results = connection.execute(select(_s.id, _s.result).where(_s.contest == self.name))
        return [id_ for id_, result in results if b'"SKIP"' in (result or b"")]

    def stored_contest(self) -> StoredContest | None:
        found = self.database.value(select(contests.c.content).where(contests.c.name == self.name))
        with self.database.reading():
            return None if found is None else msgspec.json.decode(found, type=StoredContest)

    def add(self, connection: Connection, new: HandedIn) -> int:
        values = structs.asdict(new) | {"contest": self.name}
        key: Any = connection.execute(_INSERT, values).inserted_primary_key
        return int(key.id)

    def repeated_by(self, connection: Connection, new: HandedIn) -> int | None:
        """The submission that a form sent twice, as by a double click, has made already.

        Only the last one to the problem can be it: after any other, the same text is a new choice.
        """
        own = {"of_contest": self.name, "account": new.account, "problem": new.problem}
        last = connection.execute(_LAST, own).first() if new.form_id else None
        same = last and tuple(last)[1:] == (new.form_id, new.file_name, new.source)
        return last.id if last and same else None

    def record(self, row: SubmissionRow, result: Result, sandbox: str) -> None:
        """Has no effect if the row has its result, or has been sent back for rejudging since."""
        scores = {"score": result.score, "max_score": result.max_score}
        how = {"verdict": result.verdict.value, "judged_at": time.time(), "sandbox": sandbox}
        self._update(_RECORD, row, result=msgspec.json.encode(result), **scores, **how)

    def record_explanation(self, row: SubmissionRow, result: Result) -> None:
        """Has no effect if the row is explained, or has been sent back for rejudging since."""
        self._update(_EXPLAIN, row, result=msgspec.json.encode(result), explained=True)

    def _update(self, statement: Executable, row: SubmissionRow, **values: object) -> None:
        values |= {"with_id": row.id, "with_rejudgings": row.rejudgings}
        with self.database.transaction() as connection:
            connection.execute(statement, values)

    def _rows(self, query: Executable, **values: object) -> list[SubmissionRow]:
        return as_rows(self.database, self.database.rows(query, of_contest=self.name, **values))

    def submission(self, id_: int) -> SubmissionRow | None:
        return next(iter(self._rows(_ONE, with_id=id_)), None)

    def submissions(self, account: int | None = None) -> list[SubmissionRow]:
        """In the order of receipt."""
        return self._rows(_ALL) if account is None else self._rows(_OF_ACCOUNT, account=account)

    def revision(self) -> int:
        """Rises whenever a submission to any contest is made or changed."""
        return int(self.database.value(_REVISION) or 0)

    def changed_since(self, revision: int) -> list[SubmissionRow]:
        rows = as_rows(self.database, self.database.rows(_CHANGED, since=revision))
        return [row for row in rows if row.contest == self.name]

    def waiting_problems(self, connection: Connection, account: int) -> list[str]:
        """The problem of each of an account's new submissions that has no result yet."""
        found = connection.execute(_WAITING_PROBLEMS, {"of_contest": self.name, "account": account})
        return [row.problem for row in found]

    def count_waiting(self) -> int:
        return int(
            self.database.value(select(func.count()).where(_s.contest == self.name, WAITING))
        )

    def source(self, id_: int) -> bytes:
        return bytes(self.database.value(_SOURCE, with_id=id_))

    def handed_in(self, row: SubmissionRow) -> Submission:
        return Submission(row.file_name, Source({row.file_name: self.source(row.id)}))

    def result(self, id_: int) -> Result | None:
        stored = self.database.value(_RESULT, with_id=id_)
        with self.database.reading():
            return msgspec.json.decode(stored, type=Result) if stored else None

    def sandbox(self) -> str:
        """The weakest level that a submission was judged at."""
        levels = self.database.rows(select(_s.sandbox).where(_s.contest == self.name).distinct())
        return weakest({row.sandbox for row in levels})

    def last_activity(self) -> float:
        return float(self.database.value(select(_LAST_ACTIVITY).where(_s.contest == self.name)))
