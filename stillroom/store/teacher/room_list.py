"""Listing one teacher's rooms, newest first and a page at a time, so that years of rooms stay fast."""

from dataclasses import dataclass

from sqlalchemy import select

from stillroom.store.database.connection import Database
from stillroom.store.database.rows.rooms import find_room
from stillroom.store.database.tables import rooms

ROOMS_A_PAGE = 20


@dataclass(frozen=True)
class ListedRoom:
    id: str
    title: str
    code: str
    opened_at: int


@dataclass(frozen=True)
class RoomPage:
    rooms: list[ListedRoom]
    number: int
    has_older: bool


class RoomList:
    """One teacher's rooms, without rehearsals."""

    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._newest_first = (
            select(rooms.c.id, rooms.c.title, rooms.c.code, rooms.c.opened_at)
            .filter_by(owner=owner, rehearsal=False)
            .order_by(rooms.c.opened_at.desc(), rooms.c.id.desc())
        )

    def page(self, number: int = 1, **matching: bool | str | None) -> RoomPage:
        """Return one page of rooms, or the first page if `number` is past the last.

        `matching` may give `ended`, `started`, `script_id` and `course_id`.
        """
        query = self._newest_first.filter_by(**matching).offset((number - 1) * ROOMS_A_PAGE).limit(ROOMS_A_PAGE + 1)
        with self._database.reading() as connection:
            found = [ListedRoom(*row) for row in connection.execute(query)]
        if not found and number > 1:
            return self.page(1, **matching)
        return RoomPage(found[:ROOMS_A_PAGE], number, has_older=len(found) > ROOMS_A_PAGE)

    def among(self, room_ids: list[str], **matching: bool | str) -> list[ListedRoom]:
        query = self._newest_first.filter_by(**matching).where(rooms.c.id.in_(room_ids))
        with self._database.reading() as connection:
            return [ListedRoom(*row) for row in connection.execute(query)]

    def open_ids(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(self._newest_first.filter_by(ended=False)))

    def last_help_contact(self) -> str:
        with self._database.reading() as connection:
            newest = find_room(connection, rooms.c.id == connection.scalar(self._newest_first.limit(1)))
        return newest.progress.help_contact if newest else ""
