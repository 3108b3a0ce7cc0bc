"""How many connections the server can take. Newcomers are refused first, so that those already in can go on."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from stillroom import bounds

MOST_CONNECTIONS = 100_000
# Limits on open files to ask for. The first is macOS's ceiling where it reports none.
_WORTH_ASKING_FOR = (10_240, 65_536)
_KEPT_FOR_FILES = 40  # For the workers, Redis and the store, whose ten connections to SQLite take two each.

# On Windows eventlet has only `select`, which ends the process past 512 sockets.
# The rest of the 512 are for the listener, the workers, PostgreSQL and Redis.
_PLACES_WITH_SELECT = 480
_MOST_KEPT_FOR_CONSOLES = 10

_Select = Callable[[list[int], list[int], list[int], float | None], object]


class Places:
    """Counts the places that connections take. A screen takes one, and any other connection takes `per_request`."""

    def __init__(self, size: int, *, for_screens: int, per_request: int) -> None:
        self._size, self._for_screens, self._per_request = size, for_screens, per_request
        self._margin = min((size - for_screens) // 8, _MOST_KEPT_FOR_CONSOLES)
        self._connections = self._screens = 0

    def are_full(self) -> bool:
        requests = self._connections - self._screens
        return self._screens + (requests + 1) * self._per_request > self._size

    def take(self) -> None:
        self._connections += 1

    def give_back(self) -> None:
        self._connections -= 1

    @contextmanager
    def held_by_a_screen(self) -> Iterator[None]:
        self._screens += 1
        try:
            yield
        finally:
            self._screens -= 1

    def enough_for_a_screen(self, *, is_console: bool, is_newcomer: bool) -> bool:
        """Return whether a WebSocket or a long poll fits. These are never dropped, so they must leave room for answers.

        A console may go a little over, so that it can always reload. A screen that polls may go further, since a
        newcomer can take its place between two polls.
        """
        margins = int(is_console) if is_newcomer else 2
        return self._screens < self._for_screens + margins * self._margin


def places_with_select() -> Places:
    return Places(_PLACES_WITH_SELECT, for_screens=bounds.SCREENS_ON_WINDOWS, per_request=1)


class Descriptors:
    """Raises the limit on open files as far as it can, and shares them out."""

    def __init__(self) -> None:
        self._limit = _raised_limit() or MOST_CONNECTIONS

    def places(self) -> Places:
        """Return a place for each spare descriptor. A request takes two, as it may hold a file open while it waits."""
        in_use = os.open(os.devnull, os.O_RDONLY)  # Its number is a count, since the lowest free one is handed out.
        os.close(in_use)
        size = min(self._limit, MOST_CONNECTIONS) - in_use - min(_KEPT_FOR_FILES, self._limit // 2)
        return Places(size, for_screens=size - min(self._limit // 8, 1024), per_request=2)


def _raised_limit() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WORTH_ASKING_FOR:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and allowed > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    return None if soft == resource.RLIM_INFINITY else soft


def watching_each_once(select: _Select) -> _Select:
    """Wrap `select` to remove duplicates from its third list.

    eventlet puts both its readers and its writers there, so a phone that has stopped reading would count twice.
    """
    return lambda readers, writers, watched, seconds: select(readers, writers, list(set(watched)), seconds)
