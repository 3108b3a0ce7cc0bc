"""Summaries of a room: each question's status, each section's time, and its totals beside other rooms'."""

from dataclasses import dataclass, replace
from itertools import groupby

from stillroom.room.state import Room
from stillroom.script.kinds import Step
from stillroom.store.teacher.answers import Question
from stillroom.wording import clock_time, counted


@dataclass(frozen=True)
class SectionTime:
    name: str
    planned: int
    actual: int
    skipped: bool = False

    @property
    def took(self) -> str:
        return "skipped" if self.skipped else clock_time(self.actual)

    @property
    def difference(self) -> str:
        """Actual minus planned time, in whole minutes, or empty if under a minute."""
        minutes = int((self.actual - self.planned) / 60_000)
        return f"{minutes:+} min".replace("-", "−") if minutes and self.planned and self.actual else ""


def standing(question: Question, room: Room) -> str:
    answers = counted(question.count, "answer")
    match question.state:
        case "unasked":
            return "This question was not asked."
        case "open":
            return f"Still open, with {answers}. Close it on the console to read them."
        case "erased":
            return f"Fewer than {room.setup.minimum} people answered, so the answers were erased unread."
    if not question.count:
        return "This question has no answers."
    return f"{answers} · {question.hidden_count} hidden" if question.hidden_count else answers


def caution(question: Question, fewest_to_name: int = 0) -> str:
    if question.most_phones is None:
        return ""
    phones = counted(question.most_phones, "phone") if question.most_phones >= fewest_to_name else "phones"
    return f"There are more answers than the {phones} seen at any one time. Someone may have sent several."


def section_times(room: Room) -> list[SectionTime]:
    times = []
    for name, numbered in groupby(enumerate(room.steps), key=lambda pair: pair[1].section):
        numbers, steps = zip(*numbered, strict=True)
        actual = sum(room.progress.spent.get(number, 0) for number in numbers)
        planned = room.setup.pace.total(steps) if numbers[0] < len(room.setup.steps) else 0
        times.append(
            SectionTime(name or "The script", planned, actual, numbers[0] in room.skipped_steps and not actual)
        )
    return times


def side_by_side(questions_of_rooms: list[list[Question]]) -> list[tuple[Step, list[Question | None]]]:
    """Return a row for each question and a column for each room. They match by wording, since scripts get edited."""
    rows: dict[tuple[Step, int], list[Question | None]] = {}
    for column, questions in enumerate(questions_of_rooms):
        asked: list[Step] = []
        for question in questions:
            step = replace(question.step, note="", section="", pace=None)
            rows.setdefault((step, asked.count(step)), [None] * len(questions_of_rooms))[column] = question
            asked.append(step)
    return [(step, row) for (step, _), row in rows.items()]
