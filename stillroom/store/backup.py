"""Backups. One is a SQLite file whichever database it came from, and both directions are safe while serving."""

import shutil
import tempfile
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select, update

from stillroom.settings import CannotStart
from stillroom.store.connect import inspect, open_file
from stillroom.store.data_folder import private_file
from stillroom.store.database import Database
from stillroom.store.tables import check_ins, metadata, remotes, rooms, secrets

# Check-ins hold names and remotes are keys; neither should outlive its room in a copy.
_NOT_COPIED = (check_ins, remotes, secrets)


def back_up(database: Database, target: Path) -> None:
    if target.exists():
        raise CannotStart(f"{target} already exists, so choose another name for this backup.")
    try:
        # Written beside the target and then renamed, so that half a backup never has its name.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            copy = open_file(Path(scratch, "backup"))
            try:
                with database.frozen() as source, copy.writing() as destination:
                    _copy_rows(source, destination)
                copy.scrub()
            finally:
                copy.close()
            Path(scratch, "backup").rename(target)
    except OSError as error:
        raise CannotStart(f"Stillroom cannot write {target} ({error.strerror}), so choose another place.") from None


def restore_from(backup: Path, database: Database, scratch_in: Path) -> None:
    """Replace everything, in one transaction. An older backup is migrated in a copy, and left as it is."""
    if not backup.is_file() or not inspect(backup):
        raise CannotStart(f"{backup} is not a Stillroom backup, so nothing was changed.")
    with tempfile.TemporaryDirectory(dir=scratch_in) as scratch:
        copy = open_file(shutil.copyfile(backup, private_file(Path(scratch, "restoring"))))
        try:
            with copy.frozen() as source, database.writing(alone=True) as destination:
                newest = destination.scalar(select(func.max(rooms.c.revision))) or 0
                for table in reversed(metadata.sorted_tables):
                    if table is not secrets:
                        destination.execute(delete(table))
                _copy_rows(source, destination)
                # Screens ignore a snapshot older than the one they have.
                destination.execute(update(rooms).where(rooms.c.revision <= newest).values(revision=newest + 1))
        finally:
            copy.close()
    database.scrub()


def _copy_rows(source: Connection, destination: Connection) -> None:
    """In key order, which says nothing of the order of arrival."""
    for table in metadata.sorted_tables:
        if table not in _NOT_COPIED:
            for rows in source.execute(select(table).order_by(*table.primary_key)).mappings().partitions(1000):
                destination.execute(insert(table), [dict(row) for row in rows])
