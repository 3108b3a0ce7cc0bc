"""Whatever is sent to a route or an event, the answer is a clear error and never a fault."""

import json
import re
import sys
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stillroom.refusal import STATUS_OF_ERROR
from stillroom.room.commands import COMMANDS
from tests.support.routes import calls

pytestmark = pytest.mark.slow

SCRIPT = "[reflect] Well?\n[poll] Which?\n- A\n- B\n[silence 60s]"
NASTY = st.sampled_from(["", " ", "\0", "a\0b", "\ud800", "../..", "%", "٣", "9" * 400, 2**31, 2**64, -1, 1e308, 1e-9])
VALUES = st.recursive(
    NASTY | st.none() | st.booleans() | st.integers(0, 3) | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)
# One body that suits every call, so that spoiling a field or two gets past the first check.
GOOD = {
    "text": "Words. (pause)", "script": "tour", "step": 0, "receipt": "a" * 32, "id": "a" * 32, "name": "Ease",
    "title": "Dusk", "version": 1, "phrase": "calm", "notes": "Slower.", "starred": True, "seconds": 5, "minutes": 1,
    "voice": "own", "practices": ["tour"],
}  # fmt: skip
FIELDS = [*GOOD, "pass", "code", "room", "key", "seat", "wall", "do", "from", "revision", "choice", "share", "keep"]
FIELDS += ["pace", "minimum", "on", "options", "card", "cards", "theme", "piece", "kind", "at", "help_contact"]
FIELDS += ["hide", "during", "to_script", "blank", "as_copy", "once", "score", "change", "course", "shared"]
FIELDS += ["to_come", "was", "included", "scale", "voice", "download", "practices"]
SPOILT = st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=2)
VERBS = st.sampled_from([*sorted(set(COMMANDS) - {"end"}), "fit", "add", "read_as", "set_length", "accept"])


@pytest.fixture
def room(facilitator, monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)  # Or a good body would download and run a model.
    room = facilitator.open(SCRIPT, minimum=1, check_ins=True).start()
    room.room_pass = room.join().room_pass
    return room


def assert_clear(error):
    assert STATUS_OF_ERROR[error["error"]] < 500
    assert error["message"]
    assert not re.search("should|Input|Value error|Field required", error["message"])  # pydantic's own wording


@pytest.mark.both_databases
def test_no_body_makes_any_route_fail(facilitator, room, database_url):
    changes = [
        call for call in calls(facilitator.app, room, script_id=room.script_id) if call[1] not in ("GET", "DELETE")
    ]

    @settings(max_examples=40)
    @given(SPOILT, VERBS, st.none() | VALUES.map(json.dumps) | st.binary(max_size=9) | st.just("[" * 5000))
    def check(spoilt, verb, raw):
        fields = {**GOOD, "pass": room.room_pass, "do": verb, **spoilt}
        form = {name: str(value).encode(errors="replace") for name, value in fields.items()}
        for _, method, url in changes:
            # A body that cannot be read never reaches the database, so PostgreSQL has nothing to add there.
            for data in [json.dumps(fields) if url.startswith("/api/") else form, *([] if database_url else [raw])]:
                reply = facilitator.http.open(url, method=method, data=data)
                assert reply.status_code < 500, url
                if reply.status_code >= 400 and url.startswith("/api/"):
                    assert_clear(reply.json)

    check()


@pytest.mark.both_databases
def test_no_address_makes_any_route_fail(facilitator, room):
    @settings(max_examples=25)
    @given(
        NASTY.map(str) | st.text(max_size=8),
        st.sampled_from(["room_id", "code", "script_id", "card_id", "filename", "course_id"]),
    )
    def check(value, blank):
        value = quote(value, safe="", errors="surrogatepass")
        odd = dict.fromkeys([blank, "theme_id", "check_in_id", "extension", "week_id", "file", "key"], value)
        query = "&".join(f"{name}={value}" for name in ("code", "key", "q", "address"))
        for rule, method, url in calls(facilitator.app, room, **odd):
            is_spoilt = method == "GET" or rule.endswith("/remotes") or any(f"{name}>" in rule for name in odd)
            if is_spoilt and (rule, method) != ("/api/rooms/<room_id>", "DELETE"):
                assert facilitator.http.open(f"{url}?{query}", method=method, json=GOOD).status_code < 500, url

    check()


@pytest.mark.both_databases
def test_no_event_or_auth_makes_a_socket_fail(room, caplog):
    console, phone = room.console(), room.join()

    @given(SPOILT, VERBS, VALUES)
    def check(spoilt, verb, junk):
        replies = [console.ask("command", data) for data in ({**GOOD, "do": verb, **spoilt}, junk)]
        replies += [
            screen.ask(event, junk, junk) for screen in (console, phone) for event in ("sync", "clock", "dance")
        ]
        for reply in replies:
            assert "now" in reply or assert_clear(reply) is None
        room.join(**spoilt)
        room.console(**spoilt)

    check()
    assert caplog.records == []


def test_garbled_packets_do_not_stop_a_socket_or_reach_the_log(server):
    room, greeting = server.open("Hello."), server.output
    with room.join() as phone:
        for packet in ("42", "42[]", "42[[]]", '42{"a":1}', "42[", "49", "4x", '42["disconnect",1,2,3]', '40/none,"x"'):
            phone.socket.send(packet)

        assert phone.ask("sync")["state"] == "lobby"
    assert server.output == greeting
