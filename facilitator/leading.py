"""Leading a room: apply a command, save the result, and tell every screen."""

from contextlib import suppress
from dataclasses import dataclass

from stillroom.jobs.turns import in_turns
from stillroom.refusal import Refusal
from stillroom.room.commands import Command
from stillroom.room.commands.base import Context
from stillroom.room.commands.questions import End, Show
from stillroom.room.snapshot import Snapshot, console_snapshot_of
from stillroom.room.state import Room
from stillroom.script.built_in import grounding_steps
from stillroom.server.sockets.screens import Screens
from stillroom.settings import Clock
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.rooms import Rooms


@dataclass(frozen=True)
class Leading:
    rooms: Rooms
    screens: Screens
    media: MediaFiles
    clock: Clock

    def snapshot(self, room_id: str) -> Snapshot:
        return console_snapshot_of(self.rooms.get(room_id), self.clock())

    def lead(self, room_id: str, command: Command) -> Snapshot:
        room = apply_and_save(self.rooms, room_id, command, self.clock)
        snapshot = self.screens.broadcast(room)  # First, since the console of a room that has gone is cut off.
        if room.setup.rehearsal and room.progress.state == "ended":
            self.delete(room_id)
        return snapshot

    def stop_showing(self, room_id: str, card_id: str | None = None) -> None:
        """Stop showing the group anything, or with `card_id`, only something that may contain that card."""
        showing = self.rooms.get(room_id).progress.showing
        if showing and (showing.words or card_id in (None, showing.card)):
            with self.rooms.locked(room_id) as locked:
                locked.save(locked.room.with_showing_withdrawn(self.clock()))
            self.screens.broadcast(locked.room)

    def redraw_cloud(self, room_id: str, step: int) -> None:
        """Show that question's words afresh, if the group is looking at them."""
        showing = self.rooms.get(room_id).progress.showing
        if showing and showing.step == step:
            try:
                self.lead(room_id, Show(step=step))
            except Refusal:  # No words are left.
                self.stop_showing(room_id)

    def delete(self, *room_ids: str, by_hand: bool = False) -> None:
        """Delete rooms for good. Screens that are still in them see them end."""
        for room in self.rooms.delete(*room_ids, by_hand=by_hand):
            self.screens.broadcast(End().apply(room, Context(self.clock())))
        self.media.sweep()

    def delete_expired(self) -> None:
        with suppress(Refusal):  # The disk is full, so try again later.
            for expired in in_turns(iter(self.rooms.expired, [])):
                self.delete(*expired)


def apply_and_save(rooms: Rooms, room_id: str, command: Command, clock: Clock) -> Room:
    """Return the room's next revision, once it is saved. The clock is read after the room is locked."""
    with rooms.locked(room_id) as locked:
        context = Context(
            now=clock(),
            grounding=grounding_steps(),
            count_waiting=locked.count_waiting,
            fetch_showing=locked.for_the_group,
            shared_cards=locked.shared_cards,
        )
        locked.save(command.apply(locked.room, context))
    return locked.room
