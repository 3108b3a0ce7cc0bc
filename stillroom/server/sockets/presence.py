"""How many phones are in each room. A seat is a phone's random id, kept in memory and never stored with an answer."""

from collections import Counter

from stillroom import bounds
from stillroom.codes import digest
from stillroom.language.translatable import _
from stillroom.refusal import Refusal


def switched_walls(room_id: str, *, blank: bool) -> str:
    """Return the name under which to count a room's walls that were blanked, or woken, by their own key."""
    return f"{room_id}:{'blank' if blank else 'lit'}"


class Presence:
    def __init__(self) -> None:
        self._seat_of_socket: dict[str, tuple[str, str]] = {}
        # Sockets are counted by seat, since a reloaded phone has two until its old one is found dead.
        self._sockets_by_seat: dict[str, Counter[str]] = {}
        self._elsewhere: dict[str, set[str]] = {}  # Seats on other processes, as of a second ago.
        self.peaks: dict[str, int] = {}  # Each room's highest count since the last save.

    def arrive(self, socket_id: str, room_id: str, seat: str) -> None:
        self.leave(socket_id)
        seat = digest(seat)[:12]
        seats, elsewhere = self._sockets_by_seat.setdefault(room_id, Counter()), self._elsewhere.get(room_id, ())
        if seat not in seats and seat not in elsewhere and len(seats) + len(elsewhere) >= bounds.PHONES_IN_A_ROOM:
            raise Refusal("room_full", _("This room has its limit of %(limit)s phones.", limit=bounds.PHONES_IN_A_ROOM))
        seats[seat] += 1
        self._seat_of_socket[socket_id] = (room_id, seat)
        self._note_peak(room_id, len(seats))

    def _note_peak(self, room_id: str, count: int) -> None:
        self.peaks[room_id] = max(count, self.peaks.get(room_id, 0))

    def leave(self, socket_id: str) -> None:
        if socket_id not in self._seat_of_socket:
            return
        room_id, seat = self._seat_of_socket.pop(socket_id)
        seats = self._sockets_by_seat[room_id]
        seats[seat] -= 1
        if not seats[seat]:
            del seats[seat]
        if not seats:
            del self._sockets_by_seat[room_id]

    def share(self) -> None:
        """Publish this process's seats. With one process there is nothing to do."""

    def count(self, room_id: str) -> int:
        return len(self._sockets_by_seat.get(room_id, ()))
