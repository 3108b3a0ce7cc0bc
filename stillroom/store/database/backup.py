"""Making a backup, which is safe while serving. A backup is always one SQLite file."""

from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select, true, union

from stillroom.language.translatable import _
from stillroom.media.whole_files import disk_trouble_as_refusal, written_to_disk
from stillroom.refusal import Refusal
from stillroom.settings import CannotStart
from stillroom.store.database import tables
from stillroom.store.database.checksum import fails_its_checksum, write_checksum
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import IN_USE, MediaFiles, parts_in
from stillroom.store.database.opening import Damaged, inspect, open_file
from stillroom.store.database.room_files import Rows
from stillroom.store.database.rows.rooms import rows_of_room

# Check-ins hold names and remotes are keys, so neither may outlive its room in a copy.
ANSWER_TABLES = tuple(table for table in tables.FROM_PARTICIPANTS if table is not tables.check_ins)
ROOM_TABLES = (tables.rooms, tables.room_practices, tables.room_pictures, tables.room_attachments, tables.shown)
_TEACHERS_TABLES = (
    tables.facilitators,
    tables.scripts,
    tables.script_versions,
    tables.script_pictures,
    *tables.ADDED_TO_SCRIPTS,
    tables.courses,
)


def back_up(database: Database, media: MediaFiles, target: Path, scratch: Path, owner: str | None = None) -> list[str]:
    """Write a backup to `target`, by way of a folder beside it. Return the names of any missing files.

    With `owner`, it holds only that teacher's things.
    """
    unfinished = scratch / "backup"
    with closing(open_file(unfinished)) as copy:
        with copy.writing() as destination:
            with database.frozen() as source:
                for table in _TEACHERS_TABLES:
                    wanted = select(table).where(_owned_by(owner, table)).order_by(*table.primary_key)
                    for rows in source.execute(wanted).mappings().partitions(100):
                        insert_rows(destination, {table: rows})
                wanted_rooms = select(tables.rooms.c.id).where(_owned_by(owner, tables.rooms))
                room_ids = source.scalars(wanted_rooms.order_by(tables.rooms.c.id)).all()
            for room_id in room_ids:
                with database.frozen(room_id) as source:
                    # Its answers are read first. That locks their file, so they agree with the room's own row.
                    answers = rows_of_room(source, room_id, ANSWER_TABLES)
                    room = rows_of_room(source, room_id, ROOM_TABLES)
                if room[tables.rooms]:
                    insert_rows(destination, {**room, **answers})
            for holder_id in destination.scalars(union(select(tables.rooms.c.id), select(tables.courses.c.id))).all():
                insert_rows(destination, rows_of_inbox(database, holder_id))
        missing = _pack_media(database, media, copy)
    with disk_trouble_as_refusal():
        with written_to_disk(unfinished):
            write_checksum(unfinished)
        unfinished.rename(target)
    return missing


def rows_of_inbox(database: Database, room_or_course_id: str) -> Rows:
    inbox_id = tables.inbox_of(room_or_course_id)
    with database.reading(inbox_id) as connection:
        return rows_of_room(connection, inbox_id, [tables.inbox])


def _owned_by(owner: str | None, table: Table) -> ColumnElement[bool]:
    if owner is None:
        return true()
    if table in (tables.script_versions, tables.script_pictures):
        return table.c.script_id.in_(select(tables.scripts.c.id).filter_by(owner=owner))
    return table.c["id" if table is tables.facilitators else "owner"] == owner


def insert_rows(connection: Connection, rows: Rows) -> None:
    for table, its_rows in rows.items():
        if its_rows:
            connection.execute(insert(table), [dict(row) for row in its_rows])


def _pack_media(database: Database, media: MediaFiles, copy: Database) -> list[str]:
    tried: set[str] = set()
    missing = set()
    while untried := _in_use(copy) - tried:
        for name in sorted(untried):
            tried.add(name)
            if not _pack(media, copy, name):
                missing.add(name)
                _follow_replacement(database, copy, name)
    return sorted(missing & _in_use(copy))


def _in_use(copy: Database) -> set[str]:
    with copy.reading() as connection:
        return set(connection.scalars(IN_USE))


def _pack(media: MediaFiles, copy: Database, name: str) -> bool:
    with suppress(FileNotFoundError):
        try:
            path = media.path(name)
        except Refusal as refusal:
            if refusal.error != "not_found":
                raise
            return False
        for rows in parts_in(name, path):
            with copy.writing() as connection:
                insert_rows(connection, {tables.audio_parts: rows})
        return True
    return False


def _follow_replacement(database: Database, copy: Database, name: str) -> None:
    """Copy afresh the rows that name a file, since it may have been replaced after they were read."""
    table: Table
    with database.frozen() as source, copy.writing() as destination:
        for table in (tables.recordings, tables.takes, tables.room_practices):
            for key in destination.execute(select(*table.primary_key).filter_by(file=name)).mappings().all():
                now = source.execute(select(table).filter_by(**key)).mappings().all()
                destination.execute(delete(table).filter_by(**key))
                insert_rows(destination, {table: now})


def require_whole(backup: Path) -> None:
    if not backup.is_file():
        raise CannotStart(f"There is no file {backup}, so nothing was changed.")
    with suppress(Damaged):
        if inspect(backup) and not fails_its_checksum(backup):
            return
    raise CannotStart(
        _(
            "%(file)s is cut short, damaged or not a Stillroom backup, so nothing was changed. "
            "Copy it again, or use another.",
            file=str(backup),
        )
    )
