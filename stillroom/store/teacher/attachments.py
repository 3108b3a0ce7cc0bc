"""The PDFs and pictures that go home with a script's homework."""

from sqlalchemy import delete, insert

from stillroom import bounds
from stillroom.course.take_home import Attachment
from stillroom.language.translatable import _
from stillroom.media.whole_files import written_to_disk
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.take_home import copy_homework_to_open_rooms, homework_of
from stillroom.store.database.tables import attachments
from stillroom.store.teacher.recordings import require_space
from stillroom.store.teacher.scripts import require_script


class Attachments:
    def __init__(self, database: Database, files: MediaFiles, owner: str, script_id: str) -> None:
        self._database, self._files = database, files
        self._script = {"owner": owner, "script_id": script_id}

    def all(self) -> tuple[Attachment, ...]:
        with self._database.reading() as connection:
            return homework_of(connection, **self._script).attachments

    def add(self, name: str, extension: str, content: bytes) -> str:
        """Return its file's name. It replaces any attachment of the same name and kind."""
        with self._files.unfinished() as path:
            with written_to_disk(path) as whole:
                whole.write(content)
            with self._files.keeping(path, extension) as (connection, file):
                require_script(connection, **self._script)
                its_own = delete(attachments).filter_by(**self._script, name=name)
                connection.execute(its_own.where(attachments.c.file.endswith(extension)))
                if len(homework_of(connection, **self._script).attachments) >= bounds.ATTACHMENTS:
                    raise Refusal(
                        "too_large",
                        _("Homework can have %(limit)s attachments. Remove one first.", limit=bounds.ATTACHMENTS),
                    )
                require_space(connection, self._files, self._script["owner"], len(content))
                connection.execute(insert(attachments).values(**self._script, file=file, name=name, size=len(content)))
                copy_homework_to_open_rooms(connection, **self._script)
        return file

    def remove(self, file: str) -> None:
        with self._database.writing(exclusive=True, removing=True) as connection:
            require_script(connection, **self._script)
            connection.execute(delete(attachments).filter_by(**self._script, file=file))
            copy_homework_to_open_rooms(connection, **self._script)
        self._files.sweep()
