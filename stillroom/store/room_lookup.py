"""Read-only lookups of a room, by code or id."""

from sqlalchemy import bindparam, select

from stillroom.room.state import Room
from stillroom.store.database import Database
from stillroom.store.room_rows import ROOM_ROWS, find_room, room_from_row
from stillroom.store.tables import rooms

# Built once, because every phone that joins runs both.
_BY_CODE = ROOM_ROWS.where(rooms.c.code == bindparam("code"))
_REVISION = select(rooms.c.revision).where(rooms.c.id == bindparam("id"))


class RoomLookup:
    def __init__(self, database: Database) -> None:
        self._database = database

    def by_code(self, code: str) -> Room | None:
        with self._database.reading() as connection:
            row = connection.execute(_BY_CODE, {"code": code}).first()
        return room_from_row(row) if row else None

    def by_id(self, room_id: str) -> Room | None:
        with self._database.reading() as connection:
            return find_room(connection, rooms.c.id == room_id)

    def revision(self, room_id: str) -> int | None:
        with self._database.reading() as connection:
            revision: int | None = connection.scalar(_REVISION, {"id": room_id})
        return revision
