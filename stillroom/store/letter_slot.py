"""The way into the box. Answers go in here, and nothing comes out."""

from sqlalchemy import Connection, delete, func, insert, select

from stillroom import limits, rules
from stillroom.answer import Answer, Receipt
from stillroom.clock import Clock
from stillroom.codes import digest
from stillroom.commands import Command
from stillroom.refusal import Refusal
from stillroom.room import Room
from stillroom.store.database import Database
from stillroom.store.room_rows import find_room, save_room
from stillroom.store.tables import box, check_ins, released, rooms


class LetterSlot:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def post(self, answer: Answer) -> None:
        """Returns once the answer is on disk."""
        with self._database.writing() as connection:
            self._store(connection, answer)

    def withdraw(self, receipt: Receipt) -> Room | None:
        """From the box or after release, and from the file. Returns the room if its screens must change."""
        with self._database.writing() as connection:
            room = _locked_room(connection, receipt.room_pass)
            table = released if room.question_state(receipt.step) == "released" else box
            this_answer = (table.c.room_id == room.plan.id, table.c.step == receipt.step, table.c.key == receipt.key)
            removed = connection.execute(delete(table).where(*this_answer)).rowcount
            showing = room.progress.showing
            on_screens = removed and showing and showing.step == receipt.step and showing.card in (None, receipt.key)
            if on_screens:
                room = rules.apply(room, Command(do="show", on=False), self._clock(), {})
                save_room(connection, room)
        if removed:
            self._database.scrub()
        return room if on_screens else None

    def check_in(self, room_pass: str, request_id: str, name: str) -> None:
        """Asking again with the same id changes nothing, so a phone can retry."""
        with self._database.writing() as connection:
            room = _locked_room(connection, room_pass)
            if not room.progress.check_ins or room.progress.state == "ended":
                raise Refusal("not_now", "The facilitator is not taking these requests now.")
            waiting = connection.scalars(select(check_ins.c.id).where(check_ins.c.room_id == room.plan.id)).all()
            if digest(request_id) in waiting:
                return
            if len(waiting) >= limits.CHECK_INS_WAITING:
                raise Refusal("too_many_check_ins", "200 requests are already waiting for the facilitator.")
            connection.execute(insert(check_ins).values(room_id=room.plan.id, id=digest(request_id), name=name))

    def _store(self, connection: Connection, answer: Answer) -> None:
        room = _locked_room(connection, answer.room_pass)
        state = room.at(self._clock()).question_state(answer.step)
        if state == "unasked":
            raise Refusal("not_open", "That step is not an open question.")
        text, choice, share = content = answer.content_for(room.steps[answer.step])
        table = box if state == "open" else released
        in_question = (table.c.room_id == room.plan.id, table.c.step == answer.step)
        this_answer = (*in_question, table.c.key == answer.key)
        stored = connection.execute(select(table.c.text, table.c.choice, table.c.share).where(*this_answer)).first()
        if stored and tuple(stored) == content:
            return
        if state != "open":
            raise Refusal("not_open", "This question has closed.")
        if stored:
            connection.execute(delete(box).where(*this_answer))
        elif connection.execute(select(func.count()).where(*in_question)).scalar_one() >= limits.ANSWERS_TO_A_QUESTION:
            raise Refusal("box_full", "This question has its limit of 20,000 answers.")
        connection.execute(
            insert(box).values(
                room_id=room.plan.id, step=answer.step, key=answer.key, text=text, choice=choice, share=share
            )
        )


def _locked_room(connection: Connection, room_pass: str) -> Room:
    room = find_room(connection, rooms.c.room_pass == room_pass, lock=True)
    if room is None:
        raise Refusal("wrong_pass", "No room has this pass. Join the room again.")
    return room
