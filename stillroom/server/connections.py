"""Reading requests and writing replies, and dropping the connections whose clients have stalled."""

import errno
import io
import math
import socket
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

STALL_SECONDS = 30.0
_PROGRESS_BYTES = 1000  # Fewer do not count as progress, so a trickle cannot keep a connection.
# A full socket is reported writable only once much of its buffer is free, which can take a slow reader minutes.
# Trying again finds any space at all.
_TRIES = 30
_TIME_TO_SPEAK_SECONDS = 0.02
_MOST_CREDIT_SECONDS = 2


class Stalls:
    """The connections that are waiting for their clients at this moment."""

    def __init__(self) -> None:
        self.waiting: set[Connection] = set()

    def drop_longest(self) -> None:
        """Drop the connection that has been stalled longest, unless it has hardly had time to send anything."""
        now = time.monotonic()
        longest = max(self.waiting, key=lambda connection: connection.stalled_for(now), default=None)
        if longest and now - longest.began > _TIME_TO_SPEAK_SECONDS:
            longest.drop()


class Connection(io.RawIOBase):
    """A client's socket as a file, which fails once it has waited STALL_SECONDS without progress.

    Only time spent in a read or a write counts, so a long poll or a slow reply is never cut.
    `interrupt` raises the given error in the task that serves this connection, at once.
    """

    def __init__(self, client: socket.socket, stalls: Stalls, interrupt: Callable[[Exception], None]) -> None:
        self.socket = client
        self._stalls = stalls
        self._interrupt = interrupt
        self.begin_request()

    def begin_request(self) -> None:
        self.began = self._progressed = self._tried = time.monotonic()
        self._waited, self._moved = 0.0, 0

    def stalled_for(self, now: float) -> float:
        """Return the seconds waited, less some credit for time spent moving, so that a steady transfer goes last."""
        return self._waited + now - self._tried - min(self._progressed - self.began, _MOST_CREDIT_SECONDS)

    def drop(self) -> None:
        self._waited = math.inf
        self._interrupt(TimeoutError())

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._transfer(self.socket.recv_into, buffer)

    def write(self, data: Any) -> int:
        was_open = self._waited < STALL_SECONDS
        try:
            return self._transfer(self.socket.send, data)
        except ConnectionResetError:
            if was_open:  # Have the system discard what is unsent. It would keep megabytes for this client.
                with suppress(OSError):
                    self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            raise

    def _transfer(self, move: Callable[[Any], int], data: Any) -> int:
        one_try = STALL_SECONDS / _TRIES
        while self._waited < STALL_SECONDS:
            self.socket.settimeout(one_try)
            self._tried = time.monotonic()
            self._stalls.waiting.add(self)
            try:
                count = move(data)
            except TimeoutError:
                continue
            finally:
                self._stalls.waiting.remove(self)
                self._waited += min(time.monotonic() - self._tried, one_try)  # Any more was the server's own delay.
            self._moved += count
            if self._moved >= _PROGRESS_BYTES:
                self._progressed, self._waited, self._moved = time.monotonic(), 0.0, 0
            return count
        # Not an end of file, which could make half of a request look whole.
        raise ConnectionResetError(errno.ECONNRESET, "The client stalled.")
