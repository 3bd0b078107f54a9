"""The database of a workspace's served contests: its connections, transactions and errors."""

import re
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

import msgspec
from sqlalchemy import Connection, CursorResult, Engine, Executable, exc, text

from judge.contest.sqlite_file import SqliteFile
from judge.model import InputError, Text, external, missing_extra, msg, text_of

_FAILURES = exc.DBAPIError, exc.TimeoutError, sqlite3.Error


class DatabaseError(InputError):
    """It is damaged, cannot be reached, or cannot be read or written."""


class Kind(Protocol):
    """What differs between SQLite and PostgreSQL."""

    name: str  # for messages, so without a password
    identity: str  # the same for all who share it; empty if only this machine can
    engine: Engine  # outside a transaction, each statement commits by itself
    begin: str  # starts a transaction, once no other process has one
    unreadable: str  # the message for a failure to read

    def prepare(self) -> None: ...

    def flush(self) -> None: ...

    def serving(self, contest: str) -> AbstractContextManager[None]:
        """Held by a server for as long as it runs."""


class Database:
    def __init__(self, where: Path | str):
        """`where` is a state folder, for SQLite, or a PostgreSQL URL."""
        if isinstance(where, Path):
            self.kind: Kind = SqliteFile(where)
        else:
            with missing_extra("postgresql"):
                from judge.contest.postgresql import PostgreSQL
            self.kind = PostgreSQL(where)
        self._writing = threading.Lock()
        with self.reading():
            self.kind.prepare()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Reports a failure to read, or to decode what was read, as a DatabaseError."""
        try:
            yield
        except (*_FAILURES, OSError, msgspec.DecodeError, UnicodeError) as error:
            raise DatabaseError(msg(self.kind.unreadable, _reason(error)), self.kind.name) from None

    def rows(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.reading(), self.kind.engine.connect() as connection:
            return _first_statement(connection, query, values).all()

    def value(self, query: Executable, **values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, **values)), None)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """One at a time, among all processes."""
        try:
            with self._writing, self.kind.engine.connect() as connection:
                _first_statement(connection, text(self.kind.begin), {})
                yield connection
                connection.commit()
        except _FAILURES as error:
            raise DatabaseError(_reason(error), self.kind.name) from None

    def flush(self) -> None:
        with suppress(*_FAILURES):
            self.kind.flush()


def _reason(error: Exception) -> Text:
    """SQLAlchemy's text and the driver's later lines would quote values, sources included."""
    if not isinstance(error, exc.DBAPIError):
        return text_of(error)
    first = str(error.orig).partition("\n")[0]
    return external(
        re.sub(r".*failed: +(FATAL: +)?", "", first) if "connection" in first else first
    )


def _first_statement(
    connection: Connection, statement: Executable, values: dict[str, object]
) -> CursorResult[Any]:
    """A pooled connection may date from before the database restarted."""
    try:
        return connection.execute(statement, values)
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    connection.rollback()
    return connection.execute(statement, values)
