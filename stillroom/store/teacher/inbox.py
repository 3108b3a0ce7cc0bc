"""The questions that people have asked in a room or a course, and the teacher's replies."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from sqlalchemy import Connection, Row, delete, func, select, update

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.inbox import holders_in, lock_holder, mark_replies_changed, questions_in
from stillroom.store.database.tables import INBOX_PREFIX, courses, inbox, inbox_of, rooms


class QuestionJson(TypedDict):
    id: str
    text: str
    reply: str | None
    may_share: bool
    shared: bool


class Inbox:
    """A course's holds those of its rooms too."""

    def __init__(self, database: Database, *, room_id: str | None = None, course_id: str | None = None) -> None:
        self._database = database
        self._table, self._id = (rooms, room_id) if room_id else (courses, course_id or "")
        with database.reading() as connection:
            self._holders = [room_id] if room_id else holders_in(connection, self._id)
            self.course_id = course_id or connection.scalar(select(rooms.c.course_id).filter_by(id=room_id))
            self.open_room = connection.scalar(select(rooms.c.id).where(rooms.c.id.in_(self._holders), ~rooms.c.ended))

    def questions(self) -> list[QuestionJson]:
        return [
            {
                "id": row.key,
                "text": row.text,
                "reply": row.reply,
                "may_share": row.may_share,
                "shared": row.shared_with is not None and row.shared_with == self.course_id,
            }
            for row in questions_in(self._database, self._holders)
        ]

    @property
    def waiting(self) -> int:
        return sum(count_waiting(self._database, holder) for holder in self._holders)

    @property
    def is_on(self) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(select(self._table.c.takes_questions).filter_by(id=self._id)))

    def switch(self, *, on: bool) -> None:
        with self._database.writing() as connection:
            connection.execute(update(self._table).filter_by(id=self._id).values(takes_questions=on))

    def reply(self, question_id: str, reply: str, *, shared: bool) -> None:
        """An empty reply takes the earlier one back."""
        with self._changing(question_id) as (connection, question):
            if shared and not (question.may_share and self.course_id):
                raise Refusal("not_allowed", _("Its asker has not allowed this question to be shared with a course."))
            shared_with = self.course_id if shared and reply else None
            this = update(inbox).filter_by(inbox_id=question.inbox_id, key=question_id)
            connection.execute(this.values(reply=reply or None, shared_with=shared_with))
            mark_replies_changed(connection, question.shared_with, shared_with)

    def delete(self, question_id: str) -> None:
        with self._changing(question_id, removing=True) as (connection, question):
            connection.execute(delete(inbox).filter_by(inbox_id=question.inbox_id, key=question_id))
            mark_replies_changed(connection, question.shared_with)

    def delete_unanswered(self, question_ids: list[str]) -> None:
        """Only those that she has seen, so that one which has just come is not lost unread."""
        these = (inbox.c.key.in_(question_ids), inbox.c.reply.is_(None))
        for inbox_id in {row.inbox_id for row in questions_in(self._database, self._holders, *these)}:
            with self._database.writing(inbox_id, removing=True) as connection:
                connection.execute(delete(inbox).filter_by(inbox_id=inbox_id).where(*these))
                self._database.scrub_afterward(connection, inbox_id)

    @contextmanager
    def _changing(
        self, question_id: str, *, removing: bool = False
    ) -> Iterator[tuple[Connection, Row[*tuple[Any, ...]]]]:
        for found in questions_in(self._database, self._holders, inbox.c.key == question_id):
            with self._database.writing(found.inbox_id, removing=removing) as connection:
                lock_holder(connection, found.inbox_id.removeprefix(INBOX_PREFIX))
                this = select(inbox).filter_by(inbox_id=found.inbox_id, key=question_id)
                if question := connection.execute(this).first():
                    yield connection, question
                    self._database.scrub_afterward(connection, found.inbox_id)
                    return
        raise Refusal("not_found", _("That question has been withdrawn."))


def count_waiting(database: Database, holder_id: str) -> int:
    with database.reading(inbox_id := inbox_of(holder_id)) as connection:
        unanswered = select(func.count()).select_from(inbox).filter_by(inbox_id=inbox_id, reply=None)
        return connection.execute(unanswered).scalar_one()
