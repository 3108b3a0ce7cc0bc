"""What goes home, as one HTML file: a handout that reads with no JavaScript, and with it plays with no server."""

import base64
import hashlib
from dataclasses import replace
from typing import Any

from flask import Response, render_template
from markupsafe import Markup

from stillroom.course.take_home import Practice, TakeHome
from stillroom.jobs.turns import in_turns
from stillroom.room.progress import Anchor
from stillroom.room.snapshot import slot_json
from stillroom.room.state import Room, Slot
from stillroom.script.kinds import Step
from stillroom.script.pace import Pace
from stillroom.server.web.assets import asset_text
from stillroom.server.web.plumbing import download


def handout_download(title: str, take_home: TakeHome, help_contact: str, pace: Pace) -> Response:
    timed = replace(pace, name="timed")
    page = render_template(
        "handout.html",
        title=title,
        homework=take_home.homework,
        help_contact=help_contact,
        practices=[_playable_practice(practice, timed) for practice in take_home.practices],
        style=_inline("participant/between_classes/handout.css"),
        script=_inline("participant/between_classes/handout.page.js"),
    )
    return download(page.encode(), title, "html", "text/html")


def handout_of_room(room: Room, take_home: TakeHome) -> Response:
    return handout_download(room.setup.title, take_home, room.progress.help_contact, room.setup.pace)


def _playable_practice(practice: Practice, pace: Pace) -> dict[str, Any]:
    steps = filter(None, (step.at_home() for step in practice.steps))
    return {
        "title": practice.title,
        "credit": practice.credit,
        "language": practice.language,
        "steps": [_playable_step(number, step, pace) for number, step in enumerate(in_turns(steps))],
    }


def _playable_step(number: int, step: Step, pace: Pace) -> dict[str, Any]:
    """The step with its line of the schedule, counted from zero."""
    part = step.parts(pace)[0]
    slot = slot_json(Slot(Anchor(step=number, starts=0), part))
    return {**step.as_public_json(), "slot": slot, "waits": part.waits, "asks": part.waits and not slot["ends"]}


def _inline(source: str) -> dict[str, str]:
    """Return a built file's text, and the hash by which the handout's security policy allows it."""
    text = asset_text(source)
    return {"text": Markup(text), "hash": base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}
