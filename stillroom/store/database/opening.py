"""Open the store, or say in one sentence why it cannot be opened."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import URL, delete, make_url, select, union
from sqlalchemy.exc import ArgumentError

from stillroom.codes import digest
from stillroom.language.translatable import _
from stillroom.media.whole_files import disk_trouble_as_refusal
from stillroom.refusal import Refusal, disk_full
from stillroom.settings import CannotStart, require_extra
from stillroom.store.database import data_folder
from stillroom.store.database.checksum import has_checksum, is_cut_short
from stillroom.store.database.connection import Database
from stillroom.store.database.migrate import is_newest, migrate, require_known
from stillroom.store.database.reserve import reserve_lent
from stillroom.store.database.room_files import RoomFiles, full_disk_as_refusal, is_out_of_space, tables_in
from stillroom.store.database.rows.rooms import rows_of_room
from stillroom.store.database.tables import FROM_PARTICIPANTS, inbox, secrets

FILE_NAME = "stillroom.db"
_MOVED = "answers were moved"  # Kept among the secrets, since no backup copies those.


class Damaged(CannotStart):
    pass


class WithoutAnswers(CannotStart):
    pass


def open_store(folder: Path, database_url: str | None = None) -> Database:
    data_folder.prepare(folder)
    if file := sqlite_file(folder, database_url):
        return _open_sqlite_store(file)
    url = _parsed(database_url or "")
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotStart(_("--database must start with postgresql://, or be left out to use SQLite."))
    require_extra("hosting", "psycopg", "PostgreSQL")
    patient = {"connect_timeout": "5", **url.query}
    return _migrated(Database(url.set(drivername="postgresql+psycopg", query=patient)))


def sqlite_file(folder: Path, database_url: str | None) -> Path | None:
    """Return the store's main file, or None if it is not on SQLite."""
    url = None if database_url is None else _parsed(database_url)
    if url is None:
        return folder / FILE_NAME
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def _open_sqlite_store(path: Path) -> Database:
    with reserve_lent(data_folder.private_file(path)), ExitStack() as on_failure:
        database = on_failure.enter_context(closing(open_file(path)))
        with disk_trouble_as_refusal():
            files = _room_files(database, path)
            files.folder.mkdir(mode=0o700, exist_ok=True)
            _move_answers_out(database, files)
        database.room_files = files
        on_failure.pop_all()
    return database


def open_to_read(path: Path, scratch: Path) -> Database:
    """Open a backup, or a store in a folder that cannot be written, and change nothing there."""
    revision = inspect(path)
    if is_newest(revision) and has_checksum(path) and not _has_log(path):
        return Database(URL.create("sqlite", database=path.resolve().as_uri(), query={"immutable": "1", "uri": "true"}))
    copy = data_folder.private_file(scratch / "copy")
    with full_disk_as_refusal(), closing(_read_only(path)) as source, closing(sqlite3.connect(copy)) as destination:
        source.backup(destination)
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(_migrated(Database.in_file(copy), is_a_copy=True)))
        if (files := _room_files(database, path)).folder.exists():
            database.room_files = files
        on_failure.pop_all()
    return database


def _room_files(database: Database, path: Path) -> RoomFiles:
    """Each store has a folder of its own, so that one which is moved aside keeps its answers."""
    files = RoomFiles(path.absolute().with_name(f"answers-{digest(database.secret('answers'))[:8]}"))
    with database.reading() as connection:
        were_moved = connection.scalar(select(secrets.c.name).filter_by(name=_MOVED))
    if were_moved and not files.folder.is_dir():
        raise WithoutAnswers(
            _(
                "The answers that belong to %(file)s are in a folder %(folder)s, which is not beside it, so put "
                "that back, or make an empty one of that name to go on without them.",
                file=path,
                folder=files.folder.name,
            )
        )
    return files


def _move_answers_out(database: Database, files: RoomFiles) -> None:
    """Give each room's answers their own file. They are in the main one if that is a backup, or an older format."""
    with database.reading() as connection:
        in_main = union(select(inbox.c.inbox_id), *(select(table.c.room_id) for table in FROM_PARTICIPANTS))
        room_ids = connection.scalars(in_main).all()
        for room_id in room_ids:
            files.write_whole(room_id, rows_of_room(connection, room_id, tables_in(room_id)))
    database.secret(_MOVED)
    if room_ids:
        with database.writing() as connection:
            for table in (*FROM_PARTICIPANTS, inbox):
                connection.execute(delete(table))
        database.vacuum()


def open_file(path: Path) -> Database:
    """Open one SQLite file that holds everything, as a backup does."""
    if data_folder.private_file(path).stat().st_size:
        inspect(path)
    was_a_backup, database = has_checksum(path), _migrated(Database.in_file(path))
    if was_a_backup:  # Clear its checksum, which the first change would make wrong.
        with database.writing() as connection:
            connection.exec_driver_sql("PRAGMA user_version = 0")
    return database


def inspect(path: Path) -> str | None:
    """Return a SQLite file's revision without writing to it. Refuse a damaged, foreign or newer file."""
    try:
        with closing(_read_only(path)) as file:
            is_sound = file.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            has_tables = file.execute("SELECT 1 FROM sqlite_master").fetchone()
            (revision,) = (has_tables and file.execute("SELECT version_num FROM alembic_version").fetchone()) or [None]
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_out_of_space(error):  # Even reading a file that has a log takes a little space.
            raise disk_full() from None
        is_sound = False
    if not is_sound or (not _has_log(path) and is_cut_short(path)):
        raise Damaged(
            _(
                "%(file)s is damaged, or is not Stillroom's, and has been left untouched, "
                "so move it aside and restore a backup or start afresh.",
                file=path,
            )
        )
    require_known(revision, str(path))
    return str(revision) if revision else None


def _has_log(path: Path) -> bool:
    return path.with_name(f"{path.name}-wal").exists()


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?{'mode=ro' if _has_log(path) else 'immutable=1'}", uri=True)


def _parsed(database_url: str) -> URL:
    try:
        return make_url(database_url)
    except (ArgumentError, ValueError):
        raise CannotStart(_("--database is not an address like postgresql://user@host/name.")) from None


def _migrated(database: Database, *, is_a_copy: bool = False) -> Database:
    try:
        migrate(database, is_a_copy=is_a_copy)
    except Refusal as refusal:
        database.close()
        if refusal.error == "store_unavailable" and not database.file:
            raise CannotStart(
                _("Stillroom cannot reach PostgreSQL, so check that it is running and that --database is right.")
            ) from None
        raise
    return database
