"""What the two Socket.IO namespaces have in common."""

import logging
from collections.abc import Callable
from typing import Any

from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO

from stillroom.language.speaking import speaking
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.translating import browsers_language
from stillroom.settings import Clock

PHONES = "/"
CONSOLES = "/console"


def socket_id() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def serve_namespace(
    socketio: SocketIO,
    namespace: str,
    clock: Clock,
    *,
    connect: Callable[[object], None],
    disconnect: Callable[[], None],
    **events: Callable[[object], Any],
) -> None:
    """Register a namespace's handlers. A Refusal rejects a connection, or becomes an event's acknowledgement."""

    def on_connect(auth: object = None) -> None:
        with speaking(browsers_language(request.environ)):
            if isinstance(outcome := _attempt(connect, auth), Refusal):
                disconnect()
                raise _TurnedAway(outcome)

    socketio.on_event("connect", on_connect, namespace)
    socketio.on_event("disconnect", lambda *_reason: disconnect(), namespace)
    for name, handler in {"clock": lambda _data: {"now": clock()}, "*": _unknown, **events}.items():
        socketio.on_event(name, _acknowledged(handler), namespace)


def _unknown(_event: object) -> None:
    raise Refusal("not_found", _("There is no such event."))


def _acknowledged(handler: Callable[[object], Any]) -> Callable[..., Any]:
    def on_event(data: object = None, *_surplus: object) -> Any:
        with speaking(browsers_language(request.environ)):
            outcome = _attempt(handler, data)
            return outcome.as_json() if isinstance(outcome, Refusal) else outcome

    return on_event


def _attempt(handler: Callable[[object], Any], data: object) -> Any:
    try:
        return handler(data)
    except Refusal as refusal:
        return refusal
    except Exception:
        logging.getLogger(__name__).exception("A socket event failed.")
        return Refusal("server_error", _("Something went wrong in Stillroom. Please try again."))


class _TurnedAway(ConnectionRefusedError):  # type: ignore[misc]
    def __init__(self, refusal: Refusal) -> None:
        super().__init__()
        # Python clients are handed this whole object; the browser's client keeps only `message` and `data`.
        self.error_args = {**refusal.as_json(), "data": refusal.as_json()}
