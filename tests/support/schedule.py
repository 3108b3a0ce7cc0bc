"""Where a screen stands, working from a snapshot alone. A test holds the browser's `placeAt` to this."""

import math


def place_at(snapshot, now):
    """The slot that is playing and the milliseconds left of it, or None outside the script."""
    moment = snapshot["held_at"] or now
    if not snapshot["schedule"] or moment >= (snapshot["finishes_at"] or math.inf):
        return None
    slot = [slot for slot in snapshot["schedule"] if slot["starts"] <= moment][-1]
    left = slot["ends"] and max(0, slot["ends"] - moment)
    return {"slot": slot, "left": left, "held": snapshot["held_at"] is not None}
