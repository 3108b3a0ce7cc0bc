"""The inboxes of rooms and courses. A course's teacher reads its own together with those of its rooms."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select, true, update

from stillroom.codes import new_id
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.tables import courses, inbox, inbox_of, rooms

# For a query of rooms that is joined to their courses.
ROOM_TAKES_QUESTIONS = rooms.c.takes_questions & func.coalesce(courses.c.takes_questions, true())


def holders_in(connection: Connection, course_id: str) -> list[str]:
    return [course_id, *connection.scalars(select(rooms.c.id).filter_by(course_id=course_id))]


def questions_in(
    database: Database, holder_ids: Sequence[str], *where: ColumnElement[bool]
) -> list[Row[*tuple[Any, ...]]]:
    """Return them in the order of their keys, which is random."""

    def each() -> Iterator[Row[*tuple[Any, ...]]]:
        for inbox_id in map(inbox_of, in_turns(holder_ids)):
            with database.reading(inbox_id) as connection:
                yield from connection.execute(select(inbox).filter_by(inbox_id=inbox_id).where(*where)).all()

    return sorted(each(), key=lambda row: str(row.key))


def mark_replies_changed(connection: Connection, *course_ids: str | None) -> None:
    for course_id in sorted(set(filter(None, course_ids))):
        connection.execute(update(courses).filter_by(id=course_id).values(replies_tag=new_id()))


def lock_holder(connection: Connection, holder_id: str) -> bool:
    """Lock a room or a course, so that it is not deleted meanwhile, and return whether it takes questions."""
    of_a_room = select(ROOM_TAKES_QUESTIONS).select_from(rooms.outerjoin(courses, courses.c.id == rooms.c.course_id))
    for query in (
        of_a_room.where(rooms.c.id == holder_id).with_for_update(of=rooms),
        select(courses.c.takes_questions).filter_by(id=holder_id).with_for_update(),
    ):
        if (takes := connection.scalar(query)) is not None:
            return bool(takes)
    raise Refusal("wrong_code", _("No room has that code. Check it and try again."))
