"""A cheap summary of all that the teacher's pages about some rooms are drawn from. It changes when they would."""

from collections.abc import Sequence

from sqlalchemy import or_, select

from stillroom.jobs.turns import in_turns
from stillroom.store.database.connection import Database
from stillroom.store.database.tables import courses, rooms
from stillroom.store.teacher.box import count_all

_OF_A_ROOM = select(
    rooms.c.id, rooms.c.revision, rooms.c.review_tag, rooms.c.course_id, rooms.c.most_phones, rooms.c.ended
)


class ReviewState:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, room_ids: Sequence[str] = (), course_id: str | None = None) -> list[object]:
        these = or_(rooms.c.id.in_(room_ids), rooms.c.course_id.in_([course_id] if course_id else []))
        of_the_course = select(courses.c.name, courses.c.sponsor_words).filter_by(id=course_id)
        with self._database.reading() as connection:
            of_rooms = connection.execute(_OF_A_ROOM.where(these).order_by(rooms.c.id)).all()
            rows = [tuple(row) for row in (*of_rooms, *connection.execute(of_the_course))]
        return [*rows, *(count_all(self._database, room.id) for room in in_turns(of_rooms) if not room.ended)]
