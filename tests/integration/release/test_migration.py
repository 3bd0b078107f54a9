"""The databases of older schemas become today's, whole or not at all."""

import fcntl
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from judge.contest.database import Database
from judge.contest.schema import SCHEMA_VERSION, metadata
from judge.contest.sqlite_file import engine_for
from judge.model import InputError
from tests.space import REPOSITORY

STORED = {1: "250c0a4/state/contest.db", 2: "contest-schema-2.db", 3: "contest-schema-3.db"}
KEPT = (
    "SELECT id, name, organiser, code_hash FROM accounts",
    "SELECT token_hash, account, expires_at FROM sessions",
    """SELECT id, account, problem, file_name, received_at, rejudgings, verdict, score, judged_at,
        sandbox, result, source FROM submissions""",
)
# Waits to be killed after the statement that starts with its argument.
STOPS_HALFWAY = """
import pathlib, sys, sqlalchemy
from judge.contest.database import Database

@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def wait(connection, cursor, statement, *_):
    if statement.strip().startswith("BEGIN"):
        cursor.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the disk
    if statement.strip().startswith(sys.argv[1]):
        print("halfway", flush=True)
        sys.stdin.read()

Database(pathlib.Path())
"""


def rows(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def contents(path):
    return [sorted(rows(path, sql)) for sql in KEPT]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


@pytest.fixture(params=STORED)
def version(request):
    return request.param


@pytest.fixture
def path(tmp_path, version):
    return shutil.copy(REPOSITORY / "tests/stored" / STORED[version], tmp_path / "contest.db")


def test_everything_is_copied_and_then_migrated(path, version):
    before, whole, settings = (
        contents(path),
        dump(path),
        rows(path, f"SELECT content FROM {'setup' if version < 3 else 'contests'}"),
    )
    Database(path.parent)
    assert contents(path) == before and all(before) and len(before[2]) == 19
    assert rows(path, "SELECT content FROM contests WHERE name = ''") == settings
    assert rows(path, "SELECT DISTINCT contest FROM submissions") == [("",)]
    assert rows(path, "SELECT sum(explained) FROM submissions") == [(int(version > 1),)]
    assert rows(path, "SELECT max_score FROM submissions WHERE id = 3") == [(23,)]
    assert rows(path, "PRAGMA foreign_key_check") == []
    # The number by which the earlier releases refuse it.
    assert rows(path, "PRAGMA user_version") == [(SCHEMA_VERSION,)]
    backup = path.with_name(f"contest-schema-{version}.db")
    assert dump(backup) == whole and backup.stat().st_mode & 0o077 == 0


def test_a_migrated_database_is_like_a_new_one(path):
    new = Database(path.parent / "new").kind.name
    Database(path.parent)
    with engine_for(path).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    for sql in (
        "SELECT * FROM alembic_version",
        "SELECT * FROM pragma_table_info('submissions')",
        "SELECT name FROM sqlite_master ORDER BY name",
    ):
        assert rows(path, sql) == rows(new, sql)


@pytest.mark.parametrize("statement", ["DROP TABLE old_submissions", "PRAGMA user_version ="])
def test_a_kill_in_the_middle_loses_nothing(path, statement):
    before, whole = contents(path), dump(path)
    command = [sys.executable, "-c", STOPS_HALFWAY, statement]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=path.parent, **pipes) as process:
        assert process.stdout.readline() == b"halfway\n"
        process.kill()
        process.wait()
    assert path.with_name("contest.db-wal").stat().st_size > 0
    assert dump(path) == whole
    Database(path.parent)
    assert contents(path) == before and rows(path, "PRAGMA user_version") == [(SCHEMA_VERSION,)]


def test_nothing_is_migrated_under_an_older_server(path):
    whole = dump(path)
    with path.with_name("serve.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(InputError, match="an older `judge serve` is using this"):
            Database(path.parent)
    assert dump(path) == whole


def test_alembic_is_imported_only_for_a_migration(path):
    script = "import pathlib, sys, judge.contest.database as d; d.Database(pathlib.Path(sys.argv[1])); print('alembic' in sys.modules)"
    imported = [
        subprocess.check_output([sys.executable, "-c", script, folder], cwd=path.parent)
        for folder in (".", ".", "new")
    ]
    assert imported == [b"True\n", b"False\n", b"False\n"]
