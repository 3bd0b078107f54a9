"""Who may sign in. Codes and session tokens are stored only as hashes."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs
from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from judge.contest.codes import CodeMaker, code_hash, secret_hash
from judge.contest.database import Database
from judge.contest.enrolment import Plan, check_distinct, check_not_misspelt, plan_for, renamed
from judge.contest.records import Account
from judge.contest.schema import accounts, sessions
from judge.contest.sent_forms import is_first_sending
from judge.model import Text, counted, msg
from judge.model.student import Student

ORGANISER = "organiser"
SESSION_SECONDS = 7 * 24 * 3600

_ACCOUNTS = select(*(accounts.c[field] for field in Account.__struct_fields__))
_IS_CONTESTANT, _IS_ACTIVE = ~accounts.c.organiser, ~accounts.c.withdrawn
_WITH_CODE = _ACCOUNTS.where(_IS_ACTIVE, accounts.c.code_hash == bindparam("hash"))
_WITH_TOKEN = _ACCOUNTS.join(sessions).where(
    _IS_ACTIVE, sessions.c.token_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now")
)
_CONTESTANTS = _ACCOUNTS.where(_IS_CONTESTANT).order_by(accounts.c.id)
_WITH_SALTS = _CONTESTANTS.where(_IS_ACTIVE).add_columns(accounts.c.code_salt, accounts.c.code_hash)
_REVISION = select(func.coalesce(func.max(accounts.c.revision), 0))
_INSERT = insert(accounts)
_UPDATE = update(accounts).where(accounts.c.id == bindparam("with_id"))
_SIGN_OUT = delete(sessions).where(sessions.c.account == bindparam("with_id"))


class Enrolment(NamedTuple):
    """What reading a class list did."""

    codes: dict[Student, str]
    plan: Plan

    def notes(self) -> list[Text]:
        """For the organiser to check. A row that was cleaned is not quoted."""
        changes = [(old.student, new.student) for old, new in self.plan.changes]
        count = counted(len(changes), "{0} account", "{0} accounts")
        called = ((old, new) for old, new in changes if old.id and old.name != new.name)
        return [
            *([msg("updated from the list, with all results kept: {0}", count)] if changes else []),
            *(msg("{0} is now called {1}", old.label, new.name) for old, new in called),
            *self.plan.warnings(),
        ]


class Accounts:
    def __init__(self, database: Database):
        self._database = database

    @contextmanager
    def enrolling(
        self,
        students: Sequence[Student],
        reset: bool,
        organiser: bool = False,
        maker: CodeMaker | None = None,
    ) -> Iterator[Enrolment]:
        """Makes or updates their accounts. New ones get a code, or with `reset` all.

        Nothing is kept if the block raises, as when the codes cannot be written out.
        """
        maker = maker or CodeMaker(secrets.token_hex(32))
        with self._database.transaction() as connection:
            students = students if is_first_sending(connection, maker.batch) else []
            done = Enrolment({}, plan := plan_for(students, _all(connection, organiser)))
            if reset:
                check_not_misspelt(plan)
            revision = connection.execute(_REVISION).scalar_one() + 1
            for _, new in plan.changes:
                connection.execute(_UPDATE, _columns(new, revision) | {"with_id": new.id})
            for student in students:
                if student not in plan.known:
                    new = Account(0, student.name, organiser, student.id, student.class_name)
                    done.codes[student], kept = maker.new()
                    connection.execute(_INSERT, _columns(new, revision) | kept)
                elif reset and not (new := plan.known[student][1]).withdrawn:
                    done.codes[new.student] = _replace_code(connection, new, maker)
            yield done

    def replace_codes(self, owners: Sequence[Account], maker: CodeMaker) -> dict[Student, str]:
        with self._database.transaction() as connection:
            owners = owners if is_first_sending(connection, maker.batch) else []
            return {each.student: _replace_code(connection, each, maker) for each in owners}

    def codes_by(self, maker: CodeMaker, account: int | None = None) -> dict[Student, str]:
        """Those that still work, of its batch or else of all that were made with its secret."""
        of_batch = accounts.c.code_salt.startswith(maker.batch, autoescape=True)
        query = _WITH_SALTS.where(of_batch, *([accounts.c.id == account] if account else []))
        rows = ((row, maker.code_for(row.code_salt)) for row in self._database.rows(query))
        return {Account(*e[:-2]).student: code for e, code in rows if code_hash(code) == e[-1]}

    def rename(self, id_: int, student: Student) -> None:
        """Raises InputError if the student could not be told from another."""
        with self._database.transaction() as connection:
            everyone = _all(connection, organiser=False)
            new = renamed(next(each for each in everyone if each.id == id_), student)
            check_distinct(new, everyone)
            revision = connection.execute(_REVISION).scalar_one() + 1
            connection.execute(_UPDATE, _columns(new, revision) | {"with_id": id_})

    def set_withdrawn(self, id_: int, withdrawn: bool) -> None:
        with self._database.transaction() as connection:
            connection.execute(_UPDATE, {"with_id": id_, "withdrawn": withdrawn})
            if withdrawn:
                connection.execute(_SIGN_OUT, {"with_id": id_})
            # Not the student's own revision, which also says whether a class list has named them.
            revision = connection.execute(_REVISION).scalar_one() + 1
            connection.execute(update(accounts).filter_by(organiser=True).values(revision=revision))

    def contestants(self, with_withdrawn: bool = False) -> list[Account]:
        query = _CONTESTANTS if with_withdrawn else _CONTESTANTS.where(_IS_ACTIVE)
        return [Account(*row) for row in self._database.rows(query)]

    def contestant(self, id_: int) -> Account | None:
        """Also a withdrawn one."""
        found = self._database.rows(_CONTESTANTS.where(accounts.c.id == id_))
        return Account(*found[0]) if found else None

    def count_contestants(self) -> int:
        return int(self._database.value(select(func.count()).where(_IS_CONTESTANT, _IS_ACTIVE)))

    def signed_in(self) -> set[int]:
        """The contestants who have a session."""
        query = select(sessions.c.account).join(accounts).distinct()
        query = query.where(_IS_CONTESTANT, sessions.c.expires_at > time.time())
        return {row.account for row in self._database.rows(query)}

    def revision(self) -> int:
        """Rises when any process makes, changes or withdraws an account."""
        return int(self._database.value(_REVISION))

    def with_code(self, code: str) -> Account | None:
        found = self._database.rows(_WITH_CODE, hash=code_hash(code))
        return Account(*found[0]) if found else None

    def with_token(self, token: str) -> Account | None:
        found = self._database.rows(_WITH_TOKEN, hash=secret_hash(token), now=time.time())
        return Account(*found[0]) if found else None

    def open_session(self, account: Account) -> str:
        token, expiry = secrets.token_urlsafe(32), time.time() + SESSION_SECONDS
        values = {"token_hash": secret_hash(token), "account": account.id, "expires_at": expiry}
        with self._database.transaction() as connection:
            connection.execute(insert(sessions), values)
        return token

    def close_session(self, token: str) -> None:
        ended = or_(
            sessions.c.token_hash == secret_hash(token), sessions.c.expires_at < time.time()
        )
        with self._database.transaction() as connection:
            connection.execute(delete(sessions).where(ended))


def _columns(account: Account, revision: int) -> dict[str, object]:
    values = structs.asdict(account) | {"revision": revision}
    return {column: value for column, value in values.items() if column != "id"}


def _all(connection: Connection, organiser: bool) -> list[Account]:
    query = _ACCOUNTS.where(accounts.c.organiser == organiser).order_by(accounts.c.id)
    return [Account(*row) for row in connection.execute(query)]


def _replace_code(connection: Connection, account: Account, maker: CodeMaker) -> str:
    code, kept = maker.new()
    connection.execute(_UPDATE, kept | {"with_id": account.id})
    connection.execute(_SIGN_OUT, {"with_id": account.id})
    return code
