"""Which script a title means, in one teacher's library.

A class names a practice by its title. When a second script takes that title, the class is pinned to the first.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Connection, Row, select, update

from stillroom.script.built_in import practices
from stillroom.script.library import keys_named_in, title_key
from stillroom.store.database.tables import scripts

Pins = Mapping[str, str]  # A script's id, by `title_key`.


class Titles:
    def __init__(self, connection: Connection, owner: str) -> None:
        self._connection = connection
        self._in_library = (scripts.c.owner == owner, scripts.c.deleted_at.is_(None))
        own = select(scripts.c.id, scripts.c.title).where(*self._in_library).order_by(scripts.c.title)
        self.by_id: dict[str, str] = dict(connection.execute(own).all())
        self.by_id |= {name: entry.script.title for name, entry in practices().items()}
        self._holders: dict[str, list[str]] = defaultdict(list)
        for script_id, title in self.by_id.items():
            self._holders[title_key(title)].append(script_id)

    def meant(self, keys: Iterable[str], pins: Pins) -> dict[str, str]:
        """Return the script that each title means, leaving out any that no script has, or that could be several."""
        candidates = {key: [pins[key]] if pins.get(key) in self._holders[key] else self._holders[key] for key in keys}
        return {key: ids[0] for key, ids in candidates.items() if len(ids) == 1}

    def classes_including(self, script_id: str) -> list[Row[*tuple[Any, ...]]]:
        key = title_key(self.by_id[script_id])
        naming_any = select(scripts).where(
            *self._in_library, scripts.c.id != script_id, scripts.c.text.ilike("%practice%")
        )
        return [
            row
            for row in self._connection.execute(naming_any.order_by(scripts.c.title))
            if key in keys_named_in(row.text) and self.meant([key], json.loads(row.pins)).get(key) == script_id
        ]

    def make_way_for(self, title: str) -> None:
        """Before another script takes a title, pin the classes that use it to the one that has it now."""
        key = title_key(title)
        if holder := self.meant([key], {}).get(key):
            for row in self.classes_including(holder):
                pins = json.dumps({**json.loads(row.pins), key: holder})
                self._connection.execute(update(scripts).filter_by(id=row.id).values(pins=pins))
