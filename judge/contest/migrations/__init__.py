"""Alembic's steps from each older schema. Imported only when one is due."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from judge.contest.schema import alembic_version

_LAST_WITHOUT_ALEMBIC = 2


def migrate(connection: Connection, version: int) -> None:
    """From schema `version` to the present one, within the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    if version <= _LAST_WITHOUT_ALEMBIC:
        alembic_version.create(connection)
        command.stamp(config, str(version))
    command.upgrade(config, "head")
