"""The tables of the contests' database. A change here needs a step in migrations/versions/."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    String,
    Table,
    text,
)

from judge.contest.portable_sql import Integer, Now, Text

SCHEMA_VERSION = 4
# As text, because SQLite uses a partial index only for a query that repeats its condition.
WAITING = text("verdict IS NULL")
UNEXPLAINED = text("NOT explained AND verdict NOT IN ('AC', 'JE', 'SKIP')")

# Writers take turns, so a reader that has seen one revision has seen all the earlier ones.
_NEXT_REVISION = text("(SELECT coalesce(max(revision), 0) + 1 FROM submissions)")

metadata = MetaData()

# Alembic's own, declared here so that a new database can be made without importing Alembic.
alembic_version = Table(
    "alembic_version", metadata, Column("version_num", String(32), primary_key=True)
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("organiser", Boolean, nullable=False),
    Column("number", Text, unique=True),
    Column("class_name", Text, nullable=False),
    Column("former_names", JSON, nullable=False),
    Column("revision", Integer, nullable=False, index=True),
    Column("code_hash", LargeBinary, nullable=False, unique=True),
    Column("withdrawn", Boolean, nullable=False, default=False),
    Column("code_salt", Text),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", LargeBinary, primary_key=True),
    Column("account", Integer, ForeignKey("accounts.id"), nullable=False),
    Column("expires_at", Double, nullable=False),
)

contests = Table(
    "contests",
    metadata,
    Column("name", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("contest", Text, nullable=False),
    Column("account", Integer, ForeignKey("accounts.id"), nullable=False),
    Column("problem", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("received_at", Double, nullable=False),
    Column("late", Boolean, nullable=False, default=False),
    Column("form_id", Text),
    Column("rejudgings", Integer, nullable=False, default=0),
    Column("verdict", Text),
    Column("score", Double),
    Column("max_score", Double),
    Column("judged_at", Double),
    Column("sandbox", Text),
    Column("explained", Boolean, nullable=False, default=False),
    Column("revision", Integer, nullable=False, default=_NEXT_REVISION, onupdate=_NEXT_REVISION),
    # The large columns come last, so that a scoreboard need not read past them.
    Column("result", LargeBinary),
    Column("source", LargeBinary, nullable=False),
    Index("by_revision", "revision"),
    Index("by_contest", "contest", "id"),
    Index("by_account", "account", "contest", "received_at"),
    Index("by_verdict", "contest", "problem", "verdict"),
    Index("waiting", "contest", "rejudgings", "id", sqlite_where=WAITING, postgresql_where=WAITING),
    Index(
        "unexplained", "contest", "problem", sqlite_where=UNEXPLAINED, postgresql_where=UNEXPLAINED
    ),
)

servers = Table(
    "servers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
    Column("capacity", Integer, nullable=False),
    Column("problems", JSON, nullable=False),
)

LAPSE_SECONDS = 10
IS_ALIVE = servers.c.seen_at > Now() - LAPSE_SECONDS

claims = Table(
    "claims",
    metadata,
    Column("work", Text, primary_key=True),
    Column("subject", Integer, primary_key=True),
    Column("account", Integer, nullable=False),
    Column("server", Text, nullable=False),
    Column("delay", LargeBinary),
)

drafts = Table(
    "drafts",
    metadata,
    Column("contest", Text, primary_key=True),
    Column("account", Integer, ForeignKey("accounts.id"), primary_key=True),
    Column("problem", Text, primary_key=True),
    Column("language", Text, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("source", LargeBinary, nullable=False),
)

sent_forms = Table("sent_forms", metadata, Column("id", Text, primary_key=True))

rate_events = Table(
    "rate_events",
    metadata,
    Column("key", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
    Index("by_key", "key", "at"),
)

questions = Table(
    "questions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("contest", Text, nullable=False),
    Column("account", Integer, ForeignKey("accounts.id"), nullable=False),
    Column("problem", Text),
    Column("asked_at", Double, nullable=False),
    Column("answered_at", Double),
    Column("for_all", Boolean, nullable=False, default=False),
    Column("text", Text, nullable=False),
    Column("answer", Text),
    Index("by_answer", "contest", "answered_at"),
)

announcements = Table(
    "announcements",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("contest", Text, nullable=False),
    Column("problem", Text),
    Column("made_at", Double, nullable=False),
    Column("text", Text, nullable=False),
    sqlite_autoincrement=True,  # so that a removed one's id is not used again
)

# The time of the latest answer or announcement that an account has been shown.
news_read = Table(
    "news_read",
    metadata,
    Column("contest", Text, primary_key=True),
    Column("account", Integer, ForeignKey("accounts.id"), primary_key=True),
    Column("until", Double, nullable=False),
)

# What each submission had before its latest rejudge.
former_results = Table(
    "former_results",
    metadata,
    Column("submission", Integer, ForeignKey("submissions.id"), primary_key=True),
    Column("contest", Text, nullable=False, index=True),
    Column("sent_back_at", Double, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("score", Double),
    Column("max_score", Double),
)


def create_tables(connection: Connection) -> None:
    metadata.create_all(connection)
    connection.execute(alembic_version.insert().values(version_num=str(SCHEMA_VERSION)))
