"""A submission records what its score is out of, and whether it has been explained."""

from alembic import op

revision, down_revision = "2", "1"

# Version 1 stored a score out of its problem's points. Those are unknown if the problem has
# left the contest, or if the score exceeds them because it came back with others.
# Only SQLite ever held version 1.
_POINTS = """
    UPDATE submissions SET max_score = (
        SELECT json_extract(value, '$.max_score')
        FROM setup, json_each(CAST(content AS TEXT), '$.problems')
        WHERE json_extract(value, '$.id') = problem
            AND score <= json_extract(value, '$.max_score') + 1e-6)"""


def upgrade() -> None:
    op.execute("ALTER TABLE submissions ADD max_score REAL")
    op.execute("ALTER TABLE submissions ADD explained INTEGER NOT NULL DEFAULT 0")
    op.execute(_POINTS)
    op.execute("CREATE INDEX unexplained ON submissions (id) WHERE explained = 0")
