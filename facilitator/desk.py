"""All that the facilitator's side works with."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from flask import current_app
from werkzeug.local import LocalProxy

from facilitator.counts import Counts
from stillroom.clock import Clock
from stillroom.commands import Command
from stillroom.refusal import Refusal
from stillroom.room import Room
from stillroom.rules import apply
from stillroom.screens import Screens
from stillroom.settings import Settings
from stillroom.store.answers import Answers
from stillroom.store.check_ins import CheckIns
from stillroom.store.curation import Curation
from stillroom.store.facilitators import Facilitators
from stillroom.store.remotes import Remotes
from stillroom.store.rooms import Rooms
from stillroom.store.scripts import Scripts


@dataclass(frozen=True, kw_only=True)
class Desk:
    settings: Settings
    clock: Clock
    screens: Screens
    facilitators: Facilitators
    scripts_of: Callable[[str], Scripts]
    rooms: Rooms
    answers: Answers
    curation: Curation
    check_ins: CheckIns
    remotes: Remotes
    counts: Counts

    def room(self, room_id: str) -> Room:
        """The room as it stands now."""
        return self.rooms.get(room_id).at(self.clock())

    def lead(self, room_id: str, command: Command) -> dict[str, Any]:
        """Save a command's result, then tell every screen."""
        room = self.rooms.command(room_id, command)
        if room.plan.rehearsal and room.progress.state == "ended":
            self.rooms.delete(room_id)
        return self.screens.broadcast(room)

    def stop_showing(self, room_id: str, card_id: str | None = None) -> None:
        """Take down whatever the group is being shown, or only that card."""
        showing = self.room(room_id).progress.showing
        if showing and card_id in (None, showing.card):
            self.lead(room_id, Command(do="show", on=False))

    def delete(self, room_id: str) -> None:
        """Screens that are still in the room see it end."""
        room = self.room(room_id)
        self.rooms.delete(room_id)
        if room.progress.state != "ended":
            self.screens.broadcast(apply(room, Command(do="end"), self.clock(), {}))

    def delete_expired(self) -> None:
        for room_id in self.rooms.expired():
            with suppress(Refusal):  # Another process got there first, or the disk is full and it must wait.
                self.delete(room_id)


desk = cast(Desk, LocalProxy(lambda: current_app.extensions["desk"]))
