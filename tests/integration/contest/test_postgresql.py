"""Opening a PostgreSQL database, and what is said when it cannot be used."""

import shutil
import socket
import sys
from pathlib import Path

import pytest

from judge.contest import migrations
from judge.contest.claims import Claims
from judge.contest.database import Database
from judge.contest.schema import SCHEMA_VERSION
from judge.model import InputError
from tests.postgresql import PASSWORD

NEXT_STEP = """
import sqlalchemy
from alembic import op
revision, down_revision = "{}", "{}"
def upgrade():
    op.add_column("accounts", sqlalchemy.Column("added", sqlalchemy.Text))
"""


def refusal(space, url):
    done = space.judge("codes", "--organiser", "--database", url)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "s3cret" not in done.stderr
    return done.stderr


def test_a_database_that_cannot_be_had_is_named_without_its_password(space, postgresql):
    url = postgresql.new_database()
    assert "password authentication failed" in refusal(space, url.replace(PASSWORD, "s3cret"))
    assert 'database "none" does not exist' in refusal(space, postgresql.url("none"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}/x"
        said = refusal(space, f"postgres://{place}?password=s3cret")
    assert f"postgresql://{place}: " in said and "Connection refused" in said


@pytest.mark.parametrize(
    "form",
    [
        "mysql://judge:s3cret@{}/x",
        "postgresql://judge:a@s3cret@{}/x",
        "postgresql://judge:a/s3cret@{}/x",
        "postgresql://judge:s3cret%@{}/x",
        "postgresql://judge:s3cret%ff@{}/x",
        "postgresql://{}/x?password=a&s3cret",
        "postgresql://judge:s3cret/x",
    ],
)
def test_a_malformed_url_is_not_quoted(space, postgresql, form):
    assert "must be a URL such as" in refusal(space, form.format(f"127.0.0.1:{postgresql.port}"))


def test_a_missing_driver_is_named(space, postgresql, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "judge.contest.postgresql", raising=False)
    assert "pip install '.[postgresql]'" in refusal(space, postgresql.url("x"))


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_another_encoding_is_refused(space, postgresql, encoding):
    url = postgresql.new_database(f"ENCODING '{encoding}' TEMPLATE template0")
    assert f"its encoding is {encoding}" in refusal(space, url)


def test_another_programs_tables_and_a_newer_schema_are_left_alone(space, postgresql):
    url = postgresql.new_database()
    postgresql.sql(url, "CREATE TABLE accounts (owner text)")
    assert "such as accounts, but no contest" in refusal(space, url)
    postgresql.sql(url, "DROP TABLE accounts")
    space.output("codes", "--organiser", "--database", url)
    postgresql.sql(url, "UPDATE alembic_version SET version_num = '99'")
    assert "schema 99 is from a newer judge" in refusal(space, url)


def test_a_later_step_is_taken_once_the_older_servers_have_stopped(
    postgresql, tmp_path, monkeypatch
):
    url, later = postgresql.new_database(), SCHEMA_VERSION + 1
    (running := Claims(Database(url), "", 1)).renew()
    steps = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "steps")
    (steps / "versions/later.py").write_text(NEXT_STEP.format(later, SCHEMA_VERSION))
    monkeypatch.setattr(migrations, "__file__", str(steps / "__init__.py"))
    monkeypatch.setattr("judge.contest.postgresql.SCHEMA_VERSION", later)
    with pytest.raises(InputError, match="an older `judge serve`"):
        Database(url)
    running.leave()
    Database(url)
    assert postgresql.sql(url, "SELECT version_num FROM alembic_version") == [(str(later),)]
    assert postgresql.sql(url, "SELECT added FROM accounts") == []
