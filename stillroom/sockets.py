"""What the two Socket.IO namespaces have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO

from stillroom.clock import Clock
from stillroom.refusal import Refusal
from stillroom.room import Room

PHONES = "/"
CONSOLES = "/console"


def socket_id() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def broadcast(socketio: SocketIO, room: Room, now: int) -> dict[str, Any]:
    """Send every screen in the room its snapshot, and return it."""
    snapshot = room.snapshot(now)
    for namespace in (CONSOLES, PHONES):
        socketio.emit("room", snapshot, to=room.plan.id, namespace=namespace)
    return snapshot


def serve_namespace(
    socketio: SocketIO,
    namespace: str,
    clock: Clock,
    *,
    connect: Callable[[object], None],
    disconnect: Callable[[], None],
    **events: Callable[[object], Any],
) -> None:
    """Wire up handlers. A Refusal turns a connection away, or becomes an event's ack."""

    def on_connect(auth: object = None) -> None:
        try:
            connect(auth)
        except Refusal as refusal:
            disconnect()
            raise _TurnedAway(refusal) from None

    socketio.on_event("connect", on_connect, namespace)
    socketio.on_event("disconnect", lambda _reason=None: disconnect(), namespace)
    for name, handler in {"clock": lambda _data: {"now": clock()}, **events}.items():
        socketio.on_event(name, _acknowledged(handler), namespace)


def _acknowledged(handler: Callable[[object], Any]) -> Callable[..., Any]:
    @wraps(handler)
    def on_event(data: object = None, *_surplus: object) -> Any:
        try:
            return handler(data)
        except Refusal as refusal:
            return refusal.as_json()

    return on_event


class _TurnedAway(ConnectionRefusedError):  # type: ignore[misc]
    def __init__(self, refusal: Refusal) -> None:
        super().__init__()
        # Python clients are handed this whole object; the browser's client keeps only `message` and `data`.
        self.error_args = {**refusal.as_json(), "data": refusal.as_json()}
