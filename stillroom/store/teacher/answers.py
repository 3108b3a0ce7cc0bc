"""Reading answers: their counts at any time, and their words and totals after release."""

from dataclasses import dataclass, field, replace
from typing import Self

from sqlalchemy import Connection, func, select

from stillroom.course.estimates import Change, Scores, mean_change, summarise
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.progress import QuestionState
from stillroom.room.setup import Baseline
from stillroom.room.state import Room
from stillroom.script.kinds import Step
from stillroom.script.kinds.one_word import WordCount, count_words
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.changes import PARTS_OF_A_POINT
from stillroom.store.database.rows.rooms import content_of
from stillroom.store.database.tables import change_sums, changes, released, themes
from stillroom.store.teacher.attendance import Attendance
from stillroom.store.teacher.box import count_all


@dataclass(frozen=True)
class ReviewCard:
    """A released reflection."""

    id: str
    text: str
    share: str
    starred: bool
    hidden: bool
    theme: str | None
    by_hand: bool  # Whether the teacher chose that theme, or chose none.


@dataclass(frozen=True)
class Theme:
    id: str
    name: str
    suggested: bool  # True until the teacher keeps or renames it.


@dataclass(frozen=True)
class Question:
    number: int
    step: Step
    state: QuestionState
    count: int
    totals: list[int] = field(default_factory=list)
    all_cards: list[ReviewCard] = field(default_factory=list)
    themes: list[Theme] = field(default_factory=list)
    most_phones: int | None = None  # Set only if there are more answers than phones.
    scores: Scores | None = None
    spread: list[int] = field(default_factory=list)  # How many scores lie nearest to each point of a scale.
    change: Change | None = None
    baseline: Baseline | None = None

    @property
    def cards(self) -> list[ReviewCard]:
        return [card for card in self.all_cards if not card.hidden]

    @property
    def is_cloud(self) -> bool:
        return self.step.kind == "word"

    @property
    def words(self) -> list[WordCount]:
        return count_words(card.text for card in self.cards) if self.is_cloud else []

    @property
    def struck_words(self) -> list[WordCount]:
        return count_words(card.text for card in self.all_cards if card.hidden) if self.is_cloud else []

    @property
    def hidden_count(self) -> int:
        return sum(card.hidden for card in self.all_cards)

    def without_hidden_cards(self) -> Self:
        return replace(self, all_cards=self.cards, themes=[theme for theme, _ in self.groups if theme])

    @property
    def groups(self) -> list[tuple[Theme | None, list[ReviewCard]]]:
        """The visible cards, grouped by theme, with the ungrouped ones last. Empty groups are left out."""
        cards = self.cards
        in_order: list[Theme | None] = [*self.themes, None]
        groups = [
            (theme, [card for card in cards if card.theme == (theme.id if theme else None)]) for theme in in_order
        ]
        return [group for group in groups if group[1]]


def characters_in(*questions: Question) -> int:
    return sum(len(card.text) for question in questions for card in question.all_cards)


class Answers:
    def __init__(self, database: Database, attendance: Attendance) -> None:
        self._database = database
        self._attendance = attendance

    def outnumbered_phones(self, room_id: str, count: int) -> int | None:
        """Return the most phones that the room has had at once if `count` is higher, or else None."""
        most = self._attendance.most_phones(room_id) if count else None
        return most if most is not None and count > most else None

    def counts(self, room_id: str) -> dict[int, int]:
        return count_all(self._database, room_id)

    def questions(self, room: Room, *, cards: bool = True) -> list[Question]:
        """Return each of the room's questions. With `cards=False`, only counts and totals are read."""
        counts = self.counts(room.setup.id)
        return [
            self._question(room, number, counts.get(number, 0), cards=cards)
            for number, step in in_turns(enumerate(room.steps))
            if step.is_question
        ]

    def question(self, room: Room, number: int) -> Question:
        """Return one question with its counts and totals, but not its cards."""
        return self._question(room, number, self.counts(room.setup.id).get(number, 0), cards=False)

    def released(self, room: Room, number: int) -> Question:
        """Return a released question with its cards, or refuse any other step."""
        if room.question_state(number) != "released":
            raise Refusal("bad_request", _("That is not a question that has been released."), field="step")
        return self._question(room, number, self.counts(room.setup.id).get(number, 0), cards=True)

    def _question(self, room: Room, number: int, count: int, *, cards: bool) -> Question:
        step, state = room.steps[number], room.question_state(number)
        most_phones, baseline = self.outnumbered_phones(room.setup.id, count), room.setup.baselines.get(number)
        question = Question(number, step, state, count, most_phones=most_phones, baseline=baseline)
        if state != "released" or not (cards or step.choices or step.kind == "scale"):
            return question
        answers = select(released).where(released.c.room_id == room.setup.id, released.c.step == number)
        its_themes = select(themes).where(themes.c.room_id == room.setup.id, themes.c.step == number)
        with self._database.reading(room.setup.id) as connection:
            rows = connection.execute(answers.order_by(released.c.key)).all()
            theme_rows = connection.execute(its_themes.order_by(themes.c.position)).all()
            if step.kind == "scale":
                scores, change = [row.score for row in rows], _change(connection, room, number)
                question = replace(question, scores=summarise(scores), spread=step.spread(scores), change=change)
        return replace(
            question,
            totals=step.totals(map(content_of, rows)),
            all_cards=[
                ReviewCard(row.key, row.text, row.share, row.starred, row.hidden, row.theme_id, row.by_hand)
                for row in rows
                if row.text
            ],
            themes=[Theme(row.id, row.name, row.suggested) for row in theme_rows],
        )


def _change(connection: Connection, room: Room, step: int) -> Change | None:
    """Return a scale's mean change, or None if there are fewer changes than the minimum.

    That holds even after withdrawals, since the mean of one change would reveal it.
    """
    place = {"room_id": room.setup.id, "step": step}
    count = select(func.count()).select_from(changes).filter_by(**place).scalar_subquery()
    sums = select(change_sums.c.total, change_sums.c.squares).filter_by(**place).add_columns(count)
    total, squares, n = connection.execute(sums).first() or (0, 0, 0)
    return mean_change(n, total, squares, PARTS_OF_A_POINT) if n >= room.setup.minimum else None
