"""An app from `create_app` does its own background work."""

from contextlib import closing

import pytest

from app import create_app
from stillroom.settings import Settings
from tests.support.waiting import eventually
from tests.support.workshop import BEARER, KEY


@pytest.mark.slow
def test_an_app_made_by_a_program_sends_counts_and_deletes_rooms_on_time(tmp_path, clock):
    app = create_app(Settings(data=tmp_path, key=KEY), clock)
    http, socketio = app.test_client(), app.extensions["socketio"]
    with closing(app.extensions["upkeep"]):
        room = http.post("/api/rooms", json={"script": "tour", "delete_after_days": 1}, headers=BEARER).json
        console = socketio.test_client(app, "/console", auth={"room": room["id"], "key": KEY})

        socketio.test_client(app, auth={"code": room["code"]})
        assert eventually(lambda: [e for e in console.get_received("/console") if e["args"][0].get("phones") == 1])
        clock.advance(days=1)
        assert eventually(lambda: http.get(f"/api/rooms/{room['id']}", headers=BEARER).status_code == 404)
