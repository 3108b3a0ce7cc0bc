"""Connections and transactions, on SQLite or PostgreSQL, and clearing SQLite's files of what was removed."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, insert, select
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from stillroom.codes import new_secret
from stillroom.refusal import Refusal, disk_full
from stillroom.store.database.tables import secrets

_BUSY_MS = 5_000
_ADVISORY_LOCK = 8108


class Database:
    def __init__(self, url: URL) -> None:
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        # Parameters are people's words, so they stay out of error messages.
        self._engine = create_engine(
            url, hide_parameters=True, pool_pre_ping=not self.file, pool_size=10, max_overflow=0
        )
        if self.file:
            event.listen(self._engine, "connect", _configure_sqlite)
        self._needs_vacuum = self._needs_checkpoint = False
        self._scrubbing = threading.Lock()
        self._vacuum_seconds = 0.0

    @classmethod
    def in_file(cls, path: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _trouble_as_refusal(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def frozen(self) -> Iterator[Connection]:
        """Yield a connection whose reads all see the database at one moment."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self, *, exclusive: bool = False) -> Iterator[Connection]:
        """Begin a transaction. SQLite runs one at a time. PostgreSQL does so only for those that are `exclusive`."""
        with _trouble_as_refusal(), self._engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif exclusive:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
            yield connection

    def secret(self, name: str) -> str:
        """Return the secret of that name, made at first use. It outlives a restore, and is in no backup."""
        with self.writing(exclusive=True) as connection:
            secret: str | None = connection.scalar(select(secrets.c.value).where(secrets.c.name == name))
            if secret is None:
                secret = new_secret()
                connection.execute(insert(secrets).values(name=name, value=secret))
            return secret

    def require_reachable(self) -> None:
        if not self.file:
            with self.reading() as connection:
                connection.exec_driver_sql("SELECT 1")

    def scrub(self, *, with_others: bool = False) -> None:
        """Leave no trace in SQLite's files of removed text, or of the order in which answers came.

        `secure_delete` is not enough: when SQLite moves a row between pages, it can leave a copy in
        the old page's unused space. VACUUM writes every page afresh, in key order. That is slow on a large file, so
        `with_others` first waits for half as long, and whoever else arrives meanwhile shares the one VACUUM.
        """
        self._needs_vacuum = self._needs_checkpoint = self.file is not None
        if with_others:
            time.sleep(self._vacuum_seconds / 2)
        self.finish_scrub()

    def empty_log_soon(self) -> None:
        """Ask the upkeep to empty the write-ahead log, which holds earlier versions of rows. This skips VACUUM."""
        self._needs_checkpoint = self.file is not None

    def finish_scrub(self) -> None:
        """Do any VACUUM or checkpoint still owed. The upkeep retries, since a full disk or a reader can block it."""
        if not (self._needs_vacuum or self._needs_checkpoint):
            return
        with self._scrubbing, suppress(Refusal), self.reading() as connection:
            if self._needs_vacuum:
                self._vacuum(connection)
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
            try:
                self._needs_checkpoint = bool(connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0])
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_BUSY_MS}")

    def _vacuum(self, connection: Connection) -> None:
        began = time.monotonic()
        self._needs_vacuum = False  # Cleared first, so that a removal on another thread meanwhile is not lost.
        try:
            connection.exec_driver_sql("VACUUM")
        except BaseException:
            self._needs_vacuum = True
            raise
        self._vacuum_seconds = time.monotonic() - began

    def close(self) -> None:
        self.finish_scrub()
        self._engine.dispose()


@contextmanager
def _trouble_as_refusal() -> Iterator[None]:
    """Turn a temporary fault of the disk or database server into a Refusal. A faulty query still raises."""
    try:
        yield
    except (OperationalError, InterfaceError, PoolTimeout) as error:
        cause = getattr(error, "orig", None)
        sqlite_name = getattr(cause, "sqlite_errorname", "")
        if sqlite_name == "SQLITE_ERROR":
            raise
        if sqlite_name.startswith(("SQLITE_FULL", "SQLITE_IOERR")) or getattr(cause, "sqlstate", "") == "53100":
            raise disk_full() from error
        raise Refusal("store_unavailable", "Stillroom cannot reach its database just now. Try again.") from error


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
