"""Read-only lookups of a room or a course, by code or id."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import bindparam, select

from stillroom.course.classes import Course
from stillroom.course.take_home import Recording, TakeHome
from stillroom.room.setup import RoomSetup
from stillroom.room.snapshot import Asking
from stillroom.room.state import Room
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.database.rows.courses import COURSE_ROWS, course_from_row, find_course
from stillroom.store.database.rows.rooms import ROOM_ROWS, find_room, room_from_row, with_its_course
from stillroom.store.database.rows.take_home import take_home_of
from stillroom.store.database.tables import courses, room_practices, rooms

# Built once, because every phone that joins runs them.
_BY_CODE = ROOM_ROWS.where(rooms.c.code == bindparam("code"))
_OPEN_IN_COURSE = (
    ROOM_ROWS.join(courses, courses.c.id == rooms.c.course_id)
    .where(courses.c.code == bindparam("code"), ~rooms.c.ended)
    .order_by(rooms.c.opened_at.desc(), rooms.c.id.desc())
    .limit(1)
)
_COURSE_OF = COURSE_ROWS.join(rooms, courses.c.id == rooms.c.course_id).where(rooms.c.id == bindparam("id"))
_REVISION = select(rooms.c.revision).where(rooms.c.id == bindparam("id"))
_MEASURES = (
    select(rooms.c.id, rooms.c.measures).where(with_its_course(bindparam("id"))).order_by(rooms.c.opened_at, rooms.c.id)
)
_MOST_ASKINGS = 50  # A cap, since every phone is sent the list and needs only its owner's first.


@dataclass(frozen=True)
class Week:
    """The facts about a course's room that the course's public page may show."""

    id: str
    title: str
    opened_at: int
    shared: bool


class Lookup:
    def __init__(self, database: Database, media: MediaFiles) -> None:
        self._database = database
        self._media = media

    def by_code(self, code: str) -> Room | None:
        """Return the room with this code, or for a course's code, its newest room that has not ended."""
        with self._database.reading() as connection:
            for query in (_BY_CODE, _OPEN_IN_COURSE):
                if row := connection.execute(query, {"code": code}).first():
                    return room_from_row(row)
        return None

    def by_id(self, room_id: str) -> Room | None:
        with self._database.reading() as connection:
            return find_room(connection, rooms.c.id == room_id)

    def revision(self, room_id: str) -> int | None:
        with self._database.reading() as connection:
            revision: int | None = connection.scalar(_REVISION, {"id": room_id})
        return revision

    def course_by_code(self, code: str) -> Course | None:
        with self._database.reading() as connection:
            return find_course(connection, courses.c.code == code)

    def course_of(self, room_id: str) -> Course | None:
        with self._database.reading() as connection:
            row = connection.execute(_COURSE_OF, {"id": room_id}).first()
        return course_from_row(row) if row else None

    def code_to_join(self, setup: RoomSetup) -> str:
        """Return the code for screens to show: the course's while it leads to this room, or else the room's own."""
        course = self.course_of(setup.id)
        current = course and self.by_code(course.code)
        return course.code if course and current and current.setup.id == setup.id else setup.code

    def weeks_of(self, course_id: str) -> list[Week]:
        query = select(rooms.c.id, rooms.c.title, rooms.c.opened_at, rooms.c.shared).filter_by(course_id=course_id)
        with self._database.reading() as connection:
            return [Week(*row) for row in connection.execute(query.order_by(rooms.c.opened_at, rooms.c.id))]

    def take_home_of(self, setup: RoomSetup) -> TakeHome:
        with self._database.reading() as connection:
            return take_home_of(connection, setup)

    def path_of(self, recording: Recording) -> Path:
        return self._media.path(recording.file)

    def offering(self, code: str, file: str) -> Room | None:
        """Return a room that offers this recording, given the room's code or, if it is shared, its course's."""
        course = select(courses.c.id).filter_by(code=code).scalar_subquery()
        has_it = rooms.c.id.in_(select(room_practices.c.room_id).filter_by(file=file))
        is_shared = (rooms.c.course_id == course) & rooms.c.shared
        with self._database.reading() as connection:
            return find_room(connection, has_it & ((rooms.c.code == code) | is_shared))

    def earlier_askings(self, setup: RoomSetup) -> dict[int, list[Asking]]:
        """Map each repeated scale's step to its earlier askings in this room or its course, oldest first."""
        if not setup.measures:
            return {}
        with self._database.reading() as connection:
            in_order = connection.execute(_MEASURES, {"id": setup.id}).all()
        so_far: dict[str, list[Asking]] = defaultdict(list)
        earlier = {}
        for room_id, measures in in_order:
            for step, measure in json.loads(measures):
                if room_id == setup.id and so_far[measure]:
                    earlier[step] = so_far[measure][:_MOST_ASKINGS]
                so_far[measure].append({"room": room_id, "step": step})
        return earlier
