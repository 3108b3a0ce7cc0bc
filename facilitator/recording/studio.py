"""What the studio page is told: the lines to read aloud, the takes so far, and any live room that blocks it."""

from typing import NotRequired, TypedDict

from facilitator.access import my_recordings, my_rooms
from stillroom.media.sound.outline import Outline, take_key
from stillroom.script.kinds import Say
from stillroom.server.sockets.presence import Presence
from stillroom.server.web.services import use
from stillroom.store.teacher.rooms import Rooms


class LineJson(TypedDict):
    """Words to be read, and the silences and bells that follow them."""

    key: str
    text: str
    then: list[str]


class StudioJson(TypedDict):
    takes: dict[str, str]
    live: NotRequired[str]  # The id of a live room, which prevents recording.


def studio_state(script_id: str) -> StudioJson:
    studio: StudioJson = {"takes": my_recordings(script_id).takes()}
    if live := live_room():
        studio["live"] = live
    return studio


def lines_to_read(outline: Outline) -> list[LineJson]:
    lines: dict[str, LineJson] = {}
    then: list[str] = []
    for step in outline.steps:
        if not isinstance(step, Say):
            then.append(str(step.label))
        elif (key := take_key(step.text)) in outline.words:
            then = []
            lines.setdefault(key, {"key": key, "text": step.text, "then": then})
    return list(lines.values())


def live_room() -> str | None:
    """Return the id of one of the teacher's rooms that is being led or has a phone in it, or None."""
    for room_id in my_rooms().open_ids():
        if use(Rooms).get(room_id).progress.state in ("running", "held") or use(Presence).count(room_id):
            return room_id
    return None
