"""What a teacher has chosen about her own pages."""

from typing import Literal

from sqlalchemy import delete, insert, select

from stillroom.store.database.connection import Database
from stillroom.store.database.tables import preferences

Name = Literal["language", "samples", "screens"]


class Preferences:
    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner

    def get(self, name: Name) -> str | None:
        with self._database.reading() as connection:
            value: str | None = connection.scalar(select(preferences.c.value).filter_by(owner=self._owner, name=name))
        return value

    def set(self, name: Name, value: str) -> None:
        with self._database.writing(exclusive=True) as connection:
            connection.execute(delete(preferences).filter_by(owner=self._owner, name=name))
            connection.execute(insert(preferences).values(owner=self._owner, name=name, value=value))
