"""All that the participant's side is handed, and who gets in."""

from dataclasses import dataclass
from hmac import compare_digest
from typing import cast

from flask import current_app, request
from werkzeug.local import LocalProxy

from participant.guesses import Guesses
from stillroom.clock import Clock
from stillroom.codes import tidy_code
from stillroom.presence import Presence
from stillroom.refusal import Refusal
from stillroom.room import Room
from stillroom.screens import Screens
from stillroom.settings import Settings
from stillroom.store.directory import Directory
from stillroom.store.letter_slot import LetterSlot


@dataclass(frozen=True)
class Door:
    settings: Settings
    screens: Screens
    directory: Directory
    letter_slot: LetterSlot
    presence: Presence
    clock: Clock
    guesses: Guesses

    def find(self, typed_code: str, room_pass: str | None = None) -> Room:
        """Past the limit even a right code is refused, or guessing could go on. The pass still works."""
        room = self.directory.by_code(tidy_code(typed_code))
        if room and holds_pass(room, room_pass):
            return room
        if not self.guesses.allow(request.remote_addr or "", wrong=room is None):
            raise Refusal(
                "too_many_codes",
                "This network has tried 300 wrong codes in a minute. Wait a minute and try again.",
            )
        if room is None:
            raise Refusal("wrong_code", "No room has that code. Check it and try again.")
        return room

    def admit(self, typed_code: str, room_pass: str | None = None) -> Room:
        """Those who were in a room may always come back: when it is locked, and after it ends."""
        room = self.find(typed_code, room_pass)
        if holds_pass(room, room_pass):
            return room
        if room.progress.state == "ended":
            raise Refusal("room_ended", "This room has ended.")
        if room.progress.locked:
            raise Refusal("room_locked", "The facilitator has closed this room to newcomers.")
        return room


def holds_pass(room: Room, room_pass: str | None) -> bool:
    return compare_digest(room.plan.room_pass.encode(), (room_pass or "").encode())


door = cast(Door, LocalProxy(lambda: current_app.extensions["door"]))
