"""The console's socket: commands in; snapshots and counts out."""

from functools import partial

from flask import current_app, session
from flask_socketio import SocketIO

from facilitator.access import identify
from facilitator.services import FacilitatorServices, services
from stillroom.live.sockets import CONSOLES, serve_namespace, socket_id
from stillroom.refusal import Refusal
from stillroom.room.commands import parse_command
from stillroom.room.snapshot import Snapshot
from stillroom.settings import Clock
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
    services.screens.add(CONSOLES, services.rooms.get(_room_id()))
    services.counts.watch(
        socket_id(), auth.room, partial(_may_lead, current_app.extensions["facilitator"], key, auth.room)
    )


def _may_lead(given: FacilitatorServices, key: str | None, room_id: str) -> bool:
    try:
        identify(given, key).require_room(given, room_id)
    except Refusal as refusal:
        return refusal.error == "store_unavailable"
    return True


def _room_id() -> str:
    """Checked at every event, because a key can be revoked while its socket is open."""
    key, room_id = session["leading"]
    identify(services, key).require_room(services, room_id)
    return str(room_id)


def _disconnect() -> None:
    services.counts.forget(socket_id())


def _sync(_data: object = None) -> Snapshot:
    return services.snapshot(_room_id())


def _command(data: object) -> Snapshot:
    return services.lead(_room_id(), parse_command(data))
