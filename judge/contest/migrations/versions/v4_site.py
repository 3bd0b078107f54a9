"""Late submissions, withdrawn accounts, questions, and all that several servers must share.

Only SQLite ever held version 3. It cannot add a column before the large ones, so the submissions'
table is made anew.
"""

from alembic import op

revision, down_revision = "4", "3"

_STATEMENTS = (
    "ALTER TABLE accounts ADD COLUMN withdrawn BOOLEAN NOT NULL DEFAULT 0",
    "ALTER TABLE accounts ADD COLUMN code_salt TEXT",
    "ALTER TABLE submissions RENAME TO old_submissions",
    """CREATE TABLE submissions (
        id INTEGER NOT NULL PRIMARY KEY, contest TEXT NOT NULL,
        account INTEGER NOT NULL REFERENCES accounts (id), problem TEXT NOT NULL,
        file_name TEXT NOT NULL, received_at DOUBLE NOT NULL, late BOOLEAN NOT NULL, form_id TEXT,
        rejudgings INTEGER NOT NULL, verdict TEXT, score DOUBLE, max_score DOUBLE,
        judged_at DOUBLE, sandbox TEXT, explained BOOLEAN NOT NULL, revision INTEGER NOT NULL,
        result BLOB, source BLOB NOT NULL)""",
    """INSERT INTO submissions
        SELECT id, contest, account, problem, file_name, received_at, 0, NULL, rejudgings, verdict,
            score, max_score, judged_at, sandbox, explained, id, result, source
        FROM old_submissions""",
    "DROP TABLE old_submissions",
    "CREATE INDEX by_revision ON submissions (revision)",
    "CREATE INDEX by_contest ON submissions (contest, id)",
    "CREATE INDEX by_account ON submissions (account, contest, received_at)",
    "CREATE INDEX by_verdict ON submissions (contest, problem, verdict)",
    "CREATE INDEX waiting ON submissions (contest, rejudgings, id) WHERE verdict IS NULL",
    """CREATE INDEX unexplained ON submissions (contest, problem)
        WHERE NOT explained AND verdict NOT IN ('AC', 'JE', 'SKIP')""",
    "ALTER TABLE contests RENAME TO old_contests",
    """CREATE TABLE contests (
        name TEXT NOT NULL PRIMARY KEY, revision INTEGER NOT NULL, content BLOB NOT NULL)""",
    "INSERT INTO contests SELECT name, 1, content FROM old_contests",
    "DROP TABLE old_contests",
    """CREATE TABLE questions (
        id INTEGER NOT NULL PRIMARY KEY, contest TEXT NOT NULL,
        account INTEGER NOT NULL REFERENCES accounts (id), problem TEXT, asked_at DOUBLE NOT NULL,
        answered_at DOUBLE, for_all BOOLEAN NOT NULL, text TEXT NOT NULL, answer TEXT)""",
    "CREATE INDEX by_answer ON questions (contest, answered_at)",
    """CREATE TABLE announcements (
        id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, contest TEXT NOT NULL, problem TEXT,
        made_at DOUBLE NOT NULL, text TEXT NOT NULL)""",
    """CREATE TABLE news_read (
        contest TEXT NOT NULL, account INTEGER NOT NULL REFERENCES accounts (id),
        until DOUBLE NOT NULL, PRIMARY KEY (contest, account))""",
    """CREATE TABLE former_results (
        submission INTEGER NOT NULL PRIMARY KEY REFERENCES submissions (id), contest TEXT NOT NULL,
        sent_back_at DOUBLE NOT NULL, verdict TEXT NOT NULL, score DOUBLE, max_score DOUBLE)""",
    "CREATE INDEX ix_former_results_contest ON former_results (contest)",
    """CREATE TABLE servers (
        name TEXT NOT NULL PRIMARY KEY, seen_at DOUBLE NOT NULL, capacity INTEGER NOT NULL,
        problems JSON NOT NULL)""",
    """CREATE TABLE claims (
        work TEXT NOT NULL, subject INTEGER NOT NULL, account INTEGER NOT NULL,
        server TEXT NOT NULL, delay BLOB, PRIMARY KEY (work, subject))""",
    """CREATE TABLE drafts (
        contest TEXT NOT NULL, account INTEGER NOT NULL REFERENCES accounts (id),
        problem TEXT NOT NULL, language TEXT NOT NULL, saved_at DOUBLE NOT NULL,
        source BLOB NOT NULL, PRIMARY KEY (contest, account, problem))""",
    "CREATE TABLE sent_forms (id TEXT NOT NULL PRIMARY KEY)",
    "CREATE TABLE rate_events (key TEXT NOT NULL, at DOUBLE NOT NULL)",
    "CREATE INDEX by_key ON rate_events (key, at)",
    "CREATE INDEX ix_rate_events_at ON rate_events (at)",
)


def upgrade() -> None:
    for statement in _STATEMENTS:
        op.execute(statement)
