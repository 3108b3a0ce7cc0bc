"""The library: built-in practices, and the scripts that teachers have saved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from stillroom.codes import digest, new_id
from stillroom.jobs.kinds import SCRIPT_JOB
from stillroom.jobs.worker import in_worker
from stillroom.refusal import Refusal
from stillroom.script.built_in import LibraryScript, built_in_library, practices
from stillroom.script.library import Library, keys_named_in, title_key
from stillroom.script.reading.text import hold_every_word
from stillroom.script.script import Script
from stillroom.script.summary import Summary, read_with_summary, summaries, summary_of
from stillroom.settings import Clock
from stillroom.store.database.connection import Database
from stillroom.store.database.tables import ADDED_TO_SCRIPTS, rooms, scripts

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
    saved_at: int = 0


class Scripts:
    """One facilitator's library."""

    def __init__(self, database: Database, clock: Clock, owner: str) -> None:
        self._owner = owner
        self._database = database
        self._clock = clock
        self._mine = select(scripts).where(scripts.c.owner == owner)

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

    def last_used_first(self, query: str = "") -> list[Listing]:
        """Return the matching scripts, most recently led or saved first."""
        self._summarise_what_is_unread()
        led = select(rooms.c.script_id, func.max(rooms.c.opened_at)).filter_by(owner=self._owner, rehearsal=False)
        with self._database.reading() as connection:
            last_led = dict(connection.execute(led.group_by(rooms.c.script_id)).all())
        return sorted(self.search(query), key=lambda listing: -max(listing.saved_at, last_led.get(listing.id, 0)))

    def library_for(self, *texts: str) -> Library:
        """Return the library that these texts may include from: the built-in practices and this teacher's scripts."""
        built_in = built_in_library()
        with self._database.reading() as connection:
            mine = connection.execute(self._mine.with_only_columns(scripts.c.id, scripts.c.title)).all()
            found, unread = dict(built_in.texts), list(texts)
            ids = {title_key(row.title): row.id for row in mine}
            while unread:
                for key in keys_named_in(unread.pop()) & ids.keys():
                    own = connection.scalar(select(scripts.c.text).where(scripts.c.id == ids.pop(key)))
                    if own is not None:  # It may just have been deleted.
                        found[key] = own
                        unread.append(own)
        return Library((*sorted(row.title for row in mine), *built_in.titles), found)

    def get(self, script_id: str) -> LibraryScript:
        if script_id in practices():
            return practices()[script_id]
        with self._database.reading() as connection:
            row = self._row(connection, script_id)
        script = in_worker(SCRIPT_JOB, Library.script, self.library_for(row.text), row.text)
        return LibraryScript(id=row.id, text=row.text, script=script, version=row.version)

    def add(self, text: str, once: str | None = None) -> LibraryScript:
        """Add a script. A retry with the same `once` replaces the first copy, unless that has been edited since."""
        script, summary = self._read(text)
        entry = LibraryScript(id=digest(self._owner + once)[:16] if once else new_id(), text=text, script=script)
        with self._database.writing(exclusive=True) as connection:
            connection.execute(delete(scripts).where(scripts.c.id == entry.id, scripts.c.version == 1))
            if connection.scalar(select(scripts.c.id).where(scripts.c.id == entry.id)):
                entry = replace(entry, id=new_id())
            self._unread_classes(connection)
            connection.execute(insert(scripts).values(self._columns(entry, summary)))
        return entry

    def save(self, script_id: str, text: str, version: int) -> LibraryScript:
        """Save a script's new text, or refuse if it has changed since `version`."""
        script, summary = self._read(text)
        entry = LibraryScript(id=script_id, text=text, script=script, version=version + 1)
        with self._database.writing() as connection:
            self._row(connection, script_id)
            self._unread_classes(connection)
            unchanged = update(scripts).where(scripts.c.id == script_id, scripts.c.version == version)
            if not connection.execute(unchanged.values(self._columns(entry, summary))).rowcount:
                raise Refusal("stale", "A newer version of this script was saved elsewhere, so nothing was changed.")
        return entry

    def delete(self, script_id: str) -> None:
        with self._database.writing(exclusive=True) as connection:
            self._row(connection, script_id)
            self._unread_classes(connection)
            connection.execute(delete(scripts).where(scripts.c.id == script_id))
            for table in ADDED_TO_SCRIPTS:
                connection.execute(delete(table).filter_by(owner=self._owner, script_id=script_id))

    def copy_what_was_added(self, original_id: str, copy_id: str) -> None:
        """Copy a script's recording, takes and take-home choices, so that only edited steps need recording again."""
        with self._database.writing(exclusive=True) as connection:
            for table in ADDED_TO_SCRIPTS:
                rows = connection.execute(select(table).filter_by(owner=self._owner, script_id=original_id)).mappings()
                if copies := [{**row, "script_id": copy_id} for row in rows]:
                    connection.execute(insert(table), copies)

    def _read(self, text: str) -> tuple[Script, Summary]:
        return in_worker(SCRIPT_JOB, read_with_summary, text, self.library_for(text))

    def _unread_classes(self, connection: Connection) -> None:
        """Mark the teacher's classes to be read again, since a change to a script may change a class's length."""
        connection.execute(update(scripts).filter_by(owner=self._owner, is_class=True).values(description=None))

    def _summarise_what_is_unread(self) -> None:
        with suppress(Refusal):  # On a full disk, the library is listed with what is known.
            while rows := self._unread():
                texts = [row.text for row in rows]
                read = in_worker(SCRIPT_JOB, summaries, texts, self.library_for(*texts))
                with self._database.writing() as connection:
                    for row, summary in zip(rows, read, strict=True):
                        as_read = update(scripts).filter_by(id=row.id, version=row.version)
                        connection.execute(as_read.values(vars(summary)))

    def _unread(self) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._database.reading() as connection:
            return connection.execute(self._mine.where(scripts.c.description.is_(None)).limit(_READ_AT_ONCE)).all()

    def _row(self, connection: Connection, script_id: str) -> Row[*tuple[Any, ...]]:
        if script_id in practices():
            raise Refusal("built_in", "A built-in practice stays as it is. Copy it, and change the copy.")
        row = connection.execute(self._mine.where(scripts.c.id == script_id)).first()
        if row is None:
            raise _no_such_script()
        return row

    def _columns(self, entry: LibraryScript, summary: Summary) -> dict[str, Any]:
        return {
            "id": entry.id,
            "owner": self._owner,
            "title": entry.script.title,
            "text": entry.text,
            **vars(summary),
            "version": entry.version,
            "saved_at": self._clock(),
        }


def require_script(connection: Connection, owner: str, script_id: str) -> None:
    """Refuse unless the script is the teacher's own or a built-in one."""
    if script_id not in practices() and not connection.scalar(
        select(scripts.c.id).filter_by(id=script_id, owner=owner)
    ):
        raise _no_such_script()


def _no_such_script() -> Refusal:
    return Refusal("not_found", "There is no such script. It may have been deleted.")


def _listing(row: Row[*tuple[Any, ...]]) -> Listing:
    return Listing(row.id, row.title, row.length, row.description or "", row.language, row.is_class, row.saved_at)


@cache
def _built_in_listings() -> list[Listing]:
    return [Listing(name, entry.script.title, **vars(summary_of(entry.script))) for name, entry in practices().items()]
