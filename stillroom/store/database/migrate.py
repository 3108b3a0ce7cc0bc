"""Bring a database up to today's tables."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from stillroom.language.translatable import _
from stillroom.settings import CannotStart
from stillroom.store.database.connection import Database
from stillroom.store.database.data_folder import private_file


def migrate(database: Database, *, is_a_copy: bool = False) -> None:
    """Apply any pending migrations in one transaction, so that an interrupted upgrade changes nothing."""
    with database.reading() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
    require_known(current, "The database")
    copy = not is_a_copy and database.file and database.file.with_suffix(".before-upgrade")
    if copy and current not in (None, _revisions()[0]):
        copy.unlink(missing_ok=True)
        with database.reading() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(private_file(copy)),))
    if current != _revisions()[0]:
        config = _config()
        with database.writing(exclusive=True) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    if copy:
        copy.unlink(missing_ok=True)  # The copy would otherwise keep answers that are withdrawn later.


def is_newest(revision: str | None) -> bool:
    return revision == _revisions()[0]


def require_known(revision: str | None, name: str) -> None:
    if revision is not None and revision not in _revisions():
        raise CannotStart(
            _(
                "%(file)s was saved by a newer Stillroom and has been left untouched, so update Stillroom to open it.",
                file=name,
            )
        )


@cache
def _revisions() -> list[str]:
    """Return the ids of all migrations, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config
