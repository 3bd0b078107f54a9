"""All that is particular to PostgreSQL: connecting, taking turns, and making the tables."""

import re
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, inspect, select

from judge.contest.schema import (
    IS_ALIVE,
    SCHEMA_VERSION,
    alembic_version,
    create_tables,
    metadata,
    servers,
)
from judge.model import N_, InputError, msg

_CONNECTIONS = 10
# A URL may set these otherwise. They notice a machine that has gone without a word.
_DEFAULTS: dict[str, Any] = {
    "application_name": "judge",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
# A server that hangs in a transaction must not keep the others from writing for long.
_SETTINGS = """
    SET idle_in_transaction_session_timeout = '20s';
    SET lock_timeout = '30s';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""
_LOCK = int.from_bytes(b"judge")
_IDENTITY = """
    SELECT left(md5(concat(system_identifier, current_database(), current_schema())), 8)
    FROM pg_control_system()"""
_BAD_URL = N_(
    "--database must be a URL such as postgresql://USER:PASSWORD@HOST:5432/NAME; "
    "percent-encode any sign in the password"
)


class PostgreSQL:
    # At this level, each statement sees all that was committed before the lock was had.
    begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({_LOCK})"
    unreadable = N_("the database cannot be used: {0}")

    def __init__(self, url: str):
        self._settings = settings = _settings_in(url)
        user = f"{settings['user']}@" if "user" in settings else ""
        port = f":{settings['port']}" if "port" in settings else ""
        self.name = (
            f"postgresql://{user}{settings.get('host', '')}{port}/{settings.get('dbname', '')}"
        )
        self.identity = ""
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_use_lifo=True,
            use_native_hstore=False,
        )

    def _connect(self) -> psycopg.Connection[Any]:
        settings: dict[str, Any] = _DEFAULTS | self._settings | {"client_encoding": "UTF8"}
        connection = psycopg.connect(autocommit=True, **settings)
        connection.execute(_SETTINGS)
        return connection

    def prepare(self) -> None:
        """Makes the tables, or checks them and brings them up to date."""
        with self.engine.begin() as connection:
            connection.exec_driver_sql(self.begin)
            if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
                text = N_("its encoding is {0}; make one with: createdb -E UTF8 -T template0 NAME")
                raise InputError(msg(text, encoding), self.name)
            if present := set(inspect(connection).get_table_names()) & set(metadata.tables):
                self._bring_up_to_date(connection, present)
            else:
                create_tables(connection)
            self.identity = connection.exec_driver_sql(_IDENTITY).scalar_one()

    def _bring_up_to_date(self, connection: Connection, tables: set[str]) -> None:
        is_ours = {"alembic_version", "submissions"} <= tables
        stored = connection.execute(select(alembic_version)).scalar() if is_ours else None
        version = int(stored) if stored and re.fullmatch(r"\d{1,3}", stored) else None
        if version is None or (version == SCHEMA_VERSION and tables != set(metadata.tables)):
            text = N_("it has tables such as {0}, but no contest; give judge an empty database")
            raise InputError(msg(text, min(tables)), self.name)
        if version > SCHEMA_VERSION:
            newer = msg("schema {0} is from a newer judge; upgrade judge", version)
            raise InputError(newer, self.name)
        if version < SCHEMA_VERSION:
            self._upgrade(connection, version)

    def _upgrade(self, connection: Connection, version: int) -> None:
        from judge.contest.migrations import migrate

        if connection.execute(select(servers.c.name).where(IS_ALIVE)).first():
            text = msg("an older `judge serve` is using this; stop it, so that it can be upgraded")
            raise InputError(text, self.name)
        migrate(connection, version)

    def serving(self, contest: str) -> AbstractContextManager[None]:
        return nullcontext()

    def flush(self) -> None:
        """Each commit is final already."""


def _settings_in(url: str) -> dict[str, Any]:
    """No error quotes the URL. With a stray @ or /, a password would be taken for a host's name."""
    try:
        if re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@]*", url):
            settings = conninfo_to_dict(url)
            if re.fullmatch(r"[\d,]*", str(settings.get("port", ""))):
                return settings
    except (psycopg.Error, ValueError):
        pass
    raise InputError(msg(_BAD_URL))
