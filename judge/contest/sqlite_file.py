"""All that is particular to SQLite: connecting, and making, checking or upgrading the file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, insert, select

from judge.contest.schema import SCHEMA_VERSION, alembic_version, metadata
from judge.contest.server_lock import server_lock
from judge.model import N_, InputError, msg
from judge.storage.writing import UNFINISHED, locked

_NO_CONTEST = N_("it is empty, or holds no contest")


def engine_for(path: Path) -> Engine:
    """Its pool has no limit, so that no reader waits. Each commit is synced to the disk."""

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, pool_size=0)


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction that locks out other writers from its start, and covers changes of schema."""
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def checkpoint(engine: Engine) -> None:
    """Moves the log into the main file, so that a copy of that alone is whole."""
    _pragma(engine, "wal_checkpoint(TRUNCATE)")


def prepare(engine: Engine, path: Path) -> None:
    """Makes the file, or checks it and brings it up to date."""
    with locked(path.parent):
        if not path.exists():
            path.touch(0o600)
            with _changing_schema(engine) as connection:
                metadata.create_all(connection)
                connection.execute(insert(alembic_version).values(version_num=str(SCHEMA_VERSION)))
        elif (version := _checked_version(engine, path)) < SCHEMA_VERSION:
            _upgrade(engine, path, version)
    with engine.connect() as connection:
        for table in metadata.tables.values():
            connection.execute(select(table).limit(0))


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
    checkpoint(engine)


@contextmanager
def _changing_schema(engine: Engine) -> Iterator[Connection]:
    """One transaction, so that a kill changes nothing."""
    _pragma(engine, "journal_mode = WAL")
    with writing(engine) as connection:
        yield connection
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
