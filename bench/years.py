"""A server that has been used for years: 2,000 past rooms of 30 reflections, against 200."""

import json
import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import requests
from sqlalchemy import insert, update

from bench.harness import INSTALLED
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
from tests.support.workshop import BEARER, stored_bytes

SCRIPT = "need-beneath-the-mistake"
REFLECTIONS = 30
RUNS = 3
TEXTS = [case["text"] for case in json.loads((DATA / "redaction_tuning.json").read_text(encoding="utf-8"))]
STEP = next(number for number, step in enumerate(practices()[SCRIPT].script.steps) if step.kind == "reflect")


def receipt(room: Room, number: int) -> dict[str, Any]:
    return {"pass": room.setup.room_pass, "step": STEP, "receipt": f"{room.setup.id}{number:016x}"}


def fill(folder: Path, count: int) -> list[Room]:
    """One room is really led, and the rest are copies of it."""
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


def withdrawing(server: Any, room: Room, people: int) -> float:
    receipts = [receipt(room, number) for number in range(people)]
    with ThreadPoolExecutor(people) as pool:
        took = seconds(lambda: list(pool.map(partial(server.call, "/api/answers/withdraw"), receipts)))
    stored = stored_bytes(server.data)
    assert not any(Receipt.model_validate(each).key_in(room).encode() in stored for each in receipts)
    return took


def starting(folder: Path, expired: list[Room]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "data"))
        with closing(open_store(copy)) as database, database.writing() as connection:
            overdue = rooms.c.id.in_([room.setup.id for room in expired])
            connection.execute(update(rooms).where(overdue).values(expires_at=1))
        started = time.perf_counter()
        with Server(copy, program=INSTALLED):
            return time.perf_counter() - started


def row(name: str, before: float, after: float) -> None:
    print(f"| {name} | {before * 1000:,.0f} ms | {after * 1000:,.0f} ms | {after / before:.1f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        young, old = Path(scratch, "young"), Path(scratch, "old")
        few, many = fill(young, 200), fill(old, 2000)
        with Server(young, program=INSTALLED) as server:
            baseline = page_times(server, few[0])
        print("| Work | Baseline | Result | Ratio |\n|---|---|---|---|")
        with Server(old, program=INSTALLED) as server:
            for name, took in page_times(server, many[0]).items():
                row(f"{name}, against 200 rooms", baseline[name], took)
            one, ten = (median(withdrawing(server, many.pop(), people) for _ in range(RUNS)) for people in (1, 10))
            row("Ten withdrawals together, against one", one, ten)
        plain, clearing = (median(starting(old, many[:count]) for _ in range(RUNS)) for count in (0, 100))
        row("Starting with 100 rooms expired, against none", plain, clearing)
        print(f"\nThe file is {(old / 'stillroom.db').stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
