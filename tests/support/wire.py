"""A Socket.IO client on a real WebSocket, with no threads: it reads only when a test asks it to."""

import json
import re

import websocket

_PACKET = re.compile(r"4(\d)(?:/\w+,)?(\d*)(.*)", re.DOTALL)


class Wire:
    def __init__(self, url, namespace, auth, **options):
        address = url.replace("http", "ws", 1) + "/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(address, timeout=30, **options)
        self._prefix = "" if namespace == "/" else f"{namespace},"
        self._events = []
        self.socket.recv()
        self.socket.send(f"40{self._prefix}{json.dumps(auth)}")
        kind, data = self._read_until("0", "4")
        self.refusal = data if kind == "4" else None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.shutdown()

    def next(self, name, matching=lambda _: True):
        while True:
            while self._events:
                event, data = self._events.pop(0)
                if event == name and matching(data):
                    return data
            self._read_until("2")

    def ask(self, event, *data):
        self.socket.send(f"42{self._prefix}1{json.dumps([event, *data])}")
        return self._read_until("3")[1][0]

    def _read_until(self, *kinds):
        while True:
            frame = self.socket.recv()
            if frame == "2":
                self.socket.send("3")
            if frame in ("2", "6"):  # A ping, or a packet that means nothing.
                continue
            kind, _, payload = _PACKET.fullmatch(frame).groups()
            data = json.loads(payload or "null")
            if kind == "2":
                self._events.append(data)
            if kind in kinds:
                return kind, data
