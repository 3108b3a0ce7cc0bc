"""Getting each snapshot to every screen in a room, on this process and on others."""

from typing import Any

from flask import Flask
from flask_socketio import SocketIO, emit, join_room
from socketio import Manager, RedisManager

from stillroom.room.snapshot import News, Snapshot, console_snapshot_of, snapshot_of
from stillroom.room.state import Room
from stillroom.server.logs import silent_logger
from stillroom.server.reach.reach import Reach
from stillroom.server.sockets.direct import write_directly
from stillroom.server.sockets.namespaces import CONSOLES, PHONES
from stillroom.server.sockets.redis_link import RedisLink
from stillroom.server.web.proxy import OwnOrigin
from stillroom.settings import Clock, Settings
from stillroom.store.public.lookup import Lookup

_SNAPSHOT_FOR = {CONSOLES: console_snapshot_of, PHONES: snapshot_of}


class _Deliveries(Manager):  # type: ignore[misc]
    """Remembers which revision this process last gave to each room's screens."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.revisions: dict[tuple[str, str], int] = {}

    def emit(self, event: str, data: Any, namespace: str, room: str | None = None, **options: Any) -> None:
        if event == "room" and (key := (namespace, options.get("to") or room or "")) in self.revisions:
            self.revisions[key] = max(self.revisions[key], data["revision"])
        super().emit(event, data, namespace, room=room, **options)


class _DeliveriesThroughRedis(RedisManager, _Deliveries):  # type: ignore[misc]
    """Delivers through Redis. The order of the bases makes queued messages pass through _Deliveries too."""

    def __init__(self, link: RedisLink) -> None:
        # These options are only for the listening connection, which must be able to wait without a timeout.
        options = {"socket_connect_timeout": 1, "socket_keepalive": True}
        super().__init__(link.url, channel="stillroom", logger=silent_logger(), redis_options=options)
        self._link = link

    def _publish(self, data: Any) -> None:
        self._link.attempt(lambda: self._link.client.publish(self.channel, self.json.dumps(data)))


def new_socketio(app: Flask, settings: Settings, reach: Reach, redis: RedisLink | None) -> SocketIO:
    socketio = SocketIO(
        app,
        async_mode=settings.engine,
        async_handlers=False,  # One socket's events are handled in the order that they were sent.
        client_manager=_DeliveriesThroughRedis(redis) if redis else _Deliveries(),
        cors_allowed_origins=OwnOrigin(settings.public_url, reach),
        ping_interval=20,  # Proxies often drop a connection that is idle for 30 s.
        logger=silent_logger(),
        engineio_logger=silent_logger(),
    )
    write_directly(socketio.server)
    return socketio


class Screens:
    def __init__(self, socketio: SocketIO, lookup: Lookup, clock: Clock) -> None:
        self._socketio = socketio
        self._manager: _Deliveries = socketio.server.manager
        self._lookup = lookup
        self._clock = clock
        self._news: dict[str, News] = {}  # What this process last told each room's phones and walls.

    def add(self, namespace: str, room: Room) -> None:
        """Add the current socket to a room, and send it the snapshot."""
        room_id = room.setup.id
        join_room(room_id)
        # A change made between reading the room and joining it would otherwise be missed.
        if self._lookup.revision(room_id) != room.revision:
            room = self._lookup.by_id(room_id) or room
        self._manager.revisions.setdefault((namespace, room_id), room.revision)
        if namespace == PHONES:
            self._send_news(room_id)
        emit("room", _SNAPSHOT_FOR[namespace](room, self._clock()), ignore_queue=True)

    def broadcast(self, room: Room) -> Snapshot:
        """Send every screen in the room its snapshot, and return the consoles'."""
        now = self._clock()
        snapshots = {namespace: make(room, now) for namespace, make in _SNAPSHOT_FOR.items()}
        for namespace, snapshot in snapshots.items():
            self._socketio.emit("room", snapshot, to=room.setup.id, namespace=namespace)
        return snapshots[CONSOLES]

    def catch_up(self) -> None:
        """Resend any snapshot that screens missed, as when Redis was down, and pass on any news of their rooms."""
        for (namespace, room_id), delivered in list(self._manager.revisions.items()):
            sockets = [socket_id for socket_id, _ in self._manager.get_participants(namespace, room_id)]
            if not sockets:
                del self._manager.revisions[namespace, room_id]
            elif (revision := self._lookup.revision(room_id)) is None:
                for socket_id in sockets:  # They reconnect, and are told that the room is gone.
                    self._socketio.server.disconnect(socket_id, namespace=namespace, ignore_queue=True)
            elif revision > delivered and (room := self._lookup.by_id(room_id)):
                snapshot = _SNAPSHOT_FOR[namespace](room, self._clock())
                self._socketio.emit("room", snapshot, to=room_id, namespace=namespace, ignore_queue=True)
        for room_id in list(self._news):
            if (PHONES, room_id) in self._manager.revisions:
                self._pass_on_news(room_id)
            else:
                del self._news[room_id]

    def _send_news(self, room_id: str) -> None:
        """Send the current socket its room's news. For a crowd that is joining, what the others were told will do."""
        news = self._news.get(room_id)
        if news is None or news["moved_on"]:  # If that were out of date, it would send this screen round in circles.
            news = self._lookup.news_of(room_id)
        if news:
            self._news.setdefault(room_id, news)
            emit("news", news, ignore_queue=True)

    def _pass_on_news(self, room_id: str) -> None:
        if (news := self._lookup.news_of(room_id)) and news != self._news[room_id]:
            self._news[room_id] = news
            self._socketio.emit("news", news, to=room_id, namespace=PHONES, ignore_queue=True)
