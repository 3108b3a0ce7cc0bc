"""The practice as one HTML file that plays itself, with no server."""

import base64
import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from flask import render_template
from markupsafe import Markup

from stillroom.room.snapshot import slot_json
from stillroom.room.state import Anchor, Plan, Slot
from stillroom.script.kinds import Step
from stillroom.script.pace import Pace
from stillroom.settings import WEB_ROOT

_STATIC = (WEB_ROOT / "static").resolve()
_STYLES = ("styles/base.css", "styles/stage.css", "styles/phone.css")
_IMPORT = re.compile(r"""(?m)^import [^;]+ from "([^"]+)";\n""")


def take_home_page(plan: Plan) -> str:
    pace = replace(plan.pace, name="timed")
    steps = filter(None, (step.at_home() for step in plan.steps))
    return render_template(
        "participant/take_home.html",
        title=plan.title,
        credit=plan.credit,
        practice={
            "language": plan.language,
            "steps": [_playable(number, step, pace) for number, step in enumerate(steps)],
        },
        style=_inline(*_STYLES),
        script=_inline("participant/take-home/player.js"),
    )


def _playable(number: int, step: Step, pace: Pace) -> dict[str, Any]:
    """The step with its line of the schedule, counted from zero."""
    part = step.parts(pace)[0]
    slot = slot_json(Slot(Anchor(step=number, starts=0), part))
    return {**step.as_public_json(), "slot": slot, "waits": part.waits}


@cache
def _inline(*names: str) -> dict[str, str]:
    """Our own files as one text, and the hash by which the file's security policy allows it."""
    sources = dict(source for name in names for source in _with_imports(_STATIC / name))
    text = "\n".join(sources.values())
    return {"text": Markup(text), "hash": base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}


def _with_imports(path: Path) -> Iterator[tuple[Path, str]]:
    """Each file after those that it imports, so that with the imports removed they are one module."""
    source = path.read_text(encoding="utf-8")
    for imported in _IMPORT.findall(source):
        yield from _with_imports((path.parent / imported).resolve())
    yield path, _IMPORT.sub("", source)
