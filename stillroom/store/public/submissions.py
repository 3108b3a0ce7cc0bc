"""Storing what a phone sends: an answer, a withdrawal or a check-in. Nothing here returns an answer."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, Table, and_, delete, insert, select

from stillroom import bounds
from stillroom.codes import digest
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.answer import Answer, Receipt
from stillroom.room.state import Room
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.changes import Changes
from stillroom.store.database.rows.rooms import find_room, mark_review_changed, save_room
from stillroom.store.database.rows.theme_names import forget_words
from stillroom.store.database.tables import box, check_ins, released, rooms
from stillroom.store.public.batch_insert import insert_batch
from stillroom.store.public.batching import Batches


class Submissions:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._batches = Batches(self._commit)
        self._passes_seen: set[str] = set()

    def require_pass(self, room_pass: str) -> None:
        """Refuse a pass that no room has had. A good one is looked up only once, since a whole room sends it."""
        if room_pass not in self._passes_seen and not self._room_id(room_pass):
            raise _wrong_pass()
        self._passes_seen.add(room_pass)

    def submit(self, answer: Answer) -> None:
        """Store an answer, and return once it is on disk."""
        self._batches.submit(answer)

    def _commit(self, answers: list[Answer]) -> list[Refusal | None]:
        by_room: dict[str, list[int]] = defaultdict(list)
        for position, answer in enumerate(answers):
            by_room[answer.room_pass].append(position)
        refusals: dict[int, Refusal | None] = {}
        for room_pass, positions in in_turns(by_room.items()):
            try:
                refusals |= zip(positions, self._store(room_pass, [answers[at] for at in positions]), strict=True)
            except Refusal as refusal:
                refusals |= dict.fromkeys(positions, refusal)
        return [refusals[position] for position in range(len(answers))]

    def _store(self, room_pass: str, answers: list[Answer]) -> list[Refusal | None]:
        with self._locked(room_pass) as (connection, room):
            now = self._clock()
            refusals, hid_released_words = insert_batch(connection, room.at(now), answers, now)
            if hid_released_words:
                self._database.scrub_afterward(connection, room.setup.id)
        return refusals

    @contextmanager
    def _locked(self, room_pass: str, *, removing: bool = False) -> Iterator[tuple[Connection, Room]]:
        if room_id := self._room_id(room_pass):
            with self._database.writing(room_id, removing=removing) as connection:
                if room := find_room(connection, rooms.c.id == room_id, lock=True):
                    yield connection, room
                    return
        raise _wrong_pass()

    def _room_id(self, room_pass: str) -> str | None:
        with self._database.reading() as connection:
            room_id: str | None = connection.scalar(select(rooms.c.id).filter_by(room_pass=room_pass))
        return room_id

    def holds(self, receipt: Receipt) -> bool:
        with self._locked(receipt.room_pass) as (connection, room):  # So that no release moves it meanwhile.
            table, this_answer = _place_of(room, receipt)
            is_stored = connection.scalar(select(table.c.key).where(this_answer)) is not None
            return is_stored or Changes(connection, room.setup.id, receipt.step).holds(receipt)

    def withdraw(self, receipt: Receipt) -> Room | None:
        """Remove an answer, released or not, and scrub the file. Return the room if its screens must change."""
        with self._locked(receipt.room_pass, removing=True) as (connection, room):
            table, this_answer = _place_of(room, receipt)
            removed = connection.scalars(select(table.c.text).where(this_answer)).all()
            connection.execute(delete(table).where(this_answer))
            was_a_change = Changes(connection, room.setup.id, receipt.step).remove(receipt)
            if removed and table is released:
                forget_words(connection, room.setup.id, removed[0] or "")
            if (removed or was_a_change) and table is released:
                mark_review_changed(connection, room.setup.id)
            showing = room.progress.showing
            key = receipt.key_in(room)
            on_screens = removed and showing and showing.step == receipt.step and showing.card in (None, key)
            if on_screens:
                room = room.with_showing_withdrawn(self._clock())
                save_room(connection, room)
            if removed or was_a_change:
                self._database.scrub_afterward(connection, room.setup.id)
        return room if on_screens else None

    def check_in(self, room_pass: str, request_id: str, name: str) -> None:
        """Store a request to be checked on. Repeating an id changes nothing, so a phone can retry."""
        with self._locked(room_pass) as (connection, room):
            if not room.progress.check_ins or room.progress.state == "ended":
                raise Refusal("not_now", _("The facilitator is not taking these requests now."))
            waiting = connection.scalars(select(check_ins.c.id).where(check_ins.c.room_id == room.setup.id)).all()
            if digest(request_id) in waiting:
                return
            if len(waiting) >= bounds.CHECK_INS_WAITING:
                raise Refusal(
                    "too_many_check_ins",
                    _("%(limit)s requests are already waiting for the facilitator.", limit=bounds.CHECK_INS_WAITING),
                )
            connection.execute(insert(check_ins).values(room_id=room.setup.id, id=digest(request_id), name=name))


def _wrong_pass() -> Refusal:
    return Refusal("wrong_pass", _("No room has this pass. Join the room again."))


def _place_of(room: Room, receipt: Receipt) -> tuple[Table, ColumnElement[bool]]:
    table = released if room.question_state(receipt.step) == "released" else box
    return table, and_(
        table.c.room_id == room.setup.id, table.c.step == receipt.step, table.c.key == receipt.key_in(room)
    )
