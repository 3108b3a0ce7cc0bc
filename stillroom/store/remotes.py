"""Remotes' keys, each of which can lead one room. Only their hashes are stored."""

from sqlalchemy import delete, insert, select

from stillroom.codes import digest, new_secret
from stillroom.store.database import Database
from stillroom.store.tables import remotes


class Remotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, room_id: str) -> str:
        key = new_secret()
        with self._database.writing() as connection:
            connection.execute(insert(remotes).values(key_hash=digest(key), room_id=room_id))
        return key

    def room_of(self, key: str) -> str | None:
        with self._database.reading() as connection:
            room_id: str | None = connection.scalar(select(remotes.c.room_id).where(remotes.c.key_hash == digest(key)))
        return room_id

    def revoke_all(self, room_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(remotes).where(remotes.c.room_id == room_id))
