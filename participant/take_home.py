"""The practice as one HTML file that plays itself, with no server."""

import base64
import hashlib
import re
from dataclasses import replace
from functools import cache
from typing import Any

from flask import render_template
from markupsafe import Markup

from stillroom.room.state import Anchor, Plan, Slot
from stillroom.script.pace import Pace
from stillroom.script.steps import Step
from stillroom.settings import WEB_ROOT

_STYLES = ("styles/base.css", "styles/stage.css", "styles/phone.css")
# Each comes after what it imports, so that with the imports removed they are one module.
_MODULES = (
    "shared/dom.js",
    "shared/schedule.js",
    "shared/totals.js",
    "shared/stage.js",
    "shared/bell.js",
    "shared/voice.js",
    "participant/take-home/player.js",
)


def take_home_page(plan: Plan) -> str:
    pace = replace(plan.pace, name="timed")
    # Alone, a step for pairs is something to think about.
    steps = [Step("journal", step.text, section=step.section) if step.kind == "pairs" else step for step in plan.steps]
    return render_template(
        "participant/take_home.html",
        title=plan.title,
        credit=plan.credit,
        practice={
            "language": plan.language,
            "steps": [_playable(number, step, pace) for number, step in enumerate(steps)],
        },
        style=_inline(_STYLES),
        script=_inline(_MODULES),
    )


def _playable(number: int, step: Step, pace: Pace) -> dict[str, Any]:
    """With its line of the schedule, counted from zero."""
    return {**step.as_public_json(), "slot": Slot(Anchor(step=number, starts=0), pace.parts(step)[0]).as_json()}


@cache
def _inline(names: tuple[str, ...]) -> dict[str, str]:
    """Our own files as one text, and the hash by which the file's security policy allows it."""
    sources = ((WEB_ROOT / "static" / name).read_text(encoding="utf-8") for name in names)
    text = re.sub(r"(?m)^import [^;]+;\n", "", "\n".join(sources))
    return {"text": Markup(text), "hash": base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}
