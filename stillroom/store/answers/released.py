"""Reading answers: their counts at any time, and their words and totals after release."""

from dataclasses import dataclass, field

from sqlalchemy import select

from stillroom.room.state import QuestionState, Room
from stillroom.script.kinds import Step
from stillroom.store.answers.box import count_by_step
from stillroom.store.database import Database
from stillroom.store.tables import released, themes


@dataclass(frozen=True)
class ReviewCard:
    """A released reflection."""

    id: str
    text: str
    share: str
    starred: bool
    hidden: bool
    theme: str | None


@dataclass(frozen=True)
class Theme:
    id: str
    name: str
    suggested: bool  # Its name is people's own words until the facilitator keeps or changes it.


@dataclass(frozen=True)
class Question:
    number: int
    step: Step
    state: QuestionState
    count: int
    totals: list[int] = field(default_factory=list)
    all_cards: list[ReviewCard] = field(default_factory=list)
    themes: list[Theme] = field(default_factory=list)

    @property
    def cards(self) -> list[ReviewCard]:
        return [card for card in self.all_cards if not card.hidden]

    @property
    def hidden_count(self) -> int:
        return sum(card.hidden for card in self.all_cards)

    @property
    def groups(self) -> list[tuple[Theme | None, list[ReviewCard]]]:
        """Each theme that has cards to show, and then the ungrouped cards."""
        cards = self.cards
        in_order: list[Theme | None] = [*self.themes, None]
        groups = [
            (theme, [card for card in cards if card.theme == (theme.id if theme else None)]) for theme in in_order
        ]
        return [group for group in groups if group[1]]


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
            return Question(number, step, state, count)
        answers = select(released).where(released.c.room_id == room.plan.id, released.c.step == number)
        its_themes = select(themes).where(themes.c.room_id == room.plan.id, themes.c.step == number)
        with self._database.reading() as connection:
            rows = connection.execute(answers.order_by(released.c.key)).all()
            theme_rows = connection.execute(its_themes.order_by(themes.c.position)).all()
        choices = [row.choice for row in rows]
        return Question(
            number,
            step,
            state,
            count,
            totals=[choices.count(option) for option in range(len(step.choices))],
            all_cards=[
                ReviewCard(row.key, row.text, row.share, row.starred, row.hidden, row.theme_id)
                for row in rows
                if row.text
            ],
            themes=[Theme(row.id, row.name, row.suggested) for row in theme_rows],
        )
