"""Accounts gain a student number and a class, and submissions a contest.

Only SQLite ever held version 2. It can neither drop a constraint nor add a column before the
large ones, so each table is made anew.
"""

from alembic import op

revision, down_revision = "3", "2"

_REPLACED = "submissions", "sessions", "accounts", "setup"
_TABLES = (
    """CREATE TABLE accounts (
        id INTEGER NOT NULL PRIMARY KEY, name TEXT NOT NULL, organiser BOOLEAN NOT NULL,
        number TEXT, class_name TEXT NOT NULL, former_names JSON NOT NULL,
        revision INTEGER NOT NULL, code_hash BLOB NOT NULL, UNIQUE (number), UNIQUE (code_hash))""",
    """CREATE TABLE sessions (
        token_hash BLOB NOT NULL PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts (id),
        expires_at DOUBLE NOT NULL)""",
    "CREATE TABLE contests (name TEXT NOT NULL PRIMARY KEY, content BLOB NOT NULL)",
    """CREATE TABLE submissions (
        id INTEGER NOT NULL PRIMARY KEY, contest TEXT NOT NULL,
        account INTEGER NOT NULL REFERENCES accounts (id), problem TEXT NOT NULL,
        file_name TEXT NOT NULL, received_at DOUBLE NOT NULL, rejudgings INTEGER NOT NULL,
        verdict TEXT, score DOUBLE, max_score DOUBLE, judged_at DOUBLE, sandbox TEXT,
        explained BOOLEAN NOT NULL, result BLOB, source BLOB NOT NULL)""",
)
_COPIES = (
    """INSERT INTO accounts
        SELECT id, name, organiser, NULL, '', '[]', 0, code_hash FROM old_accounts""",
    "INSERT INTO sessions SELECT token_hash, account, expires_at FROM old_sessions",
    "INSERT INTO contests SELECT '', content FROM old_setup",
    """INSERT INTO submissions
        SELECT id, '', account, problem, file_name, received_at, rejudgings, verdict, score,
            max_score, judged_at, sandbox, explained, result, source FROM old_submissions""",
)
_INDEXES = (
    "CREATE INDEX ix_accounts_revision ON accounts (revision)",
    "CREATE INDEX by_contest ON submissions (contest, id)",
    "CREATE INDEX by_account ON submissions (account, contest, received_at)",
    "CREATE INDEX waiting ON submissions (contest, rejudgings, id) WHERE verdict IS NULL",
    """CREATE INDEX unexplained ON submissions (contest, id)
        WHERE NOT explained AND verdict NOT IN ('AC', 'JE', 'SKIP')""",
)


def upgrade() -> None:
    for table in _REPLACED:
        op.rename_table(table, f"old_{table}")
    for statement in (*_TABLES, *_COPIES):
        op.execute(statement)
    for table in _REPLACED:
        op.drop_table(f"old_{table}")
    for statement in _INDEXES:
        op.execute(statement)
