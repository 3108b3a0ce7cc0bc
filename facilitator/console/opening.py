"""What to settle with the teacher before a room opens: reworded scales, and classes that were left open."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from facilitator.access import my_courses, my_scripts
from facilitator.leading import Leading
from stillroom.course.baselines import Asking, Baselines, askings_in
from stillroom.refusal import Refusal
from stillroom.room.commands.questions import End
from stillroom.room.setup import RoomChoices, RoomSetup
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.answers import Answers
from stillroom.store.teacher.rooms import Rooms


@dataclass(frozen=True)
class LeftOpen:
    setup: RoomSetup
    would_erase: list[str]  # Its open questions that have some answers, but too few.


@dataclass(frozen=True)
class BeforeOpening:
    title: str
    reworded: list[tuple[Asking, Asking]]  # Each as it is now, and as it was.
    left_open: list[LeftOpen]

    @classmethod
    def of(cls, chosen: RoomChoices) -> Self:
        script = my_scripts().get(chosen.script).script
        if chosen.rehearsal:
            return cls(script.title, [], [])
        course_id = chosen.course and my_courses().get(chosen.course).id
        here = askings_in(script.steps)
        earlier = Baselines(my_courses().askings_in(course_id) if here else [], here).lookalikes
        rooms = my_courses().rooms_in(course_id) if course_id else []
        return cls(
            script.title,
            reworded=[(asking, earlier[asking.step]) for asking in here if asking.step in earlier],
            left_open=[_left_open(room.id) for room in rooms if not room.ended],
        )

    @property
    def has_questions(self) -> bool:
        return bool(self.reworded or self.left_open)


def end_earlier_rooms(new_room_id: str, ending: list[str], erasing: list[str]) -> None:
    """End those rooms of the new room's course. Answers are erased only in those of `erasing`."""
    course = use(Lookup).course_of(new_room_id)
    for room in my_courses().rooms_in(course.id) if course else []:
        if room.id in (*ending, *erasing):
            with suppress(Refusal):  # It has ended meanwhile, or has gained answers that nobody agreed to erase.
                use(Leading).lead(room.id, End(erase=room.id in erasing))


def _left_open(room_id: str) -> LeftOpen:
    room = use(Rooms).get(room_id)
    too_few = room.with_too_few_answers(room.questions_that_are("open"), use(Answers).counts(room_id))
    return LeftOpen(room.setup, [room.steps[step].text for step in too_few])
