"""Who may sign in. Codes and session tokens are stored only as hashes."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs
from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from judge.contest.database import Database
from judge.contest.enrolment import accounts_of, namesakes, updated
from judge.contest.records import Account
from judge.contest.schema import accounts, sessions
from judge.model import N_, Text, counted, msg
from judge.model.student import Student

ORGANISER = "organiser"
SESSION_SECONDS = 7 * 24 * 3600

# Nothing here can be misread on a slip. Sixteen make 78 bits, so a plain hash is enough.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTWXYZ"

_ACCOUNTS = select(*(accounts.c[field] for field in Account.__struct_fields__))
_WITH_CODE = _ACCOUNTS.where(accounts.c.code_hash == bindparam("hash"))
_WITH_TOKEN = _ACCOUNTS.join(sessions).where(
    sessions.c.token_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now")
)
_CONTESTANTS = _ACCOUNTS.where(~accounts.c.organiser).order_by(accounts.c.id)
_REVISION = select(func.coalesce(func.max(accounts.c.revision), 0))
_INSERT = insert(accounts)
_UPDATE = update(accounts).where(accounts.c.id == bindparam("with_id"))
_SIGN_OUT = delete(sessions).where(sessions.c.account == bindparam("with_id"))


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _plain(code: str) -> str:
    """Ignores case, spaces, dashes and a Chinese input method's full-width letters."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code).upper())


def _code_hash(code: str) -> bytes:
    return _hash(_plain(code))


def mistake_in(code: str) -> Text | None:
    """What can be said of a wrong code from its looks alone."""
    plain = _plain(code)
    if not plain.isascii() or plain.isdigit() or (plain.isalpha() and len(plain) < 12):
        return msg("Type the code, not your name or your student number.")
    if len(plain) != 16:
        return msg("A code has 16 letters and digits, and this has {0}.", len(plain))
    if odd := sorted(set(plain) - set(_ALPHABET)):
        return msg("No code has {0}; look for a character like it.", " ".join(odd))
    return None


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(4))


class Enrolment(NamedTuple):
    """What reading a class list did."""

    codes: dict[Student, str]
    changes: list[tuple[Student, Student]]  # an account before and after
    namesakes: list[tuple[Student, Account]]  # a new account, and an unlisted one of that name

    def notes(self) -> list[Text]:
        """For the organiser to check. A row that was cleaned is not quoted."""
        count = counted(len(self.changes), "{0} account", "{0} accounts")
        renamed = ((old, new) for old, new in self.changes if old.id and old.name != new.name)
        beside = N_("{0} has a new account, apart from that of {1}")
        return [
            *(
                [msg("updated from the list, with all results kept: {0}", count)]
                if self.changes
                else []
            ),
            *(msg("{0} is now called {1}", old.label, new.name) for old, new in renamed),
            *(msg(beside, new.label, old.student.label) for new, old in self.namesakes),
        ]


class Accounts:
    def __init__(self, database: Database):
        self._database = database

    @contextmanager
    def enrolling(
        self, students: Sequence[Student], reset: bool, organiser: bool = False
    ) -> Iterator[Enrolment]:
        """Makes or updates their accounts. New ones get a code, or with `reset` all.

        Nothing is kept if the block raises, as when the codes cannot be written out.
        """
        with self._database.transaction() as connection:
            rows = connection.execute(_ACCOUNTS.where(accounts.c.organiser == organiser))
            existing = [Account(*row) for row in rows]
            known = accounts_of(students, existing)
            done = Enrolment({}, [], namesakes(students, existing, known))
            revision = connection.execute(_REVISION).scalar_one() + 1
            for student in students:
                if (old := known.get(student)) is None:
                    new = Account(0, student.name, organiser, student.id, student.class_name)
                    done.codes[student] = code = _new_code()
                    values = _columns(new, revision) | {"code_hash": _code_hash(code)}
                    connection.execute(_INSERT, values)
                    continue
                if (new := updated(old, student)).student != old.student:
                    connection.execute(_UPDATE, _columns(new, revision) | {"with_id": old.id})
                    done.changes.append((old.student, new.student))
                if reset:
                    done.codes[new.student] = _replace_code(connection, old)
            yield done

    def contestants(self) -> list[Account]:
        return [Account(*row) for row in self._database.rows(_CONTESTANTS)]

    def revision(self) -> int:
        """Rises when any process makes an account, or changes its number, name or class."""
        return int(self._database.value(_REVISION))

    def with_code(self, code: str) -> Account | None:
        found = self._database.rows(_WITH_CODE, hash=_code_hash(code))
        return Account(*found[0]) if found else None

    def with_token(self, token: str) -> Account | None:
        found = self._database.rows(_WITH_TOKEN, hash=_hash(token), now=time.time())
        return Account(*found[0]) if found else None

    def open_session(self, account: Account) -> str:
        token, expiry = secrets.token_urlsafe(32), time.time() + SESSION_SECONDS
        values = {"token_hash": _hash(token), "account": account.id, "expires_at": expiry}
        with self._database.transaction() as connection:
            connection.execute(insert(sessions), values)
        return token

    def close_session(self, token: str) -> None:
        ended = or_(sessions.c.token_hash == _hash(token), sessions.c.expires_at < time.time())
        with self._database.transaction() as connection:
            connection.execute(delete(sessions).where(ended))


def _columns(account: Account, revision: int) -> dict[str, object]:
    values = structs.asdict(account) | {"revision": revision}
    return {column: value for column, value in values.items() if column != "id"}


def _replace_code(connection: Connection, account: Account) -> str:
    code = _new_code()
    connection.execute(_UPDATE, {"with_id": account.id, "code_hash": _code_hash(code)})
    connection.execute(_SIGN_OUT, {"with_id": account.id})
    return code
