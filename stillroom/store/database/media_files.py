"""Sound, pictures and attachments are files beside the database, each under an unguessable name, and never changed.

Processes on PostgreSQL need not share a disk, so there the database holds it too, and the files are copies. Files are
added and removed only in an `exclusive` transaction, so none is removed just as a row starts to use it.
"""

import os
import re
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select, union

from stillroom.codes import digest
from stillroom.course.take_home import Recording, no_recording
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import _
from stillroom.media.whole_files import UNFINISHED, disk_trouble_as_refusal, written_to_disk
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.data_folder import private_file
from stillroom.store.database.rows.take_home import mark_take_home_changed, rooms_offering
from stillroom.store.database.scratch import scratch_folder
from stillroom.store.database.speech_folders import SpeechFolders
from stillroom.store.database.tables import (
    attachments,
    audio_parts,
    new_pictures,
    recordings,
    room_attachments,
    room_pictures,
    room_practices,
    script_pictures,
    takes,
)

_USERS = (
    recordings,
    room_practices,
    takes,
    script_pictures,
    room_pictures,
    new_pictures,
    attachments,
    room_attachments,
)
IN_USE = union(*(select(table.c.file).where(table.c.file.is_not(None)) for table in _USERS))
_NAME = re.compile(r"[0-9a-f]{32}\.(?:mp3|m4a|flac|webp|pdf)")
_PART_BYTES = 500_000
_SYNC_EVERY_PARTS = 4  # One large sync would hold up the small ones of a live room.
_SWEEP_EVERY_SECONDS = 60


class MediaFiles:
    def __init__(self, database: Database, data: Path) -> None:
        self._database = database
        # Each database has its own folder. Otherwise starting with another would sweep all these files away.
        mark = digest(database.secret("audio"))[:8]
        self._folder = data.absolute() / f"audio-{mark}"
        self.speech = SpeechFolders(database, data.absolute() / f"spoken-{mark}")
        self._copying = threading.Lock()
        self._swept_at = time.monotonic()
        self._sizes: dict[str, int] = {}

    @contextmanager
    def unfinished(self) -> Iterator[Path]:
        """Yield a new empty file, which is removed at the end unless it has been kept."""
        with disk_trouble_as_refusal():
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with scratch_folder(self._folder.parent, inside=self._folder) as folder:
                yield private_file(folder / "sound")

    @contextmanager
    def keeping(self, whole: Path, extension: str) -> Iterator[tuple[Connection, str]]:
        """Store the finished file `whole`, yielding a transaction and the new name for the caller to record in it.

        Afterward, any file that is no longer used is removed.
        """
        name = f"{secrets.token_hex(16)}.{extension}"
        try:
            with self._database.writing(exclusive=True) as connection:
                yield connection, name
                self.put(connection, name, whole)
        finally:
            self.sweep()

    def put(self, connection: Connection, name: str, whole: Path) -> None:
        """Call this in the `exclusive` transaction that starts to use the file."""
        if not self._database.file:
            connection.execute(delete(audio_parts).filter_by(file=name))
            for rows in parts_in(name, whole):
                connection.execute(insert(audio_parts), rows)
        whole.replace(self._path_of(name))

    def has(self, name: str) -> bool:
        if self._database.file:
            return self._path_of(name).exists()
        with self._database.reading() as connection:
            return connection.scalar(select(audio_parts.c.part).filter_by(file=name, part=0)) is not None

    def size_of(self, connection: Connection, names: set[str]) -> int:
        """Return the bytes in these files together. One that is missing, or not yet stored, counts for nothing."""
        if not self._database.file and names - self._sizes.keys():
            self._sizes = sizes_in(connection)
        for name in names - self._sizes.keys():
            with suppress(OSError):
                self._sizes[name] = (self._folder / name).stat().st_size
        return sum(self._sizes.get(name, 0) for name in names)

    def can_offer(self, recording: Recording) -> bool:
        return not recording.may_have_tags and self.has(recording.file)

    def path(self, name: str) -> Path:
        if not (path := self._path_of(name)).exists():
            with self._copying, self._database.frozen() as connection:
                if not path.exists() and _parts_of(connection, name):
                    with self._unpacked(connection, name) as whole:
                        whole.replace(path)
        if not path.exists():
            raise Refusal("not_found", _("That file is missing from Stillroom’s data folder."))
        return path

    def take_in(self, source: Connection, name: str) -> bool:
        """Copy one file from a backup into this store. Return False if the backup does not have it."""
        if not _parts_of(source, name):
            return False
        with self._unpacked(source, name) as whole, self._database.writing(exclusive=True) as connection:
            self.put(connection, name, whole)
            mark_take_home_changed(connection, rooms_offering(connection, name))
        return True

    @contextmanager
    def _unpacked(self, source: Connection, name: str) -> Iterator[Path]:
        with self.unfinished() as path:
            with written_to_disk(path) as file:
                for part in in_turns(_parts_of(source, name)):
                    file.write(source.scalars(select(audio_parts.c.content).filter_by(file=name, part=part)).one())
                    if part % _SYNC_EVERY_PARTS == 0:
                        os.fsync(file.fileno())
            yield path

    def tidy_at_start(self) -> None:
        with suppress(Refusal):  # A full disk must not stop the start.
            if self._database.file:
                self._move_out_of_the_database()
            self.sweep()

    def sweep(self) -> None:
        """Remove files that nothing uses, and any that an earlier release left unfinished."""
        self._swept_at = time.monotonic()
        with suppress(Refusal):
            self.speech.sweep()
        if self._database.file and not self._folder.exists():
            return
        with suppress(Refusal), self._database.writing(exclusive=True) as connection:
            connection.execute(delete(audio_parts).where(audio_parts.c.file.not_in(IN_USE)))
            in_use = set(connection.scalars(IN_USE))
            for path in self._folder.glob("*"):
                with suppress(OSError):  # Windows cannot remove a file being sent. A later sweep will.
                    if path.name not in in_use and (_NAME.fullmatch(path.name) or path.suffix == UNFINISHED):
                        path.unlink()  # This leaves folders, in which work may be going on.

    def sweep_now_and_then(self) -> None:
        """On PostgreSQL, sweep once a minute, to remove files that another process stopped using."""
        if not self._database.file and time.monotonic() - self._swept_at > _SWEEP_EVERY_SECONDS:
            self.sweep()

    def _move_out_of_the_database(self) -> None:
        """Move any sound in the SQLite file out to files. It has some if a backup was copied into its place."""
        with self._database.reading() as connection:
            for name in connection.scalars(select(audio_parts.c.file).distinct()).all():
                self.take_in(connection, name)
        with self._database.writing() as connection:
            connection.execute(delete(audio_parts).where(audio_parts.c.part >= 0))  # With no rows, this writes nothing.

    def _path_of(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise no_recording()
        return self._folder / name


def parts_in(name: str, path: Path) -> Iterator[list[dict[str, object]]]:
    """Yield a file as rows of `audio_parts`, a few megabytes at a time."""
    with path.open("rb") as file:
        contents = enumerate(iter(lambda: file.read(_PART_BYTES), b""))
        while some := list(islice(contents, _SYNC_EVERY_PARTS)):
            yield [{"file": name, "part": part, "content": content} for part, content in some]


def sizes_in(connection: Connection) -> dict[str, int]:
    """Return the size of each file that a backup, or PostgreSQL, holds."""
    sizes = select(audio_parts.c.file, func.sum(func.length(audio_parts.c.content))).group_by(audio_parts.c.file)
    return {name: int(size) for name, size in connection.execute(sizes)}


def _parts_of(connection: Connection, name: str) -> Sequence[int]:
    return connection.scalars(select(audio_parts.c.part).filter_by(file=name).order_by(audio_parts.c.part)).all()
