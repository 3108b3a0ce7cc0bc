"""Reading and writing a course's row, and updating it as its rooms open and start."""

from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, update

from stillroom.codes import new_code
from stillroom.course.classes import Classes, Course
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.setup import RoomSetup
from stillroom.store.database.tables import courses, inbox, inbox_of, rooms

_CLASSES = TypeAdapter(Classes)
COURSE_ROWS = select(*(courses.c[field.name] for field in fields(Course)))


def course_from_row(row: Row[*tuple[Any, ...]]) -> Course:
    return Course(**{**row._asdict(), "classes": _CLASSES.validate_json(row.classes)})


def stored(classes: Classes) -> str:
    return _CLASSES.dump_json(classes).decode()


def find_course(connection: Connection, *where: ColumnElement[bool], lock: bool = False) -> Course | None:
    query = COURSE_ROWS.where(*where)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return course_from_row(row) if row else None


def owned_course(connection: Connection, owner: str, course_id: str, *, lock: bool = False) -> Course:
    """Return the owner's course with this id. Another teacher's is refused as if it did not exist."""
    course = find_course(connection, courses.c.id == course_id, courses.c.owner == owner, lock=lock)
    if course is None:
        raise no_such_course()
    return course


def no_such_course() -> Refusal:
    return Refusal("not_found", _("There is no such course. It may have been deleted."))


def is_course_of(room_id: str) -> ColumnElement[bool]:
    return courses.c.id == select(rooms.c.course_id).where(rooms.c.id == room_id).scalar_subquery()


def save_classes(connection: Connection, course_id: str, classes: Classes) -> None:
    connection.execute(update(courses).where(courses.c.id == course_id).values(classes=stored(classes)))


def note_as_led(connection: Connection, setup: RoomSetup) -> None:
    """If the room is in a course, move its class from those to come to those led."""
    if course := find_course(connection, is_course_of(setup.id), lock=True):
        save_classes(connection, course.id, course.classes.with_room(setup))
        if setup.script_id in course.classes.offered_ahead:
            connection.execute(update(rooms).filter_by(id=setup.id).values(shared=True))


def delete_course(connection: Connection, course_id: str) -> None:
    """On SQLite its inbox's file goes with the next scrub of its id."""
    connection.execute(delete(inbox).filter_by(inbox_id=inbox_of(course_id)))
    connection.execute(delete(courses).filter_by(id=course_id))


def take_back_if_a_false_start(connection: Connection, room_id: str) -> None:
    if course := find_course(connection, is_course_of(room_id), lock=True):
        save_classes(connection, course.id, course.classes.without_false_start(room_id))


def after_its_other_rooms(connection: Connection, course_id: str, now: int) -> int:
    """Return an opening time that makes a room its course's newest, even if the clock has been put back."""
    newest = connection.scalar(select(func.max(rooms.c.opened_at)).where(rooms.c.course_id == course_id))
    return max(now, (newest or 0) + 1)


def unused_code(connection: Connection) -> str:
    """Return a code that no room or course has. Call it only in an `exclusive` transaction."""
    while True:
        if not is_code_taken(connection, code := new_code()):
            return code


def is_code_taken(connection: Connection, code: str) -> bool:
    return any(connection.scalar(select(table.c.id).where(table.c.code == code)) for table in (rooms, courses))
