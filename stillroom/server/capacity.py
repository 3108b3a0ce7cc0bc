"""How many connections the server can take. Newcomers are refused first, so that those already in can go on."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from stillroom import bounds

# Limits on open files to ask for. The first is macOS's ceiling where it reports none.
_WORTH_ASKING_FOR = (10_240, 65_536)
_KEPT_FOR_FILES = 24

# On Windows eventlet has only `select`, which ends the process past 512 sockets.
# The rest of the 512 are for the listener, the workers, PostgreSQL and Redis. More connections wait in the backlog.
MOST_CONNECTIONS = 480
_KEPT_FOR_CONSOLES = 10
_MOST_KEPT_ALIVE = 40

_Select = Callable[[list[int], list[int], list[int], float | None], object]


class Descriptors:
    """Tracks spare file descriptors. A descriptor's number is a count, since the lowest free one is handed out."""

    def __init__(self) -> None:
        self._limit = _raised_limit()

    def can_spare(self, descriptor: int) -> bool:
        return self._limit is None or descriptor < self._limit - _KEPT_FOR_FILES

    def enough_for_a_newcomer(self, its_own: int) -> bool:
        """Return whether a new screen can be let in, keeping some descriptors for those already in.

        The newcomer's descriptor, `its_own`, is checked too, since a connection that has just closed leaves a low
        number free however full the server is.
        """
        if self._limit is None:
            return True
        try:
            lowest_free = os.open(os.devnull, os.O_RDONLY)
        except OSError:
            return False
        os.close(lowest_free)
        return self.can_spare(max(lowest_free, its_own) + min(self._limit // 8, 1024))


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


class Places:
    """Counts the screens that hold a connection open. There is a limit only if `limited` is set."""

    def __init__(self, *, limited: bool) -> None:
        self.limited = limited
        self._screens = 0

    @contextmanager
    def held_by_a_screen(self) -> Iterator[None]:
        self._screens += 1
        try:
            yield
        finally:
            self._screens -= 1

    def enough_for_a_newcomer(self, *, is_console: bool) -> bool:
        """Return whether a new screen fits. Some places are kept for consoles, so that one can always reload."""
        return not self.limited or self._screens < bounds.SCREENS_ON_WINDOWS + is_console * _KEPT_FOR_CONSOLES

    def are_crowded_by(self, connections: int) -> bool:
        """Return whether too many connections are idle. Each browser would keep six after loading a page."""
        return self.limited and connections - self._screens > _MOST_KEPT_ALIVE


def watching_each_once(select: _Select) -> _Select:
    """Wrap `select` to remove duplicates from its third list.

    eventlet puts both its readers and its writers there, so a phone that has stopped reading would count twice.
    """
    return lambda readers, writers, watched, seconds: select(readers, writers, list(set(watched)), seconds)
