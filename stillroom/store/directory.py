"""Finding a room by what a phone knows. Nothing here can change one."""

from stillroom.room import Room
from stillroom.store.database import Database
from stillroom.store.room_rows import find_room
from stillroom.store.tables import rooms


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def by_code(self, code: str) -> Room | None:
        with self._database.reading() as connection:
            return find_room(connection, rooms.c.code == code)
