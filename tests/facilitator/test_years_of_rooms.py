"""A server with many past rooms reads only those that it shows, and rewrites its file as seldom as it can."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event

from stillroom.store.database.rows import rooms as room_rows


def past_rooms(facilitator, count, **options):
    script, rooms = facilitator.save("[poll] Which?\n- A\n- B")["id"], []
    for _ in range(count):
        facilitator.clock.advance(seconds=1)
        rooms.append(facilitator.open(script=script, **options).start())
        rooms[-1].do("end")
    return rooms


@contextmanager
def vacuums(lasting=0):
    seen = []

    def note(_connection, _cursor, statement, *_):
        if statement == "VACUUM":
            seen.append(statement)
            time.sleep(lasting)

    event.listen(Engine, "after_cursor_execute", note)
    yield seen
    event.remove(Engine, "after_cursor_execute", note)


@pytest.mark.slow
@pytest.mark.both_databases
def test_past_rooms_come_a_page_at_a_time_newest_first(facilitator):
    codes = [room.code for room in reversed(past_rooms(facilitator, 45))]
    facilitator.open("Hello.", rehearsal=True)
    address, pages = "/console", []

    for _ in range(3):
        page = facilitator.http.get(address).text
        pages.append(re.findall(r" · (\w{6})<", page))
        older = re.search(r'href="([^"]+)#past">Older', page)
        address = older and f"/console{older[1]}"

    assert (pages, address) == ([codes[:20], codes[20:40], codes[40:]], None)
    for odd in ("99", "-1", "x", "9" * 30):
        assert codes[0] in facilitator.http.get(f"/console?past={odd}").text


@pytest.mark.slow
@pytest.mark.both_databases
def test_pages_read_only_the_rooms_that_they_show(facilitator, monkeypatch):
    first, second, third, *others = past_rooms(facilitator, 25)
    read, parse = set(), room_rows.room_from_row
    monkeypatch.setattr(room_rows, "room_from_row", lambda row: read.add(parse(row).setup.code) or parse(row))

    facilitator.http.get("/console")
    first.page("review")
    chosen = first.page(f"compare?room={second.id}&room={third.id}&room=%00")
    assert read == {first.code, second.code, third.code}
    assert re.findall(r'/review">(\w{6})<', chosen) == [second.code, third.code]

    first.page("compare")
    assert read == {room.code for room in (first, second, third, *others[-6:])}
    assert "rest were left out" in first.page("compare?" + "&".join(f"room={room.id}" for room in others))


@pytest.mark.slow
def test_withdrawals_that_come_together_share_one_rewrite_and_each_waits_for_it(facilitator):
    room = facilitator.open("[reflect] Well?").start()
    phones = [room.join() for _ in range(10)]
    for number, phone in enumerate(phones):
        phone.answer(0, f"mark-{number}")
    together = threading.Barrier(10)

    def withdraw(number):
        together.wait()
        phones[number].withdraw(0)
        return f"mark-{number}".encode() in facilitator.stored

    with vacuums(lasting=2):  # As if the file were very large.
        room.do("end")
    with vacuums() as seen, ThreadPoolExecutor(10) as pool:
        still_stored = list(pool.map(withdraw, range(10)))

    assert (len(seen) <= 2, any(still_stored)) == (True, False)


def test_rooms_that_expire_together_go_in_one_rewrite(facilitator, clock):
    rooms = past_rooms(facilitator, 10, delete_after_days=1)
    clock.advance(days=2)

    with vacuums() as seen:
        facilitator.do_chores()

    assert (len(seen), [room.code.encode() in facilitator.stored for room in rooms]) == (1, [False] * 10)
