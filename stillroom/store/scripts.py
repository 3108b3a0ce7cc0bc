"""The library: built-in practices, and the scripts that teachers have saved."""

from sqlalchemy import insert, select

from stillroom.clock import Clock
from stillroom.codes import new_id
from stillroom.refusal import Refusal
from stillroom.script.built_in import LibraryScript, practices
from stillroom.script.reader import read_script
from stillroom.store.database import Database
from stillroom.store.tables import scripts


class Scripts:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def all(self) -> list[LibraryScript]:
        with self._database.reading() as connection:
            rows = connection.execute(select(scripts).order_by(scripts.c.saved_at.desc())).all()
        saved = [LibraryScript(id=row.id, text=row.text, script=read_script(row.text)) for row in rows]
        return [*practices().values(), *saved]

    def get(self, script_id: str) -> LibraryScript:
        if script_id in practices():
            return practices()[script_id]
        with self._database.reading() as connection:
            row = connection.execute(select(scripts).where(scripts.c.id == script_id)).first()
        if row is None:
            raise Refusal("not_found", "There is no such script. It may have been deleted.")
        return LibraryScript(id=row.id, text=row.text, script=read_script(row.text))

    def add(self, text: str) -> LibraryScript:
        entry = LibraryScript(id=new_id(), text=text, script=read_script(text))
        with self._database.writing() as connection:
            connection.execute(
                insert(scripts).values(id=entry.id, title=entry.script.title, text=text, saved_at=self._clock())
            )
        return entry
