"""Storing how much each participant's score has changed since their first.

A list of changes beside two lists of scores could reveal which scores belong together, so only the sums can be read.
Each change is also kept, for its sender to edit or withdraw, but masked with their receipt.
"""

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select, update

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.answer import Receipt
from stillroom.store.database.tables import change_sums, changes

# Changes are stored as whole numbers, so that removing one leaves no rounding trace in the sums.
PARTS_OF_A_POINT = 1_000_000


class Changes:
    """The changes sent to one question. Use it in a transaction that has locked the room."""

    def __init__(self, connection: Connection, room_id: str, step: int) -> None:
        self._connection = connection
        self._place = {"room_id": room_id, "step": step}

    def put(self, receipt: Receipt, change: float, *, is_open: bool) -> None:
        parts = round(change * PARTS_OF_A_POINT)
        if self._unmasked(receipt) == parts:
            return
        if not is_open:
            raise Refusal("not_open", _("This question has closed."))
        if not self.remove(receipt) and self._count() >= bounds.ANSWERS_TO_A_QUESTION:
            raise box_is_full()
        masked = {"key": _key(receipt), "sealed": parts + _mask(receipt)}
        self._connection.execute(insert(changes).values(**self._place, **masked))
        self._add(parts, times=1)

    def holds(self, receipt: Receipt) -> bool:
        return self._unmasked(receipt) is not None

    def remove(self, receipt: Receipt) -> bool:
        if (parts := self._unmasked(receipt)) is None:
            return False
        self._connection.execute(delete(changes).where(*self._in(changes), changes.c.key == _key(receipt)))
        self._add(parts, times=-1)
        return True

    def close(self, minimum: int, *, released: bool) -> None:
        """Erase the changes, without asking the teacher, unless the question was released and they meet the minimum."""
        if not released or self._count() < minimum:
            for table in (changes, change_sums):
                self._connection.execute(delete(table).where(*self._in(table)))

    def _add(self, parts: int, times: int) -> None:
        more = {"total": times * parts, "squares": times * parts**2}
        added = {name: change_sums.c[name] + amount for name, amount in more.items()}
        if not self._connection.execute(update(change_sums).where(*self._in(change_sums)).values(added)).rowcount:
            self._connection.execute(insert(change_sums).values(**self._place, **more))

    def _unmasked(self, receipt: Receipt) -> int | None:
        this_one = (*self._in(changes), changes.c.key == _key(receipt))
        masked: int | None = self._connection.scalar(select(changes.c.sealed).where(*this_one))
        return None if masked is None else masked - _mask(receipt)

    def _count(self) -> int:
        return self._connection.execute(select(func.count()).where(*self._in(changes))).scalar_one()

    def _in(self, table: Table) -> list[ColumnElement[bool]]:
        return [table.c[name] == value for name, value in self._place.items()]


def box_is_full() -> Refusal:
    return Refusal(
        "box_full", _("This question has its limit of %(limit)s answers.", limit=bounds.ANSWERS_TO_A_QUESTION)
    )


def _key(receipt: Receipt) -> str:
    """Return a change's key. It differs from a score's, even if a client sent both under one receipt."""
    return receipt.digest_for("change")


def _mask(receipt: Receipt) -> int:
    return int(receipt.digest_for("seal")[:15], 16)
