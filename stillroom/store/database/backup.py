"""Making and restoring backups, which is safe while serving. A backup is always a SQLite file."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from stillroom.refusal import Refusal
from stillroom.settings import CannotStart
from stillroom.store.database.checksum import fails_its_checksum, write_checksum
from stillroom.store.database.connection import Database
from stillroom.store.database.data_folder import private_file
from stillroom.store.database.media_files import IN_USE, MediaFiles, store_parts
from stillroom.store.database.opening import Damaged, inspect, open_file
from stillroom.store.database.tables import audio_parts, check_ins, facilitators, metadata, remotes, rooms, secrets

# Check-ins hold names and remotes are keys; neither should outlive its room in a copy.
_NOT_COPIED = (check_ins, remotes, secrets)


def back_up(database: Database, media: MediaFiles, target: Path) -> list[str]:
    """Write a backup to `target`, and return the names of any sound files that were missing."""
    if target.exists():
        raise CannotStart(f"{target} already exists, so choose another name for this backup.")
    try:
        # Write beside the target and then rename, so that a partial backup never has the final name.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            copy = open_file(Path(scratch, "backup"))
            try:
                with database.frozen() as source, copy.writing() as destination:
                    _copy_rows(source, destination)
                copy.scrub()
                missing = _pack_media(media, copy)  # After the scrub, which holds the whole file in memory.
            finally:
                copy.close()
            write_checksum(Path(scratch, "backup"))
            Path(scratch, "backup").rename(target)
    except OSError as error:
        raise CannotStart(f"Stillroom cannot write {target} ({error.strerror}), so choose another place.") from None
    return missing


def _pack_media(media: MediaFiles, copy: Database) -> list[str]:
    with copy.reading() as connection:
        names: Sequence[str] = connection.scalars(IN_USE).all()
    missing = []
    for name in names:
        try:
            path = media.path(name)
        except Refusal as refusal:
            if refusal.error != "not_found":
                raise
            missing.append(name)
        else:
            with copy.writing() as connection:
                store_parts(connection, name, path)
    return missing


def require_whole(backup: Path) -> None:
    if not backup.is_file():
        raise CannotStart(f"There is no file {backup}, so nothing was changed.")
    with suppress(Damaged):
        if inspect(backup) and not fails_its_checksum(backup):
            return
    raise CannotStart(
        f"{backup} is cut short, damaged or not a Stillroom backup, so nothing was changed. "
        "Copy it again, or use another."
    )


def restore_from(backup: Path, database: Database, media: MediaFiles, scratch_in: Path) -> None:
    """Replace everything but teachers' links, in one transaction. An older backup is migrated in a copy."""
    with tempfile.TemporaryDirectory(dir=scratch_in) as scratch:
        copy = open_file(shutil.copyfile(backup, private_file(Path(scratch, "restoring"))))
        try:
            with copy.frozen() as source, database.writing(exclusive=True) as destination:
                newest = destination.scalar(select(func.max(rooms.c.revision))) or 0
                known = destination.execute(select(facilitators)).all()
                for table in reversed(metadata.sorted_tables):
                    if table is not secrets:
                        destination.execute(delete(table))
                _copy_rows(source, destination)
                media.take_in(source, destination)
                _restore_links(destination, known)
                # Raise each revision, since screens ignore a snapshot older than the one they have.
                destination.execute(update(rooms).where(rooms.c.revision <= newest).values(revision=newest + 1))
        finally:
            copy.close()
            media.sweep()
    database.scrub()


def _copy_rows(source: Connection, destination: Connection) -> None:
    """Copy the tables' rows in key order, which does not reveal the order of arrival."""
    for table in metadata.sorted_tables:
        if table not in (*_NOT_COPIED, audio_parts):
            for rows in source.execute(select(table).order_by(*table.primary_key)).mappings().partitions(1000):
                destination.execute(insert(table), [dict(row) for row in rows])


def _restore_links(connection: Connection, known: Sequence[Row[Any]]) -> None:
    """Give each teacher who was `known` before a restore the sign-in link that they had then, or none."""
    for teacher in known:
        this_one = facilitators.c.id == teacher.id
        if not connection.execute(update(facilitators).where(this_one).values(key_hash=teacher.key_hash)).rowcount:
            connection.execute(insert(facilitators).values(teacher._asdict()))
        elif teacher.name:
            connection.execute(update(facilitators).where(this_one).values(name=teacher.name))
    # Commands find a teacher by name, so two who can sign in may not share one.
    strangers = (facilitators.c.key_hash.is_not(None), facilitators.c.id.not_in([teacher.id for teacher in known]))
    taken = facilitators.c.name.in_([teacher.name for teacher in known if teacher.key_hash])
    connection.execute(update(facilitators).where(*strangers, taken).values(name=facilitators.c.name + " (restored)"))
