"""Leaving the script for steps added live, and coming back to the same place."""

from dataclasses import replace
from typing import Literal, Self, final

from pydantic import Field, model_validator

from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.room.commands.base import BaseCommand, Context
from stillroom.room.state import GROUNDING_SECTION, Detour, Room
from stillroom.script.kinds import Poll, Reflect, Step
from stillroom.validation import Phrase, ShortText


@final
class Ground(BaseCommand):
    do: Literal["ground"] = "ground"

    def rule(self, room: Room, context: Context) -> Room:
        if room.is_grounding:
            raise Refusal("not_now", "The room is already grounding.")
        if not room.grounding_steps:  # They are added once, and used again after that.
            room = _add(room, tuple(replace(step, section=GROUNDING_SECTION) for step in context.grounding))
        return _leave(room.changed(dimmed=False), room.grounding_steps[0], room.grounding_steps[-1], context.now)


@final
class Ask(BaseCommand):
    do: Literal["ask"] = "ask"
    text: ShortText
    options: list[Phrase] = Field(default=[], max_length=bounds.LIVE_POLL_OPTIONS)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.text.strip() or len(self.options) == 1:
            raise ValueError("A question needs some words, and a poll two or more options")
        return self

    def rule(self, room: Room, context: Context) -> Room:
        text, options = self.text.strip(), tuple(self.options)
        question: Step = Poll(text, options=options) if options else Reflect(text)
        room = _add(room, (replace(question, section="Unplanned"),))
        return _leave(room, len(room.steps) - 1, len(room.steps) - 1, context.now)


@final
class Return(BaseCommand):
    do: Literal["return"] = "return"

    def rule(self, room: Room, context: Context) -> Room:
        return come_back(room, context.now)


def come_back(room: Room, now: int) -> Room:
    """Leave the detour, with as much time left in the step as there was on leaving it."""
    detour = room.detour
    if detour is None:
        raise Refusal("not_now", "The room is already in its script.")
    anchor = detour.left and replace(detour.left, starts=detour.left.starts + now - detour.left_at)
    held_at = now if detour.was == "held" else None
    return room.changed(
        state=detour.was, anchor=anchor, held_at=held_at, detours=room.progress.detours[:-1], showing=None
    )


def _add(room: Room, steps: tuple[Step, ...]) -> Room:
    if len(room.progress.added) + len(steps) > bounds.ADDED_STEPS:
        raise Refusal("too_large", f"A room can have up to {bounds.ADDED_STEPS} steps added to it.")
    return room.changed(added=room.progress.added + steps)


def _leave(room: Room, first: int, last: int, now: int) -> Room:
    progress = room.progress
    detour = Detour(first=first, last=last, left=progress.anchor, left_at=progress.held_at or now, was=progress.state)
    return room.changed(detours=(*progress.detours, detour), blanked=False).moved_to(first, now)
