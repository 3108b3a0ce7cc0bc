"""The base class of every command, and the checks that several share."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.progress import Anchor, Showing, State
from stillroom.room.state import Room
from stillroom.script.kinds import Step
from stillroom.validation import Index, Message

_NOT_NOW = {
    "lobby": _("That cannot be done now: the room has not started."),
    "running": _("That cannot be done now: the room is running."),
    "held": _("That cannot be done now: the room is on hold."),
    "finished": _("That cannot be done now: the room has finished its script."),
}


@dataclass(frozen=True)
class Context:
    """What a command's rule may know besides the room itself. The defaults suit a room with no answers."""

    now: int
    grounding: tuple[Step, ...] = ()
    count_waiting: Callable[[], Mapping[int, int]] = dict  # Answers in the box, by step.
    fetch_showing: Callable[[Room, int, str | None], Showing | None] = lambda _room, _step, _card: None
    shared_cards: Callable[[int], list[str]] = lambda _step: []


class BaseCommand(Message):
    revision: Index | None = None

    def apply(self, room: Room, context: Context) -> Room:
        """Return the room's next revision, or raise a Refusal if the command is not allowed now."""
        room = room.at(context.now)
        if room.progress.state == "ended":
            raise Refusal("room_ended", _("This room has ended."))
        if self.is_stale(room):
            raise Refusal("stale", _("The room moved on before that arrived, so nothing was changed."))
        return replace(self.rule(room, context), revision=room.revision + 1)

    def is_stale(self, room: Room) -> bool:
        return self.revision not in (None, room.revision)

    @abstractmethod
    def rule(self, room: Room, context: Context) -> Room:
        """Return the room as this command changes it. The room given is up to date and has not ended."""


def require_state(room: Room, *states: State) -> None:
    if room.progress.state not in states:
        raise Refusal("not_now", _NOT_NOW[room.progress.state])


def current_anchor(room: Room) -> Anchor:
    require_state(room, "running", "held")
    assert room.progress.anchor
    return room.progress.anchor


def existing_step(room: Room, step: int) -> int:
    if step >= len(room.steps):
        raise Refusal(
            "bad_request", _("This room's steps run from 0 to %(last)s.", last=len(room.steps) - 1), field="step"
        )
    return step
