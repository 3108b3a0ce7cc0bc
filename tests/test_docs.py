"""The interface page keeps up with the code."""

import re
from typing import get_args

from stillroom.refusal import STATUS_OF_ERROR
from stillroom.room.commands import Verb
from tests.support.server import ROOT

INTERFACE = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")


def test_every_error_word_is_listed_with_its_status():
    listed = {word: int(status) for word, status in re.findall(r"^\| `(\w+)` \| (\d{3}) \|", INTERFACE, re.MULTILINE)}

    assert listed == STATUS_OF_ERROR


def test_every_call_command_and_event_is_listed(facilitator):
    calls = [
        re.sub("<.+?>", "ID", rule.rule.replace("<extension>", "csv"))
        for rule in facilitator.app.url_map.iter_rules()
        if "/api/" in rule.rule
    ]
    events = {event for handlers in facilitator.socketio.server.handlers.values() for event in handlers}
    names = [*calls, *get_args(Verb), *events - {"connect", "disconnect", "*"}]

    assert [name for name in names if f"{name}`" not in INTERFACE] == []


def test_every_test_that_the_privacy_page_names_exists():
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")))
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))

    assert len(named) > 10
    assert named - set(re.findall(r"def (test_\w+)", sources)) == set()
