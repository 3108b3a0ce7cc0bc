"""Where a screen stands, working from a snapshot alone. A test holds the browser's `placeAt` to this."""


def place_at(snapshot, now):
    """The slot that is playing and the milliseconds left of it, or None outside the script."""
    if not snapshot["schedule"]:
        return None
    moment = snapshot["held_at"] or now
    slot = [slot for slot in snapshot["schedule"] if slot["starts"] <= moment][-1]
    left = slot["ends"] and max(0, slot["ends"] - moment)
    return {"slot": slot, "left": left, "held": snapshot["held_at"] is not None}
