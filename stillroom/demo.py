"""Made-up rooms for `stillroom demo`: a finished workshop, and a live room with simulated phones."""

import random
from contextlib import suppress
from dataclasses import replace

from stillroom.live.presence import Presence
from stillroom.process.upkeep import Chore
from stillroom.refusal import Refusal
from stillroom.room.answer import Answer
from stillroom.room.commands.moving import Goto, Start
from stillroom.room.commands.questions import End
from stillroom.room.state import DAY_MS, Room, RoomChoices
from stillroom.script.built_in import practices
from stillroom.settings import Clock
from stillroom.store.answers.submit import Submissions
from stillroom.store.attendance import Attendance
from stillroom.store.database import Database
from stillroom.store.notes import Notes
from stillroom.store.rooms import Rooms
from stillroom.store.tables import FIRST_FACILITATOR

_REFLECTIONS = (
    "My shoulders came down, and I had not known they were up.",
    "I wanted to be heard. I don't think I ever said so.",
    "Mostly how tired I am. The mistake was a tired person's mistake.",
    "A tightness in my chest that loosened on the long breath out.",
    "Sadness, but a clean kind. Lighter than the guilt.",
    "I kept arguing with myself that it was no excuse. Maybe it doesn't have to be one.",
    "Underneath the sharp words I just needed to be heard by [name].",
    "Warmth in the chest, and then I wanted to cry.",
    "I have been tired for a year and calling it lazy.",
    "Nothing much, honestly. I liked the bell.",
    "It was easier to feel sad than ashamed. The sadness moved.",
    "Being heard matters more to me than being right. That surprised me.",
    "My chest felt wide for a moment.",
    "I'm tired of being so strict with myself.",
)


def stage_demo(database: Database, presence: Presence, clock: Clock) -> Chore:
    """Returns the chore that makes the live room's phones answer."""
    _finished_workshop(database, clock() - 7 * DAY_MS, people=9)
    _finished_workshop(database, clock() - DAY_MS, people=len(_REFLECTIONS))
    rooms, submissions = Rooms(database, clock), Submissions(database, clock)
    live = _open_sample(rooms, "Sample: a live room with simulated phones")
    for person in range(len(_REFLECTIONS)):
        presence.arrive(f"simulated-{person}", live.plan.id, f"simulated-{person}")
    answered: dict[int, int] = {}

    def answer_a_little() -> None:
        with suppress(Refusal):  # The room may have been ended or deleted.
            room = rooms.get(live.plan.id).at(clock())
            for step in room.questions_that_are("open"):
                if (person := answered.get(step, 0)) < len(_REFLECTIONS):
                    answered[step] = person + 1
                    submissions.submit(_answer(room, step, person))

    return answer_a_little


def _finished_workshop(database: Database, now: int, people: int) -> None:
    rooms, submissions = Rooms(database, lambda: now), Submissions(database, lambda: now)
    room = _open_sample(rooms, "Sample: a finished workshop")
    unhurried = random.Random(people)
    rooms.command(room.plan.id, Start())
    for number, step in enumerate(room.steps):
        room = rooms.command(room.plan.id, Goto(step=number))
        for person in range(people if step.is_question else 0):
            submissions.submit(_answer(room, number, person))
        now += round(step.planned(room.plan.pace) * unhurried.uniform(0.95, 1.4))
    rooms.command(room.plan.id, End())
    Attendance(database, {room.plan.id: people}).save()
    Notes(database).save(
        room.plan.id, "private", "These answers are made up. Try grouping, starring or exporting them."
    )


def _open_sample(rooms: Rooms, title: str) -> Room:
    source = practices()["need-beneath-the-mistake"]
    return rooms.open(
        FIRST_FACILITATOR, replace(source, script=replace(source.script, title=title)), RoomChoices(script=source.id)
    )


def _answer(room: Room, step: int, person: int) -> Answer:
    chance = random.Random(f"{step} {person}")
    options = len(room.steps[step].choices)
    share = "group" if person % 3 else "facilitator"
    content = (
        {"choice": int(chance.triangular(0, options, 1))} if options else {"text": _REFLECTIONS[person], "share": share}
    )
    return Answer.model_validate(
        {"pass": room.plan.room_pass, "step": step, "receipt": chance.randbytes(16).hex(), **content}
    )
