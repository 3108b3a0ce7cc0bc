"""A phone's socket. It only listens: nothing a person writes travels on it."""

from typing import Any

from flask import session
from flask_socketio import SocketIO, emit, join_room
from pydantic import Field

from participant.door import door
from stillroom.clock import Clock
from stillroom.messages import Message, Text, parse
from stillroom.sockets import PHONES, serve_namespace, socket_id


class _Knock(Message):
    code: Text
    room_pass: Text | None = Field(None, alias="pass")
    seat: str | None = Field(None, max_length=128)
    wall: bool = False


def install(socketio: SocketIO, clock: Clock) -> None:
    serve_namespace(socketio, PHONES, clock, connect=_connect, disconnect=_disconnect, sync=_sync)


def _connect(auth: object) -> None:
    knock = parse(_Knock, auth)
    plan = door.admit(knock.code, knock.room_pass).plan
    if not knock.wall:
        door.presence.arrive(socket_id(), plan.id, knock.seat or socket_id())
    # This session belongs to the socket and stays in memory; it is never a cookie.
    session["room"] = (plan.code, plan.room_pass)
    steps = [step.as_public_json() for step in plan.steps]
    promises = {"minimum": plan.minimum, "delete_after_days": plan.days_kept}
    emit(
        "welcome", {"pass": plan.room_pass, "title": plan.title, "language": plan.language, "steps": steps, **promises}
    )
    # Join before reading the snapshot, so that no change can fall between the two.
    join_room(plan.id)
    emit("room", _sync())


def _disconnect() -> None:
    door.presence.leave(socket_id())


def _sync(_data: object = None) -> dict[str, Any]:
    return door.find(*session["room"]).snapshot(door.clock())
