"""All that is particular to SQLite: connecting, and making, checking or upgrading the file."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, select

from judge.contest.schema import SCHEMA_VERSION, create_tables, metadata
from judge.contest.server_lock import server_lock
from judge.model import N_, InputError, failing_as, msg
from judge.storage.writing import UNFINISHED, keep_out_of_git, locked

_NO_CONTEST = N_("it is empty, or holds no contest")
# By index of the submissions, its rows, and how many match its first column, its first two, and so
# on. Without these, SQLite may read a whole contest to find the few submissions that wait.
_TYPICAL_SIZES = {
    "by_revision": "100000 1",
    "by_contest": "100000 20000 1",
    "by_account": "100000 50 10 1",
    "by_verdict": "100000 20000 2000 500",
    "waiting": "10 10 10 1",
    "unexplained": "100 100 10",
}


class SqliteFile:
    identity, begin = "", "BEGIN IMMEDIATE"
    unreadable = N_(
        "the contest's database cannot be used ({0}); restore a backup, "
        "or move it away to start a new contest"
    )

    def __init__(self, state: Path):
        self._path = state / "contest.db"
        self.name, self.engine = str(self._path), engine_for(self._path)
        with failing_as(N_("cannot create it: {0}"), self._path):
            state.mkdir(parents=True, exist_ok=True)
            keep_out_of_git(state)

    def prepare(self) -> None:
        """Makes the file, or checks it and brings it up to date."""
        path, engine = self._path, self.engine
        with locked(path.parent):
            if not path.exists():
                path.touch(0o600)
                with _changing_schema(engine) as connection:
                    create_tables(connection)
            elif (version := _checked_version(engine, path)) < SCHEMA_VERSION:
                _upgrade(engine, path, version)
                self.flush()
        with engine.connect() as connection:
            for table in metadata.tables.values():
                connection.execute(select(table).limit(0))

    def serving(self, contest: str) -> AbstractContextManager[None]:
        return server_lock(self._path, contest, msg("another `judge serve` is using this contest"))

    def flush(self) -> None:
        """Moves the log into the main file, so that a copy of that alone is whole."""
        _pragma(self.engine, "wal_checkpoint(TRUNCATE)")


def engine_for(path: Path) -> Engine:
    """Its pool has no limit, so that no reader waits. Each commit is synced to the disk."""

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, pool_size=0)


def _checked_version(engine: Engine, path: Path) -> int:
    # Before connecting: SQLite would delete an empty file's log, which may hold it all.
    if not path.stat().st_size or (version := int(_pragma(engine, "user_version"))) < 1:
        raise sqlite3.DatabaseError(_NO_CONTEST)
    if version > SCHEMA_VERSION:
        raise InputError(msg("schema {0} is from a newer judge; upgrade judge", version), path)
    if _pragma(engine, "quick_check(1)") != "ok":
        raise sqlite3.DatabaseError(N_("it is damaged"))
    return version


def _upgrade(engine: Engine, path: Path, version: int) -> None:
    from judge.contest.migrations import migrate

    in_use = msg("an older `judge serve` is using this; stop it, so that it can be upgraded")
    with server_lock(path, "", in_use), _changing_schema(engine) as connection:
        _back_up(path, path.with_name(f"contest-schema-{version}.db"))
        migrate(connection, version)


@contextmanager
def _changing_schema(engine: Engine) -> Iterator[Connection]:
    """One transaction, so that a kill changes nothing."""
    _pragma(engine, "journal_mode = WAL")
    with engine.begin() as connection:
        connection.exec_driver_sql(SqliteFile.begin)
        yield connection
        connection.exec_driver_sql("ANALYZE sqlite_master")  # makes the table of sizes
        connection.exec_driver_sql("DELETE FROM sqlite_stat1")
        sizes = "INSERT INTO sqlite_stat1 VALUES ('submissions', ?, ?)"
        connection.exec_driver_sql(sizes, list(_TYPICAL_SIZES.items()))
        connection.exec_driver_sql("ANALYZE sqlite_master")  # reads it
        # Every release reads this number, and refuses one above its own.
        connection.exec_driver_sql(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _pragma(engine: Engine, pragma: str) -> str:
    with engine.connect() as connection:
        return str(connection.exec_driver_sql(f"PRAGMA {pragma}").scalar())


def _back_up(path: Path, backup: Path) -> None:
    """The backup gets its name only once it is whole."""
    draft = backup.with_name(f".{backup.name}{UNFINISHED}")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
        source.backup(target)
    draft.replace(backup)
