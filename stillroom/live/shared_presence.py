"""Head counts that several processes agree on, through Redis."""

from contextlib import suppress
from typing import Any

from stillroom.codes import new_id
from stillroom.live.presence import Presence
from stillroom.settings import CannotStart, require_extra

_FORGOTTEN_AFTER_SECONDS = 5


def connect_to_redis(url: str) -> Any:
    require_extra("hosting", "redis", "Redis")
    import redis

    try:
        client = redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, decode_responses=True)
        client.ping()
    except (redis.RedisError, ValueError):
        raise CannotStart(
            "Stillroom cannot reach Redis, so check that it is running and that --redis is right."
        ) from None
    return client


class SharedPresence(Presence):
    """Writes this process's seats to a key that expires, so that a dead process's phones stop being counted."""

    def __init__(self, client: Any) -> None:
        from redis import RedisError

        super().__init__()
        self._redis, self._errors = client, RedisError
        self._process = new_id()

    def share(self) -> None:
        with suppress(self._errors):  # Without Redis, each process counts its own phones until it is back.
            batch = self._redis.pipeline(transaction=False)
            for room_id in {*self._sockets_by_seat, *self._elsewhere}:
                processes = f"stillroom:seats:{room_id}"
                seats = " ".join(self._sockets_by_seat.get(room_id, ()))
                batch.set(f"{processes}:{self._process}", seats, ex=_FORGOTTEN_AFTER_SECONDS)
                batch.sadd(processes, self._process).expire(processes, _FORGOTTEN_AFTER_SECONDS)
            batch.execute()
        self._elsewhere = {room_id: self._fetch(room_id) for room_id in list(self._sockets_by_seat)}
        for room_id, seats_elsewhere in self._elsewhere.items():
            if seats_elsewhere:
                self._note_peak(room_id, len(seats_elsewhere.union(self._sockets_by_seat.get(room_id, ()))))

    def count(self, room_id: str) -> int:
        return len(self._fetch(room_id).union(self._sockets_by_seat.get(room_id, ())))

    def _fetch(self, room_id: str) -> set[str]:
        with suppress(self._errors):
            processes = f"stillroom:seats:{room_id}"
            others = [f"{processes}:{name}" for name in self._redis.smembers(processes) if name != self._process]
            return {seat for seats in self._redis.mget(others) if seats for seat in seats.split()}
        return set()
