"""The ways back for a teacher's scripts: their earlier versions, and those that she has lately deleted."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select, update

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.setup import DAY_MS
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.titles import Titles
from stillroom.store.database.tables import ADDED_TO_SCRIPTS, makings, script_versions, scripts
from stillroom.store.teacher.scripts import no_such_script, require_script, unread_classes

_KEPT_MS = bounds.DAYS_TO_UNDELETE * DAY_MS


@dataclass(frozen=True)
class Version:
    version: int
    title: str
    saved_at: int


@dataclass(frozen=True)
class DeletedScript:
    id: str
    title: str
    kept_until: int


class ScriptHistory:
    def __init__(self, database: Database, media: MediaFiles, owner: str) -> None:
        self._database, self._media, self._owner = database, media, owner
        self._deleted = (scripts.c.owner == owner, scripts.c.deleted_at.is_not(None))

    def versions(self, script_id: str) -> list[Version]:
        """Return a script's earlier versions, newest first."""
        columns = select(*(script_versions.c[name] for name in Version.__annotations__)).filter_by(script_id=script_id)
        with self._database.reading() as connection:
            require_script(connection, self._owner, script_id)
            return [Version(*row) for row in connection.execute(columns.order_by(script_versions.c.version.desc()))]

    def text_of(self, script_id: str, version: int) -> str:
        with self._database.reading() as connection:
            require_script(connection, self._owner, script_id)
            text = connection.scalar(select(script_versions.c.text).filter_by(script_id=script_id, version=version))
        if text is None:
            raise Refusal("not_found", _("That version is no longer kept."))
        return str(text)

    def deleted(self) -> list[DeletedScript]:
        listed = select(scripts.c.id, scripts.c.title, scripts.c.deleted_at + _KEPT_MS).where(*self._deleted)
        with self._database.reading() as connection:
            return [DeletedScript(*row) for row in connection.execute(listed.order_by(scripts.c.deleted_at.desc()))]

    def undelete(self, script_id: str) -> None:
        with self._database.writing(exclusive=True) as connection:
            found = connection.execute(select(scripts).filter_by(id=script_id, owner=self._owner)).first()
            if found is None:
                raise no_such_script()
            if found.deleted_at is not None:
                Titles(connection, self._owner).make_way_for(found.title)
                unread_classes(connection, self._owner)
                connection.execute(update(scripts).filter_by(id=script_id).values(deleted_at=None))

    def purge(self, script_id: str) -> None:
        """Remove a deleted script now, with its versions, recording and homework."""
        if not _purge(self._database, self._media, *self._deleted, scripts.c.id == script_id):
            raise no_such_script()


def purge_expired(database: Database, media: MediaFiles, clock: Clock) -> None:
    overdue = scripts.c.deleted_at <= clock() - _KEPT_MS
    with database.reading() as connection:
        script_id = connection.scalar(select(scripts.c.id).where(overdue).limit(1))
    if script_id:
        _purge(database, media, overdue)


def _purge(database: Database, media: MediaFiles, *these: ColumnElement[bool]) -> bool:
    with database.writing(exclusive=True, removing=True) as connection:
        purged = connection.execute(select(scripts.c.id, scripts.c.owner).where(*these)).all()
        for script_id, owner in purged:
            connection.execute(delete(scripts).filter_by(id=script_id))
            for table in (makings, *ADDED_TO_SCRIPTS):
                connection.execute(delete(table).filter_by(owner=owner, script_id=script_id))
        database.scrub_afterward(connection)
    media.sweep()
    return bool(purged)
