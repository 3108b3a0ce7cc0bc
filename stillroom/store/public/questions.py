"""Questions for the teacher, as their askers see them. One is found only by its receipt, unless she has shared it."""

from dataclasses import dataclass
from typing import TypedDict

from sqlalchemy import ColumnElement, delete, func, insert, select

from stillroom import bounds
from stillroom.codes import digest
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.inbox import holders_in, lock_holder, mark_replies_changed, questions_in
from stillroom.store.database.tables import inbox, inbox_of


class ExchangeJson(TypedDict):
    text: str
    reply: str | None


@dataclass(frozen=True)
class Asked:
    """Identifies a question by a random value that only its asker's phone knows."""

    holder_id: str  # Its room's or its course's.
    receipt: str

    @property
    def inbox_id(self) -> str:
        return inbox_of(self.holder_id)

    @property
    def key(self) -> str:
        """It mixes in the inbox, so a reused receipt links a question to no other, and to no answer."""
        return digest(f"{self.inbox_id}:{self.receipt.lower()}")[:32]

    @property
    def is_this(self) -> ColumnElement[bool]:
        return (inbox.c.inbox_id == self.inbox_id) & (inbox.c.key == self.key)


class Questions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ask(self, asked: Asked, text: str, *, may_share: bool) -> None:
        """Store a question. Sending it again changes nothing, so a phone can retry."""
        with self._database.writing(asked.inbox_id) as connection:
            is_open = lock_holder(connection, asked.holder_id)
            before = connection.execute(select(inbox).where(asked.is_this).with_for_update()).first()
            if before and (before.text, before.may_share) == (text, may_share):
                return
            if before and before.reply:
                raise Refusal("not_now", _("This question has a reply, so it cannot be changed. It can be withdrawn."))
            if not is_open:
                raise Refusal("not_now", _("The teacher is not taking questions here now."))
            connection.execute(delete(inbox).where(asked.is_this))
            waiting = select(func.count()).select_from(inbox).filter_by(inbox_id=asked.inbox_id, reply=None)
            if connection.execute(waiting).scalar_one() >= bounds.QUESTIONS_WAITING:
                raise Refusal(
                    "inbox_full",
                    _("%(limit)s questions are already waiting for the teacher.", limit=bounds.QUESTIONS_WAITING),
                )
            row = {"inbox_id": asked.inbox_id, "key": asked.key, "text": text, "may_share": may_share}
            connection.execute(insert(inbox).values(row))
            self._database.scrub_afterward(connection, asked.inbox_id)

    def find(self, asked: Asked) -> ExchangeJson | None:
        found = questions_in(self._database, [asked.holder_id], asked.is_this)
        return {"text": found[0].text, "reply": found[0].reply} if found else None

    def withdraw(self, asked: Asked) -> None:
        if not self.find(asked):
            return
        with self._database.writing(asked.inbox_id, removing=True) as connection:
            lock_holder(connection, asked.holder_id)
            mark_replies_changed(connection, connection.scalar(select(inbox.c.shared_with).where(asked.is_this)))
            connection.execute(delete(inbox).where(asked.is_this))
            self._database.scrub_afterward(connection, asked.inbox_id)

    def shared_with(self, course_id: str) -> list[ExchangeJson]:
        with self._database.reading() as connection:
            holder_ids = holders_in(connection, course_id)
        shared = questions_in(self._database, holder_ids, inbox.c.shared_with == course_id)
        return [{"text": row.text, "reply": row.reply} for row in shared]
