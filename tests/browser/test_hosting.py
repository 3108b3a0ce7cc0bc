"""Real browsers behind a real nginx, and in front of a full disk."""

import resource
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, shows, words, write
from tests.support.server import QuickServer, ServedRoom, Server
from tests.support.services import Nginx, SystemClock
from tests.support.waiting import eventually

SCRIPT = "[reflect] Well?\n\nTwo.\n\nThree."
HIDING_THE_HOST = {"proxy_set_header Host $http_host;": "", "proxy_set_header X-Forwarded-Host $http_host;": ""}


@pytest.fixture
def behind_nginx(venue_for):
    with ExitStack() as running:
        yield lambda *servers, **options: venue_for(servers[0], running.enter_context(Nginx(servers, **options)).url)


def test_killing_either_process_leaves_its_phones_with_the_other(tmp_path, postgres, redis, behind_nginx):
    shared = ["--database", postgres.new_database(), "--redis", redis.url, "--trust-proxy"]
    with QuickServer(tmp_path / "a", *shared) as one, QuickServer(tmp_path / "b", *shared) as other:
        venue, room = behind_nginx(one, other), one.open(SCRIPT, minimum=1).start()
        phone, console = venue.phone(room), venue.console(room)

        one.kill()
        write(phone, "calm")
        shows(console, "1 answer")
        ServedRoom(other, room.id, room.code).do("next")
        expect(words(phone)).to_have_text("Two.")
        one.start()
        other.kill()
        room.do("next")

        expect(words(phone)).to_have_text("Three.")
        expect(console.locator("#current")).to_have_text("Three.")
        expect(console.locator("#phones")).to_have_text("1 phone")


@pytest.mark.parametrize("right", [True, False])
def test_tls_on_another_port_joins_or_names_the_setting(tmp_path, behind_nginx, right):
    with QuickServer(tmp_path) as server:
        venue, room = behind_nginx(server, changes=HIDING_THE_HOST), server.open(SCRIPT)
        server.kill()
        server.start("--public-url", venue.url if right else "https://stillroom.test")

        phone, console = venue.phone(room), venue.laptop()
        console.goto(f"/console/rooms/{room.id}")

        shows(phone, "You are in" if right else "--public-url")
        shows(console, venue.url.removeprefix("https://") if right else "--public-url")
        assert server.output.count("--public-url") == (0 if right else 1)


def test_a_long_silence_outlasts_a_proxy_that_drops_idle_connections(tmp_path, behind_nginx):
    of_server, of_proxy = SystemClock(tmp_path / "server's clock"), SystemClock(tmp_path / "proxy's clock")
    with Server(tmp_path / "data", env=of_server.environment) as server:
        impatient = {"proxy_read_timeout 30m": "proxy_read_timeout 30s"}
        venue = behind_nginx(server, changes=impatient, env=of_proxy.environment)
        room, phone, sockets, pongs = server.open("[silence 10 min]\n\nAfter.").start(), venue.device(PHONE), [], []
        phone.on("websocket", lambda socket: sockets.append(socket))
        phone.on("websocket", lambda socket: socket.on("framesent", lambda frame: frame == "3" and pongs.append(frame)))
        phone.goto(f"/r/{room.code}")
        shows(phone, "Silence")

        def wake_the_proxy():
            """It notices that time has passed only when something happens."""
            assert phone.evaluate("fetch('/healthz').then((reply) => reply.ok)")

        for count in (1, 2, 3):
            for clock in (of_proxy, of_server):
                clock.advance(21)
            wake_the_proxy()
            eventually(lambda count=count: phone.title() and len(pongs) >= count)
        room.do("next")

        expect(words(phone)).to_have_text("After.")
        assert len(sockets) == 1
        of_proxy.advance(31)  # With no ping in that time, it does drop the socket.
        wake_the_proxy()
        eventually(lambda: phone.title() and sockets[0].is_closed())


def test_long_polling_takes_over_where_websocket_is_blocked(teacher, behind_nginx):
    venue = behind_nginx(teacher, changes={"Upgrade $http_upgrade": 'Upgrade ""'})
    room = teacher.open(SCRIPT).start()
    phone, console = venue.phone(room), venue.console(room)

    with phone.expect_request(lambda request: "transport=polling" in request.url):
        button(console, "Next").click()

    expect(words(phone)).to_have_text("Two.")


def test_with_a_full_disk_the_phone_is_told_and_all_recovers(venue_for, server):
    venue = venue_for(server)
    room = venue.server.open(SCRIPT, minimum=1).start()
    phone, console = venue.phone(room), venue.console(room)
    # No file may grow, which is how a full disk looks to the server. A room's journal starts from nothing.
    size = 4096
    resource.prlimit(venue.server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    write(phone, "calm")
    button(console, "Next").click()
    shows(phone, "no space left")
    shows(console, "is full")
    phone.reload()
    expect(phone.get_by_role("textbox")).to_have_value("calm")
    resource.prlimit(venue.server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    shows(phone, "Sent.")
    room.do("end")
    assert room.texts() == ["calm"]
