"""Waiting for something to become true, without saying how soon."""

import time


def eventually(condition, seconds=30):
    """Asks less and less often, since asking takes the processor from whatever it is waiting for."""
    deadline, pause = time.monotonic() + seconds, 0.02
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(pause)
        pause = min(pause * 1.3, 0.25)
    return result
