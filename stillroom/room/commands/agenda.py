"""Commands that keep a class on time: skip a part, or make one longer or shorter."""

from dataclasses import replace
from typing import Literal, final

from pydantic import Field

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands.base import BaseCommand, Context, current_anchor, require_state
from stillroom.room.progress import Anchor
from stillroom.room.state import Room
from stillroom.validation import Index

_SHORTEST_MS = 5_000
_SHORTEST_TURN_MS = 30_000
_SHORTEST_TIME_BOX_MS = 60_000


class _OfAPart(BaseCommand):
    step: Index  # Any step of the part.

    def section(self, room: Room) -> range:
        require_state(room, "lobby", "running", "held")
        if self.step >= len(room.setup.steps):
            raise Refusal(
                "bad_request",
                _("The script's steps run from 0 to %(last)s.", last=len(room.setup.steps) - 1),
                field="step",
            )
        if room.detour:
            raise Refusal("not_now", _("Return to the script first."))
        return room.section_of(self.step)


@final
class Skip(_OfAPart):
    """Putting back the part that the room has just been skipped out of returns to the same place in it."""

    do: Literal["skip"] = "skip"
    on: bool = True

    def rule(self, room: Room, context: Context) -> Room:
        left = room.progress.skipped_from
        if not self.on and left and not room.detour and self.step in room.section_of(left.step):
            return _returned_to(with_section(room, left.step, skipped=False), left, context.now)
        section = self.section(room)
        if self.on and (room.step or 0) >= section.stop:
            raise Refusal("not_now", _("That part is already over."))
        room = with_section(room, self.step, skipped=self.on)
        if room.step_after(-1) is None:
            raise Refusal("not_now", _("That would leave no part to lead."))
        if self.on and room.step in section:
            anchor = room.anchor_at(context.now)
            left = replace(anchor, played=context.now - anchor.starts)
            return room.moved_to(room.step_after(self.step), context.now).changed(skipped_from=left)
        return room


@final
class Adjust(_OfAPart):
    """Add or take off time: from the activity or break in hand, else those to come, else silences and turns."""

    do: Literal["adjust"] = "adjust"
    seconds: float = Field(ge=-bounds.EXTEND_SECONDS, le=bounds.EXTEND_SECONDS)

    def rule(self, room: Room, context: Context) -> Room:
        section, more = self.section(room), round(self.seconds * 1000)
        if room.step in section and (behind := room.activity_behind) and behind.ends:
            return room.changed(activity_left=_lengthened(behind.anchor, behind.ends, more, context.now))
        ahead = {step: lengths for step in section if (lengths := _stretches_to_come(room, step))}
        is_here = room.step in section and next(room.schedule()).part.stretches
        if is_here and (room.steps[current_anchor(room).step].is_time_box or not ahead):
            return with_time_added(room, _leaving_a_turn(room, more, context.now), context.now)
        ahead = {step: lengths for step, lengths in ahead.items() if room.steps[step].is_time_box} or ahead
        adjusted, whole = room, sum(map(sum, ahead.values()))
        if is_here and (cut := _from_the_speaker(room, ahead, more, context.now)):
            adjusted, more = with_time_added(room, cut, context.now), more - cut
        for step, lengths in ahead.items():
            length = lengths[0]  # A step's turns are all alike.
            if each := max(round(more * length / whole), min(length, _shortest(room, step)) - length):
                adjusted = _stretched(adjusted, step, each)
        if adjusted is room:
            raise _no_time_left(more)
        return adjusted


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
        raise Refusal("not_now", _("This step has no length to add to. It lasts until Next."))
    return room.changed(anchor=_lengthened(anchor, ends, more, room.progress.held_at or now))


def _lengthened(anchor: Anchor, ends: int, more: int, now: int) -> Anchor:
    if more < 0 and ends <= now:
        raise Refusal("not_now", _("Its time is already up."))
    return replace(anchor, extra=anchor.extra + max(now, max(now, ends) + more) - ends)


def _returned_to(room: Room, left: Anchor, now: int) -> Room:
    room = room.moved_to(left.step, now, going_back=True)
    if room.steps[left.step].keeps_to_the_clock:
        return room
    return room.changed(anchor=replace(left, starts=now - (left.played or 0)))


def _stretches_to_come(room: Room, step: int) -> list[int]:
    """Return the length of each countdown in a step that can be stretched, and has not begun."""
    anchor = room.progress.anchor
    if anchor and step < anchor.step:
        return []
    begun = anchor.part + 1 if anchor and step == anchor.step else 0
    return [part.length or 0 for part in room.parts_of(step)[begun:] if part.stretches]


def _stretched(room: Room, step: int, each: int) -> Room:
    """Change each of a step's countdowns by this much. One that has begun keeps its end."""
    parts, anchor, stretched = room.parts_of(step), room.progress.anchor, room.progress.stretched
    if anchor and anchor.step == step and parts[anchor.part].stretches:
        anchor = replace(anchor, extra=anchor.extra - each)
    more = each * sum(part.stretches for part in parts)
    return room.changed(anchor=anchor, stretched={**stretched, step: stretched.get(step, 0) + more})


def _shortest(room: Room, step: int) -> int:
    if room.steps[step].is_time_box:
        return _SHORTEST_TIME_BOX_MS
    return _SHORTEST_TURN_MS if len(room.parts_of(step)) > 1 else _SHORTEST_MS


def _leaving_a_turn(room: Room, more: int, now: int) -> int:
    """Return as much of `more` as the countdown in hand can take, without ending the last speaker's turn."""
    if more >= 0 or len(room.parts_of(current_anchor(room).step)) == 1:
        return more
    if not (spare := _spare_in_this_turn(room, now)):
        raise _no_time_left(more)
    return max(more, -spare)


def _from_the_speaker(room: Room, ahead: dict[int, list[int]], more: int, now: int) -> int:
    """Return the share of a cut that falls on the turn in hand: none, unless those to come cannot bear it all."""
    whole, turns = sum(map(sum, ahead.values())), ahead.get(current_anchor(room).step)
    if not turns or more >= 0 or whole + more >= _SHORTEST_TURN_MS * sum(map(len, ahead.values())):
        return 0
    return max(round(more * turns[0] / (whole + turns[0])), -_spare_in_this_turn(room, now))


def _spare_in_this_turn(room: Room, now: int) -> int:
    return max((next(room.schedule()).ends or 0) - (room.progress.held_at or now) - _SHORTEST_TURN_MS, 0)


def _no_time_left(more: int) -> Refusal:
    if more < 0:
        return Refusal("not_now", _("That part has no time left to take off."))
    return Refusal("not_now", _("That part has no time left to add to."))
