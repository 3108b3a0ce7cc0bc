"""Counting wrong codes by address, so that room codes cannot be found by trying them all."""

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from stillroom import bounds
from stillroom.codes import digest
from stillroom.live.redis_link import RedisLink

_WRONG_CODES = RateLimitItemPerMinute(bounds.WRONG_CODES_A_MINUTE)


class WrongCodes:
    """Counted in this process, and in Redis too if there is one. Losing Redis must not shut anyone out."""

    def __init__(self, redis: RedisLink | None, secret: str) -> None:
        self._secret = secret
        self._redis = redis
        self._here = FixedWindowRateLimiter(MemoryStorage())
        if redis:
            self._shared = FixedWindowRateLimiter(RedisStorage(redis.url, connection_pool=redis.client.connection_pool))

    def allow(self, address: str, *, wrong: bool) -> bool:
        key = digest(self._secret + address)  # Keyed with a secret, so that Redis holds no address.

        def allows(counter: FixedWindowRateLimiter) -> bool:
            return (counter.hit if wrong else counter.test)(_WRONG_CODES, key)

        shared = self._redis.attempt(lambda: allows(self._shared)) if self._redis else None
        return allows(self._here) and shared is not False
