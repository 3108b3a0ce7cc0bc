"""Connections and transactions, and clearing the file of what was removed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event

from stillroom.data_folder import private_file

FILE_NAME = "stillroom.db"
_BUSY_MS = 5_000


class Database:
    def __init__(self, folder: Path) -> None:
        path = private_file(folder / FILE_NAME)
        # Parameters are people's words, so they stay out of error messages.
        self._engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        event.listen(self._engine, "connect", _configure_sqlite)
        self._log_needs_emptying = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction. It takes the write lock first, so what it reads stays true until it commits."""
        with self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def scrub(self) -> None:
        """Leave no trace in the files of removed text, or of the order in which answers came.

        `secure_delete` is not enough: when SQLite moves a row between pages, it can leave a copy in
        the old page's unused space. VACUUM writes every page afresh, in key order.
        """
        with self._engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
        self._log_needs_emptying = True
        self.finish_scrub()

    def finish_scrub(self) -> None:
        """Empty the write-ahead log. Another program's open read prevents it, so this is retried."""
        if not self._log_needs_emptying:
            return
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
            try:
                blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_BUSY_MS}")
        self._log_needs_emptying = bool(blocked)

    def close(self) -> None:
        self._engine.dispose()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `writing` begins transactions itself.
    for pragma in (
        f"busy_timeout = {_BUSY_MS}",
        "journal_mode = WAL",
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
        "temp_store = MEMORY",  # Otherwise VACUUM copies answers to the system's temporary folder.
    ):
        connection.execute(f"PRAGMA {pragma}")
