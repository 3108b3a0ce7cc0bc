"""Opening, reading, changing and deleting rooms."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, delete, insert, select

from stillroom.codes import new_id, new_secret
from stillroom.course.baselines import Baselines, askings_in
from stillroom.course.take_home import Practice
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.progress import Showing
from stillroom.room.setup import DAY_MS, RoomChoices, RoomSetup
from stillroom.room.state import Room
from stillroom.script.built_in import LibraryScript
from stillroom.script.pace import Pace
from stillroom.script.summary import language_of
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.changes import Changes
from stillroom.store.database.rows.courses import (
    after_its_other_rooms,
    note_as_led,
    owned_course,
    take_back_if_a_false_start,
    unused_code,
)
from stillroom.store.database.rows.pictures import hold_for_room
from stillroom.store.database.rows.rooms import (
    ROOM_ROWS,
    delete_rooms,
    find_room,
    mark_review_changed,
    new_row,
    room_from_row,
    save_room,
)
from stillroom.store.database.rows.take_home import copy_to_room
from stillroom.store.database.tables import check_ins, remotes, rooms
from stillroom.store.teacher import box
from stillroom.store.teacher.askings import askings_so_far

_MOST_DELETED_AT_ONCE = 25  # More would hold up a live room.


class Rooms:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def open(
        self, owner: str, source: LibraryScript, chosen: RoomChoices, take_home: Sequence[Practice] | None = None
    ) -> Room:
        if faults := source.script.faults:
            line, fault = str(faults[0].line), faults[0].message
            raise Refusal(
                "bad_script", _("This script cannot be led yet. Line %(line)s: %(fault)s", line=line, fault=fault)
            )
        days_kept = 1 if chosen.rehearsal else chosen.delete_after_days
        has_scales = any(step.kind == "scale" for step in source.script.steps)
        past = askings_so_far(self._database, chosen.course) if has_scales and not chosen.rehearsal else []
        with self._database.writing(exclusive=True) as connection:
            course = None if chosen.course is None else owned_course(connection, owner, chosen.course)
            now = after_its_other_rooms(connection, course.id, self._clock()) if course else self._clock()
            room_id = new_id()
            course_id = course.id if course and not chosen.rehearsal else None
            here = askings_in(source.script.steps, room_id, now)
            setup = RoomSetup(
                id=room_id,
                code=unused_code(connection),
                room_pass=new_secret(),
                script_id=source.id,
                title=source.script.title,
                credit=source.script.credit,
                language=language_of(source.script),
                steps=source.script.steps,
                is_class=source.script.is_class,
                screens=chosen.screens,
                pace=Pace(chosen.pace, chosen.words_a_minute),
                minimum=1 if chosen.rehearsal else chosen.minimum or source.default_minimum,
                opened_at=now,
                expires_at=now + days_kept * DAY_MS if days_kept else None,
                rehearsal=chosen.rehearsal,
                baselines=Baselines(past, here, chosen.same_as_before).by_step,
            )
            room = Room(setup).changed(check_ins=chosen.check_ins, help_contact=chosen.help_contact.strip())
            connection.execute(insert(rooms).values(owner=owner, course_id=course_id, **new_row(room)))
            hold_for_room(connection, owner, room_id, source.script.pictures)
            if take_home is not None:
                copy_to_room(connection, owner, setup, take_home)
        return room

    def get(self, room_id: str) -> Room:
        """Return the room as it stands now."""
        with self._database.reading() as connection:
            return existing_room(connection, room_id).at(self._clock())

    def owner_of(self, room_id: str) -> str | None:
        with self._database.reading() as connection:
            owner: str | None = connection.scalar(select(rooms.c.owner).where(rooms.c.id == room_id))
        return owner

    def delete(self, *room_ids: str, by_hand: bool = False) -> list[Room]:
        """Delete rooms and all their answers. Return those that had not ended, since their screens must be told."""
        these = rooms.c.id.in_(room_ids)
        with self._database.writing(removing=True) as connection:
            # Rooms are locked before their course, as when one starts.
            live = connection.execute(ROOM_ROWS.where(these, ~rooms.c.ended).with_for_update()).all()
            for room_id in room_ids if by_hand else ():
                take_back_if_a_false_start(connection, room_id)
            delete_rooms(connection, room_ids)
            self._database.scrub_afterward(connection, *room_ids)
        return list(map(room_from_row, live))

    def expired(self) -> list[str]:
        overdue = select(rooms.c.id).where(rooms.c.expires_at <= self._clock()).limit(_MOST_DELETED_AT_ONCE)
        with self._database.reading() as connection:
            return list(connection.scalars(overdue))

    @contextmanager
    def locked(self, room_id: str) -> Iterator["LockedRoom"]:
        """Yield a room locked in one transaction, so that no answer can arrive between counting and release."""
        with self._database.writing(room_id) as connection:
            locked = LockedRoom(connection, existing_room(connection, room_id, lock=True))
            yield locked
            if locked.removed_anything:
                self._database.scrub_afterward(connection, room_id)

    def finish_what_a_crash_cut_short(self) -> None:
        """A room's own row is saved an instant before its answers' file, and that is scrubbed an instant later."""
        for room_id in self._database.room_files.owed() if self._database.room_files else []:
            with suppress(Refusal), self._database.writing(room_id, removing=True) as connection:
                if room := find_room(connection, rooms.c.id == room_id):
                    LockedRoom(connection, room).empty_closed_boxes(box.count_by_step(connection, room_id))
                self._database.scrub_afterward(connection, room_id)


class LockedRoom:
    """A room locked in a transaction. It reads what a command needs to know about answers, and saves the result."""

    def __init__(self, connection: Connection, room: Room) -> None:
        self._connection = connection
        self.room = room
        self.removed_anything = False

    def count_waiting(self) -> dict[int, int]:
        return box.count_by_step(self._connection, self.room.setup.id)

    def for_the_group(self, room: Room, step: int, card: str | None) -> Showing:
        return box.for_the_group(self._connection, room, step, card)

    def shared_cards(self, step: int) -> list[str]:
        return box.shared_cards(self._connection, self.room.setup.id, step)

    def save(self, room: Room) -> None:
        """Save the next revision, empty the box of each question that it closed, and tidy up if it ended the room."""
        before, self.room = self.room, room
        save_room(self._connection, room)
        if room.has_started and not before.has_started:
            note_as_led(self._connection, room.setup)
        self.empty_closed_boxes(room.progress.questions.keys() - before.questions_that_are("released", "erased"))

    def empty_closed_boxes(self, among: Collection[int]) -> None:
        for step in self.room.questions_that_are("released", "erased"):
            if step in among:
                self._empty_box(step)
        if self.room.progress.state == "ended":
            for table in (check_ins, remotes):
                self._connection.execute(delete(table).where(table.c.room_id == self.room.setup.id))
            self.removed_anything = True

    def _empty_box(self, step: int) -> None:
        setup, is_released = self.room.setup, self.room.question_state(step) == "released"
        (box.release if is_released else box.erase)(self._connection, setup.id, step)
        Changes(self._connection, setup.id, step).close(setup.minimum, released=is_released)
        mark_review_changed(self._connection, setup.id)
        self.removed_anything = True


def no_such_room() -> Refusal:
    return Refusal("not_found", _("There is no such room. It may have been deleted."))


def existing_room(connection: Connection, room_id: str, *, lock: bool = False) -> Room:
    room = find_room(connection, rooms.c.id == room_id, lock=lock)
    if room is None:
        raise no_such_room()
    return room
