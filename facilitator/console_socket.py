"""The console's socket: commands in; snapshots and counts out."""

from functools import partial
from typing import Any

from flask import current_app, session
from flask_socketio import SocketIO

from facilitator.access import identify
from facilitator.desk import Desk, desk
from stillroom.clock import Clock
from stillroom.commands import Command
from stillroom.messages import Message, Text, parse
from stillroom.refusal import Refusal
from stillroom.sockets import CONSOLES, serve_namespace, socket_id


class _Hello(Message):
    room: Text
    key: Text | None = None


def install(socketio: SocketIO, clock: Clock) -> None:
    serve_namespace(socketio, CONSOLES, clock, connect=_connect, disconnect=_disconnect, sync=_sync, command=_command)


def _connect(auth: object) -> None:
    hello = parse(_Hello, auth)
    # The cookie is safe to trust here because Engine.IO turns away pages from other origins.
    key = hello.key or session.get("key")
    session["leading"] = (key, hello.room)
    desk.screens.seat(CONSOLES, desk.rooms.get(_room_id()))
    desk.counts.watch(socket_id(), hello.room, partial(_may_lead, current_app.extensions["desk"], key, hello.room))


def _may_lead(this_desk: Desk, key: str | None, room_id: str) -> bool:
    try:
        identify(this_desk, key).require_room(this_desk, room_id)
    except Refusal as refusal:
        return refusal.error == "store_unavailable"
    return True


def _room_id() -> str:
    """Checked at every event, because a key can be revoked while its socket is open."""
    key, room_id = session["leading"]
    identify(desk, key).require_room(desk, room_id)
    return str(room_id)


def _disconnect() -> None:
    desk.counts.forget(socket_id())


def _sync(_data: object = None) -> dict[str, Any]:
    return desk.room(_room_id()).snapshot(desk.clock())


def _command(data: object) -> dict[str, Any]:
    return desk.lead(_room_id(), parse(Command, data))
