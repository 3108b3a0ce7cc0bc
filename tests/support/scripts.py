"""Short ways to say how a script was read."""

import json
from pathlib import Path

from stillroom.script.reading.reader import read_script

SAMPLES = Path(__file__).parents[1] / "data" / "scripts"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def outline(text):
    """Speech as its words, a silence as its seconds or range or None, and a bell as "bell x2"."""

    def short(step):
        if step.kind == "silence":
            return (step.seconds, step.max_seconds) if step.max_seconds else step.seconds
        return f"bell x{step.strikes}" if step.kind == "bell" else step.text

    return [short(step) for step in read_script(text).steps]


def pauses_and_bells(steps):
    return [step["seconds"] for step in steps if step["kind"] == "silence"], sum(s.get("strikes", 0) for s in steps)
