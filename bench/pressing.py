"""Pressing Next and Back in one room, to see how long something else holds it up."""

import gc
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any

from tests.support.wire import Wire
from tests.support.workshop import KEY


def presses(console: Any, until: Callable[[list[float]], bool]) -> list[float]:
    """One follows another so closely that any stall meets one."""
    times: list[float] = []
    while not until(times):
        for verb in ("next", "back"):
            started = time.perf_counter()
            reply = console.ask("command", {"do": verb})
            times.append(time.perf_counter() - started)
            assert "error" not in reply, reply
            time.sleep(0.005)
    return times


def print_delays(server: Any, jobs: dict[str, Callable[[], object]]) -> None:
    """Run each job in another process, and print the slowest Next meanwhile, also as a multiple of the usual one."""
    gc.freeze()  # Or a collection of this program's own objects would be timed as the server's delay.
    room = server.open("One.\n\nTwo.").start()
    with Wire(server.url, "/console", {"room": room.id, "key": KEY}) as console, ProcessPoolExecutor(1) as other:
        usual = median(presses(console, lambda times: len(times) > 100))
        print(f"A Next usually takes {usual * 1000:.0f} ms.\n")
        print("| Work | It takes | Slowest Next | Times the usual |\n|---|---|---|---|")
        for name, work in jobs.items():
            started, job = time.perf_counter(), other.submit(work)
            slowest = max(presses(console, lambda times, job=job: bool(times) and job.done()))  # type: ignore[misc]
            job.result()
            print(
                f"| {name} | {time.perf_counter() - started:.1f} s | {slowest * 1000:.0f} ms | {slowest / usual:.0f} |"
            )
