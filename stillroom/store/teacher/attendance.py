"""The most phones that each room has had at once. More answers than that suggest that someone sent several."""

from collections.abc import Mapping

from sqlalchemy import select, update

from stillroom.store.database.connection import Database
from stillroom.store.database.tables import rooms


class Attendance:
    def __init__(self, database: Database, unsaved_peaks: dict[str, int]) -> None:
        self._database = database
        self._unsaved = unsaved_peaks

    def most_phones(self, room_id: str) -> int | None:
        """Return the most phones that the room has had at once, or None if it is older than that count."""
        with self._database.reading() as connection:
            saved: int | None = connection.scalar(select(rooms.c.most_phones).where(rooms.c.id == room_id))
        return None if saved is None else max(saved, self._unsaved.get(room_id, 0))

    def save(self) -> None:
        if not (peaks := dict(self._unsaved)):
            return
        self._raise_to(peaks)
        for room_id, peak in peaks.items():
            if self._unsaved.get(room_id) == peak:
                del self._unsaved[room_id]

    def _raise_to(self, peaks: Mapping[str, int]) -> None:
        with self._database.writing() as connection:
            for room_id, peak in sorted(peaks.items()):
                lower = update(rooms).where(rooms.c.id == room_id, rooms.c.most_phones < peak)
                connection.execute(lower.values(most_phones=peak))
