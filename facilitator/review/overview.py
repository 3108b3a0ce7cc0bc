"""Summaries of a room: each question's status, each section's time, and its totals beside other rooms'."""

from dataclasses import dataclass, replace
from itertools import groupby

from stillroom.language.translatable import Translatable, _, ngettext
from stillroom.room.state import GROUNDING, UNPLANNED, Room
from stillroom.script.kinds import Step
from stillroom.store.teacher.answers import Question
from stillroom.wording import clock_time, figure


@dataclass(frozen=True)
class SectionTime:
    name: str
    planned: int
    actual: int
    skipped: bool = False

    @property
    def took(self) -> str:
        return str(_("skipped")) if self.skipped else clock_time(self.actual)

    @property
    def difference(self) -> str:
        """Actual minus planned time, in whole minutes, or empty if under a minute."""
        minutes = int((self.actual - self.planned) / 60_000)
        is_known = minutes and self.planned and self.actual
        return str(_("%(minutes)s min", minutes=figure(minutes, signed=True))) if is_known else ""


def standing(question: Question, room: Room) -> Translatable:
    match question.state:
        case "unasked":
            return _("This question was not asked.")
        case "open":
            return ngettext(
                "Still open, with %(num)s answer. Close it on the console to read them.",
                "Still open, with %(num)s answers. Close it on the console to read them.",
                question.count,
            )
        case "erased":
            return _(
                "Fewer than %(minimum)s people answered, so the answers were erased unread.", minimum=room.setup.minimum
            )
    return answers_and_hidden(question) if question.count else _("This question has no answers.")


def answers_and_hidden(question: Question) -> Translatable:
    answers = ngettext("%(num)s answer", "%(num)s answers", question.count)
    if not question.hidden_count:
        return answers
    return ngettext(
        "%(answers)s · %(num)s hidden", "%(answers)s · %(num)s hidden", question.hidden_count, answers=answers
    )


def caution(question: Question, fewest_to_name: int = 0) -> str:
    if question.most_phones is None:
        return ""
    if question.most_phones < fewest_to_name:
        return str(_("There are more answers than the phones seen at any one time. Someone may have sent several."))
    return str(
        ngettext(
            "There are more answers than the %(num)s phone seen at any one time. Someone may have sent several.",
            "There are more answers than the %(num)s phones seen at any one time. Someone may have sent several.",
            question.most_phones,
        )
    )


def section_times(room: Room) -> list[SectionTime]:
    def name_of(number: int) -> Translatable | str:
        if number < len(room.setup.steps):
            return room.steps[number].section or _("The script")
        return UNPLANNED if room.steps[number].is_question else GROUNDING

    times = []
    for name, run in groupby(range(len(room.steps)), key=name_of):
        numbers = list(run)
        actual = sum(room.progress.spent.get(number, 0) for number in numbers)
        planned = room.setup.pace.total(room.setup.steps[numbers[0] : numbers[-1] + 1])
        times.append(SectionTime(str(name), planned, actual, numbers[0] in room.skipped_steps and not actual))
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
