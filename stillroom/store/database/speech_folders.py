"""The folders in which the built-in voice keeps what it has spoken. They are on this disk alone, and in no backup."""

import shutil
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from stillroom.codes import digest
from stillroom.jobs.turns import in_turns
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.take_home import RECORDING
from stillroom.store.database.tables import makings, recordings, scripts


class SpeechFolders:
    def __init__(self, database: Database, parent: Path) -> None:
        self._database, self._parent = database, parent

    def of(self, owner: str, script_id: str) -> Path:
        return self._parent / f"{digest(owner)[:16]}-{digest(script_id)[:16]}"

    def sweep(self) -> None:
        """Remove the folder of each script that has no recording in the built-in voice, and none being made."""
        if not (found := set(self._parent.glob("*"))):
            return
        for folder in found - self._wanted():
            for file in in_turns(folder.glob("*")):
                with suppress(OSError):
                    file.unlink()
            shutil.rmtree(folder, ignore_errors=True)

    def _wanted(self) -> set[Path]:
        deleted = select(scripts.c.id).where(scripts.c.deleted_at.is_not(None))
        made = select(recordings.c.owner, recordings.c.script_id, recordings.c.recording)
        with self._database.reading() as connection:
            # These are read first, since a making is forgotten only after its recording is kept.
            being_made = connection.execute(select(makings).filter_by(voice="built_in")).all()
            rows = connection.execute(made.where(recordings.c.script_id.not_in(deleted))).all()
        spoken = [row for row in rows if RECORDING.validate_json(row.recording).voice == "built_in"]
        return {self.of(row.owner, row.script_id) for row in (*being_made, *spoken)}
