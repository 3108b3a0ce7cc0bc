"""A server that has been used for years: 20,000 past rooms of 30 reflections, against 200."""

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import requests
from sqlalchemy import insert

from bench.harness import INSTALLED
from bench.pressing import print_delays
from bench.redaction import DATA
from facilitator.leading import apply_and_save
from stillroom.codes import new_id, new_secret
from stillroom.room.answer import Receipt
from stillroom.room.commands.moving import Goto, Start
from stillroom.room.commands.questions import End
from stillroom.room.setup import RoomChoices
from stillroom.room.state import Room
from stillroom.script.built_in import practices
from stillroom.settings import system_clock
from stillroom.store.database.opening import open_store
from stillroom.store.database.rows.rooms import new_row
from stillroom.store.database.tables import FIRST_FACILITATOR, released, rooms
from stillroom.store.teacher.rooms import Rooms
from tests.support.server import Server
from tests.support.workshop import BEARER

SCRIPT = "need-beneath-the-mistake"
REFLECTIONS = 30
TEXTS = [case["text"] for case in json.loads((DATA / "redaction_tuning.json").read_text(encoding="utf-8"))]
STEP = next(number for number, step in enumerate(practices()[SCRIPT].script.steps) if step.kind == "reflect")


def receipt(room: Room, number: int) -> dict[str, Any]:
    return {"pass": room.setup.room_pass, "step": STEP, "receipt": f"{room.setup.id}{number:016x}"}


def fill(folder: Path, count: int) -> list[Room]:
    """One room is really led, and the rest are copies of it. Their answers move to their files at the next opening."""
    with closing(open_store(folder)) as database:
        store = Rooms(database, system_clock)
        first = store.open(FIRST_FACILITATOR, practices()[SCRIPT], RoomChoices(script=SCRIPT))
        for command in (Start(), Goto(step=STEP), End()):
            first = apply_and_save(store, first.setup.id, command, system_clock)
        setups = (replace(first.setup, id=new_id(), code=f"{n:06}", room_pass=new_secret()) for n in range(count - 1))
        copies = [replace(first, setup=replace(setup, opened_at=setup.opened_at + int(setup.code))) for setup in setups]
        with database.writing() as connection:
            connection.execute(insert(rooms), [new_row(room) for room in copies])
            for at, room in enumerate([first, *copies]):
                keys = (Receipt.model_validate(receipt(room, number)).key_in(room) for number in range(REFLECTIONS))
                cards = [{"key": key, "text": TEXTS[(at + n) % len(TEXTS)]} for n, key in enumerate(keys)]
                connection.execute(insert(released).values(room_id=room.setup.id, step=STEP, share="group"), cards)
    return copies


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def page_times(server: Any, room: Room) -> dict[str, float]:
    def get(path: str) -> None:
        requests.get(server.url + path, headers=BEARER, timeout=60).raise_for_status()

    pages = {
        "Library": "/console",
        "A script's page": f"/console/scripts/{SCRIPT}",
        "Review": f"/console/rooms/{room.setup.id}/review",
        "Compare": f"/console/rooms/{room.setup.id}/compare",
    }
    return {name: median(seconds(partial(get, path)) for _ in range(15)) for name, path in pages.items()}


def withdraw(url: str, receipts: list[dict[str, Any]]) -> None:
    for each in receipts:
        requests.post(f"{url}/api/answers/withdraw", json=each, timeout=60).raise_for_status()


def release(url: str, room_ids: list[str]) -> None:
    for room_id in room_ids:
        requests.post(
            f"{url}/api/rooms/{room_id}/commands", json={"do": "end"}, headers=BEARER, timeout=60
        ).raise_for_status()


def delete(url: str, room_ids: list[str]) -> None:
    for room_id in room_ids:
        requests.delete(f"{url}/api/rooms/{room_id}", headers=BEARER, timeout=60).raise_for_status()


def send_and_withdraw(url: str, answer: dict[str, Any]) -> None:
    for _ in range(300):
        requests.post(f"{url}/api/answers", json={**answer, "text": "calm"}, timeout=60).raise_for_status()
        withdraw(url, [answer])


def removals(server: Any, past: list[Room]) -> dict[str, Callable[[], object]]:
    script = server.save("[reflect] Well?")
    *answered, looping = (server.open_saved(script).start() for _ in range(11))
    for room in answered:
        for text in TEXTS[:REFLECTIONS]:
            room.answer(0, text)
    answer = {"pass": looping.room_pass, "step": 0, "receipt": "a" * 32}
    return {
        "Ten releases": partial(release, server.url, [room.id for room in answered]),
        "Thirty withdrawals": partial(withdraw, server.url, [receipt(past[1], n) for n in range(REFLECTIONS)]),
        "Ten deletions": partial(delete, server.url, [room.setup.id for room in past[2:12]]),
        "One phone sends and withdraws 300 times": partial(send_and_withdraw, server.url, answer),
    }


def row(name: str, before: float, after: float) -> None:
    print(f"| {name} | {before * 1000:,.0f} ms | {after * 1000:,.0f} ms | {after / before:.1f} |")


def main() -> None:
    pages = []
    for count in (200, 20_000):
        with tempfile.TemporaryDirectory() as folder:
            past = fill(Path(folder), count)
            moving = seconds(lambda: open_store(Path(folder)).close())
            print(f"\n### {count:,} rooms\n\nMoving their answers to their own files took {moving:.1f} s.")
            started = time.perf_counter()
            with Server(Path(folder), program=INSTALLED) as server:
                print(f"It started in {time.perf_counter() - started:.1f} s.", end=" ")
                pages.append(page_times(server, past[0]))
                print_delays(server, removals(server, past))
    print("\n| Page | 200 rooms | 20,000 | Ratio |\n|---|---|---|---|")
    for name, took in pages[1].items():
        row(name, pages[0][name], took)


if __name__ == "__main__":
    main()
