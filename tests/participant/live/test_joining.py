"""Codes, addresses, and counting the phones in a room."""

import re

import pytest
import segno

from stillroom import bounds
from stillroom.codes import new_code
from stillroom.server import addresses


def phones_counted(room, console):
    room.facilitator.do_chores()
    return console.latest("counts")["phones"]


def test_reloads_and_a_double_send_count_once(facilitator):
    room = facilitator.open("[reflect] Well?\n\nThank you.").start()
    console = room.console()
    phones = [room.join(seat=f"seat-{number}") for number in range(13)]
    reloaded = [room.join(seat=f"seat-{number}") for number in range(5)]
    assert phones_counted(room, console) == 13

    for old in phones[:5]:
        old.leave()
    replies = [phones[12].answer(0, "Calm").status_code for _ in range(2)]
    room.do("next")

    assert (phones_counted(room, console), replies, room.questions[0]["count"]) == (13, [200, 200], 1)
    assert {phone.step for phone in reloaded + phones[5:]} == {1}


def test_a_wall_and_a_phone_that_left_are_not_counted(facilitator):
    room = facilitator.open("Hello.")
    console = room.console()
    assert room.join(wall=True).connected
    room.join().leave()
    room.join()

    assert phones_counted(room, console) == 1
    assert room.snapshot["revision"] == 0


@pytest.mark.parametrize(
    "typed",
    [
        "k7mp4x ",
        "K7M P4X",
        "k7m-p4x",
        "Ｋ７ＭＰ４Ｘ",
        "k7m–p4x\u00a0",
        "http://192.168.1.20:8108/r/K7MP4X",
        " Join: https://a.test/r/k7mp4x/wall?x=1",
        "a.test/?code=K7MP4X",
    ],
)
def test_a_code_joins_however_it_is_typed(facilitator, monkeypatch, typed):
    monkeypatch.setattr("stillroom.store.database.rows.courses.new_code", lambda: "K7MP4X")
    room = facilitator.open("Hello.")

    page = facilitator.stranger.get("/", query_string={"code": typed}, follow_redirects=True)

    assert (page.status_code, page.request.path) == (200, "/r/K7MP4X")
    assert room.join(code=typed).connected


def test_codes_hold_nothing_that_is_easily_misread():
    assert not set("".join(new_code() for _ in range(2000))) & set("0O1IL")


def test_the_qr_code_prefers_the_wifi_and_offers_the_rest(facilitator, monkeypatch):
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")]
    monkeypatch.setattr(addresses, "_interfaces", lambda: interfaces)
    room = facilitator.open("Hello.")

    page = facilitator.http.get(f"/console/rooms/{room.id}").text

    assert page.index(f"http://192.168.1.20:8108/r/{room.code}") < page.index(f"http://172.17.0.1:8108/r/{room.code}")
    assert '<option value="http://172.17.0.1:8108">' in page


def test_virtual_adapters_come_after_real_ones_whatever_their_range():
    interfaces = [("en5", "169.254.3.3"), ("VirtualBox Host-Only", "192.168.56.1"), ("en0", "172.20.10.2")]

    assert addresses.ranked(interfaces) == ["172.20.10.2", "192.168.56.1", "169.254.3.3"]


@pytest.mark.parametrize(
    ("likely", "unlikely"),
    [
        (("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.2"), ("WireGuard Tunnel", "10.2.0.2")),
        (("Remote NDIS based Internet Sharing Device", "172.16.4.9"), ("WireGuard Tunnel", "10.2.0.2")),
        (("Realtek PCIe GbE Family Controller", "172.16.4.9"), ("NordLynx", "10.5.0.2")),
        (("en0", "172.20.10.2"), ("en7", "192.168.1.20")),
        (("wlp2s0", "10.0.4.7"), ("enp3s0", "192.168.1.20")),
        (("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"), ("Ethernet", "192.168.1.20")),
    ],
)
def test_a_hotspot_or_the_wifi_comes_before_a_tunnel_or_a_cable(likely, unlikely):
    assert addresses.ranked([unlikely, likely]) == [likely[1], unlikely[1]]


def test_a_hundred_people_behind_one_address_all_get_in(facilitator):
    room = facilitator.open("Hello.")
    console = room.console()
    assert not any(room.join(code="ZZZZZ").connected for _ in range(20))
    for phone in [room.join(seat=str(number)) for number in range(100)]:
        phone.leave()

    assert all(room.join(seat=str(number)).connected for number in range(100))
    assert phones_counted(room, console) == 100


def test_after_300_wrong_codes_only_the_pass_gets_in(facilitator):
    room = facilitator.open("Hello.")
    room_pass = room.join().room_pass

    statuses = [facilitator.stranger.get("/r/ZZZZZ").status_code for _ in range(301)]

    assert statuses == [404] * 300 + [429]
    assert facilitator.stranger.get(f"/r/{room.code}").status_code == 429
    assert not room.join().connected
    assert room.join(**{"pass": room_pass}).connected


def test_a_full_room_still_takes_back_a_reloaded_phone(facilitator, monkeypatch):
    monkeypatch.setattr(bounds, "PHONES_IN_A_ROOM", 2)
    room = facilitator.open("Hello.")

    assert [room.join(seat=seat).connected for seat in "abca"] == [True, True, False, True]


def test_a_refused_connection_carries_the_error(server):
    room = server.open("Hello.")
    room_pass = room.room_pass
    room.do("end")

    with room.join(code="ZZZZZ") as lost, room.join() as late, room.join(**{"pass": room_pass}) as returning:
        assert (lost.refusal["error"], late.refusal["error"]) == ("wrong_code", "room_ended")
        assert late.refusal["message"] == "This room has ended."
        assert returning.next("room")["state"] == "ended"


def test_the_wifi_is_only_on_the_wall_in_the_lobby_and_is_erased_with_the_end(facilitator):
    room = facilitator.open("Hello.")
    phone = room.join()

    def wall():
        return facilitator.stranger.get(f"/r/{room.code}/wall").text

    room.do("wifi", network={"name": "Hall; 2", "password": "quiet:please"})

    code = segno.make(r"WIFI:T:WPA;S:Hall\; 2;P:quiet\:please;;", error="m", encoding="utf-8").svg_inline(border=3)
    assert re.search(r' d="(.+?)"', code)[1] in wall()
    assert "quiet:" not in repr(phone.events) + facilitator.stranger.get(f"/r/{room.code}").text
    room.start()
    assert "quiet:" not in wall()
    room.do("end")
    assert b"quiet:" not in facilitator.stored


def test_the_address_followed_by_the_code_joins(facilitator):
    code = facilitator.open("Hello.").code

    assert {facilitator.stranger.get(f"/{code.lower()}{end}").location for end in ("", "/", ".")} == {f"/r/{code}"}
    assert facilitator.stranger.get(f"/r/{code}/").status_code == 200
    assert [facilitator.stranger.get(path).status_code for path in ("/app.php", "/favicon.ico", "/help")] == [404] * 3
