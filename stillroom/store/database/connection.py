"""Connections and transactions, on SQLite or PostgreSQL, and clearing SQLite's files of what was removed."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, event, insert, select
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from stillroom.codes import new_secret
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import _
from stillroom.media.whole_files import disk_trouble_as_refusal
from stillroom.refusal import Refusal, disk_full
from stillroom.store.database.reserve import reserve_lent
from stillroom.store.database.room_files import BUSY_MS, RoomFiles, is_out_of_space
from stillroom.store.database.tables import INBOX_PREFIX, courses, inbox_of, rooms, secrets

_ADVISORY_LOCK = 8108
_LONGEST_PAUSE_SECONDS = 0.2
SYNCHRONOUS = "FULL"
_SHORT_LOG = "wal_autocheckpoint = 250"  # Pages. The commit that fills the log waits while it is written out.
_SCRUBS = "the rooms named in each call of scrub_afterward"
# Shared by every store, since its connections have no database until they attach one.
_UNATTACHED = create_engine(
    "sqlite://",
    poolclass=NullPool,
    hide_parameters=True,
    connect_args={"isolation_level": None, "timeout": BUSY_MS / 1000},
)


class Database:
    """Whatever touches a table of `FROM_PARTICIPANTS` must name its room, as in `reading(room_id)`.

    Whatever touches `inbox` must name that inbox in the same place.
    """

    def __init__(self, url: URL) -> None:
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.room_files: RoomFiles | None = None  # PostgreSQL and backups have none.
        # Parameters are people's words, so they stay out of error messages.
        self._engine = create_engine(
            url, hide_parameters=True, pool_pre_ping=not self.file, pool_size=10, max_overflow=0
        )
        if self.file and "immutable" not in url.query:
            event.listen(self._engine, "connect", _configure_sqlite)
        self._owed: set[str] = set()
        self._needs_checkpoint = False
        self._scrubbing = threading.Lock()
        self._scrub_seconds = 0.0

    @classmethod
    def in_file(cls, path: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def reading(self, room_id: str | None = None) -> Iterator[Connection]:
        with _trouble_as_refusal():
            path = self.room_files.path(room_id) if room_id and self.room_files else None
            # A room with no file has no answers, which the main file's empty tables say just as well.
            with self._attached(path) if path and path.exists() else self._engine.connect() as connection:
                yield connection

    @contextmanager
    def frozen(self, room_id: str | None = None) -> Iterator[Connection]:
        """Yield a connection whose reads all see the database at one moment."""
        with self.reading(room_id) as connection:
            connection.exec_driver_sql("BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(
        self, room_id: str | None = None, *, exclusive: bool = False, removing: bool = False
    ) -> Iterator[Connection]:
        """Begin a transaction. SQLite runs one at a time. PostgreSQL does so only for those that are `exclusive`.

        One that is `removing` something may use the reserve, so that it works on a full disk.
        """
        with ExitStack() as reserve:
            if removing and self.file:
                reserve.enter_context(reserve_lent(self.file))
            self._give_a_file(room_id)
            with self.reading(room_id) as connection, connection.begin():
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                elif exclusive:
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
                scrubs: list[tuple[str, ...]] = []
                connection.info[_SCRUBS] = scrubs
                yield connection
        if scrubs and self.file:
            self._owed.update(*scrubs)
            self._needs_checkpoint = True
            # Others who are removing something can share this scrub, and a phone that loops leaves time for the rest.
            time.sleep(self._scrub_seconds if removing else 0)
            self.finish_scrub()

    def _give_a_file(self, room_id: str | None) -> None:
        if room_id and self.room_files and not self.room_files.has_tables(room_id) and self._has_room(room_id):
            with _trouble_as_refusal(), disk_trouble_as_refusal():
                self.room_files.create(room_id)

    def _has_room(self, room_id: str) -> bool:
        with self.reading() as connection:
            held_by = (
                select(table.c.id).filter_by(id=room_id.removeprefix(INBOX_PREFIX)) for table in (rooms, courses)
            )
            return any(map(connection.scalar, held_by))

    @contextmanager
    def _attached(self, room_file: Path) -> Iterator[Connection]:
        """Yield a connection to a room's file and the main one. A table is looked for in that order."""
        with _UNATTACHED.connect() as connection:
            raw = connection.connection.driver_connection
            assert raw
            for name, path in (("room", room_file), ("store", self.file)):
                raw.execute(f"ATTACH ? AS {name}", [str(path)])
                raw.executescript(f"PRAGMA {name}.synchronous = {SYNCHRONOUS}; PRAGMA {name}.secure_delete = ON;")
            raw.executescript(f"PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA {_SHORT_LOG};")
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

    def scrub_afterward(self, connection: Connection, *room_ids: str) -> None:
        """Once this transaction is saved, leave no trace of what it removed, or of the order in which answers came."""
        connection.info[_SCRUBS].append(room_ids)
        if self.room_files:
            for room_id in room_ids:
                self.room_files.note_as_owed(room_id)

    def finish_scrub(self) -> None:
        """Do any scrubbing that is still owed. The upkeep retries, since a full disk or a reader can block it."""
        if not (self._owed or self._needs_checkpoint):
            return
        with self._scrubbing, suppress(Refusal):
            began = time.monotonic()
            for room_id in in_turns(list(self._owed)):
                self._scrub_room(room_id)
            self._empty_the_log()
            self._scrub_seconds = min(time.monotonic() - began, _LONGEST_PAUSE_SECONDS)

    def _scrub_room(self, room_id: str) -> None:
        self._owed.discard(room_id)  # First, so that a removal on another thread meanwhile is not lost.
        if not self.room_files:
            return
        try:
            with _trouble_as_refusal(), disk_trouble_as_refusal():
                if self._has_room(room_id):
                    self.room_files.vacuum(room_id)
                else:
                    self.room_files.remove(inbox_of(room_id))
                    self.room_files.remove(room_id)
                self.room_files.note_as_done(room_id)
        except Refusal:
            self._owed.add(room_id)

    def _empty_the_log(self) -> None:
        """The main file's write-ahead log holds earlier versions of its rows."""
        with self.reading() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
            try:
                self._needs_checkpoint = bool(connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0])
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_MS}")

    def vacuum(self) -> None:
        """Write SQLite's main file afresh, if there is space. That is slow, so no room may be waiting."""
        if self.file and shutil.disk_usage(self.file.parent).free > 2 * self.file.stat().st_size:
            with suppress(Refusal), self.reading() as connection:
                connection.exec_driver_sql("VACUUM")
        self._needs_checkpoint = self.file is not None
        self.finish_scrub()

    def close(self) -> None:
        self.finish_scrub()
        self._engine.dispose()


@contextmanager
def _trouble_as_refusal() -> Iterator[None]:
    """Turn a temporary fault of the disk or database server into a Refusal. A faulty query still raises."""
    try:
        yield
    except (OperationalError, InterfaceError, PoolTimeout, sqlite3.OperationalError) as error:
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlite_errorname", "") == "SQLITE_ERROR":
            raise
        if is_out_of_space(cause) or getattr(cause, "sqlstate", "") == "53100":
            raise disk_full() from error
        raise Refusal("store_unavailable", _("Stillroom cannot reach its database just now. Try again.")) from error


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `writing` begins transactions itself.
    for pragma in (
        f"busy_timeout = {BUSY_MS}",
        "journal_mode = WAL",
        f"synchronous = {SYNCHRONOUS}",
        "foreign_keys = ON",
        "secure_delete = ON",
        _SHORT_LOG,
        "temp_store = MEMORY",  # Otherwise VACUUM copies answers to the system's temporary folder.
    ):
        connection.execute(f"PRAGMA {pragma}")
