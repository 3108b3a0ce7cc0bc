"""A link to Redis that tolerates its loss. A frozen Redis costs one short wait, and then counts as down."""

from collections.abc import Callable
from typing import Any, TypeVar

from stillroom.settings import CannotStart, require_extra

Result = TypeVar("Result")
_PATIENCE_SECONDS = 0.5


class RedisLink:
    def __init__(self, url: str) -> None:
        require_extra("hosting", "redis", "Redis")
        from redis import Redis, RedisError
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        self.url, self._errors, self._is_up = url, RedisError, True
        try:
            self.client: Any = Redis.from_url(
                url,
                socket_timeout=_PATIENCE_SECONDS,
                socket_connect_timeout=_PATIENCE_SECONDS,
                retry=Retry(NoBackoff(), 0),
            )
            self.client.ping()
        except (RedisError, ValueError):
            raise CannotStart(
                "Stillroom cannot reach Redis, so check that it is running and that --redis is right."
            ) from None

    def attempt(self, work: Callable[[], Result]) -> Result | None:
        """Return the result of `work`, or None while Redis is out of reach."""
        try:
            return work() if self._is_up else None
        except self._errors:
            self._is_up = False
            return None

    def check(self) -> None:
        """Check whether Redis is back. The upkeep calls this, so that no command waits on the check."""
        try:
            self._is_up = self._is_up or self.client.ping()
        except self._errors:
            return
