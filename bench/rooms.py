"""Time to start, and memory over 200 rooms opened and ended."""

import time
from contextlib import ExitStack
from statistics import median
from typing import Any

from bench.harness import resident_kb, stillroom


def seconds_to_start() -> float:
    started = time.perf_counter()
    with stillroom() as server:
        server.call("/healthz")
        return time.perf_counter() - started


def hold_a_workshop(server: Any) -> None:
    room = server.open("Settle.\n\n[reflect] What did you notice?")
    with ExitStack() as phones:
        for seat in range(10):
            phones.enter_context(room.join(seat=str(seat)))
        room.start().do("next")
        for seat in range(10):
            room.answer(1, f"A softening, number {seat}.")
        room.do("end")
    assert len(room.texts()) == 10


def main() -> None:
    print(f"Ready to serve, from an empty folder: {median(seconds_to_start() for _ in range(5)):.2f} s\n")
    print("| Rooms ended | Memory |\n|---|---|")
    with stillroom() as server:
        for number in range(1, 201):
            hold_a_workshop(server)
            if number == 1 or number % 50 == 0:
                print(f"| {number} | {resident_kb(server.process.pid) / 1000:.1f} MB |")


if __name__ == "__main__":
    main()
