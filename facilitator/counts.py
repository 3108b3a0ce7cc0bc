"""Numbers of phones and answers, sent to consoles on a steady beat and never as someone acts."""

from dataclasses import dataclass
from typing import Any

from flask_socketio import SocketIO

from stillroom.presence import Presence
from stillroom.sockets import CONSOLES
from stillroom.store.answers import Answers


@dataclass
class _Watcher:
    room_id: str
    last_sent: dict[str, Any] | None = None


class Counts:
    def __init__(self, socketio: SocketIO, presence: Presence, answers: Answers) -> None:
        self._socketio = socketio
        self._presence = presence
        self._answers = answers
        self._watchers: dict[str, _Watcher] = {}

    def watch(self, socket_id: str, room_id: str) -> None:
        watcher = self._watchers[socket_id] = _Watcher(room_id)
        self._send(socket_id, watcher)

    def forget(self, socket_id: str) -> None:
        self._watchers.pop(socket_id, None)

    def send_changes(self) -> None:
        for socket_id, watcher in list(self._watchers.items()):
            self._send(socket_id, watcher)

    def _send(self, socket_id: str, watcher: _Watcher) -> None:
        counts = {
            "phones": self._presence.count(watcher.room_id),
            "answers": {str(step): count for step, count in self._answers.counts(watcher.room_id).items()},
        }
        if counts != watcher.last_sent:
            watcher.last_sent = counts
            self._socketio.emit("counts", counts, to=socket_id, namespace=CONSOLES)
