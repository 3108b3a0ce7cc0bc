"""Commands that leave the script for grounding or an unplanned question, and return to the same place."""

from dataclasses import replace
from typing import Literal, Self, final

from pydantic import Field, model_validator

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands.base import BaseCommand, Context
from stillroom.room.progress import Detour
from stillroom.room.state import GROUNDING, UNPLANNED, Room
from stillroom.script.kinds import Poll, Reflect, Step
from stillroom.validation import Phrase, ShortText


@final
class Ground(BaseCommand):
    do: Literal["ground"] = "ground"

    def rule(self, room: Room, context: Context) -> Room:
        if room.is_grounding:
            raise Refusal("not_now", _("The room is already grounding."))
        if not room.grounding_steps:  # The steps are added the first time, and reused after that.
            steps = (replace(step, section=GROUNDING.id) for step in context.grounding)
            room = room.changed(added=(*room.progress.added, *steps))
        return _leave(room.changed(dimmed=False), room.grounding_steps[0], room.grounding_steps[-1], context.now)


@final
class Ask(BaseCommand):
    do: Literal["ask"] = "ask"
    text: ShortText
    options: list[Phrase] = Field(default=[], max_length=bounds.LIVE_POLL_OPTIONS)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.text.strip() or len(self.options) == 1:
            raise ValueError(_("A question needs some words, and a poll two or more options."))
        return self

    def rule(self, room: Room, context: Context) -> Room:
        if sum(step.is_question for step in room.progress.added) >= bounds.ADDED_QUESTIONS:
            raise Refusal(
                "too_large", _("A room can have up to %(limit)s questions added to it.", limit=bounds.ADDED_QUESTIONS)
            )
        text, options = self.text.strip(), tuple(self.options)
        question: Step = Poll(text, options=options) if options else Reflect(text)
        room = room.changed(added=(*room.progress.added, replace(question, section=UNPLANNED.id)))
        asked = len(room.steps) - 1
        if room.detour and not room.is_grounding:  # It takes the last one's place, so that one Next returns from all.
            detours = (*room.progress.detours[:-1], replace(room.detour, first=asked, last=asked))
            return room.changed(detours=detours).with_wall(blanked=False).moved_to(asked, context.now)
        return _leave(room, asked, asked, context.now)


@final
class Return(BaseCommand):
    do: Literal["return"] = "return"
    to_script: bool = False  # Also leave any detours that this one interrupted.

    def rule(self, room: Room, context: Context) -> Room:
        if self.to_script:
            room = room.changed(detours=room.progress.detours[:1])
        return come_back(room, context.now)


def come_back(room: Room, now: int) -> Room:
    """Leave the detour, with as much time left in the step as there was. Only a break runs on meanwhile."""
    detour = room.detour
    if detour is None:
        raise Refusal("not_now", _("The room is already in its script."))
    if anchor := detour.left:
        has_run_on = room.steps[anchor.step].keeps_to_the_clock and detour.was != "held"
        played = (now if has_run_on else detour.left_at) - anchor.starts
        anchor = replace(anchor, starts=now - played, played=played)
    held_at = now if detour.was == "held" else None
    room = room.changed(state=detour.was, anchor=anchor, held_at=held_at, held_to_show=detour.held_to_show)
    return room.changed(detours=room.progress.detours[:-1]).without_showing(now)


def _leave(room: Room, first: int, last: int, now: int) -> Room:
    progress = room.progress
    detour = Detour(
        first=first,
        last=last,
        left=progress.anchor,
        left_at=progress.held_at or now,
        was=progress.state,
        held_to_show=progress.held_to_show,
    )
    return room.changed(detours=(*progress.detours, detour)).with_wall(blanked=False).moved_to(first, now)
