"""The console's socket: commands in; snapshots and counts out."""

from collections.abc import Callable
from functools import partial

from flask import current_app, session
from flask.ctx import AppContext
from flask_socketio import SocketIO

from facilitator.access import chosen_language
from facilitator.console.counts import Counts
from facilitator.credentials import Credential, Sealed, credential_in
from facilitator.leading import Leading
from stillroom.language.speaking import current_language, switch_to
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands import parse_command
from stillroom.room.snapshot import Snapshot
from stillroom.server.sealing import Opened, Seals
from stillroom.server.sockets.namespaces import CONSOLES, serve_namespace, socket_id
from stillroom.server.sockets.screens import Screens
from stillroom.server.web.services import use
from stillroom.settings import Clock
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import Message, Text, parse


class _Auth(Message):
    room: Text
    key: Text | None = None
    sealed: str | None = None


def install(socketio: SocketIO, clock: Clock) -> None:
    serve_namespace(socketio, CONSOLES, clock, connect=_connect, disconnect=_disconnect, sync=_sync, command=_command)


def _connect(data: object) -> None:
    auth = parse(_Auth, data)
    opened = _open(auth.sealed, "connect") if auth.sealed else None
    # The cookie is safe to trust here because Engine.IO turns away pages from other origins.
    credential = Sealed(opened.sender) if opened else credential_in(auth.key)
    language = current_language() if auth.key else chosen_language(credential.access())
    session["leading"] = (credential, auth.room, language)
    use(Screens).add(CONSOLES, use(Rooms).get(_room_id()))
    may_lead = partial(_may_lead, current_app.app_context, credential, auth.room)
    use(Counts).watch(socket_id(), auth.room, may_lead, opened)


def _open(envelope: object, event: str) -> Opened:
    opened = use(Seals).open(str(envelope))
    if opened.call.path != event:
        raise Refusal("bad_request", _("That was sealed for another call."))
    return opened


def _may_lead(app_context: Callable[[], AppContext], credential: Credential, room_id: str) -> bool:
    """Return whether the console may still lead the room. The upkeep calls this, outside any request."""
    try:
        with app_context():
            credential.access().require_room(room_id)
    except Refusal as refusal:
        return refusal.error == "store_unavailable"
    return True


def _leading() -> tuple[Credential, str]:
    """Return the socket's credential and room id, and speak its page's language from here on."""
    credential, room_id, language = session["leading"]
    switch_to(language)
    return credential, room_id


def _room_id() -> str:
    """Return the socket's room id, checking its credential again, since that can be revoked while it is open."""
    credential, room_id = _leading()
    credential.access().require_room(room_id)
    return room_id


def _disconnect() -> None:
    use(Counts).forget(socket_id())


def _sync(_data: object = None) -> Snapshot:
    return use(Leading).snapshot(_room_id())


def _command(data: object) -> Snapshot | str:
    credential, _room = _leading()
    if not isinstance(credential, Sealed):
        return use(Leading).lead(_room_id(), parse_command(data))
    # Someone who can watch long polling can also write into its session, so each of a remote's commands proves itself.
    opened = _open(data, "command")
    if opened.sender != credential.public_key:
        raise Refusal("not_allowed", _("That command is not this remote’s."))
    try:
        return opened.seal(use(Leading).lead(_room_id(), parse_command(opened.call.body.encode())))
    except Refusal as refusal:
        return opened.seal(refusal.as_json())
