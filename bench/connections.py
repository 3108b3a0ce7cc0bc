"""An answer from a full room behind 300 stalled connections, under a low limit on descriptors, against one without."""

import resource
import select
import socket
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from typing import Any

import websocket

from bench.harness import INSTALLED
from stillroom.server.engine import ENGINES
from tests.support.server import Server
from tests.support.sound import an_mp3

DESCRIPTORS = 256
STALLED = 300
ANSWERS = 15


def few_descriptors() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))


def answer_ms(room: Any) -> float:
    started = time.perf_counter()
    room.answer(0, "calm").raise_for_status()
    return (time.perf_counter() - started) * 1000


def stall(port: int, start: str) -> socket.socket:
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect(("127.0.0.1", port))
    client.sendall(start.encode())
    return client


def wait_until_dropped(client: socket.socket) -> None:
    """Wait without reading, which would be progress."""
    watcher = select.poll()
    watcher.register(client, getattr(select, "POLLRDHUP", select.POLLHUP))
    assert watcher.poll(60_000), "It was not dropped."


def measure(server: Any, script: str, start: str) -> str:
    room = server.open_saved(script).start()
    assert room.room_pass
    with ExitStack() as clients:
        with suppress(websocket.WebSocketBadStatusException):
            for _ in range(DESCRIPTORS):
                clients.enter_context(room.join())
        usual = median(answer_ms(room) for _ in range(ANSWERS))
        stalled = [clients.enter_context(stall(server.port, start.format(room.code))) for _ in range(STALLED)]
        first, since = answer_ms(room), time.perf_counter()
        later = median(answer_ms(room) for _ in range(ANSWERS))
        wait_until_dropped(stalled[-1])
        kept = time.perf_counter() - since
    return f"{usual:.0f} ms | {later:.0f} ms | {later / usual:.1f} | {first:.0f} ms | {kept:.0f} s"


def main() -> None:
    starts = {
        "Half-sent requests": "POST /api/answers HTTP/1.1\r\nHost: here\r\nContent-Length: 100\r\n\r\n",
        "Unread downloads": "GET /r/{}/take-home.mp3 HTTP/1.1\r\nHost: here\r\n\r\n",
    }
    recording = an_mp3(60) * 150  # More than a socket's buffers hold.
    print(
        "| Engine | Stalled | An answer without | With | Ratio | One sent as they arrive | The last is dropped after |"
    )
    print("|---|---|---|---|---|---|---|")
    for engine in ENGINES:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder), "--engine", engine, program=INSTALLED, preexec_fn=few_descriptors) as server,
        ):
            script = server.save("[reflect] What did you notice?\n\nRest.")
            server.send("PUT", f"/api/scripts/{script}/recording", recording).raise_for_status()
            for name, start in starts.items():
                print(f"| {engine} | {name} | {measure(server, script, start)} |", flush=True)


if __name__ == "__main__":
    main()
