"""Framing a message once, and writing it straight to each idle WebSocket.

Engine.IO wakes a task for each socket, which frames the message again. That takes longer than the writing does.
It still has every screen that polls or once polled, every socket with something queued, and the end of a short write.
"""

import socket
import struct
from functools import lru_cache
from typing import Any

OUTLET = "stillroom.outlet"  # Its key in the environ of a WebSocket's request.
_WHOLE_TEXT = 0x81  # The first byte of such a frame.
_CLOSE_OR_PONG = (0x88, 0x8A)
_NOOP = 6


class Outlet:
    """Stands in for a WebSocket's socket, so that it knows when nothing else is being written."""

    def __init__(self, cooperative: socket.socket, non_blocking: socket.socket) -> None:
        self._cooperative, self._non_blocking = cooperative, non_blocking
        self.is_idle = self._has_other_writer = False
        self.unsent = b""

    def offer(self, frame: bytes) -> bool:
        """Write what fits without waiting, and return whether any did. The rest goes out with the next `sendall`."""
        try:
            sent = self._non_blocking.send(frame)
        except OSError:
            return False
        if sent < len(frame):
            self.is_idle, self.unsent = False, frame[sent:]
        return True

    def sendall(self, data: bytes) -> None:
        # The reading task sends these, and Engine.IO's writer may then be waiting its turn with messages in hand.
        self._has_other_writer |= data[0] in _CLOSE_OR_PONG
        unsent, self.unsent, self.is_idle = self.unsent, b"", False
        self._cooperative.sendall(unsent + data)
        self.is_idle = not self._has_other_writer

    def close(self) -> None:
        """Leave that to the web server, since another task may still be reading."""

    def __getattr__(self, name: str) -> object:
        return getattr(self._cooperative, name)


def write_directly(server: Any) -> None:
    """Have a Socket.IO server go round Engine.IO's queue wherever that cannot change the order of messages."""
    environs, sessions, enqueue = server.environ, server.eio.sockets, server.eio.send_packet
    frame_of = lru_cache(maxsize=1)(_frame)  # A broadcast hands the same packet to every socket in turn.

    def send_packet(session_id: str, packet: Any) -> None:
        session, outlet = sessions.get(session_id), environs.get(session_id, {}).get(OUTLET)
        is_clear = session and outlet and outlet.is_idle and not (session.closing or session.queue.qsize())
        if not is_clear or packet.binary or not outlet.offer(frame_of(packet)):
            enqueue(session_id, packet)
        elif outlet.unsent:
            enqueue(session_id, type(packet)(_NOOP))  # Wakes Engine.IO's writer. Clients ignore it.

    server.eio.send_packet = send_packet


def _frame(packet: Any) -> bytes:
    text: bytes = packet.encode().encode()
    if len(text) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, len(text)) + text
    if len(text) < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, len(text)) + text
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, len(text)) + text
