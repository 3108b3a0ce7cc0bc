"""Rationing file descriptors. New sockets are refused first, and some are always kept for the database."""

import os
import sys
from contextlib import suppress

# The first is macOS's ceiling where it reports none.
_WORTH_ASKING_FOR = (10_240, 65_536)
_KEPT_FOR_FILES = 24


class Descriptors:
    """Counts descriptors by their numbers, since the system always hands out the lowest free one."""

    def __init__(self) -> None:
        self._limit = _raised_limit()

    def can_spare(self, descriptor: int) -> bool:
        return self._limit is None or descriptor < self._limit - _KEPT_FOR_FILES

    def enough_for_a_newcomer(self, its_own: int) -> bool:
        """Some are kept back for the answers and commands of those who are already in.

        Its own counts too: a connection that has just closed leaves a low number free, however full the server is.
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
