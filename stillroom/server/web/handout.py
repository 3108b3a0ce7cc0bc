"""What goes home, as one HTML file: a handout that reads with no JavaScript, and with it plays with no server."""

import base64
import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from flask import request
from markupsafe import Markup
from werkzeug import Response

from stillroom.course.classes import ClassDate
from stillroom.course.take_home import Practice, TakeHome
from stillroom.jobs.latest import Latest
from stillroom.jobs.turns import in_turns
from stillroom.language.speaking import current_language
from stillroom.refusal import Refusal
from stillroom.room.progress import Anchor
from stillroom.room.snapshot import slot_json
from stillroom.room.state import Room, Slot
from stillroom.script.kinds import Step
from stillroom.script.pace import Pace
from stillroom.server.web.assets import asset_text
from stillroom.server.web.downloads import download, gzipped
from stillroom.server.web.long_pages import page_in_turns
from stillroom.store.public.lookup import Lookup

_KEPT = 4
PathOf = Callable[[str], Path | None]  # Finds a picture by its id.


@dataclass(frozen=True)
class Handout:
    title: str
    take_home: TakeHome
    help_contact: str
    pace: Pace
    path_of: PathOf
    dates: tuple[ClassDate, ...] = ()  # Of the classes after this one.
    tag: str = ""  # Changes whenever `take_home` does. With none, it is drawn afresh each time.

    @classmethod
    def of(cls, room: Room, lookup: Lookup) -> Self:
        setup, course = room.setup, lookup.course_of(room.setup.id)
        tag = f"{setup.id} {lookup.take_home_tag(setup.id)}"
        dates = course.classes.dates_after(setup.id) if course else ()
        path_of = partial(lookup.picture, setup.code)
        return cls(setup.title, lookup.take_home_of(setup), room.progress.help_contact, setup.pace, path_of, dates, tag)

    def drawn(self) -> bytes:
        timed = replace(self.pace, name="timed")
        return page_in_turns(
            "handout.html",
            title=self.title,
            homework=self.take_home.homework,
            prompts=self.take_home.each_prompt,
            dates=self.dates,
            help_contact=self.help_contact,
            practices=[_playable_practice(practice, timed) for practice in in_turns(self.take_home.practices)],
            picture=partial(_written_out, self.path_of),
            style=_inline("participant/between_classes/handout.css"),
            script=_inline("participant/between_classes/handout.page.js"),
        )


class Handouts:
    """A whole room asks for its handout within seconds, so each is drawn once."""

    def __init__(self) -> None:
        self._pages: Latest[bytes] = Latest(_KEPT)

    def download(self, handout: Handout) -> Response:
        is_zipped = bool(request.accept_encodings.quality("gzip"))
        version = (handout.tag, handout.help_contact, handout.dates, current_language(), is_zipped)

        def draw() -> bytes:
            return gzipped(handout.drawn()) if is_zipped else handout.drawn()

        response = download(
            self._pages.get(version, draw) if handout.tag else draw(), handout.title, "html", "text/html"
        )
        response.headers.extend({"Content-Encoding": "gzip"} if is_zipped else {})
        return response


def _written_out(path_of: PathOf, picture_id: str) -> Markup:
    with suppress(Refusal):  # Its caption is still worth having.
        if path := path_of(picture_id):
            return Markup("data:image/webp;base64," + base64.b64encode(path.read_bytes()).decode())
    return Markup()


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
