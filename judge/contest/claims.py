"""Which server is working on what. A server's claims lapse when it stops renewing them."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    Connection,
    bindparam,
    delete,
    func,
    insert,
    select,
    tuple_,
    update,
)

from judge.contest.database import Database, DatabaseError
from judge.contest.portable_sql import Now
from judge.contest.records import SubmissionRow
from judge.contest.schema import (
    IS_ALIVE,
    LAPSE_SECONDS,
    UNEXPLAINED,
    WAITING,
    claims,
    servers,
    submissions,
)
from judge.contest.store import ROWS, as_rows
from judge.model import N_, Text, msg

RENEWAL_SECONDS = 2

Problems = Collection[tuple[str, str]]  # each as its contest's name and its id


class Work(StrEnum):
    NEW = "new"
    REJUDGING = "rejudging"
    EXPLAINING = "explaining"
    TRIAL = "trial"  # its subject is an account, that of the others a submission


class TurnTakenError(Exception):
    """A submission or a trial run of this account is running, here or on another server."""


class OtherServer(NamedTuple):
    capacity: int
    running: int


_s, _c, _v = submissions.c, claims.c, servers.c
_JUDGING = (_c.work == Work.NEW.value) | (_c.work == Work.REJUDGING.value)
_ME, _OWN = _v.name == bindparam("me"), _c.server == bindparam("me")
_THIS = _OWN, _c.work == bindparam("of_work"), _c.subject == bindparam("of_subject")
_HAS_RESULT = select(_s.id).where(_s.id == _c.subject, _s.verdict.is_not(None)).exists()
_TURNS = select(_c.account).where(
    (_c.work == Work.TRIAL.value)
    | ((_c.work == Work.NEW.value) & _c.delay.is_(None) & ~_HAS_RESULT)
)
_AT_HAND = tuple_(_s.contest, _s.problem).in_(bindparam("problems", expanding=True))
_UNCLAIMED = _s.id.not_in(select(_c.subject).where(_JUDGING))
# A server that was thought dead may still be running what is no longer claimed.
_NOT_HELD = _s.id.not_in(bindparam("held", expanding=True, literal_execute=True))
_OPEN = WAITING, _AT_HAND, _UNCLAIMED, _NOT_HELD
_FIRSTS = (
    select(func.min(_s.id))
    .where(*_OPEN, _s.rejudgings == 0, _s.account.not_in(_TURNS))
    .group_by(_s.account)
    .correlate(None)
)
_BY_INDEX = _s.contest.in_(bindparam("contests")), _s.problem.in_(bindparam("ids"))
_BEING_EXPLAINED = select(_c.subject).where(_c.work == Work.EXPLAINING.value)
_NEXT = {
    work: query.limit(bindparam("count", type_=_s.id.type))
    for work, query in {
        Work.NEW: ROWS.where(_s.id.in_(_FIRSTS)).order_by(_s.id),
        Work.REJUDGING: ROWS.where(*_OPEN, _s.rejudgings > 0).order_by(_s.rejudgings, _s.id),
        Work.EXPLAINING: ROWS.where(
            UNEXPLAINED, *_BY_INDEX, _AT_HAND, _NOT_HELD, _s.id.not_in(_BEING_EXPLAINED)
        ).order_by(_s.id.desc()),
    }.items()
}
_RUNNING_THERE = select(func.count()).where(
    _c.server == _v.name, _c.work != Work.EXPLAINING.value, _c.delay.is_(None)
)
_OTHERS = select(_v.capacity, _RUNNING_THERE.scalar_subquery()).where(~_ME, IS_ALIVE)
_PROBLEMS = select(_v.problems).where(IS_ALIVE)
_CLAIMED = (
    select(_s.id, _c.delay)
    .join_from(claims, submissions, _s.id == _c.subject)
    .where(_JUDGING, WAITING, _s.contest == bindparam("contest"))
)
_WITHOUT_SERVER = select(_s.id, _s.contest, _s.problem).where(WAITING, ~_AT_HAND, _UNCLAIMED)
_CLAIM, _RELEASE = insert(claims), delete(claims).where(*_THIS)
_SILENCE = select(Now() - _v.seen_at).where(_ME)
_RENEW = update(servers).values(seen_at=Now())


class Claims:
    """One server's claims. Only the database's clock is used, so the servers' need not agree."""

    def __init__(self, database: Database, contest: str, capacity: int):
        self._database, self._capacity = database, capacity
        # On one machine, the server's lock proves that the last one of this name is dead.
        self._name = secrets.token_hex(8) if database.kind.identity else contest
        self._held: set[tuple[str, int]] = set()
        self._problems: Problems = ()

    def offer(self, problems: Problems) -> None:
        """Tells the other servers what this one can judge."""
        if problems != self._problems:
            self._problems = problems
            self.renew()

    def renew(self) -> None:
        """Also frees what dead servers held, and what this one failed to release."""
        me = {"me": self._name}
        with self._database.transaction() as connection:
            if (connection.execute(_SILENCE, me).scalar() or 0) > LAPSE_SECONDS / 2:
                # Probably the database was away, and then the others could not renew either.
                connection.execute(_RENEW)
            self._show_life(connection)
            if connection.execute(delete(servers).where(~IS_ALIVE)).rowcount:
                connection.execute(delete(claims).where(_c.server.not_in(select(_v.name))))
            stored = connection.execute(select(_c.work, _c.subject).where(_OWN), me)
            for work, subject in set(map(tuple, stored)) - self._held:
                connection.execute(_RELEASE, self._key(work, subject))

    def _show_life(self, connection: Connection) -> None:
        about = {"capacity": self._capacity, "problems": sorted(self._problems)}
        if not connection.execute(_RENEW.where(_ME), about | {"me": self._name}).rowcount:
            connection.execute(insert(servers).values(name=self._name, seen_at=Now()), about)

    def leave(self) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(claims).where(_OWN), {"me": self._name})
            connection.execute(delete(servers).where(_ME), {"me": self._name})

    def others(self) -> list[OtherServer]:
        return [OtherServer(*row) for row in self._database.rows(_OTHERS, me=self._name)]

    def contests_offered(self) -> set[str]:
        return {contest for contest, _ in self._offered()}

    def take(self, work: Work, problems: Problems, count: int) -> list[SubmissionRow]:
        """Claims the next ones. Of new submissions, the first of each account with a free turn."""
        explaining = work is Work.EXPLAINING
        same = (Work.EXPLAINING,) if explaining else (Work.NEW, Work.REJUDGING)
        held = [subject for each, subject in self._held.copy() if each in same]
        values: dict[str, Any] = {"problems": list(problems), "held": held, "count": count}
        values |= {"contests": [*{e[0] for e in problems}], "ids": [*{e[1] for e in problems}]}
        # Looking first spares an idle server the lock.
        if count <= 0 or not problems or not self._database.rows(_NEXT[work], **values):
            return []
        with self._claiming() as (connection, claimed):
            rows = as_rows(self._database, connection.execute(_NEXT[work], values).all())
            claimed += [(work, row.id, row.account) for row in rows]
        return rows

    @contextmanager
    def turn_of(self, account: int, beside_submission: bool = False) -> Iterator[None]:
        """For a trial run: their submissions wait meanwhile. Raises TurnTakenError at once."""
        with self._claiming() as (connection, claimed):
            turns = _TURNS.where(_c.work == Work.TRIAL.value) if beside_submission else _TURNS
            is_taken = connection.execute(turns.where(_c.account == account)).first()
            if is_taken or (Work.TRIAL, account) in self._held:
                raise TurnTakenError
            claimed.append((Work.TRIAL, account, account))
        try:
            yield
        finally:
            self.release(Work.TRIAL, account)

    @contextmanager
    def _claiming(self) -> Iterator[tuple[Connection, list[tuple[Work, int, int]]]]:
        """Claims each work, subject and account that the block adds to the list."""
        claimed: list[tuple[Work, int, int]] = []
        try:
            with self._database.transaction() as connection:
                yield connection, claimed
                # Without its row, nobody would free this server's claims if it died now.
                self._show_life(connection)
                for work, subject, account in claimed:
                    self._held.add((work, subject))
                    row = {"work": work.value, "subject": subject, "account": account}
                    connection.execute(_CLAIM, row | {"server": self._name})
        except BaseException:
            self._held.difference_update(each[:2] for each in claimed)
            raise

    def release(self, work: Work, subject: int) -> None:
        """If the database fails now, the next renewal does it."""
        self._held.discard((work, subject))
        with suppress(DatabaseError), self._database.transaction() as connection:
            if (work, subject) not in self._held:  # another thread may have claimed it anew
                connection.execute(_RELEASE, self._key(work, subject))

    def note_delays(self, delays: Mapping[tuple[Work, int], Text | None]) -> None:
        """A delayed submission does not hold its account's turn."""
        with self._database.transaction() as connection:
            for key, reason in delays.items():
                delay = None if reason is None else msgspec.json.encode(reason)
                connection.execute(update(claims).where(*_THIS), self._key(*key) | {"delay": delay})

    def _key(self, work: str, subject: int) -> dict[str, object]:
        return {"me": self._name, "of_work": str(work), "of_subject": subject}

    def count_running(self, contest: str) -> int:
        """How many of its submissions are being judged, on all servers."""
        return sum(row.delay is None for row in self._database.rows(_CLAIMED, contest=contest))

    def delays(self, contest: str) -> dict[int, Text]:
        """Its submissions that no server can judge just now, and why."""
        stuck = self._without_server(_WITHOUT_SERVER.where(_s.contest == contest))
        return stuck | self._delayed(contest)

    def is_delayed(self, row: SubmissionRow) -> bool:
        is_offered = (row.contest, row.problem) in self._offered()
        return not is_offered or row.id in self._delayed(row.contest)

    def without_server(self) -> dict[int, Text]:
        """In all contests, the submissions whose problem no server has."""
        return self._without_server(_WITHOUT_SERVER)

    def _without_server(self, query: Any) -> dict[int, Text]:
        gone = N_("{0} is no longer in the contest, or no server has its files")
        rows = self._database.rows(query, problems=list(self._offered()))
        return {row.id: msg(gone, row.problem) for row in rows}

    def _delayed(self, contest: str) -> dict[int, Text]:
        rows = self._database.rows(_CLAIMED, contest=contest)
        decode = msgspec.json.Decoder(Text).decode
        return {row.id: decode(row.delay) for row in rows if row.delay}

    def _offered(self) -> set[tuple[str, str]]:
        stored = (pair for row in self._database.rows(_PROBLEMS) for pair in row.problems)
        return {(contest, problem) for contest, problem in stored} | {*self._problems}
