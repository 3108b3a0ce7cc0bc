"""Head counts that several processes agree on, through Redis."""

from stillroom.codes import new_id
from stillroom.server.sockets.presence import Presence
from stillroom.server.sockets.redis_link import RedisLink

_FORGOTTEN_AFTER_SECONDS = 5


class SharedPresence(Presence):
    """Writes this process's seats to a key that expires, so that a dead process's phones stop being counted.

    Without Redis, each process counts its own phones until it is back.
    """

    def __init__(self, redis: RedisLink) -> None:
        super().__init__()
        self._redis = redis
        self._process = new_id()

    def share(self) -> None:
        self._redis.attempt(self._publish)
        self._elsewhere = {room_id: self._seats_elsewhere(room_id) for room_id in list(self._sockets_by_seat)}
        for room_id, seats_elsewhere in self._elsewhere.items():
            if seats_elsewhere:
                self._note_peak(room_id, len(seats_elsewhere.union(self._sockets_by_seat.get(room_id, ()))))

    def count(self, room_id: str) -> int:
        return len(self._seats_elsewhere(room_id).union(self._sockets_by_seat.get(room_id, ())))

    def _publish(self) -> None:
        batch = self._redis.client.pipeline(transaction=False)
        for room_id in {*self._sockets_by_seat, *self._elsewhere}:
            processes = f"stillroom:seats:{room_id}"
            seats = " ".join(self._sockets_by_seat.get(room_id, ()))
            batch.set(f"{processes}:{self._process}", seats, ex=_FORGOTTEN_AFTER_SECONDS)
            batch.sadd(processes, self._process).expire(processes, _FORGOTTEN_AFTER_SECONDS)
        batch.execute()

    def _seats_elsewhere(self, room_id: str) -> set[str]:
        def fetch() -> set[str]:
            client, processes = self._redis.client, f"stillroom:seats:{room_id}"
            others = [name for name in map(bytes.decode, client.smembers(processes)) if name != self._process]
            lists = client.mget([f"{processes}:{name}" for name in others]) if others else []
            return {seat for seats in lists if seats for seat in seats.decode().split()}

        return self._redis.attempt(fetch) or set()
