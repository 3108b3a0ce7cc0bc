"""What a facilitator adds to a room or a course: private notes, words for the sponsor, and choices for the report."""

import json
from typing import Literal, TypedDict

from sqlalchemy import Column, select, update

from stillroom.codes import digest
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.courses import no_such_course
from stillroom.store.database.rows.rooms import mark_review_changed
from stillroom.store.database.tables import courses, rooms
from stillroom.store.teacher.rooms import no_such_room

Audience = Literal["private", "sponsor"]
_COLUMNS: dict[Audience, Column[str]] = {"private": rooms.c.notes, "sponsor": rooms.c.sponsor_words}


class Versioned(TypedDict):
    text: str
    version: str


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, room_id: str) -> dict[Audience, Versioned]:
        with self._database.reading() as connection:
            texts = connection.execute(select(*_COLUMNS.values()).where(rooms.c.id == room_id)).first()
        if texts is None:
            raise no_such_room()
        return dict(zip(_COLUMNS, map(versioned, texts), strict=True))

    def of_course(self, course_id: str) -> Versioned:
        """Return a course's words for the sponsor. A course has no private notes."""
        with self._database.reading() as connection:
            return versioned(connection.scalar(select(courses.c.sponsor_words).filter_by(id=course_id)) or "")

    def save(self, room_id: str, audience: Audience, text: str, version: str) -> Versioned:
        """Save a room's notes, or refuse if they have changed since `version`."""
        return self._save(_COLUMNS[audience], room_id, text, version)

    def save_for_course(self, course_id: str, text: str, version: str) -> Versioned:
        return self._save(courses.c.sponsor_words, course_id, text, version)

    def _save(self, column: Column[str], row_id: str, text: str, version: str) -> Versioned:
        with self._database.writing() as connection:
            current = connection.scalar(select(column).filter_by(id=row_id).with_for_update())
            if current is None:
                raise no_such_room() if column.table is rooms else no_such_course()
            require_unchanged(current, text, version)
            connection.execute(update(column.table).filter_by(id=row_id).values({column: text}))
            if column.table is rooms:
                mark_review_changed(connection, row_id)
        return versioned(text)


def require_unchanged(current: str, text: str, version: str) -> None:
    newer = versioned(current)
    if current != text and version != newer["version"]:
        raise Refusal("stale", _("These notes were changed elsewhere, so nothing was saved."), newer=newer)


def versioned(text: str) -> Versioned:
    return {"text": text, "version": digest(text)[:16]}


class ReportChoices:
    """Which of a room's polls and clouds its facilitator has put in the report."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, room_id: str) -> set[int]:
        with self._database.reading() as connection:
            return set(json.loads(connection.scalar(select(rooms.c.reported).filter_by(id=room_id)) or "[]"))

    def choose(self, room_id: str, step: int, *, included: bool) -> None:
        with self._database.writing() as connection:
            mark_review_changed(connection, room_id)
            stored = connection.scalar(select(rooms.c.reported).filter_by(id=room_id))
            others = set(json.loads(stored or "[]")) - {step}
            steps = sorted(others | {step} if included else others)
            connection.execute(update(rooms).filter_by(id=room_id).values(reported=json.dumps(steps)))
