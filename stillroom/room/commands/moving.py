"""Commands that move through the script, hold its clock, or add time to a step."""

from typing import Literal, final

from pydantic import Field

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands.agenda import with_section, with_time_added
from stillroom.room.commands.base import BaseCommand, Context, current_anchor, existing_step, require_state
from stillroom.room.commands.detours import come_back
from stillroom.room.state import Room
from stillroom.validation import Index


class _OneStep(BaseCommand):
    # The step that the sender saw. A revision is not enough, since the clock moves a room without changing it.
    seen: Index | None = Field(None, alias="from")

    def is_stale(self, room: Room) -> bool:
        return self.seen not in (None, room.step) or super().is_stale(room)


@final
class Start(BaseCommand):
    do: Literal["start"] = "start"

    def rule(self, room: Room, context: Context) -> Room:
        require_state(room, "lobby")
        return room.moved_to(room.step_after(-1), context.now)


@final
class Next(_OneStep):
    do: Literal["next"] = "next"

    def rule(self, room: Room, context: Context) -> Room:
        following = room.step_after(current_anchor(room).step)
        if following is None and room.detour:
            return come_back(room, context.now)
        return room.moved_to(following, context.now)


@final
class Back(_OneStep):
    do: Literal["back"] = "back"

    def rule(self, room: Room, context: Context) -> Room:
        current = len(room.setup.steps) if room.progress.state == "finished" else current_anchor(room).step
        for step in reversed(range(room.detour.first if room.detour else 0, current)):
            if not room.steps[step].skipped_going_back and step not in room.skipped_steps:
                return room.moved_to(step, context.now, going_back=True)
        if room.detour:
            return come_back(room, context.now)
        raise Refusal("not_now", _("There is no earlier step to go back to."))


@final
class Goto(BaseCommand):
    do: Literal["goto"] = "goto"
    step: Index

    def rule(self, room: Room, context: Context) -> Room:
        require_state(room, "running", "held", "finished")
        if existing_step(room, self.step) >= len(room.setup.steps):
            raise Refusal("bad_request", _("That step was added live, and is not part of the script."), field="step")
        return with_section(room.changed(detours=()), self.step, skipped=False).moved_to(self.step, context.now)


@final
class Hold(BaseCommand):
    do: Literal["hold"] = "hold"

    def rule(self, room: Room, context: Context) -> Room:
        require_state(room, "running")
        return room.changed(state="held", held_at=context.now)


@final
class Resume(BaseCommand):
    do: Literal["resume"] = "resume"

    def rule(self, room: Room, context: Context) -> Room:
        require_state(room, "held")
        return room.resumed(context.now).changed(turning=room.progress.turning if room.detour else None)


@final
class Extend(BaseCommand):
    do: Literal["extend"] = "extend"
    seconds: float = Field(default=30, gt=0, le=bounds.EXTEND_SECONDS)
    during: Index | None = None  # The step to extend. Unlike a revision, it lets several quick presses all count.

    def is_stale(self, room: Room) -> bool:
        return self.during not in (None, room.step) or super().is_stale(room)

    def rule(self, room: Room, context: Context) -> Room:
        return with_time_added(room, round(self.seconds * 1000), context.now)
