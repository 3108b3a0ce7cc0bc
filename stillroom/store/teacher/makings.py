"""Recordings that have been asked for and are not finished, so that a restart can take them up again."""

from dataclasses import asdict, dataclass

from sqlalchemy import delete, insert, select

from stillroom.course.take_home import VoicePace
from stillroom.store.database.connection import Database
from stillroom.store.database.tables import makings


@dataclass(frozen=True)
class Making:
    owner: str
    script_id: str
    id: str
    voice: str
    download: bool
    pace: VoicePace


class Makings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unfinished(self, **matching: str) -> list[Making]:
        with self._database.reading() as connection:
            return [Making(*row) for row in connection.execute(select(makings).filter_by(**matching))]

    def note(self, making: Making) -> None:
        with self._database.writing(exclusive=True) as connection:
            connection.execute(delete(makings).filter_by(owner=making.owner, script_id=making.script_id))
            connection.execute(insert(makings).values(asdict(making)))

    def forget(self, **matching: str) -> None:
        with self._database.writing(exclusive=True, removing=True) as connection:
            connection.execute(delete(makings).filter_by(**matching))
