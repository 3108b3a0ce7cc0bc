"""What a facilitator may know of the answers: counts at any time, and the rest after release."""

from dataclasses import dataclass

from sqlalchemy import select

from stillroom.room import QuestionState, Room
from stillroom.script.steps import Step
from stillroom.store.box import count_by_step
from stillroom.store.database import Database
from stillroom.store.tables import released


@dataclass(frozen=True)
class Card:
    """A released reflection."""

    text: str
    share: str


@dataclass(frozen=True)
class Question:
    number: int
    step: Step
    state: QuestionState
    count: int
    cards: list[Card]
    totals: list[int]


class Answers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def counts(self, room_id: str) -> dict[int, int]:
        with self._database.reading() as connection:
            return count_by_step(connection, room_id) | count_by_step(connection, room_id, released)

    def questions(self, room: Room) -> list[Question]:
        counts = self.counts(room.plan.id)
        return [
            self._question(room, number, counts.get(number, 0))
            for number, step in enumerate(room.steps)
            if step.is_question
        ]

    def _question(self, room: Room, number: int, count: int) -> Question:
        step, state = room.steps[number], room.question_state(number)
        if state != "released":
            return Question(number, step, state, count, [], [])
        query = select(released).where(released.c.room_id == room.plan.id, released.c.step == number)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(released.c.key)).all()
        choices = [row.choice for row in rows]
        totals = [choices.count(option) for option in range(len(step.options))]
        cards = [Card(row.text, row.share) for row in rows if row.text is not None]
        return Question(number, step, state, count, cards, totals)
