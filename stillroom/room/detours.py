"""Leaving the script for steps added live, and coming back to the same place."""

from dataclasses import replace

from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.room.state import Detour, Room
from stillroom.script.built_in import practices
from stillroom.script.steps import Step

GROUNDING = tuple(replace(step, section="Grounding") for step in practices()["feet-on-the-floor"].script.steps)


def ground(room: Room, now: int) -> Room:
    """The grounding steps are added once, and used again after that."""
    if GROUNDING[0] not in room.progress.added:
        room = _add(room, GROUNDING)
    first = room.steps.index(GROUNDING[0], len(room.plan.steps))
    if room.detour and room.detour.first == first:
        raise Refusal("not_now", "The room is already grounding.")
    return _leave(room.changed(dimmed=False), first, first + len(GROUNDING) - 1, now)


def ask(room: Room, text: str, options: list[str], now: int) -> Room:
    question = Step("poll" if options else "reflect", text.strip(), section="Unplanned", options=tuple(options))
    return _leave(_add(room, (question,)), len(room.steps), len(room.steps), now)


def come_back(room: Room, now: int) -> Room:
    """With as much time left in the step as there was on leaving it."""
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
        raise Refusal("too_large", "A room can have up to 100 steps added to it.")
    return room.changed(added=room.progress.added + steps)


def _leave(room: Room, first: int, last: int, now: int) -> Room:
    progress = room.progress
    detour = Detour(first=first, last=last, left=progress.anchor, left_at=progress.held_at or now, was=progress.state)
    return room.changed(detours=(*progress.detours, detour), blanked=False).moved_to(first, now)
