"""Adding a teacher's pictures. One waits for a while to be used, since the draft that has it may be in her browser."""

from collections.abc import Mapping
from pathlib import Path

from sqlalchemy import delete, insert, select

from stillroom import bounds
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import _
from stillroom.media.whole_files import written_to_disk
from stillroom.refusal import Refusal
from stillroom.room.setup import DAY_MS
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.pictures import file_of, hers_among
from stillroom.store.database.tables import new_pictures
from stillroom.store.teacher.recordings import require_space


class Pictures:
    def __init__(self, database: Database, files: MediaFiles, clock: Clock, owner: str) -> None:
        self._database, self._files, self._clock, self._owner = database, files, clock, owner

    def add(self, by_id: Mapping[str, bytes]) -> None:
        with self._database.reading() as connection:
            known = hers_among(connection, self._owner, by_id)
            if more := sum(len(content) for each, content in by_id.items() if each not in known):
                require_space(connection, self._files, self._owner, more)
        for picture_id, content in in_turns(by_id.items()):
            row = {"owner": self._owner, "file": file_of(picture_id)}
            with self._files.unfinished() as path:
                with written_to_disk(path) as file:
                    file.write(content)
                with self._database.writing(exclusive=True) as connection:
                    connection.execute(delete(new_pictures).filter_by(**row))
                    connection.execute(insert(new_pictures).values(**row, added_at=self._clock()))
                    if not self._files.has(row["file"]):
                        self._files.put(connection, row["file"], path)

    def path(self, picture_id: str) -> Path:
        with self._database.reading() as connection:
            if not hers_among(connection, self._owner, [picture_id]):
                raise Refusal("not_found", _("There is no such picture."))
        return self._files.path(file_of(picture_id))


def forget_unused(database: Database, files: MediaFiles, clock: Clock) -> None:
    overdue = new_pictures.c.added_at <= clock() - bounds.DAYS_TO_USE_A_PICTURE * DAY_MS
    with database.reading() as connection:
        if not connection.scalar(select(new_pictures.c.file).where(overdue).limit(1)):
            return
    with database.writing(exclusive=True, removing=True) as connection:
        connection.execute(delete(new_pictures).where(overdue))
    files.sweep()
