"""A teacher's recording of each script, and the takes from which one in their own voice is made."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select, union, update

from stillroom import bounds
from stillroom.course.take_home import Practice, Recording, Voice, VoicePace, no_recording
from stillroom.language.translatable import _
from stillroom.media.sound.outline import Outline
from stillroom.refusal import Refusal
from stillroom.script.script import pictures_in
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.pictures import hold_for_room, pictures_of
from stillroom.store.database.rows.take_home import PRACTICE, RECORDING, columns_of, mark_take_home_changed
from stillroom.store.database.tables import (
    attachments,
    recordings,
    room_attachments,
    room_practices,
    rooms,
    scripts,
    takes,
)
from stillroom.store.teacher.scripts import require_script
from stillroom.wording import megabytes

_MOST_TAKES = 2 * bounds.STEPS


class Recordings:
    def __init__(self, database: Database, files: MediaFiles, owner: str, script_id: str) -> None:
        self._database, self._files = database, files
        self._script = {"owner": owner, "script_id": script_id}

    def require_script(self) -> None:
        with self._database.reading() as connection:
            require_script(connection, **self._script)

    def get(self) -> Recording | None:
        with self._database.reading() as connection:
            return self._get(connection)

    def _get(self, connection: Connection) -> Recording | None:
        document = connection.scalar(select(recordings.c.recording).filter_by(**self._script))
        return RECORDING.validate_json(document) if document else None

    def keep(
        self,
        whole: Path,
        extension: str,
        practice: Practice,
        voice: Voice,
        length: int,
        made_from: str = "",
        pace: VoicePace = "usual",
    ) -> None:
        """Keep a recording of these words. Open rooms get both, so that what people read is what they hear."""
        described = Recording(
            file="", voice=voice, length=length, size=whole.stat().st_size, made_from=made_from, pace=pace
        )
        with self._files.keeping(whole, extension) as (connection, name):
            self._set(connection, replace(described, file=name, is_stripped=voice == "uploaded"), practice)
            require_space(connection, self._files, self._script["owner"], described.size)

    def pair_with(self, practice: Practice) -> None:
        """Send these words home with the recording. Any will do for an upload, since only its teacher can tell."""
        outline = Outline.of(practice)
        with self._database.writing(exclusive=True) as connection:
            if not (recording := self._get(connection)):
                raise no_recording()
            if recording.voice == "uploaded":
                recording = replace(recording, made_from=outline.fingerprint())
            if outline.has_changed_since(recording, {}):
                raise Refusal("stale", _("This recording was made from other words. Make it again."))
            self._set(connection, recording, practice)

    def remove(self) -> None:
        with self._database.writing(exclusive=True, removing=True) as connection:
            self._set(connection, None)
        self._files.sweep()

    def speech_folder(self) -> Path:
        return self._files.speech.of(**self._script)

    def takes(self) -> dict[str, str]:
        """Return the file name of each take, by `take_key`. One whose file is missing counts as not yet read."""
        with self._database.reading() as connection:
            require_script(connection, **self._script)
            rows = connection.execute(select(takes.c.words, takes.c.file).filter_by(**self._script)).all()
        return {words: file for words, file in rows if not self._database.file or self._files.has(file)}

    def keep_take(self, words: str, whole: Path, in_the_script: Collection[str]) -> str:
        """Takes of steps that have left the script are kept in case those come back, until there are too many."""
        with self._files.keeping(whole, "flac") as (connection, name):
            require_script(connection, **self._script)
            its_takes = delete(takes).filter_by(**self._script)
            connection.execute(its_takes.filter_by(words=words))
            count = select(func.count()).select_from(takes).filter_by(**self._script)
            if connection.execute(count).scalar_one() >= _MOST_TAKES:
                connection.execute(its_takes.where(takes.c.words.not_in(in_the_script)))
            connection.execute(insert(takes).values(**self._script, words=words, file=name))
            require_space(connection, self._files, self._script["owner"], whole.stat().st_size)
        return name

    def remove_takes(self) -> None:
        with self._database.writing(exclusive=True, removing=True) as connection:
            require_script(connection, **self._script)
            connection.execute(delete(takes).filter_by(**self._script))
        self._files.sweep()

    def _set(self, connection: Connection, recording: Recording | None, words: Practice | None = None) -> None:
        """Set or clear the script's recording, and that of its open rooms. Rooms that have ended keep theirs."""
        require_script(connection, **self._script)
        title = connection.scalar(select(scripts.c.title).filter_by(id=self._script["script_id"]))
        if words and title:  # It may have been renamed while the recording was being made.
            words = replace(words, title=title)
        row = columns_of(recording) | ({"practice": PRACTICE.dump_json(words).decode()} if words else {})
        connection.execute(delete(recordings).filter_by(**self._script))
        if recording:
            connection.execute(insert(recordings).values(**self._script, **row))
        of_script = room_practices.c.script_id == self._script["script_id"]
        offering = select(rooms.c.id).filter_by(owner=self._script["owner"], ended=False).join(room_practices)
        room_ids = connection.scalars(offering.where(of_script)).all()
        connection.execute(update(room_practices).where(of_script, room_practices.c.room_id.in_(room_ids)).values(row))
        for room_id in room_ids:
            hold_for_room(connection, self._script["owner"], room_id, pictures_in(words.steps if words else ()))
        mark_take_home_changed(connection, room_ids)


def space_used(connection: Connection, files: MediaFiles, owner: str) -> int:
    """Return the bytes of a teacher's stored files, with those that only her past rooms still offer."""
    of_scripts = (select(table.c.file).filter_by(owner=owner) for table in (recordings, takes, attachments))
    of_rooms = (select(table.c.file).join(rooms).filter_by(owner=owner) for table in (room_practices, room_attachments))
    names = {*connection.scalars(union(*of_scripts, *of_rooms)), *connection.scalars(pictures_of(owner))}
    return files.size_of(connection, set(filter(None, names)))


def require_space(connection: Connection, files: MediaFiles, owner: str, more_bytes: int) -> None:
    if space_used(connection, files, owner) + more_bytes > bounds.STORED_BYTES:
        raise Refusal(
            "storage_full",
            _(
                "Each teacher can store %(size)s of files, and this would pass that. "
                "Remove recordings, takes or scripts that you no longer need, or past rooms that still offer them.",
                size=megabytes(bounds.STORED_BYTES),
            ),
        )


def scripts_with_a_lost_recording(database: Database, files: MediaFiles, owner: str) -> list[str]:
    with database.reading() as connection:
        rows = connection.execute(select(recordings.c.script_id, recordings.c.recording).filter_by(owner=owner)).all()
    return [script_id for script_id, document in rows if not files.can_offer(RECORDING.validate_json(document))]
