"""Time, as Unix milliseconds. Everything takes a clock, so that tests can hand it a fake one."""

import time
from collections.abc import Callable

Clock = Callable[[], int]


def system_clock() -> int:
    return time.time_ns() // 1_000_000
