"""The console's socket: commands in; snapshots and counts out."""

from typing import Any

from flask import session
from flask_socketio import SocketIO, emit, join_room

from facilitator.desk import desk
from facilitator.sign_in import check_key
from stillroom.clock import Clock
from stillroom.commands import Command
from stillroom.messages import Message, Text, parse
from stillroom.sockets import CONSOLES, serve_namespace, socket_id


class _Hello(Message):
    room: Text
    key: Text | None = None


def install(socketio: SocketIO, clock: Clock) -> None:
    serve_namespace(socketio, CONSOLES, clock, connect=_connect, disconnect=_disconnect, sync=_sync, command=_command)


def _connect(auth: object) -> None:
    hello = parse(_Hello, auth)
    # The cookie is safe to trust here because Engine.IO turns away pages from other origins.
    check_key(hello.key or session.get("key"))
    session["led_room"] = desk.room(hello.room).plan.id
    join_room(hello.room)
    emit("room", _sync())
    desk.counts.watch(socket_id(), hello.room)


def _disconnect() -> None:
    desk.counts.forget(socket_id())


def _sync(_data: object = None) -> dict[str, Any]:
    return desk.room(session["led_room"]).snapshot(desk.clock())


def _command(data: object) -> dict[str, Any]:
    return desk.lead(session["led_room"], parse(Command, data))
