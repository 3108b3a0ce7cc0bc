"""Keeping the latest results of slow work that a whole room may ask for at once."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


class Latest(Generic[_Result]):
    """Unlike `lru_cache`, it has callers wait for work that is under way, and does one piece at a time."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._working = threading.Lock()
        self._results: dict[Hashable, _Result] = {}

    def get(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        with self._working:
            result = self._results[key] = self._results.pop(key) if key in self._results else work()
            if len(self._results) > self._most:
                del self._results[next(iter(self._results))]
        return result
