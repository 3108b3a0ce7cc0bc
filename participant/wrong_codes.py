"""Counting wrong codes by address, so that room codes cannot be found by trying them all."""

from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from stillroom import bounds
from stillroom.codes import digest

_WRONG_CODES = RateLimitItemPerMinute(bounds.WRONG_CODES_A_MINUTE)


class WrongCodes:
    """Counted in this process, and in Redis too if there is one. Losing Redis must not shut anyone out."""

    def __init__(self, redis_url: str | None, secret: str) -> None:
        self._secret = secret
        self._counters = [FixedWindowRateLimiter(MemoryStorage())]
        if redis_url:
            shared = RedisStorage(redis_url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
            self._counters.append(FixedWindowRateLimiter(shared))

    def allow(self, address: str, *, wrong: bool) -> bool:
        # Keyed with a secret, so that Redis holds no address.
        key, allowed = digest(self._secret + address), True
        for counter in self._counters:
            try:
                allowed &= (counter.hit if wrong else counter.test)(_WRONG_CODES, key)
            except StorageError:
                continue
        return allowed
