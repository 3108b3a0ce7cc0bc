"""The console's socket: commands in; snapshots and counts out."""

from collections.abc import Callable
from functools import partial

from flask import current_app, session
from flask.ctx import AppContext
from flask_socketio import SocketIO

from facilitator.access import identify
from facilitator.console.counts import Counts
from facilitator.leading import Leading
from stillroom.refusal import Refusal
from stillroom.room.commands import parse_command
from stillroom.room.snapshot import Snapshot
from stillroom.server.sockets.namespaces import CONSOLES, serve_namespace, socket_id
from stillroom.server.sockets.screens import Screens
from stillroom.server.web.services import use
from stillroom.settings import Clock
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import Message, Text, parse


class _Auth(Message):
    room: Text
    key: Text | None = None


def install(socketio: SocketIO, clock: Clock) -> None:
    serve_namespace(socketio, CONSOLES, clock, connect=_connect, disconnect=_disconnect, sync=_sync, command=_command)


def _connect(data: object) -> None:
    auth = parse(_Auth, data)
    # The cookie is safe to trust here because Engine.IO turns away pages from other origins.
    key = auth.key or session.get("key")
    session["leading"] = (key, auth.room)
    use(Screens).add(CONSOLES, use(Rooms).get(_room_id()))
    use(Counts).watch(socket_id(), auth.room, partial(_may_lead, current_app.app_context, key, auth.room))


def _may_lead(app_context: Callable[[], AppContext], key: str | None, room_id: str) -> bool:
    """Return whether the key may still lead the room. The upkeep calls this, outside any request."""
    try:
        with app_context():
            identify(key).require_room(room_id)
    except Refusal as refusal:
        return refusal.error == "store_unavailable"
    return True


def _room_id() -> str:
    """Return the socket's room id, checking its key again, since a key can be revoked while the socket is open."""
    key, room_id = session["leading"]
    identify(key).require_room(room_id)
    return str(room_id)


def _disconnect() -> None:
    use(Counts).forget(socket_id())


def _sync(_data: object = None) -> Snapshot:
    return use(Leading).snapshot(_room_id())


def _command(data: object) -> Snapshot:
    return use(Leading).lead(_room_id(), parse_command(data))
