"""Review and export of 5,000 reflections against 500, and whether the page stays usable."""

import json
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import requests
from playwright.sync_api import sync_playwright

from bench.harness import stillroom
from tests.support.browser import launch
from tests.support.venue import Venue
from tests.support.workshop import BEARER

_CALLS = ("/review", "/cards", "/export.csv", "/export.xlsx", "/export.json", "/export.md")


def timed(action: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return median(times)


def filled_room(server: Any, size: int) -> Any:
    labelled = json.loads((Path(__file__).with_name("data") / "themes.json").read_text(encoding="utf-8"))
    sentences = [card["text"] for question in labelled for card in question["cards"]]
    chance = random.Random(size)
    room = server.open("[reflect] What did you notice?").start()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(partial(room.answer, 0), [" ".join(chance.sample(sentences, 3)) for _ in range(size)]))
    room.do("end")
    assert room.questions[0]["count"] == size
    return room


def measure(venue: Any, size: int) -> dict[str, float]:
    room = filled_room(venue.server, size)
    page = venue.laptop()

    def fetch(call: str) -> None:
        requests.get(venue.server.url + room.api + call, headers=BEARER, timeout=60).raise_for_status()

    def open_page() -> None:
        page.goto(f"/console/rooms/{room.id}/review")
        page.wait_for_selector(".card")

    def search() -> None:
        for words in ("tired", ""):
            page.get_by_label("Search these reflections").fill(words)
            page.evaluate("new Promise(requestAnimationFrame)")

    times = {f"`{call}`": timed(partial(fetch, call)) for call in _CALLS}
    return {**times, "Page, to its first cards": timed(open_page), "A search and clearing it": timed(search)}


def main() -> None:
    with stillroom() as server, sync_playwright() as playwright:
        venue = Venue(launch(playwright), server)
        small, large = measure(venue, 500), measure(venue, 5000)
    print("| | 500 | 5,000 | Ratio |\n|---|---|---|---|")
    for name in small:
        print(
            f"| {name} | {small[name] * 1000:.0f} ms | {large[name] * 1000:.0f} ms | {large[name] / small[name]:.1f} |"
        )


if __name__ == "__main__":
    main()
