"""What goes home, as one HTML file: a handout that reads with no JavaScript, and with it plays with no server."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from flask import Response, render_template
from markupsafe import Markup

from stillroom.course.take_home import Practice, TakeHome
from stillroom.jobs.turns import in_turns
from stillroom.room.snapshot import slot_json
from stillroom.room.state import Anchor, Room, Slot
from stillroom.script.kinds import Step
from stillroom.script.pace import Pace
from stillroom.server.web.plumbing import download
from stillroom.settings import WEB_ROOT

_STATIC = WEB_ROOT / "static"
_STYLES = ("styles/base.css", "styles/stage.css", "styles/phone.css", "styles/take-home.css")
_PLAYER = "participant/take-home/player.js"
_IMPORT = re.compile(r'(?m)^import (?P<names>\{[^;]+\}) from "(?P<path>[^"]+)";')
_EXPORT = re.compile(r"(?m)^export (?=(?:const|class|function|async function) (\w+))")


def handout_download(title: str, take_home: TakeHome, help_contact: str, pace: Pace) -> Response:
    timed = replace(pace, name="timed")
    page = render_template(
        "handout.html",
        title=title,
        homework=take_home.homework,
        help_contact=help_contact,
        practices=[_playable_practice(practice, timed) for practice in take_home.practices],
        style=_style(),
        script=_script(),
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


@cache
def _style() -> dict[str, str]:
    return _inline((_STATIC / name).read_text(encoding="utf-8") for name in _STYLES)


@cache
def _script() -> dict[str, str]:
    return _inline(["const modules = {};", *dict(_with_imports(_PLAYER)).values()])


def _inline(sources: Iterable[str]) -> dict[str, str]:
    """Our own files as one text, and the hash by which the file's security policy allows it."""
    text = "\n".join(sources)
    return {"text": Markup(text), "hash": base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}


def _with_imports(name: str) -> Iterator[tuple[str, str]]:
    """Each module after those that it imports. Each is a function of its own, so that their names cannot clash."""

    def imported(statement: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), statement["path"]))

    source = (_STATIC / name).read_text(encoding="utf-8")
    for statement in _IMPORT.finditer(source):
        yield from _with_imports(imported(statement))
    body = _IMPORT.sub(lambda statement: f'const {statement["names"]} = modules["{imported(statement)}"];', source)
    exports = ", ".join(_EXPORT.findall(source))
    yield name, f'modules["{name}"] = (() => {{\n{_EXPORT.sub("", body)}return {{ {exports} }};\n}})();'
