"""Commands that keep a class on time: skip a part, or make one longer or shorter."""

from dataclasses import replace
from typing import Literal, final

from pydantic import Field

from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.room.commands.base import BaseCommand, Context, current_anchor, require_state
from stillroom.room.state import Room
from stillroom.validation import Index

_SHORTEST_MS = 5_000
_SHORTEST_TIME_BOX_MS = 60_000


class _OfAPart(BaseCommand):
    step: Index  # Any step of the part.

    def section(self, room: Room) -> range:
        require_state(room, "lobby", "running", "held")
        if self.step >= len(room.setup.steps):
            raise Refusal("bad_request", f"step: The script's steps run from 0 to {len(room.setup.steps) - 1}.")
        if room.detour:
            raise Refusal("not_now", "Return to the script first.")
        return room.section_of(self.step)


@final
class Skip(_OfAPart):
    do: Literal["skip"] = "skip"
    on: bool = True

    def rule(self, room: Room, context: Context) -> Room:
        section = self.section(room)
        if self.on and (room.step or 0) >= section.stop:
            raise Refusal("not_now", "That part is already over.")
        room = with_section(room, self.step, skipped=self.on)
        if room.step_after(-1) is None:
            raise Refusal("not_now", "That would leave no part to lead.")
        if self.on and room.step in section:
            return room.moved_to(room.step_after(self.step), context.now)
        return room


@final
class Adjust(_OfAPart):
    """Make a part longer or shorter.

    The time goes to the current activity or break, else to the part's later ones, else to its silences and turns.
    """

    do: Literal["adjust"] = "adjust"
    seconds: float = Field(ge=-bounds.EXTEND_SECONDS, le=bounds.EXTEND_SECONDS)

    def rule(self, room: Room, context: Context) -> Room:
        section, more = self.section(room), round(self.seconds * 1000)
        current = -1 if room.step is None else room.step
        ahead = {step: length for step in section if step > current and (length := _stretchable(room, step))}
        is_here = current in section and next(room.schedule()).part.stretches
        if is_here and (room.steps[current].is_time_box or not ahead):
            return with_time_added(room, more, context.now)
        ahead = {step: length for step, length in ahead.items() if room.steps[step].is_time_box} or ahead
        stretched, whole = dict(room.progress.stretched), sum(ahead.values())
        for step, length in ahead.items():
            shortest = _SHORTEST_TIME_BOX_MS if room.steps[step].is_time_box else _SHORTEST_MS
            floor = min(length, shortest * sum(part.stretches for part in room.parts_of(step)))
            if change := max(round(more * length / whole), floor - length):
                stretched[step] = stretched.get(step, 0) + change
        if stretched == room.progress.stretched:
            raise Refusal("not_now", f"That part has no time left to {'take off' if more < 0 else 'add to'}.")
        return room.changed(stretched=stretched)


def with_section(room: Room, step: int, *, skipped: bool) -> Room:
    first = room.section_of(step).start
    others = set(room.progress.skipped) - {first}
    return room.changed(skipped=tuple(sorted(others | {first} if skipped else others)))


def with_time_added(room: Room, more: int, now: int) -> Room:
    """Add `more` milliseconds to the current countdown, or take them off if negative.

    A countdown that has run out gets its extra time from now, and none is cut to end before now.
    """
    anchor, ends = current_anchor(room), next(room.schedule()).ends
    if ends is None:
        raise Refusal("not_now", "This step has no length to add to. It lasts until Next.")
    now = room.progress.held_at or now
    if more < 0 and ends <= now:
        raise Refusal("not_now", "Its time is already up.")
    return room.changed(anchor=replace(anchor, extra=anchor.extra + max(now, max(now, ends) + more) - ends))


def _stretchable(room: Room, step: int) -> int:
    return sum(part.length or 0 for part in room.parts_of(step) if part.stretches)
