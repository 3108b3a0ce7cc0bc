"""A phone's socket. The phone only listens on it, and never sends what a participant writes."""

from functools import partial

from flask import session
from flask_socketio import SocketIO, emit, leave_room
from pydantic import Field

from participant.admission import admit, find_room
from stillroom.room.snapshot import Snapshot, snapshot_of, welcome_to
from stillroom.server.sockets.namespaces import PHONES, serve_namespace, socket_id
from stillroom.server.sockets.presence import Presence, switched_walls
from stillroom.server.sockets.screens import Screens
from stillroom.server.web.services import use
from stillroom.settings import Clock
from stillroom.validation import Message, Text, parse


class _Auth(Message):
    code: Text
    room_pass: Text | None = Field(None, alias="pass")
    seat: Text | None = Field(None, max_length=128)
    wall: bool = False
    blank: bool | None = None  # Set if a wall's own key has overridden the room's setting.


def install(socketio: SocketIO, clock: Clock) -> None:
    serve_namespace(socketio, PHONES, clock, connect=_connect, disconnect=_disconnect, sync=partial(_sync, clock))


def _connect(data: object) -> None:
    auth = parse(_Auth, data)
    room = admit(auth.code, auth.room_pass)
    if not auth.wall:
        use(Presence).arrive(socket_id(), room.setup.id, auth.seat or socket_id())
    elif auth.blank is not None:
        use(Presence).arrive(socket_id(), switched_walls(room.setup.id, blank=auth.blank), socket_id())
    # This session belongs to the socket and stays in memory; it is never a cookie.
    session["room"] = (room.setup.code, room.setup.room_pass)
    emit("welcome", welcome_to(room.setup), ignore_queue=True)
    use(Screens).add(PHONES, room)
    # Leave the socket's own Socket.IO room, since each disconnection searches through every such room.
    leave_room(socket_id())


def _disconnect() -> None:
    use(Presence).leave(socket_id())


def _sync(clock: Clock, _data: object = None) -> Snapshot:
    return snapshot_of(find_room(*session["room"]), clock())
