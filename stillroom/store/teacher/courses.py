"""One facilitator's courses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, insert, select, update

from stillroom.codes import new_id
from stillroom.course.baselines import Asking
from stillroom.course.classes import ClassDate, Classes, Course
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.courses import (
    COURSE_ROWS,
    course_from_row,
    delete_course,
    find_course,
    is_course_of,
    note_as_led,
    owned_course,
    save_classes,
    stored,
    unused_code,
)
from stillroom.store.database.rows.take_home import mark_take_home_changed
from stillroom.store.database.tables import courses, rooms
from stillroom.store.teacher.askings import askings_so_far
from stillroom.store.teacher.rooms import existing_room


@dataclass(frozen=True)
class CourseRoom:
    id: str
    title: str
    opened_at: int
    started: bool
    ended: bool
    shared: bool
    expires_at: int | None


class Courses:
    def __init__(self, database: Database, clock: Clock, owner: str) -> None:
        self._database = database
        self._clock = clock
        self._owner = owner

    def newest_first(self) -> list[Course]:
        mine = COURSE_ROWS.where(courses.c.owner == self._owner).order_by(courses.c.created_at.desc(), courses.c.id)
        with self._database.reading() as connection:
            return list(map(course_from_row, connection.execute(mine)))

    def get(self, course_id: str) -> Course:
        with self._database.reading() as connection:
            return owned_course(connection, self._owner, course_id)

    def rooms_in(self, course_id: str) -> list[CourseRoom]:
        columns = (rooms.c[name] for name in CourseRoom.__annotations__)
        query = select(*columns).where(rooms.c.course_id == course_id).order_by(rooms.c.opened_at, rooms.c.id)
        with self._database.reading() as connection:
            return [CourseRoom(*row) for row in connection.execute(query)]

    def add(self, name: str, scripts: tuple[str, ...] = ()) -> Course:
        with self._database.writing(exclusive=True) as connection:
            course = Course(new_id(), name, unused_code(connection), Classes(to_come=scripts), self._owner)
            columns = {**vars(course), "classes": stored(course.classes)}
            connection.execute(insert(courses).values(created_at=self._clock(), **columns))
        return course

    def reword(self, course_id: str, **texts: str) -> None:
        """Set its `name` or its `help_contact`."""
        with self._database.writing() as connection:
            connection.execute(update(courses).filter_by(id=course_id, owner=self._owner).values(texts))

    def set_to_come(self, course_id: str, to_come: list[str], was: list[str] | None = None) -> None:
        """Replace the classes to come. If `was` is given, refuse when the stored list no longer matches it."""
        with self._database.writing() as connection:
            classes = self._locked(connection, course_id).classes
            if was is not None and tuple(was) != classes.to_come:
                raise Refusal("stale", _("These classes were changed elsewhere. Reload the page and try again."))
            ahead = tuple(one for one in classes.shared_ahead if one in to_come and one in classes.to_come)
            save_classes(connection, course_id, replace(classes, to_come=tuple(to_come), shared_ahead=ahead))

    def set_dates(
        self, course_id: str, dates: Sequence[ClassDate | None], were: Sequence[ClassDate | None] | None = None
    ) -> None:
        with self._database.writing() as connection:
            # Rooms are locked before their course, as when one starts. Their last screens name the next class.
            mark_take_home_changed(
                connection, connection.scalars(select(rooms.c.id).filter_by(course_id=course_id)).all()
            )
            classes = self._locked(connection, course_id).classes
            if were is not None and tuple(were) != classes.dates:
                raise Refusal("stale", _("These dates were changed elsewhere. Reload the page and try again."))
            save_classes(connection, course_id, replace(classes, dates=tuple(dates)))

    def share_ahead(self, course_id: str, script_id: str, *, shared: bool) -> None:
        with self._database.writing() as connection:
            classes = self._locked(connection, course_id).classes
            if script_id not in classes.to_come:
                raise Refusal("stale", _("That class is no longer to come. Reload the page and try again."))
            ahead = (*(one for one in classes.shared_ahead if one != script_id), *[script_id] * shared)
            save_classes(connection, course_id, replace(classes, shared_ahead=ahead))

    def move(self, room_id: str, course_id: str | None) -> None:
        """Move a room into a course, or with None out of any. Its practice is unshared until the teacher shares it."""
        with self._database.writing(exclusive=True) as connection:
            room = existing_room(connection, room_id, lock=True)
            if course_id is not None:
                self._locked(connection, course_id)
            if room.setup.rehearsal:
                raise Refusal("bad_request", _("A rehearsal cannot be part of a course."), field="course")
            left = find_course(connection, is_course_of(room_id), lock=True)
            if course_id == (left and left.id):
                return
            if left:
                save_classes(connection, left.id, left.classes.without_room(room_id))
            moved = {"course_id": course_id, "shared": False, "review_tag": new_id()}
            connection.execute(update(rooms).where(rooms.c.id == room_id).values(moved))
            if room.has_started:
                note_as_led(connection, room.setup)

    def askings_in(self, course_id: str | None) -> list[Asking]:
        return askings_so_far(self._database, course_id)

    def share(self, room_id: str, *, shared: bool) -> None:
        with self._database.writing() as connection:
            connection.execute(update(rooms).filter_by(id=room_id, owner=self._owner).values(shared=shared))

    def delete(self, course_id: str) -> None:
        """Delete a course. Any rooms that it still has are kept, in no course."""
        with self._database.writing(exclusive=True, removing=True) as connection:
            connection.execute(update(rooms).filter_by(course_id=course_id).values(course_id=None, shared=False))
            self._locked(connection, course_id)
            delete_course(connection, course_id)
            self._database.scrub_afterward(connection, course_id)

    def _locked(self, connection: Connection, course_id: str) -> Course:
        return owned_course(connection, self._owner, course_id, lock=True)
