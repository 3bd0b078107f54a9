"""The oldest schema. Nothing leads to it, as a new database starts at the latest."""

revision, down_revision = "1", None
