"""Open the store, or say in one sentence why it cannot be opened."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from stillroom.refusal import Refusal
from stillroom.settings import CannotStart, require_extra
from stillroom.store.database import data_folder
from stillroom.store.database.checksum import has_checksum, is_cut_short
from stillroom.store.database.connection import Database
from stillroom.store.database.migrate import migrate, require_known

FILE_NAME = "stillroom.db"


class Damaged(CannotStart):
    pass


def open_store(folder: Path, database_url: str | None = None) -> Database:
    data_folder.prepare(folder)
    if database_url is None:
        return open_file(folder / FILE_NAME)
    url = _parsed(database_url)
    if url.get_backend_name() == "sqlite" and url.database:
        return open_file(Path(url.database))
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotStart("--database must start with postgresql://, or be left out to use SQLite.")
    require_extra("hosting", "psycopg", "PostgreSQL")
    patient = {"connect_timeout": "5", **url.query}
    return _migrated(Database(url.set(drivername="postgresql+psycopg", query=patient)))


def open_file(path: Path) -> Database:
    if data_folder.private_file(path).stat().st_size:
        inspect(path)
    was_a_backup, database = has_checksum(path), _migrated(Database.in_file(path))
    if was_a_backup:  # Clear its checksum, which the first change would make wrong.
        with database.writing() as connection:
            connection.exec_driver_sql("PRAGMA user_version = 0")
    return database


def inspect(path: Path) -> str | None:
    """Return a SQLite file's revision without writing to it. Refuse a damaged, foreign or newer file."""
    has_log = path.with_name(f"{path.name}-wal").exists()
    address = f"{path.resolve().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as file:
            is_sound = file.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            has_tables = file.execute("SELECT 1 FROM sqlite_master").fetchone()
            (revision,) = (has_tables and file.execute("SELECT version_num FROM alembic_version").fetchone()) or [None]
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        is_sound = False
    if not is_sound or (not has_log and is_cut_short(path)):
        raise Damaged(
            f"{path} is damaged, or is not Stillroom's, and has been left untouched, "
            "so move it aside and restore a backup or start afresh."
        )
    require_known(revision, str(path))
    return str(revision) if revision else None


def _parsed(database_url: str) -> URL:
    try:
        return make_url(database_url)
    except (ArgumentError, ValueError):
        raise CannotStart("--database is not an address like postgresql://user@host/name.") from None


def _migrated(database: Database) -> Database:
    try:
        migrate(database)
    except Refusal as refusal:
        database.close()
        if refusal.error == "store_unavailable" and not database.file:
            raise CannotStart(
                "Stillroom cannot reach PostgreSQL, so check that it is running and that --database is right."
            ) from None
        raise
    return database
