"""What each command does to a room: (room, command, now) -> room."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from stillroom.refusal import Refusal
from stillroom.room import detours
from stillroom.room.commands import Command
from stillroom.room.state import Anchor, Room, State

_BECAUSE_THE_ROOM = {
    "lobby": "has not started",
    "running": "is running",
    "held": "is on hold",
    "finished": "has finished its script",
}


def apply(room: Room, command: Command, now: int, box_counts: Mapping[int, int]) -> Room:
    """Carry out a command or raise its Refusal. `box_counts` is how many answers wait at each step."""
    room = room.at(now)
    if room.progress.state == "ended":
        raise Refusal("room_ended", "This room has ended.")
    if _is_stale(room, command):
        raise Refusal("stale", "The room moved on before that arrived, so nothing was changed.")
    return replace(_carry_out(room, command, now, box_counts), revision=room.revision + 1)


def _is_stale(room: Room, command: Command) -> bool:
    # The clock moves a room without a new revision, so Next and Back also say where they started.
    moved = command.do in ("next", "back") and command.seen not in (None, room.step)
    return moved or command.revision not in (None, room.revision)


def _carry_out(room: Room, command: Command, now: int, box_counts: Mapping[int, int]) -> Room:
    match command.do:
        case "start":
            _require(room, "lobby")
            return room.moved_to(0, now)
        case "next":
            return _next(room, now)
        case "back":
            return _back(room, now)
        case "goto":
            return _goto(room, command.step, now)
        case "hold":
            _require(room, "running")
            return room.changed(state="held", held_at=now)
        case "resume":
            return _resume(room, now)
        case "extend":
            return _extend(room, round(command.seconds * 1000), now)
        case "close":
            if room.question_state(_existing(room, command.step)) != "open":
                raise Refusal("not_open", "That step is not an open question.")
            return _close(room, [command.step], box_counts, erase=command.erase)
        case "end":
            room = _close(room, room.questions_that_are("open"), box_counts, erase=command.erase)
            return room.changed(state="ended", anchor=None, held_at=None, detours=(), showing=None, dimmed=False)
        case "ground":
            return detours.ground(room, now)
        case "ask":
            return detours.ask(room, command.text, command.options, now)
        case "return":
            return detours.come_back(room, now)
        case "ring":
            return room.changed(rung_at=now)
        case "show":
            # The store, which alone can read answers, puts up the new one.
            return _make_way(room, now) if command.on else room.changed(showing=None)
        case "lock":
            return room.changed(locked=command.on)
        case "dim":
            return room.changed(dimmed=command.on)
        case "blank":
            return room.changed(blanked=command.on)
        case "check_ins":
            return room.changed(check_ins=command.on)
        case "help_contact":
            return room.changed(help_contact=command.text.strip())
        case _:
            assert_never(command.do)


def _require(room: Room, *states: State) -> None:
    if room.progress.state not in states:
        raise Refusal("not_now", f"That cannot be done now: the room {_BECAUSE_THE_ROOM[room.progress.state]}.")


def _anchor(room: Room) -> Anchor:
    _require(room, "running", "held")
    assert room.progress.anchor
    return room.progress.anchor


def _existing(room: Room, step: int) -> int:
    if step >= len(room.steps):
        raise Refusal("bad_request", f"step: This room's steps run from 0 to {len(room.steps) - 1}.")
    return step


def _next(room: Room, now: int) -> Room:
    following = room.step_after(_anchor(room).step)
    return detours.come_back(room, now) if following is None and room.detour else room.moved_to(following, now)


def _back(room: Room, now: int) -> Room:
    """Back skips bells: one would ring again and then carry the room forward."""
    current = len(room.plan.steps) if room.progress.state == "finished" else _anchor(room).step
    for step in reversed(range(room.detour.first if room.detour else 0, current)):
        if room.steps[step].kind != "bell":
            return room.moved_to(step, now)
    if room.detour:
        return detours.come_back(room, now)
    raise Refusal("not_now", "There is no earlier step to go back to.")


def _goto(room: Room, step: int, now: int) -> Room:
    _require(room, "running", "held", "finished")
    if _existing(room, step) >= len(room.plan.steps):
        raise Refusal("bad_request", "step: That step was added live, and is not part of the script.")
    return room.changed(detours=()).moved_to(step, now)


def _make_way(room: Room, now: int) -> Room:
    """A script that would move on, or ring, behind what is being shown is held."""
    moves_on = room.progress.state == "running" and len(list(room.schedule())) > 1
    return (room.changed(state="held", held_at=now) if moves_on else room).changed(blanked=False)


def _resume(room: Room, now: int) -> Room:
    _require(room, "held")
    anchor = _anchor(room)
    assert room.progress.held_at is not None
    starts = anchor.starts + now - room.progress.held_at
    return room.changed(state="running", held_at=None, showing=None, anchor=replace(anchor, starts=starts))


def _extend(room: Room, length: int, now: int) -> Room:
    anchor = _anchor(room)
    ends = next(room.schedule()).ends
    if ends is None:
        raise Refusal("not_now", "This step has no length to add to. It lasts until Next.")
    # A silence that has already run out gets its extra time from now.
    overrun = max(0, (room.progress.held_at or now) - ends)
    return room.changed(anchor=replace(anchor, extra=anchor.extra + overrun + length))


def _close(room: Room, steps: list[int], box_counts: Mapping[int, int], *, erase: bool) -> Room:
    minimum = room.plan.minimum
    too_few = [step for step in steps if 0 < box_counts.get(step, 0) < minimum]
    if too_few and not erase:
        raise Refusal(
            "below_minimum",
            f"Fewer than {minimum} people have answered. Wait for more, or erase those answers unread.",
            steps=too_few,
        )
    closed = {step: "erased" if step in too_few else "released" for step in steps}
    return room.changed(questions={**room.progress.questions, **closed})
