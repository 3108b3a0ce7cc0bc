"""Which script a title means, in one teacher's library.

A class names a practice by its title, and is pinned to the script that had that title when the class was saved. The
pin holds if that script is renamed or deleted, or if another takes its title. It ends when the script is purged.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Row, select, update

from stillroom.script.built_in import original_and_language, practices
from stillroom.script.library import keys_named_in, title_key
from stillroom.store.database.tables import scripts

Pins = Mapping[str, str]  # A script's id, by `title_key`.


class Titles:
    def __init__(self, connection: Connection, owner: str) -> None:
        self._connection, self._owner = connection, owner
        own = select(scripts.c.id, scripts.c.title, scripts.c.deleted_at).filter_by(owner=owner)
        rows = connection.execute(own.order_by(scripts.c.title)).all()
        self.deleted: set[str] = {row.id for row in rows if row.deleted_at is not None}
        self.by_id: dict[str, str] = {row.id: row.title for row in rows if row.deleted_at is None}
        hers = set(map(title_key, self.by_id.values()))
        for name, entry in practices().items():
            # A sample in a new language must not make a title ambiguous that her classes already use.
            if original_and_language(name)[1] == "en" or title_key(entry.script.title) not in hers:
                self.by_id[name] = entry.script.title
        self._known = {*self.by_id, *self.deleted, *practices()}
        self._holders: dict[str, list[str]] = defaultdict(list)
        for script_id, title in self.by_id.items():
            self._holders[title_key(title)].append(script_id)

    def meant(self, text: str, pins: Pins) -> dict[str, str]:
        """Return the script that each title in a text means, leaving out any that means none, or several."""
        holding = {key: [pin] for key, pin in pins.items() if pin in self._known}
        candidates = {key: holding.get(key) or self._holders[key] for key in keys_named_in(text)}
        return {key: ids[0] for key, ids in candidates.items() if len(ids) == 1}

    def meant_by(self, script: Row[*tuple[Any, ...]]) -> dict[str, str]:
        return self.meant(script.text, json.loads(script.pins))

    def classes_including(self, script_id: str) -> list[Row[*tuple[Any, ...]]]:
        return [row for row in self._including(script_id) if row.deleted_at is None]

    def pin_classes_to(self, script_id: str) -> None:
        """Call this before a script loses its title, since a class from an earlier release has no pins yet."""
        for row in self._including(script_id):
            self._connection.execute(update(scripts).filter_by(id=row.id).values(pins=json.dumps(self.meant_by(row))))

    def make_way_for(self, title: str) -> None:
        """Before another script takes a title, pin the classes that use it to the one that has it now."""
        if len(holders := self._holders[title_key(title)]) == 1:
            self.pin_classes_to(holders[0])

    def _including(self, script_id: str) -> list[Row[*tuple[Any, ...]]]:
        others = select(scripts).filter_by(owner=self._owner).where(scripts.c.id != script_id)
        naming_any = others.where(scripts.c.text.ilike("%practice%")).order_by(scripts.c.title)
        return [row for row in self._connection.execute(naming_any) if script_id in self.meant_by(row).values()]
