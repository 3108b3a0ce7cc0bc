"""Bringing back what a backup has and this store lacks. Nothing that is here is changed.

It works in many short transactions, so that a live room never waits long. A run that is cut short can be repeated.
"""

import json
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import Connection, insert, select, update

from stillroom.codes import digest
from stillroom.language.translatable import Translatable, _, ngettext
from stillroom.media.whole_files import disk_trouble_as_refusal
from stillroom.script import drafts
from stillroom.store.database import tables
from stillroom.store.database.backup import ANSWER_TABLES, ROOM_TABLES, insert_rows, rows_of_inbox
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import IN_USE, MediaFiles
from stillroom.store.database.room_files import Rows
from stillroom.store.database.rows.courses import is_code_taken, unused_code
from stillroom.store.database.rows.pictures import hold_for_script
from stillroom.store.database.rows.rooms import rows_of_room
from stillroom.store.database.rows.titles import Titles
from stillroom.store.database.tables import courses, facilitators, rooms, script_versions, scripts
from stillroom.store.teacher.script_history import ScriptHistory
from stillroom.store.teacher.scripts import unread_classes

_Row = Mapping[Any, Any]
# A server that finds the store locked tries again at intervals, so it must find it free most of the time.
_REST_FOR_EACH_SECOND_LOCKED = 7


@dataclass
class Restored:
    scripts: int = 0
    courses: int = 0
    rooms: int = 0
    files: list[str] = field(default_factory=list)
    expired: int = 0  # Rooms that were left out, since their day of deletion has passed.
    copies: list[str] = field(default_factory=list)  # The new titles of scripts that differ from those here.
    recoded: list[str] = field(default_factory=list)  # Rooms and courses whose codes had been given to others.

    def in_words(self) -> list[Translatable]:
        amounts = [
            ngettext("%(num)s script", "%(num)s scripts", self.scripts),
            ngettext("%(num)s course", "%(num)s courses", self.courses),
            ngettext("%(num)s room", "%(num)s rooms", self.rooms),
            *counted_by_kind(self.files),
        ]
        if brought := ", ".join(str(amount) for amount in amounts if amount.count):
            lines = [_("Brought back %(things)s.", things=brought)]
        else:
            lines = [_("No script, course, room or sound file was missing.")]
        for title in self.copies:
            lines.append(_("A script differs from the one here, so it has come as a copy: %(title)s", title=title))
        lines += [_("This has a new code, since its old one is in use: %(name)s", name=name) for name in self.recoded]
        if self.rooms:
            lines.append(_("A room that came back is as it was on the day of the backup."))
        if self.expired:
            lines.append(
                ngettext(
                    "Left out %(num)s room whose day of deletion has passed.",
                    "Left out %(num)s rooms whose day of deletion has passed.",
                    self.expired,
                )
            )
        return [*lines, _("Nothing that was here has been changed.")]


def counted_by_kind(files: Collection[str]) -> list[Translatable]:
    pictures, pdfs = (sum(name.endswith(ending) for name in files) for ending in (".webp", ".pdf"))
    amounts = [
        ngettext("%(num)s sound file", "%(num)s sound files", len(files) - pictures - pdfs),
        ngettext("%(num)s picture", "%(num)s pictures", pictures),
        ngettext("%(num)s PDF", "%(num)s PDFs", pdfs),
    ]
    return [amount for amount in amounts if amount.count]


def ids_missing(saved: Connection, here: Connection, table: Any) -> list[str]:
    return sorted(set(saved.scalars(select(table.c.id))) - set(here.scalars(select(table.c.id))))


def fate_of(script: Any, here: Connection) -> Literal["missing", "unwanted", "differs", "deleted", "here"]:
    """Return how a script in a backup stands to the one with its id in this store."""
    present = here.execute(select(scripts.c.text, scripts.c.deleted_at).filter_by(id=script.id)).first()
    if not present:
        return "missing"
    if script.deleted_at:
        return "unwanted"
    if present.text != script.text:
        return "differs"
    return "deleted" if present.deleted_at else "here"


def copy_id_of(script: Any) -> str:
    return digest(script.id + script.text)[:16]  # So that restoring twice makes one copy.


def has_expired(expires_at: int | None, now: int) -> bool:
    return expires_at is not None and expires_at <= now


class Restoring:
    def __init__(self, backup: Database, database: Database, media: MediaFiles, now: int) -> None:
        self._backup, self._database, self._media, self._now = backup, database, media, now
        self.done = Restored()
        with database.reading() as here:
            self._may_be_live = bool(database.file and here.scalar(select(rooms.c.id).filter_by(ended=False).limit(1)))

    def run(self) -> None:
        with self._backup.reading() as saved:
            self._teachers(saved)
            self._scripts(saved)
            for course in self._missing(saved, courses):
                self._course(saved, course)
            for room_id in self._missing(saved, rooms):
                self._room(room_id)
            with self._database.reading() as here:
                lost = [name for name in here.scalars(IN_USE).all() if not self._media.has(name)]
            taken = [name for name in lost if self._media.take_in(saved, name)]
        self.done.files = list(taken)

    def _missing(self, saved: Connection, table: Any) -> list[str]:
        with self._database.reading() as here:
            return ids_missing(saved, here, table)

    @contextmanager
    def _briefly_writing(self) -> Iterator[Connection]:
        began = time.monotonic()
        with self._database.writing(exclusive=True) as connection:
            yield connection
        if self._may_be_live:
            time.sleep((time.monotonic() - began) * _REST_FOR_EACH_SECOND_LOCKED)

    def _teachers(self, saved: Connection) -> None:
        """One who is known here keeps today's link, or stays without one. One who was erased gets her name back."""
        with self._briefly_writing() as here:
            known = {teacher.id: teacher for teacher in here.execute(select(facilitators))}
            taken = {teacher.name for teacher in known.values() if teacher.key_hash}
            for teacher in saved.execute(select(facilitators)).all():
                if teacher.id not in known:
                    # Commands find a teacher by name, so two who can sign in may not share one.
                    name = teacher.name + " (restored)" * bool(teacher.key_hash and teacher.name in taken)
                    here.execute(insert(facilitators).values({**teacher._asdict(), "name": name}))
                elif not known[teacher.id].name:
                    here.execute(update(facilitators).filter_by(id=teacher.id).values(name=teacher.name))

    def _scripts(self, saved: Connection) -> None:
        goes_to = {}
        for script_id in saved.scalars(select(scripts.c.id)).all():
            goes_to[script_id] = self._script(saved, saved.execute(select(scripts).filter_by(id=script_id)).one())
        for table in tables.ADDED_TO_SCRIPTS:
            for row in saved.execute(select(table)).mappings().all():
                # A built-in script is in no table, and is the same everywhere.
                if script_id := goes_to.get(row["script_id"], row["script_id"]):
                    self._add_if_missing(table, {**row, "script_id": script_id})

    def _script(self, saved: Connection, script: Any) -> str | None:
        """Return the id of the script here that has this one's text, or None if it is not wanted."""
        with self._database.reading() as here:
            fate = fate_of(script, here)
        if fate == "unwanted":
            return None
        if fate == "differs":
            return self._copy(saved, script)
        if fate == "here":
            return str(script.id)
        versions = saved.execute(select(script_versions).filter_by(script_id=script.id)).mappings().all()
        with self._briefly_writing() as here:
            Titles(here, script.owner).make_way_for(script.title)
            unread_classes(here, script.owner)
            if fate == "deleted":
                here.execute(update(scripts).filter_by(id=script.id).values(deleted_at=None))
            else:
                insert_rows(here, {scripts: [_as_it_was_meant(saved, script)], script_versions: versions})
                _hold_pictures(saved, here, script, script.id)
        self.done.scripts += not script.deleted_at
        return str(script.id)

    def _copy(self, saved: Connection, script: Any) -> str:
        copy_id = copy_id_of(script)
        with self._database.reading() as here:
            titles = Titles(here, script.owner)
        if copy_id in titles.deleted:
            ScriptHistory(self._database, self._media, script.owner).undelete(copy_id)
            self.done.scripts += 1
        if copy_id in titles.deleted or copy_id in titles.by_id:
            return copy_id
        text, title = drafts.from_a_backup(script.text, set(titles.by_id.values()))
        copy = {**_as_it_was_meant(saved, script), "id": copy_id, "title": title, "text": text, "version": 1}
        with self._briefly_writing() as here:
            insert_rows(here, {scripts: [copy]})
            _hold_pictures(saved, here, script, copy_id)
        self.done.copies.append(title)
        return copy_id

    def _add_if_missing(self, table: Any, row: _Row) -> None:
        present = select(table.c.owner).filter_by(**{column.name: row[column.name] for column in table.primary_key})
        with self._briefly_writing() as here:
            if not here.scalar(present):
                insert_rows(here, {table: [row]})

    def _course(self, saved: Connection, course_id: str) -> None:
        """Those of its rooms that were kept when it was deleted rejoin it, unless they are in another course now."""
        course = saved.execute(select(courses).filter_by(id=course_id)).mappings().one()
        its_rooms = rooms.c.id.in_(saved.scalars(select(rooms.c.id).filter_by(course_id=course_id)).all())
        with self._bringing(course_id, {}) as here:
            insert_rows(here, {courses: [{**course, "code": self._free_code(here, course["code"], course["name"])}]})
            here.execute(update(rooms).where(its_rooms).filter_by(course_id=None).values(course_id=course_id))
        self.done.courses += 1

    def _room(self, room_id: str) -> None:
        with self._backup.reading(room_id) as saved:
            answers, rows = rows_of_room(saved, room_id, ANSWER_TABLES), rows_of_room(saved, room_id, ROOM_TABLES)
        (room,) = rows[rooms]
        if has_expired(room["expires_at"], self._now):  # Its phones were promised that day.
            self.done.expired += 1
            return
        with self._bringing(room_id, answers) as here:
            if (code := self._free_code(here, room["code"], room["title"])) != room["code"]:
                rows[rooms] = [{**room, "code": code, "plan": json.dumps({**json.loads(room["plan"]), "code": code})}]
            insert_rows(here, rows)
        self.done.rooms += 1

    @contextmanager
    def _bringing(self, holder_id: str, answers: Rows) -> Iterator[Connection]:
        """Yield the transaction that adds a room or a course. Its answers and its inbox come with it."""
        questions, files = rows_of_inbox(self._backup, holder_id), self._database.room_files
        sent = {holder_id: answers} if answers else {}
        sent |= {tables.inbox_of(holder_id): questions} if questions[tables.inbox] else {}
        for file_id, rows in sent.items():
            if files:
                files.note_as_owed(file_id)  # If this run is killed, the next start removes a file that has no room.
                with disk_trouble_as_refusal():
                    files.write_whole(file_id, rows)
        with self._briefly_writing() as here:
            yield here
            insert_rows(here, {} if files else {**answers, **questions})
        for file_id in sent:
            if files:
                files.note_as_done(file_id)

    def _free_code(self, here: Connection, code: str, name: str) -> str:
        if not is_code_taken(here, code):
            return code
        self.done.recoded.append(name)
        return unused_code(here)


def _hold_pictures(saved: Connection, here: Connection, script: Any, its_id_here: str) -> None:
    files = saved.scalars(select(tables.script_pictures.c.file).filter_by(script_id=script.id))
    hold_for_script(here, script.owner, its_id_here, [file.removesuffix(".webp") for file in files])


def _as_it_was_meant(saved: Connection, script: Any) -> dict[str, Any]:
    """Return a script's row, pinned to the practices that it included in the backup, and marked to be read again."""
    meant = Titles(saved, script.owner).meant_by(script)
    return {**script._asdict(), "pins": json.dumps(meant), "description": None}
