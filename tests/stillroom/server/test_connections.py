"""Stalled clients and slow readers, on a real server that has few descriptors."""

import json
import select
import socket
import sys
import time
from contextlib import ExitStack, suppress

import pytest
import requests
import websocket

from stillroom.server.engine import ENGINES
from tests.stillroom.server.probed import DESCRIPTORS
from tests.support.server import ROOT, Server
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

SMALL_BUFFER = (socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
CLOSE = "1"  # In Engine.IO.
HALF_OF_THE_HEADERS = b"GET /healthz HTTP/1.1\r\nHost: here\r\nX-More: "


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode()


def post(path, length, start=b""):
    return f"POST {path} HTTP/1.1\r\nHost: here\r\nContent-Length: {length}\r\n\r\n".encode() + start


DOWNLOAD = get("/probe/large")
STALLED = {
    "silent": b"",
    "half a request line": b"GET /heal",
    "half of the headers": HALF_OF_THE_HEADERS,
    "half a body": post("/api/answers", 100, b"{"),
    "half a body that nothing reads": post("/nowhere", 100, b"{"),
    "a download that is not read": DOWNLOAD,
}


@pytest.fixture(scope="module", params=ENGINES)
def probed(request, tmp_path_factory):
    program = [sys.executable, "-m", "tests.stillroom.server.probed"]
    with Server(tmp_path_factory.mktemp("data"), "--engine", request.param, program=program, cwd=ROOT) as server:
        yield server


@pytest.fixture
def room(probed):
    greeting = probed.output
    probed.call("/probe/patience/600.0")
    yield probed.open("[reflect] Well?\n\nThank you.", minimum=1).start()
    assert probed.output == greeting


@pytest.fixture
def connect(probed):
    with ExitStack() as clients:

        def connect_and_send(start):
            client = clients.enter_context(socket.socket())
            client.setsockopt(*SMALL_BUFFER)
            client.settimeout(30)
            client.connect(("127.0.0.1", probed.port))
            client.sendall(start)
            return client

        yield connect_and_send


def is_dropped(client):
    """Looks without reading, which would be progress."""
    watcher = select.poll()
    watcher.register(client, select.POLLRDHUP)
    return bool(watcher.poll(0))


def answer_for(room):
    return json.dumps({"pass": room.room_pass, "step": 0, "receipt": "a" * 32, "text": "calm"}).encode()


def open_session(server):
    path = "/socket.io/?EIO=4&transport=polling"
    return f"{path}&sid={json.loads(server.send('GET', path).text[1:])['sid']}"


def start_polling(room):
    """Return the path of a session that has joined the room, and has nothing waiting."""
    path = open_session(room.server)
    room.server.send("POST", path, "40" + json.dumps({"code": room.code}))
    assert '"room"' in room.server.send("GET", path).text
    return path


def broadcast(room, *messages):
    return room.server.call(f"/probe/broadcast/{room.id}", messages, method="GET")["queued"]


def test_stalled_clients_are_dropped_and_slow_ones_are_not(probed, room, connect):
    answer, polling = answer_for(room), start_polling(room)
    probed.call("/probe/patience/0.8")
    with room.join() as phone:
        poll = connect(get(polling))
        slow_reply = connect(get("/probe/slow/1.5"))
        upload, to_upload = connect(post("/api/answers/check", 150_000)), 150_000
        download = connect(DOWNLOAD)
        trickles = {"headers": connect(HALF_OF_THE_HEADERS), "a body": connect(post("/api/answers", 10_000))}
        stalled = {name: connect(start) for name, start in STALLED.items()} | trickles
        stalled["all but the last byte"] = connect(post("/api/answers", len(answer) + 1, answer))

        for turn in range(140):
            time.sleep(0.05)
            to_upload -= upload.send(b" " * 1000)
            assert download.recv(16_384)
            for trickle in trickles.values():
                with suppress(OSError):
                    trickle.send(b"1")
            if turn > 32 and all(map(is_dropped, stalled.values())):
                break

        assert [name for name, client in stalled.items() if not is_dropped(client)] == []
        assert not is_dropped(download)
        upload.sendall(json.dumps({"pass": room.room_pass, "step": 0, "receipt": "a" * 32}).encode().rjust(to_upload))
        assert (upload.recv(12), slow_reply.recv(12)) == (b"HTTP/1.1 200", b"HTTP/1.1 200")
        assert room.questions[0]["count"] == 0
        broadcast(room, [1, 1])
        assert (phone.next("numbered"), poll.recv(12)) == ([1, "x"], b"HTTP/1.1 200")
    probed.send("POST", polling, CLOSE)


def test_a_full_room_refuses_newcomers_and_answers_through_300_stalled_connections(probed, room, connect):
    assert room.room_pass
    with ExitStack() as joined:
        phones = []
        with pytest.raises(websocket.WebSocketBadStatusException, match="server_full"):
            phones.extend(joined.enter_context(room.join()) for _ in range(DESCRIPTORS))
        assert len(phones) > 50
        starts = list(STALLED.values())
        for number in range(280):
            connect(starts[number % len(starts)])
        for _ in range(20):  # Each holds a file too.
            connect(DOWNLOAD)

        assert room.answer(0, "calm").ok  # None of them is due to be dropped for ten minutes.
        assert probed.call("/probe/files/30") == {"opened": 30}
        room.do("next")
        assert all(phone.next("room", lambda snapshot: snapshot["step"] == 1) for phone in phones)


@pytest.mark.parametrize("probed", ["eventlet"], indirect=True)
def test_stalled_connections_make_room_for_a_phone_and_a_steady_download_is_spared(room, connect):
    download = connect(DOWNLOAD)
    with download.makefile("rb") as file:
        for _ in range(5):
            time.sleep(0.12)
            file.read(2_000_000)
    time.sleep(0.1)  # Now it has waited longer than any of the others will have.

    stalled = [connect(HALF_OF_THE_HEADERS) for _ in range(60)]

    with room.join() as phone:
        assert phone.next("room")
    assert [is_dropped(client) for client in (stalled[0], stalled[-1], download)] == [True, False, False]


@pytest.mark.parametrize("probed", ["eventlet"], indirect=True)
def test_long_polls_cannot_take_the_places_of_answers(probed, room, connect):
    assert room.room_pass
    sessions = [open_session(probed) for _ in range(90)]  # Each is let in, since none of them is polling yet.
    for session in sessions:
        connect(get(session))

    answer = requests.post(f"{probed.url}/api/answers", data=answer_for(room), timeout=10)  # A poll lasts 20 s.

    assert answer.ok
    for session in sessions:
        probed.send("POST", session, CLOSE)


def test_a_slow_reader_gets_every_message_whole_and_in_order(probed, room):
    options = {"sockopt": [SMALL_BUFFER], "skip_utf8_validation": True}
    with Wire(probed.url, "/", {"code": room.code}, **options) as phone:
        sent, heard = [], []

        def send(*lengths):
            messages = [[len(sent) + offset, length] for offset, length in enumerate(lengths)]
            sent.extend(messages)
            return broadcast(room, *messages)

        def read(count):
            for _ in range(count):
                number, text = phone.next("numbered")
                heard.append([number, len(text)])

        assert send(*range(100, 115), 1000) == 0  # An idle socket needs no queue.
        read(16)
        send(0, 10)  # The socket is idle, but the first of these is in its queue.
        read(2)
        assert send(6_000_000) > 0  # A short write, with nothing behind it.
        read(1)
        send(*[65_500 + length for length in range(100)])  # A short write, with many behind it.
        for _ in range(20):  # The queue is empty and the buffer has room, but older messages are still being written.
            read(5)
            send(10)
        phone.socket.ping()
        send(10)
        read(21)

        assert heard == sent


def test_a_socket_that_breaks_leaves_no_address_in_the_log(probed, room):
    with room.join() as phone:
        phone.socket.send("not a packet")
        eventually(lambda: is_dropped(phone.socket.sock))

        broadcast(room, [1, 1])

        assert room.snapshot
        assert "client=" not in probed.output
