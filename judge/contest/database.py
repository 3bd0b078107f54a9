"""The database of a workspace's served contests: its connections, transactions and errors."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, Double, Executable, FunctionElement
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from judge.contest import sqlite_file
from judge.model import N_, InputError, failing_as, msg, text_of
from judge.storage.writing import keep_out_of_git

_DAMAGED = N_(
    "the contest's database cannot be used ({0}); restore a backup, "
    "or move it away to start a new contest"
)


class DatabaseError(InputError):
    """The file is damaged, or cannot be read or written."""


class _Now(FunctionElement[float]):
    type, inherit_cache = Double(), True


@compiles(_Now)
def _now(_: _Now, compiler: SQLCompiler, **__: object) -> str:
    if compiler.dialect.name == "sqlite":
        return "((julianday('now') - 2440587.5) * 86400)"
    return "date_part('epoch', clock_timestamp())"


NOW = _Now()  # the Unix time by the database's clock


class Database:
    is_local = True  # whether only this machine's processes can use it

    def __init__(self, state: Path):
        self.path = self.path_in(state)
        self.changes = 0  # by this process
        self._engine = sqlite_file.engine_for(self.path)
        self._writing = threading.Lock()
        with failing_as(N_("cannot create it: {0}"), self.path):
            state.mkdir(parents=True, exist_ok=True)
            keep_out_of_git(state)
        with self.reading():
            sqlite_file.prepare(self._engine, self.path)

    @staticmethod
    def path_in(state: Path) -> Path:
        return state / "contest.db"

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Reports a failure to read, or to decode what was read, as a DatabaseError."""
        try:
            yield
        except (OSError, DBAPIError, sqlite3.Error, msgspec.DecodeError, UnicodeError) as error:
            reason = text_of(getattr(error, "orig", error))
            raise DatabaseError(msg(_DAMAGED, reason), self.path) from None

    def rows(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.reading(), self._engine.connect() as connection:
            return connection.execute(query, values).all()

    def value(self, query: Executable, **values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, **values)), None)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._writing:
            try:
                with sqlite_file.writing(self._engine) as connection:
                    yield connection
            except DBAPIError as error:  # its own text would quote the values, sources included
                raise DatabaseError(text_of(error.orig or error), self.path) from None
            self.changes += 1

    def flush(self) -> None:
        with suppress(DBAPIError):
            sqlite_file.checkpoint(self._engine)
