"""A baseline: Flask-SocketIO as it comes, with only its connection cap raised."""

import sys
import warnings
from itertools import count
from typing import Any

with warnings.catch_warnings(action="ignore"):
    import eventlet

eventlet.monkey_patch()

import eventlet.wsgi  # noqa: E402
from flask import Flask  # noqa: E402
from flask_socketio import SocketIO, emit, join_room  # noqa: E402

app = Flask(__name__)
socketio = SocketIO(app, async_mode="eventlet")
revisions = count()


def connect(auth: dict[str, Any]) -> None:
    join_room("room")
    emit("room", {"revision": 0})


def command(data: dict[str, Any]) -> dict[str, Any]:
    snapshot = {**data["snapshot"], "revision": next(revisions) + 1}
    socketio.emit("room", snapshot, to="room", namespace="/")
    return snapshot


if __name__ == "__main__":
    socketio.on_event("connect", connect)
    socketio.on_event("command", command, "/console")
    listener = eventlet.listen(("127.0.0.1", int(sys.argv[-1])))
    print(f"Stock is ready at 127.0.0.1:{listener.getsockname()[1]}", flush=True)
    eventlet.wsgi.server(listener, app, max_size=100_000, log_output=False)
