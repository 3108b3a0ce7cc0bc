"""Backing up and restoring from the Settings page, and the log of backups made."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import delete, func, insert, select

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.settings import CannotStart
from stillroom.store.database.backup import back_up, require_whole
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.opening import WithoutAnswers, open_store, open_to_read
from stillroom.store.database.tables import FIRST_FACILITATOR, backups
from stillroom.store.teacher.earlier_recordings import catch_up_earlier_recordings
from stillroom.store.teacher.recordings import require_space
from stillroom.store.teacher.restore_preview import Preview, preview_of
from stillroom.store.teacher.restoring import Restored, Restoring

EVERYONE = ""


class BackupLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, owner: str, now: int, fingerprint: str = "") -> None:
        row = {"owner": owner, "made_at": now, "fingerprint": fingerprint}
        with self._database.writing(exclusive=True) as connection:
            connection.execute(delete(backups).filter_by(owner=owner, fingerprint=fingerprint))
            connection.execute(insert(backups).values(row))

    def latest(self, owner: str) -> int | None:
        """Return when this teacher's things were last backed up, by her or with everyone's."""
        latest = select(func.max(backups.c.made_at)).where(backups.c.owner.in_([owner, EVERYONE]))
        with self._database.reading() as connection:
            made_at: int | None = connection.scalar(latest)
        return made_at

    def has(self, owner: str, fingerprint: str) -> bool:
        with self._database.reading() as connection:
            return (
                connection.scalar(select(backups.c.owner).filter_by(owner=owner, fingerprint=fingerprint)) is not None
            )


@dataclass(frozen=True)
class BackupJobs:
    """Its methods run in the worker, so each opens the store for itself. A file is in a scratch folder of its own."""

    data: Path
    _database_url: str | None = field(repr=False)

    def make(self, owner: str, file: Path) -> str:
        """Write a backup of one teacher's things, and return its fingerprint."""
        with self._store() as (store, media):
            back_up(store, media, file, file.parent, owner)
        return _fingerprint(file)

    def preview(self, owner: str, file: Path, now: int) -> Preview:
        with self._store() as (store, media), _opened_for(owner, file, store) as backup:
            return _checked_preview(owner, backup, store, media, now)

    def restore(self, owner: str, file: Path, now: int) -> Restored:
        with self._store() as (store, media), _opened_for(owner, file, store) as backup:
            _checked_preview(owner, backup, store, media, now)
            restoring = Restoring(backup, store, media, now)
            restoring.run()
            catch_up_earlier_recordings(store, media)
        return restoring.done

    @contextmanager
    def _store(self) -> Iterator[tuple[Database, MediaFiles]]:
        with closing(open_store(self.data, self._database_url)) as store:
            yield store, MediaFiles(store, self.data)


def _opened_for(owner: str, file: Path, store: Database) -> "closing[Database]":
    """A backup says who owns what, so a made-up one could reach anyone's things. Only the first teacher is trusted."""
    try:
        require_whole(file)
        if owner != FIRST_FACILITATOR and not BackupLog(store).has(owner, _fingerprint(file)):
            raise Refusal(
                "not_allowed", _("You did not make this backup here, so only the first teacher can restore it.")
            )
        return closing(open_to_read(file, file.parent))
    except WithoutAnswers:
        raise Refusal(
            "bad_request",
            _(
                "That file is part of a data folder, and holds none of its answers. "
                "Start Stillroom with that folder, and make a backup there."
            ),
        ) from None
    except CannotStart as problem:
        # Its path is in a scratch folder, and would mean nothing to her.
        raise Refusal("bad_request", problem.args[0].filled(file=_("That file"))) from None


def _checked_preview(owner: str, backup: Database, store: Database, media: MediaFiles, now: int) -> Preview:
    with backup.reading() as saved, store.reading() as here:
        preview = preview_of(saved, here, media, now)
        if owner != FIRST_FACILITATOR and preview.files:
            require_space(here, media, owner, sum(preview.files.values()))
    preview.teachers.pop(owner, None)
    return preview


def _fingerprint(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
