"""Backups. One is a SQLite file whichever database it came from, and both directions are safe while serving."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select, update

from stillroom.settings import CannotStart
from stillroom.store.connect import Damaged, inspect, open_file
from stillroom.store.data_folder import private_file
from stillroom.store.database import Database
from stillroom.store.facilitators import restore_links
from stillroom.store.seal import seal, seal_is_broken
from stillroom.store.tables import check_ins, facilitators, metadata, remotes, rooms, secrets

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
            seal(Path(scratch, "backup"))
            Path(scratch, "backup").rename(target)
    except OSError as error:
        raise CannotStart(f"Stillroom cannot write {target} ({error.strerror}), so choose another place.") from None


def require_whole(backup: Path) -> None:
    if not backup.is_file():
        raise CannotStart(f"There is no file {backup}, so nothing was changed.")
    with suppress(Damaged):
        if inspect(backup) and not seal_is_broken(backup):
            return
    raise CannotStart(
        f"{backup} is cut short, damaged or not a Stillroom backup, so nothing was changed. "
        "Copy it again, or use another."
    )


def restore_from(backup: Path, database: Database, scratch_in: Path) -> None:
    """Replace everything but teachers' links, in one transaction. An older backup is migrated in a copy."""
    with tempfile.TemporaryDirectory(dir=scratch_in) as scratch:
        copy = open_file(shutil.copyfile(backup, private_file(Path(scratch, "restoring"))))
        try:
            with copy.frozen() as source, database.writing(alone=True) as destination:
                newest = destination.scalar(select(func.max(rooms.c.revision))) or 0
                known = destination.execute(select(facilitators)).all()
                for table in reversed(metadata.sorted_tables):
                    if table is not secrets:
                        destination.execute(delete(table))
                _copy_rows(source, destination)
                restore_links(destination, known)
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
