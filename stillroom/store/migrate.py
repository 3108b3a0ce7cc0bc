"""Bring a database up to today's tables."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from stillroom.store.database import Database


def migrate(database: Database, to: str = "head") -> None:
    """All migrations share one transaction, so an interrupted upgrade has not begun."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with database.writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, to)
