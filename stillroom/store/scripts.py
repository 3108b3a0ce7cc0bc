"""The library: built-in practices, and the scripts that teachers have saved."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from stillroom.codes import digest, new_id
from stillroom.refusal import Refusal
from stillroom.script.built_in import LibraryScript, practices
from stillroom.script.jobs import script_job
from stillroom.script.pace import Pace
from stillroom.script.reading.reader import read_script
from stillroom.script.reading.text import hold_every_word
from stillroom.settings import Clock
from stillroom.store.database import Database
from stillroom.store.tables import scripts


@dataclass(frozen=True)
class Listing:
    """Enough to show a script in the library without reading it again."""

    id: str
    title: str
    length: int
    credit: str = ""


class Scripts:
    """One facilitator's library."""

    def __init__(self, database: Database, clock: Clock, owner: str) -> None:
        self._owner = owner
        self._database = database
        self._clock = clock
        self._mine = select(scripts).where(scripts.c.owner == owner)

    def search(self, query: str = "") -> list[Listing]:
        """The scripts that hold every word of the query, whatever their case and accents."""
        columns = (scripts.c.id, scripts.c.title, scripts.c.length, *([scripts.c.text] if query.strip() else []))
        newest_first = self._mine.with_only_columns(*columns).order_by(scripts.c.saved_at.desc())
        with self._database.reading() as connection:
            rows = connection.execute(newest_first).all()
        listings = [
            Listing(name, entry.script.title, Pace().total(entry.script.steps), entry.script.credit)
            for name, entry in practices().items()
        ]
        listings += [Listing(row.id, row.title, row.length) for row in rows]
        if not query.strip():
            return listings
        texts = [entry.text for entry in practices().values()] + [row.text for row in rows]
        return list(compress(listings, script_job(hold_every_word, texts, query)))

    def get(self, script_id: str) -> LibraryScript:
        if script_id in practices():
            return practices()[script_id]
        with self._database.reading() as connection:
            row = self._row(connection, script_id)
        return LibraryScript(id=row.id, text=row.text, script=script_job(read_script, row.text), version=row.version)

    def add(self, text: str, once: str | None = None) -> LibraryScript:
        """A second call with the same `once` replaces what the first made, unless that has been edited since."""
        entry = LibraryScript(
            id=digest(self._owner + once)[:16] if once else new_id(), text=text, script=script_job(read_script, text)
        )
        with self._database.writing(alone=True) as connection:
            connection.execute(delete(scripts).where(scripts.c.id == entry.id, scripts.c.version == 1))
            if connection.scalar(select(scripts.c.id).where(scripts.c.id == entry.id)):
                entry = replace(entry, id=new_id())
            connection.execute(insert(scripts).values(self._columns(entry)))
        return entry

    def save(self, script_id: str, text: str, version: int) -> LibraryScript:
        """`version` is the one that the text was based on."""
        entry = LibraryScript(id=script_id, text=text, script=script_job(read_script, text), version=version + 1)
        with self._database.writing() as connection:
            self._row(connection, script_id)
            unchanged = update(scripts).where(scripts.c.id == script_id, scripts.c.version == version)
            if not connection.execute(unchanged.values(self._columns(entry))).rowcount:
                raise Refusal("stale", "A newer version of this script was saved elsewhere, so nothing was changed.")
        return entry

    def delete(self, script_id: str) -> None:
        with self._database.writing() as connection:
            self._row(connection, script_id)
            connection.execute(delete(scripts).where(scripts.c.id == script_id))

    def _row(self, connection: Connection, script_id: str) -> Row[*tuple[Any, ...]]:
        if script_id in practices():
            raise Refusal("built_in", "A built-in practice stays as it is. Copy it, and change the copy.")
        row = connection.execute(self._mine.where(scripts.c.id == script_id)).first()
        if row is None:
            raise Refusal("not_found", "There is no such script. It may have been deleted.")
        return row

    def _columns(self, entry: LibraryScript) -> dict[str, Any]:
        return {
            "id": entry.id,
            "owner": self._owner,
            "title": entry.script.title,
            "text": entry.text,
            "length": Pace().total(entry.script.steps),
            "version": entry.version,
            "saved_at": self._clock(),
        }
