"""The library: built-in practices, and the scripts that teachers have saved."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, compress
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from stillroom import bounds
from stillroom.codes import digest, new_id
from stillroom.jobs.kinds import SCRIPT_JOB
from stillroom.jobs.turns import in_turns
from stillroom.jobs.worker import in_worker
from stillroom.language.speaking import current_language
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script import drafts
from stillroom.script.built_in import LibraryScript, practices, samples_for
from stillroom.script.library import Library, title_key
from stillroom.script.reading.pictures import pictures_named_in
from stillroom.script.reading.text import hold_every_word
from stillroom.script.script import Script
from stillroom.script.summary import Summary, read_with_summary, summaries, summary_of
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.pictures import hers_among, hold_for_script
from stillroom.store.database.rows.rooms import find_room
from stillroom.store.database.rows.take_home import PRACTICE, mark_take_home_changed, practice_of
from stillroom.store.database.rows.titles import Pins, Titles
from stillroom.store.database.tables import (
    ADDED_TO_SCRIPTS,
    home_choices,
    room_practices,
    rooms,
    script_versions,
    scripts,
)

_READ_AT_ONCE = 20


@dataclass(frozen=True)
class Listing:
    """Enough to show a script in the library without reading it again."""

    id: str
    title: str
    length: int
    description: str = ""
    language: str = ""
    is_class: bool = False
    used_at: int = 0  # When it was saved. In `last_used_first`, when it was led, if that is later.


class Scripts:
    """One facilitator's library."""

    def __init__(self, database: Database, clock: Clock, owner: str) -> None:
        self._owner = owner
        self._database = database
        self._clock = clock
        self._mine = select(scripts).filter_by(owner=owner, deleted_at=None)

    def search(self, query: str = "") -> list[Listing]:
        """Return the scripts that contain every word of the query, ignoring case and accents."""
        columns = [column for column in scripts.c if column is not scripts.c.text or query.strip()]
        newest_first = self._mine.with_only_columns(*columns).order_by(scripts.c.saved_at.desc())
        with self._database.reading() as connection:
            rows = connection.execute(newest_first).all()
        listings = [*_built_in_listings(), *map(_listing, rows)]
        if not query.strip():
            return listings
        texts = [entry.text for entry in practices().values()] + [row.text for row in rows]
        return list(compress(listings, in_worker(SCRIPT_JOB, hold_every_word, texts, query)))

    def in_her_language_first(self, query: str = "") -> list[Listing]:
        """Return the samples for the language in force, then her own scripts, then the samples' other versions."""
        samples = samples_for(current_language())
        places = dict.fromkeys(practices(), 1) | {its_id: at - len(samples) for at, its_id in enumerate(samples)}
        return sorted(self.search(query), key=lambda listing: places.get(listing.id, 0))

    def last_used_first(self, query: str = "") -> list[Listing]:
        """Return the matching scripts, most recently led or saved first."""
        self._summarise_what_is_unread()
        led = select(rooms.c.script_id, func.max(rooms.c.opened_at)).filter_by(owner=self._owner, rehearsal=False)
        with self._database.reading() as connection:
            last_led = dict(connection.execute(led.group_by(rooms.c.script_id)).all())
        found = self.in_her_language_first(query)
        used = (replace(one, used_at=max(one.used_at, last_led.get(one.id, 0))) for one in found)
        return sorted(used, key=lambda listing: -listing.used_at)

    def versions(self) -> list[tuple[str, int]]:
        """Return each script's id and version, which is a cheap way to learn that any has changed."""
        listed = self._mine.with_only_columns(scripts.c.id, scripts.c.version).order_by(scripts.c.id)
        with self._database.reading() as connection:
            return [(row.id, row.version) for row in connection.execute(listed)]

    def library_for(self, text: str, pins: Pins) -> Library:
        """Return the library that this text may include from: the built-in practices and this teacher's scripts."""
        with self._database.reading() as connection:
            titles, unread = Titles(connection, self._owner), [(text, pins)]
            ids: dict[str, str] = {}
            texts = {}
            while unread:
                naming, its_pins = unread.pop()
                new = {key: its_id for key, its_id in titles.meant(naming, its_pins).items() if key not in ids}
                ids |= new
                for key, script_id in new.items():
                    if found := self._text_and_pins(connection, script_id):
                        texts[key] = found[0]
                        unread.append(found)
            pictures = hers_among(connection, self._owner, chain(*map(pictures_named_in, (text, *texts.values()))))
        meant = (title for its_id, title in titles.by_id.items() if ids.get(title_key(title), its_id) == its_id)
        return Library(tuple(meant), texts, deleted=frozenset(ids.keys() - texts.keys()), pictures=pictures)

    def practices_meant_by(self, script_id: str) -> dict[str, str]:
        """Return the id of each practice that a script names, by `title_key`. A script that is gone names none."""
        with self._database.reading() as connection:
            text, pins = self._text_and_pins(connection, script_id) or ("", {})
            return Titles(connection, self._owner).meant(text, pins)

    def deleted_practices_of(self, script_id: str) -> list[str]:
        with self._database.reading() as connection:
            deleted = Titles(connection, self._owner).deleted
        return [its_id for its_id in self.pins_of(script_id).values() if its_id in deleted]

    def pins_of(self, script_id: str, version: int | None = None) -> Pins:
        """Return a script's pins, or those of an earlier version if that is still kept."""
        earlier = select(script_versions.c.pins).filter_by(script_id=script_id, version=version)
        with self._database.reading() as connection:
            if not (found := self._text_and_pins(connection, script_id)):
                return {}
            return json.loads(kept) if (kept := connection.scalar(earlier)) else found[1]

    def classes_including(self, script_id: str) -> list[Listing]:
        with self._database.reading() as connection:
            titles = Titles(connection, self._owner)
            return list(map(_listing, titles.classes_including(script_id))) if script_id in titles.by_id else []

    def _text_and_pins(self, connection: Connection, script_id: str) -> tuple[str, Pins] | None:
        if script_id in practices():  # A built-in class includes only built-in practices.
            return practices()[script_id].text, {title_key(one.script.title): one.id for one in practices().values()}
        row = connection.execute(self._mine.where(scripts.c.id == script_id)).first()
        return (row.text, json.loads(row.pins)) if row else None

    def get(self, script_id: str) -> LibraryScript:
        if script_id in practices():
            return practices()[script_id]
        with self._database.reading() as connection:
            row = self._row(connection, script_id)
        script = in_worker(SCRIPT_JOB, Library.script, self.library_for(row.text, json.loads(row.pins)), row.text)
        return LibraryScript(id=row.id, text=row.text, script=script, version=row.version)

    def add(self, text: str, once: str | None = None, pins: Pins | None = None) -> LibraryScript:
        """Add a script. A retry with the same `once` replaces the first copy, unless that has been edited since."""
        script, summary = self._read(text, pins or {})
        entry = LibraryScript(id=digest(self._owner + once)[:16] if once else new_id(), text=text, script=script)
        with self._database.writing(exclusive=True) as connection:
            pictures = hers_among(connection, self._owner, pictures_named_in(text))
            connection.execute(delete(scripts).where(scripts.c.id == entry.id, scripts.c.version == 1))
            if connection.scalar(select(scripts.c.id).where(scripts.c.id == entry.id)):
                entry = replace(entry, id=new_id())
            unread_classes(connection, self._owner)
            titles = Titles(connection, self._owner)
            titles.make_way_for(script.title)
            connection.execute(insert(scripts).values(self._columns(entry, summary, titles.meant(text, pins or {}))))
            hold_for_script(connection, self._owner, entry.id, pictures)
        return entry

    def save(self, script_id: str, text: str, version: int, pins: Pins | None = None) -> LibraryScript:
        """Save a script's new text, or refuse if it has changed since `version`. Its classes follow a new title."""
        pins = self.pins_of(script_id) if pins is None else pins
        script, summary = self._read(text, pins)
        entry = LibraryScript(id=script_id, text=text, script=script, version=version + 1)
        following = self._classes_renamed(script_id, script.title)
        with self._database.writing(exclusive=True) as connection:
            before, titles = self._row(connection, script_id), Titles(connection, self._owner)
            if title_key(before.title) != title_key(script.title):
                titles.pin_classes_to(script_id)
                titles.make_way_for(script.title)
            unread_classes(connection, self._owner)
            followed = all(self._follow(connection, titles, *each, entry) for each in following)
            if before.version != version or not followed:
                raise Refusal("stale", _("A newer version of this script was saved elsewhere, so nothing was changed."))
            _replace_text(connection, titles, before, self._columns(entry, summary, titles.meant(text, pins)))
            _rename_where_offered(connection, self._owner, entry)
            hold_for_script(
                connection, self._owner, script_id, hers_among(connection, self._owner, pictures_named_in(text))
            )
        return entry

    def _classes_renamed(self, script_id: str, title: str) -> list[tuple[Row[*tuple[Any, ...]], str]]:
        """Return each class that includes a script, with its text as it will be once that has this title."""
        with self._database.reading() as connection:
            old = self._row(connection, script_id).title
            if old == title:
                return []
            titles = Titles(connection, self._owner)
            including = [(row, titles.meant_by(row)) for row in titles.classes_including(script_id)]
        # A class cannot name two practices alike. One that has another of the new title keeps the old one, and its pin.
        keys = (title_key(old), title_key(title))
        classes = [row for row, meant in including if all(meant.get(key, script_id) == script_id for key in keys)]
        texts = [row.text for row in classes]
        renamed = in_worker(SCRIPT_JOB, drafts.with_practice_renamed, texts, old, title) if texts else []
        return list(zip(classes, renamed, strict=True))

    def _follow(
        self, connection: Connection, titles: Titles, was: Row[*tuple[Any, ...]], text: str, practice: LibraryScript
    ) -> bool:
        """Save a class's text with its practice's new title. Return False if the class has been edited meanwhile."""
        if not (row := connection.execute(self._mine.filter_by(id=was.id, version=was.version)).first()):
            return False
        pins = titles.meant(text, {**json.loads(row.pins), title_key(practice.script.title): practice.id})
        columns = {"text": text, "pins": json.dumps(pins), "version": row.version + 1, "description": None}
        _replace_text(connection, titles, row, columns)
        return True

    def delete(self, script_id: str) -> None:
        """Take a script out of the library. See `ScriptHistory` for bringing it back, and for its end."""
        with self._database.writing(exclusive=True, removing=True) as connection:
            self._row(connection, script_id)
            Titles(connection, self._owner).pin_classes_to(script_id)
            unread_classes(connection, self._owner)
            connection.execute(update(scripts).filter_by(id=script_id).values(deleted_at=self._clock()))

    def copy_what_was_added(self, original_id: str, copy_id: str) -> None:
        """Copy a script's recording, takes and take-home choices, so that only edited steps need recording again."""
        with self._database.writing(exclusive=True) as connection:
            for table in ADDED_TO_SCRIPTS:
                rows = connection.execute(select(table).filter_by(owner=self._owner, script_id=original_id)).mappings()
                if copies := [{**row, "script_id": copy_id} for row in rows]:
                    connection.execute(insert(table), copies)
            # Where the original sent itself home, so does the copy.
            its_own = func.replace(home_choices.c.practices, json.dumps(original_id), json.dumps(copy_id))
            of_the_copy = update(home_choices).filter_by(owner=self._owner, script_id=copy_id)
            connection.execute(of_the_copy.values(practices=its_own))

    def _read(self, text: str, pins: Pins) -> tuple[Script, Summary]:
        return in_worker(SCRIPT_JOB, read_with_summary, text, self.library_for(text, pins))

    def _summarise_what_is_unread(self) -> None:
        with suppress(Refusal):  # On a full disk, the library is listed with what is known.
            while rows := self._unread():
                texts = [row.text for row in rows]
                libraries = [self.library_for(row.text, json.loads(row.pins)) for row in in_turns(rows)]
                read = in_worker(SCRIPT_JOB, summaries, texts, libraries)
                with self._database.writing() as connection:
                    for row, summary in zip(rows, read, strict=True):
                        as_read = update(scripts).filter_by(id=row.id, version=row.version)
                        connection.execute(as_read.values(vars(summary)))

    def _unread(self) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._database.reading() as connection:
            return connection.execute(self._mine.where(scripts.c.description.is_(None)).limit(_READ_AT_ONCE)).all()

    def _row(self, connection: Connection, script_id: str) -> Row[*tuple[Any, ...]]:
        if script_id in practices():
            raise Refusal("built_in", _("A built-in practice stays as it is. Copy it, and change the copy."))
        row = connection.execute(self._mine.where(scripts.c.id == script_id)).first()
        if row is None:
            raise no_such_script()
        return row

    def _columns(self, entry: LibraryScript, summary: Summary, pins: Pins) -> dict[str, Any]:
        return {
            "id": entry.id,
            "owner": self._owner,
            "title": entry.script.title,
            "text": entry.text,
            **vars(summary),
            "pins": json.dumps(pins),
            "version": entry.version,
            "saved_at": self._clock(),
        }


def unread_classes(connection: Connection, owner: str) -> None:
    """Mark a teacher's classes to be read again, since a change to a script may change a class's length."""
    connection.execute(update(scripts).filter_by(owner=owner, is_class=True).values(description=None))


def _rename_where_offered(connection: Connection, owner: str, entry: LibraryScript) -> None:
    """Give a script's title and credit to its recording in open rooms. Rooms that have ended keep what they had."""
    its_recording = (room_practices.c.script_id == entry.id, room_practices.c.file.is_not(None))
    offering = select(rooms.c.id).filter_by(owner=owner, ended=False).join(room_practices).where(*its_recording)
    for room_id in connection.scalars(offering).all():
        room = find_room(connection, rooms.c.id == room_id)
        offered = practice_of(connection, room.setup, entry.id) if room else None
        if offered and (offered.title, offered.credit) != (entry.script.title, entry.script.credit):
            renamed = replace(offered, title=entry.script.title, credit=entry.script.credit, recording=None)
            its_row = update(room_practices).filter_by(room_id=room_id, script_id=entry.id)
            connection.execute(its_row.values(practice=PRACTICE.dump_json(renamed).decode()))
            mark_take_home_changed(connection, [room_id])


def _replace_text(
    connection: Connection, titles: Titles, before: Row[*tuple[Any, ...]], columns: dict[str, Any]
) -> None:
    """Update a script's row, and keep the text that it had among its latest versions."""
    connection.execute(update(scripts).filter_by(id=before.id).values(columns))
    if columns["text"] == before.text:
        return
    kept = {name: getattr(before, name) for name in ("version", "title", "saved_at", "text")}
    pins = json.dumps(titles.meant_by(before))
    connection.execute(insert(script_versions).values(script_id=before.id, pins=pins, **kept))
    newest = select(script_versions.c.version).filter_by(script_id=before.id).order_by(script_versions.c.version.desc())
    if too_old := connection.scalars(newest.offset(bounds.VERSIONS_KEPT)).all():
        these = delete(script_versions).filter_by(script_id=before.id)
        connection.execute(these.where(script_versions.c.version.in_(too_old)))


def require_script(connection: Connection, owner: str, script_id: str) -> None:
    """Refuse unless the script is the teacher's own or a built-in one."""
    if script_id not in practices() and not connection.scalar(
        select(scripts.c.id).filter_by(id=script_id, owner=owner, deleted_at=None)
    ):
        raise no_such_script()


def no_such_script() -> Refusal:
    return Refusal("not_found", _("There is no such script. It may have been deleted."))


def _listing(row: Row[*tuple[Any, ...]]) -> Listing:
    return Listing(row.id, row.title, row.length, row.description or "", row.language, row.is_class, row.saved_at)


@cache
def _built_in_listings() -> list[Listing]:
    return [Listing(name, entry.script.title, **vars(summary_of(entry.script))) for name, entry in practices().items()]
