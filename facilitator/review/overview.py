"""A room as a whole: how long each section took, and its totals beside other rooms'."""

from dataclasses import dataclass, replace
from itertools import groupby

from stillroom.room.state import Room
from stillroom.script.kinds import Step
from stillroom.store.answers.released import Question


@dataclass(frozen=True)
class SectionTime:
    name: str
    planned: int
    actual: int


def section_times(room: Room) -> list[SectionTime]:
    times = []
    for name, numbered in groupby(enumerate(room.steps), key=lambda pair: pair[1].section):
        numbers, steps = zip(*numbered, strict=True)
        actual = sum(room.progress.spent.get(number, 0) for number in numbers)
        planned = room.plan.pace.total(steps) if numbers[0] < len(room.plan.steps) else 0
        times.append(SectionTime(name or "The script", planned, actual))
    return times


def side_by_side(questions_of_rooms: list[list[Question]]) -> list[tuple[Step, list[Question | None]]]:
    """Questions are matched by their wording, since a script may have been edited between rooms."""
    rows: dict[tuple[Step, int], list[Question | None]] = {}
    for column, questions in enumerate(questions_of_rooms):
        asked: list[Step] = []
        for question in questions:
            step = replace(question.step, note="", section="")
            rows.setdefault((step, asked.count(step)), [None] * len(questions_of_rooms))[column] = question
            asked.append(step)
    return [(step, row) for (step, _), row in rows.items()]
