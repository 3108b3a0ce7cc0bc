"""Requests to be checked on, as the facilitator sees them."""

from typing import TypedDict

from sqlalchemy import delete, select

from stillroom.store.database.connection import Database
from stillroom.store.database.tables import check_ins


class CheckIn(TypedDict):
    id: str
    name: str


class CheckIns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, room_id: str) -> list[CheckIn]:
        query = select(check_ins).where(check_ins.c.room_id == room_id).order_by(check_ins.c.id)
        with self._database.reading(room_id) as connection:
            return [{"id": row.id, "name": row.name} for row in connection.execute(query)]

    def acknowledge(self, room_id: str, check_in_id: str) -> None:
        with self._database.writing(room_id) as connection:
            connection.execute(delete(check_ins).where(check_ins.c.room_id == room_id, check_ins.c.id == check_in_id))
