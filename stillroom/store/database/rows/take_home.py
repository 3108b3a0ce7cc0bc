"""Reading and writing a room's own copy of what people take home."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, delete, insert, select, update

from stillroom.course.take_home import Practice, Recording, TakeHome
from stillroom.room.setup import RoomSetup
from stillroom.store.database.tables import home_choices, recordings, room_practices, rooms

RECORDING = TypeAdapter(Recording)
_PRACTICE = TypeAdapter(Practice)


def copy_to_room(connection: Connection, owner: str, setup: RoomSetup, practices: Iterable[Practice]) -> None:
    """Give a room these practices, with the current recordings and homework. Needs an `exclusive` transaction."""
    connection.execute(delete(room_practices).filter_by(room_id=setup.id))
    for position, practice in enumerate(practices):
        its_own = select(recordings.c.file, recordings.c.recording).filter_by(owner=owner, script_id=practice.script_id)
        document = None if practice.script_id == setup.script_id else _PRACTICE.dump_json(practice).decode()
        row = {"room_id": setup.id, "script_id": practice.script_id, "position": position, "practice": document}
        connection.execute(insert(room_practices).values(**row, **connection.execute(its_own).mappings().first() or {}))
    homework = connection.scalar(select(home_choices.c.homework).filter_by(owner=owner, script_id=setup.script_id))
    connection.execute(update(rooms).filter_by(id=setup.id).values(homework=homework or ""))


def take_home_of(connection: Connection, setup: RoomSetup) -> TakeHome:
    own = Practice(
        script_id=setup.script_id, title=setup.title, credit=setup.credit, language=setup.language, steps=setup.steps
    )
    homework = connection.scalar(select(rooms.c.homework).filter_by(id=setup.id))
    if homework is None:
        return TakeHome((own,))
    rows = connection.execute(select(room_practices).filter_by(room_id=setup.id).order_by(room_practices.c.position))
    return TakeHome(tuple(_practice(row, own) for row in rows), homework)


def _practice(row: Row[*tuple[Any, ...]], own: Practice) -> Practice:
    practice = _PRACTICE.validate_json(row.practice) if row.practice else own
    return replace(practice, recording=RECORDING.validate_json(row.recording) if row.recording else None)
