"""Sound is kept in files beside the database, each under a random name, and never changed.

Processes on PostgreSQL need not share a disk, so there the database holds it too, and the files are copies. Files are
added and removed only in an `exclusive` transaction, so none is removed just as a row starts to use it.
"""

import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select, union

from stillroom.codes import digest
from stillroom.course.take_home import no_recording
from stillroom.jobs.turns import in_turns
from stillroom.media.whole_files import UNFINISHED, disk_trouble_as_refusal, unfinished_in, written_to_disk
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.tables import audio_parts, recordings, room_practices, takes

IN_USE = union(
    *(select(table.c.file).where(table.c.file.is_not(None)) for table in (recordings, room_practices, takes))
)
_NAME = re.compile(r"[0-9a-f]{32}\.(?:mp3|m4a|flac)")
_PART_BYTES = 500_000
_ABANDONED_SECONDS = 3_600
_SWEEP_EVERY_SECONDS = 60


class MediaFiles:
    def __init__(self, database: Database, data: Path) -> None:
        self._database = database
        # Each database has its own folder. Otherwise starting with another would sweep all these files away.
        self._folder = data.absolute() / f"audio-{digest(database.secret('audio'))[:8]}"
        self._copying = threading.Lock()
        self._swept_at = time.monotonic()

    @contextmanager
    def unfinished(self) -> Iterator[Path]:
        with disk_trouble_as_refusal():
            self._folder.mkdir(mode=0o700, exist_ok=True)
        with unfinished_in(self._folder) as path:
            yield path

    @contextmanager
    def keeping(self, whole: Path, extension: str) -> Iterator[tuple[Connection, str]]:
        """Store the finished file `whole`, yielding a transaction and the new name for the caller to record in it.

        Afterward, any file that is no longer used is removed.
        """
        name = f"{secrets.token_hex(16)}.{extension}"
        try:
            with self._database.writing(exclusive=True) as connection:
                yield connection, name
                if not self._database.file:
                    store_parts(connection, name, whole)
                whole.replace(self._folder / name)
        finally:
            self.sweep()

    def path(self, name: str) -> Path:
        if not (path := self._path_of(name)).exists():
            with self._copying, self._database.reading() as connection:
                self.unpack(connection, name)
        if not path.exists():
            raise Refusal("not_found", "That recording is missing from Stillroom’s data folder.")
        return path

    def unpack(self, source: Connection, name: str) -> None:
        """Rebuild a missing file from its parts in a backup or in PostgreSQL, if they are there."""
        its_parts = audio_parts.c.file == name
        parts = source.scalars(select(audio_parts.c.part).where(its_parts).order_by(audio_parts.c.part)).all()
        if not parts or self._path_of(name).exists():
            return
        with self.unfinished() as path:
            with written_to_disk(path) as file:
                for part in in_turns(parts):
                    content = select(audio_parts.c.content).where(its_parts, audio_parts.c.part == part)
                    file.write(source.execute(content).scalar_one())
            path.replace(self._path_of(name))

    def take_in(self, source: Connection, destination: Connection) -> None:
        """Copy all the sound in a backup into this store."""
        for name in source.scalars(select(audio_parts.c.file).distinct()).all():
            self.unpack(source, name)
            if not self._database.file:
                store_parts(destination, name, self._path_of(name))

    def tidy_at_start(self, *, is_only_process: bool) -> None:
        with suppress(Refusal):  # A full disk must not stop the start.
            if self._database.file:
                self._move_out_of_the_database()
            self.sweep(0 if is_only_process else _ABANDONED_SECONDS)

    def sweep(self, abandoned_after: float = _ABANDONED_SECONDS) -> None:
        """Remove files that nothing uses, and files that a crash left unfinished."""
        self._swept_at = time.monotonic()
        if self._database.file and not self._folder.exists():
            return
        with suppress(Refusal), self._database.writing(exclusive=True) as connection:
            connection.execute(delete(audio_parts).where(audio_parts.c.file.not_in(IN_USE)))
            in_use = set(connection.scalars(IN_USE))
            for path in self._folder.glob("*"):
                with suppress(OSError):  # Windows cannot remove a file being sent. A later sweep will.
                    is_unused = _NAME.fullmatch(path.name) and path.name not in in_use
                    if is_unused or (
                        path.suffix == UNFINISHED and time.time() - path.stat().st_mtime > abandoned_after
                    ):
                        path.unlink()

    def sweep_now_and_then(self) -> None:
        """On PostgreSQL, sweep once a minute, to remove files that another process stopped using."""
        if not self._database.file and time.monotonic() - self._swept_at > _SWEEP_EVERY_SECONDS:
            self.sweep()

    def _move_out_of_the_database(self) -> None:
        """Move any sound in the SQLite file out to files. It has some if a backup was copied into its place."""
        with self._database.writing() as connection:
            self.take_in(connection, connection)
            connection.execute(delete(audio_parts))

    def _path_of(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise no_recording()
        return self._folder / name


def store_parts(connection: Connection, name: str, path: Path) -> None:
    with path.open("rb") as file:
        for part, content in enumerate(iter(lambda: file.read(_PART_BYTES), b"")):
            connection.execute(insert(audio_parts).values(file=name, part=part, content=content))
