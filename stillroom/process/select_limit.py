"""Staying within `select`, which is all that eventlet has on Windows. There it ends the process past 512 sockets."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from stillroom import bounds

# The rest of the 512 are for the listener, the workers, PostgreSQL and Redis. More connections wait in the backlog.
MOST_CONNECTIONS = 480
_KEPT_FOR_CONSOLES = 10
_MOST_KEPT_ALIVE = 40

_Select = Callable[[list[int], list[int], list[int], float | None], object]


class Places:
    """Counts the screens that hold a connection open. Unless `limited`, there is a place for everyone."""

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
        """A console that reloads must not lose its place to a phone that is waiting for one."""
        return not self.limited or self._screens < bounds.SCREENS_ON_WINDOWS + is_console * _KEPT_FOR_CONSOLES

    def are_crowded_by(self, connections: int) -> bool:
        """Whether idle connections are in the way. Each browser would keep six after loading a page."""
        return self.limited and connections - self._screens > _MOST_KEPT_ALIVE


def watching_each_once(select: _Select) -> _Select:
    """eventlet's third list is its readers and its writers, so a phone that has stopped reading would count twice."""
    return lambda readers, writers, watched, seconds: select(readers, writers, list(set(watched)), seconds)
