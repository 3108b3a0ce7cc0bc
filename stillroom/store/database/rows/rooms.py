"""Reading and writing a room's row. Its setup and its progress are each one JSON document."""

import json
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, select, update

from stillroom.codes import new_id
from stillroom.refusal import Refusal
from stillroom.room.progress import Progress
from stillroom.room.setup import RoomSetup
from stillroom.room.state import Room
from stillroom.script.kinds.base import Content
from stillroom.store.database.tables import rooms

ROOM_ROWS = select(rooms.c.plan, rooms.c.progress, rooms.c.revision)
_SETUP = TypeAdapter(RoomSetup)
_PROGRESS = TypeAdapter(Progress)


def find_room(connection: Connection, where: ColumnElement[bool], *, lock: bool = False) -> Room | None:
    query = ROOM_ROWS.where(where)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return room_from_row(row) if row else None


def locked_by_pass(connection: Connection, room_pass: str) -> Room:
    room = find_room(connection, rooms.c.room_pass == room_pass, lock=True)
    if room is None:
        raise Refusal("wrong_pass", "No room has this pass. Join the room again.")
    return room


def content_of(row: Row[*tuple[Any, ...]]) -> Content:
    return Content(row.text, row.choice, row.share, row.score)


def room_from_row(row: Row[*tuple[Any, ...]]) -> Room:
    return Room(_setup(row.plan), _PROGRESS.validate_json(row.progress), row.revision)


def new_row(room: Room) -> dict[str, Any]:
    setup = room.setup
    return {
        "id": setup.id,
        "code": setup.code,
        "room_pass": setup.room_pass,
        "opened_at": setup.opened_at,
        "expires_at": setup.expires_at,
        "title": setup.title,
        "script_id": setup.script_id,
        "rehearsal": setup.rehearsal,
        "measures": json.dumps(setup.measures),
        "most_phones": 0,
        "plan": _SETUP.dump_json(setup).decode(),
        **_changed_columns(room),
    }


def save_room(connection: Connection, room: Room) -> None:
    """Save a room's progress and revision. The transaction must have locked the room."""
    connection.execute(update(rooms).where(rooms.c.id == room.setup.id).values(_changed_columns(room)))


def mark_review_changed(connection: Connection, room_id: str) -> None:
    """Make the teacher's open pages about the room fetch it again. This also locks the room."""
    connection.execute(update(rooms).where(rooms.c.id == room_id).values(review_tag=new_id()))


def _changed_columns(room: Room) -> dict[str, Any]:
    return {
        "revision": room.revision,
        "progress": _PROGRESS.dump_json(room.progress).decode(),
        "started": room.has_started,
        "ended": room.progress.state == "ended",
    }


@lru_cache(maxsize=16)
def _setup(document: str) -> RoomSetup:
    """Parse a stored setup. It is cached, since it never changes and every phone that joins reads it."""
    return _SETUP.validate_json(document)
