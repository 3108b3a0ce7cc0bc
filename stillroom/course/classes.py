"""A course, with the classes that have been led and those still to come."""

from dataclasses import dataclass, replace
from typing import Self

from stillroom.room.setup import RoomSetup
from stillroom.room.state import Room


@dataclass(frozen=True)
class LedClass:
    opened_at: int
    room_id: str
    script_id: str
    was_planned: bool = True


@dataclass(frozen=True)
class Classes:
    """A course's classes, led and to come. Led ones are listed here too, since their rooms may be deleted."""

    led: tuple[LedClass, ...] = ()
    to_come: tuple[str, ...] = ()

    def with_room(self, setup: RoomSetup) -> Self:
        to_come = list(self.to_come)
        if setup.script_id in to_come:
            to_come.remove(setup.script_id)
        this = LedClass(setup.opened_at, setup.id, setup.script_id, was_planned=setup.script_id in self.to_come)
        led = sorted([*self.led, this], key=lambda one: one.opened_at)
        return replace(self, led=tuple(led), to_come=tuple(to_come))

    def without_room(self, room_id: str) -> Self:
        """Return the classes once a room has been moved out. If it was the latest, its class is to come again."""
        to_come = self.to_come
        if self.is_latest(room_id) and self.led[-1].was_planned:
            to_come = (self.led[-1].script_id, *to_come)
        return replace(self, led=tuple(one for one in self.led if one.room_id != room_id), to_come=to_come)

    def is_latest(self, room_id: str) -> bool:
        return bool(self.led) and self.led[-1].room_id == room_id

    @property
    def scripts(self) -> tuple[str, ...]:
        return (*(one.script_id for one in self.led), *self.to_come)

    @property
    def are_over(self) -> bool:
        return bool(self.led) and not self.to_come


@dataclass(frozen=True)
class Course:
    id: str
    name: str
    code: str
    classes: Classes


def has_moved_on(room: Room, current: Room) -> bool:
    """Return whether the people in `room` belong in `current`, to which their course's code now leads.

    An older room may just have been left open, so it counts only if this one never started, or it has been led since.
    """
    is_newer = current.setup.opened_at > room.setup.opened_at
    return is_newer or not room.has_started or current.progress.spent_until > room.progress.spent_until
