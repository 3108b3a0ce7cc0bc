"""A real server through kills, signals, stalled phones and Windows's limit on sockets."""

import random
import secrets
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
import requests

from stillroom import bounds
from stillroom.server.capacity import watching_each_once
from stillroom.server.engine import ENGINES
from tests.support.documents import FAULTS
from tests.support.server import ROOT, QuickServer, ServedRoom, Server
from tests.support.waiting import eventually
from tests.support.wire import Wire
from tests.support.workshop import BEARER, KEY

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
            pool.shutdown(cancel_futures=True)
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

        assert sorted(path.suffix for path in tmp_path.rglob("*") if path.is_file()) == [
            ".db",
            ".db",
            ".lock",
            ".lock",
            ".reserve",
        ]
        with QuickServer(tmp_path) as again:
            assert ServedRoom(again, room.id, room.code).questions[0]["count"] == 1


def test_a_phone_that_stops_reading_holds_nobody_up(server):
    # Each snapshot of this script is 100 kB, so together they overflow any socket's buffers.
    room = server.open("[silence 60s]\n" * 2000, pace="timed").start()
    small_buffer = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]
    with Wire(server.url, "/", {"code": room.code}, sockopt=small_buffer), room.join() as reading:
        for _ in range(80):
            revision = room.do("extend", seconds=1)["revision"]
            assert reading.next("room", lambda snapshot, revision=revision: snapshot["revision"] == revision)


LIKE_WINDOWS = """
import select
real = select.select
def within_512(*arguments):
    if max(map(len, arguments[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return real(*arguments)
select.select = within_512
import app
app.main()
"""


def test_with_windows_select_it_refuses_newcomers_and_keeps_the_room(tmp_path):
    like_windows = {"program": [sys.executable, "-c", LIKE_WINDOWS], "env": {"EVENTLET_HUB": "selects"}, "cwd": ROOT}
    with Server(tmp_path, **like_windows) as server, ExitStack() as connections:
        room, greeting = server.open("[reflect] Well?\n\nThank you.", minimum=1).start(), server.output
        phones = [connections.enter_context(room.join()) for _ in range(bounds.SCREENS_ON_WINDOWS)]
        room_pass = phones[0].next("welcome")["pass"]
        handshake = f"{server.url}/socket.io/?EIO=4&transport=polling"
        with requests.Session() as teacher:
            teacher.get(f"{server.url}/sign-in?key={KEY}")
            assert (requests.get(handshake).json()["error"], teacher.get(handshake).status_code) == ("server_full", 200)

        with ExitStack() as browsers:
            for _ in range(150):  # Each would keep its connection.
                answer = {"pass": room_pass, "step": 0, "receipt": secrets.token_hex(16), "text": "calm"}
                browser = browsers.enter_context(requests.Session())
                assert browser.post(f"{server.url}/api/answers", json=answer, timeout=5).ok
            for _ in range(200):
                stalled = browsers.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                stalled.sendall(b"GET / HTTP/1.1\r\n")
            answer["receipt"] = secrets.token_hex(16)
            assert requests.post(f"{server.url}/api/answers", json=answer, timeout=10).ok  # Long before they time out.
            assert phones[0].ask("sync")["step"] == 0

        room.do("next")
        assert all(phone.next("room", lambda snapshot: snapshot["step"] == 1) for phone in phones)
        assert (room.questions[0]["count"], server.output) == (151, greeting)


def test_phones_that_have_stopped_reading_do_not_count_twice_toward_that_limit():
    sockets = list(range(400))

    watched = watching_each_once(lambda _readers, _writers, watched, _seconds: watched)(
        sockets, sockets, sockets * 2, 0
    )

    assert sorted(watched) == sockets


@pytest.mark.parametrize("engine", ENGINES)
def test_a_document_that_takes_too_long_gets_a_clear_refusal(tmp_path, engine):
    impatient = f"""
from dataclasses import replace
from stillroom.server import engine
engine.patch({engine!r})
from stillroom.importing import extract
extract.DOCUMENT_JOB = replace(extract.DOCUMENT_JOB, seconds=0.001)
import app
app.main()
"""
    with Server(tmp_path, "--engine", engine, program=[sys.executable, "-c", impatient], cwd=ROOT) as server:
        pdf = {"file": (FAULTS / "page-furniture.pdf").read_bytes()}

        reply = requests.post(f"{server.url}/api/drafts/file", files=pdf, headers=BEARER, timeout=60).json()

        assert (reply["error"], "takes too long" in reply["message"]) == ("too_large", True)
