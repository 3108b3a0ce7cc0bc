"""A real server through kills, signals, stalled phones and a shortage of descriptors."""

import random
import resource
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
import requests
import websocket

from stillroom.process.server import ENGINES
from tests.support.server import Server
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.slow


def test_twenty_kills_during_bursts_lose_no_confirmed_answer(server):
    room = server.open("[reflect] Well?\n\n[silence 60 min]").start()
    schedule = room.do("next")["schedule"]
    assert room.room_pass
    chance, confirmed, unconfirmed = random.Random(6), set(), set()

    def send(number):
        with suppress(requests.RequestException):
            if room.answer(0, f"answer {number}", receipt=f"{number:032x}").ok:
                confirmed.add(number)
                return
        unconfirmed.add(number)

    for burst in range(20):
        enough = len(confirmed) + chance.randrange(1, 40)
        with ThreadPoolExecutor(16) as pool:
            pool.map(send, range(burst * 200, burst * 200 + 200))
            eventually(lambda enough=enough: len(confirmed) >= enough)
            server.kill()
        server.start()
        assert room.snapshot["schedule"] == schedule
    assert unconfirmed
    for number in sorted(unconfirmed)[:50]:  # Their phones try again, and some had been stored already.
        send(number)
    room.do("end")

    texts = room.texts()
    assert len(texts) == len(set(texts))
    assert {f"answer {number}" for number in confirmed} <= set(texts)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly_with_phones_connected(tmp_path, engine, stop):
    with Server(tmp_path, "--engine", engine) as server:
        room, greeting = server.open("[reflect] Well?").start(), server.output
        with room.join():
            room.answer(0, "calm")
            server.process.send_signal(stop)
            assert (server.process.wait(30), server.output) == (0, greeting)

        assert [path.name for path in tmp_path.iterdir()] == ["stillroom.db"]
        server.start()
        assert room.questions[0]["count"] == 1


def test_a_phone_that_stops_reading_holds_nobody_up(server):
    # Each snapshot of this script is 100 kB, so together they overflow any socket's buffers.
    room = server.open("[silence 60s]\n" * 2000, pace="timed").start()
    small_buffer = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]
    with Wire(server.url, "/", {"code": room.code}, sockopt=small_buffer), room.join() as reading:
        for _ in range(80):
            revision = room.do("extend", seconds=1)["revision"]
            assert reading.next("room", lambda snapshot, revision=revision: snapshot["revision"] == revision)


@pytest.mark.parametrize("engine", ENGINES)
def test_short_of_descriptors_it_refuses_newcomers_and_keeps_the_room(tmp_path, engine):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    with Server(tmp_path, "--engine", engine, preexec_fn=few_descriptors) as server, ExitStack() as connections:
        room, greeting = server.open("[reflect] Well?\n\nThank you.", minimum=1).start(), server.output
        assert room.room_pass
        phones, refusals = [], set()
        for _ in range(150):
            try:
                phones.append(connections.enter_context(room.join()))
            except websocket.WebSocketBadStatusException as refusal:
                refusals.add(refusal.status_code)

        assert (refusals, 30 < len(phones) < 128) == ({503}, True)
        assert room.answer(0, "calm").ok
        with ExitStack() as flood:
            for _ in range(200):
                flood.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert phones[0].ask("sync")["step"] == 0

        def is_served():
            with suppress(requests.ConnectionError):
                return room.snapshot

        eventually(is_served)
        room.do("next")
        assert all(phone.next("room", lambda snapshot: snapshot["step"] == 1) for phone in phones)
        assert server.output == greeting
